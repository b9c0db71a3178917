package dev.anole.protocol.files;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.link.Wire;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/**
 * Moves files in bounded memory, between any two of client, store and worker. The sender offers a
 * manifest, and the receiver picks files from it. Each then follows in chunks, and ends with its
 * checksum. The receiver's last word says that it has kept them, or why it has not.
 */
public final class Transfer {
  private static final int CHUNK = 128 << 10;

  /** These stand where a chunk's length would. */
  private static final int END = 0;

  private static final int MISSING = -1;

  private static final Wire<Word, Word> WIRE =
      Wire.of(Word.class, Word.class, Manifest.LARGEST_FRAME);

  /** Public for {@code Codec} alone. */
  public sealed interface Word {
    record Offer(Manifest manifest) implements Word {}

    record Want(List<Integer> entries) implements Word {}

    record Kept() implements Word {}

    record Refuse(String why) implements Word {}
  }

  /** One end cannot do its part, and the connection is not to blame. */
  public static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    public Refusal(String why) {
      super(why);
    }
  }

  /** The receiving end. */
  public interface Receiver {
    /** Returns the files that it wants. */
    List<Entry> choose(Manifest offered) throws IOException;

    /** Where to write a file for the time being. It is deleted if it is still there afterwards. */
    Path scratch(Entry entry) throws IOException;

    /**
     * A file has arrived whole and checked, and is on the disk if {@link #isLasting}.
     *
     * @param actual as {@code offered}, with the size and checksum of what was sent
     */
    void arrived(Entry offered, Entry actual, Path scratch) throws IOException;

    /** All is there but the files that the sender no longer had. */
    void finish(List<Entry> missing) throws IOException;

    /** Whether each file is to be written to the disk as it arrives. */
    default boolean isLasting() {
      return false;
    }
  }

  private Transfer() {}

  /** Answers a receiver with the reason why nothing is offered. */
  public static void refuse(Conduit<?, ?> conduit, String why) throws IOException {
    conduit.as(WIRE).send(new Word.Refuse(why));
  }

  /**
   * Returns once the receiver has kept what it chose.
   *
   * @param progress told of each further number of bytes
   */
  public static void send(
      Conduit<?, ?> conduit, Manifest manifest, Function<Entry, Path> files, LongConsumer progress)
      throws IOException {
    Conduit<Word, Word> words = conduit.as(WIRE);
    words.send(new Word.Offer(manifest));
    byte[] buffer = new byte[CHUNK];
    for (int index : expect(words, Word.Want.class).entries()) {
      if (index < 0
          || index >= manifest.entries().size()
          || !manifest.entries().get(index).hasContent()) {
        throw new ProtocolException("no file has the number " + index);
      }
      Entry entry = manifest.entries().get(index);
      sendFile(files.apply(entry), entry.size(), conduit.out(), buffer, progress);
    }
    conduit.out().flush();
    expect(words, Word.Kept.class);
  }

  public static void receive(Conduit<?, ?> conduit, Receiver receiver, LongConsumer progress)
      throws IOException {
    Conduit<Word, Word> words = conduit.as(WIRE);
    Manifest offered = expect(words, Word.Offer.class).manifest();
    List<Entry> chosen = new ArrayList<>();
    Trouble trouble = new Trouble();
    trouble.attempt(() -> chosen.addAll(receiver.choose(offered)));
    trouble.report(words);
    Map<Entry, Integer> places = new HashMap<>();
    offered.entries().forEach(entry -> places.putIfAbsent(entry, places.size()));
    words.send(
        new Word.Want(chosen.stream().map(entry -> requireNonNull(places.get(entry))).toList()));
    byte[] buffer = new byte[CHUNK];
    List<Entry> missing = new ArrayList<>();
    for (Entry entry : chosen) {
      try (Arrival file = new Arrival(entry, receiver, trouble)) {
        if (!receiveFile(conduit.in(), file, buffer, progress)) {
          missing.add(entry);
        }
      }
    }
    trouble.attempt(() -> receiver.finish(missing));
    trouble.report(words);
    words.send(new Word.Kept());
  }

  /** Of a file that is growing, only the offered size is sent. */
  private static void sendFile(
      Path file, long size, DataOutputStream out, byte[] buffer, LongConsumer progress)
      throws IOException {
    CRC32C checksum = new CRC32C();
    try (InputStream in = Files.newInputStream(file)) {
      int count;
      for (long left = size;
          (count = in.readNBytes(buffer, 0, (int) Math.min(CHUNK, left))) > 0;
          left -= count) {
        checksum.update(buffer, 0, count);
        out.writeInt(count);
        out.write(buffer, 0, count);
        progress.accept(count);
      }
      out.writeInt(END);
      out.writeInt((int) checksum.getValue());
    } catch (NoSuchFileException deleted) {
      out.writeInt(MISSING);
    } catch (FileSystemException unreadable) {
      throw new Refusal("cannot read " + Trouble.describe(unreadable));
    }
  }

  /** Returns false if the sender does not have the file. */
  private static boolean receiveFile(
      DataInputStream in, Arrival file, byte[] buffer, LongConsumer progress) throws IOException {
    CRC32C checksum = new CRC32C();
    long size = 0;
    for (int count = in.readInt(); count != END; count = in.readInt()) {
      if (count == MISSING) {
        return false;
      }
      size += count;
      if (count < 0 || count > CHUNK || size > file.entry.size()) {
        throw new ProtocolException(file.entry.path() + " does not have the size that was offered");
      }
      in.readFully(buffer, 0, count);
      checksum.update(buffer, 0, count);
      file.write(buffer, count);
      progress.accept(count);
    }
    if (in.readInt() != (int) checksum.getValue()) {
      throw new ProtocolException(file.entry.path() + " was damaged on its way");
    }
    file.complete(size, (int) checksum.getValue());
    return true;
  }

  private static <W extends Word> W expect(Conduit<Word, Word> words, Class<W> kind)
      throws IOException {
    Word word = words.receive();
    if (word instanceof Word.Refuse refuse) {
      throw new Refusal(refuse.why());
    } else if (!kind.isInstance(word)) {
      throw new ProtocolException("expected " + kind.getSimpleName());
    }
    return kind.cast(word);
  }
}
