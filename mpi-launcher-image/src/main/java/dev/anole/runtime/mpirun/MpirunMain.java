package dev.anole.runtime.mpirun;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.runtime.message.FromScript;
import dev.anole.runtime.model.StepSpec;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** {@code mpirun} and {@code mpiexec}: has the job's coordinator run a step. */
public final class MpirunMain {
  private MpirunMain() {}

  public static void main(String[] args) throws IOException {
    Front.runAndExit("mpirun", args, MpirunMain::run);
  }

  private static int run(Front front, Caller caller, List<String> words)
      throws Refusal, IOException {
    CommandLine line = CommandLine.parse(words);
    if (!line.answer.isEmpty()) {
      front.print(line.answer);
      return 0;
    }
    StepSpec step = Steps.of(line, caller, MpirunMain::readHostFile);
    for (String note : line.notes) {
      front.complain(note);
    }
    return front.ask(caller, new FromScript.Run(ProcessHandle.current().pid(), step));
  }

  private static String readHostFile(String path) throws Refusal {
    try (InputStream in = new FileInputStream(path)) {
      byte[] text = in.readNBytes(HostList.LARGEST_FILE);
      if (in.read() >= 0) {
        throw new Refusal("the host file " + path + " is larger than 16 MiB");
      }
      return new String(text, UTF_8);
    } catch (IOException e) {
      throw new Refusal("cannot read the host file " + e.getMessage());
    }
  }
}
