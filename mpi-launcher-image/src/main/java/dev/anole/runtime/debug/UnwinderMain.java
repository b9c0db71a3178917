package dev.anole.runtime.debug;

import dev.anole.protocol.door.Backtrace;
import dev.anole.protocol.link.Codec;
import dev.anole.protocol.link.Frames;
import dev.anole.runtime.os.SharedLibrary;
import dev.anole.runtime.startup.Settings;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

/**
 * Prints the frames of a stopped process. Its arguments are the process's id and {@link
 * Tracee#registers}, and its standard input is the process's memory.
 */
public final class UnwinderMain {
  private static final Codec<Answer> CODEC = new Codec<>(Answer.class);
  private static final int LARGEST_ANSWER = 1 << 20;

  /** All that this program prints. */
  public record Answer(List<Backtrace.Frame> frames) {}

  private UnwinderMain() {}

  public static void main(String[] args) throws IOException {
    long[] registers = Arrays.stream(args).skip(1).mapToLong(Long::parseLong).toArray();
    SharedLibrary libdw = SharedLibrary.load(Settings.nativePrefix() + "/lib/libdw.so.1");
    Unwinder unwinder = new Unwinder(libdw, Integer.parseInt(args[0]), registers);
    Symbols symbols = new Symbols(libdw, unwinder.session());
    List<Backtrace.Frame> frames =
        unwinder.addresses().stream()
            .flatMap(address -> symbols.at(address).stream())
            .limit(Unwinder.MOST_FRAMES)
            .toList();
    DataOutputStream out = new DataOutputStream(System.out);
    Frames.write(out, CODEC, new Answer(frames));
    out.flush();
  }

  static List<Backtrace.Frame> readAnswer(InputStream in) throws IOException {
    return Frames.read(new DataInputStream(in), CODEC, LARGEST_ANSWER).frames();
  }
}
