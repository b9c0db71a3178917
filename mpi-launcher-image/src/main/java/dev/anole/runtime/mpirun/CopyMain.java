package dev.anole.runtime.mpirun;

import dev.anole.runtime.message.FromScript;
import java.io.File;
import java.io.IOException;
import java.util.List;

/** {@code anole-copy-from WORKER FILE DESTINATION}, behind mpi-start's {@code copy_from_node}. */
public final class CopyMain {
  private CopyMain() {}

  public static void main(String[] args) throws IOException {
    Front.runAndExit("anole-copy-from", args, CopyMain::run);
  }

  private static int run(Front front, Caller caller, List<String> words) throws Refusal {
    if (words.size() != 3) {
      throw new Refusal("usage: anole-copy-from WORKER FILE DESTINATION");
    }
    String file = caller.absolute(words.get(1));
    String destination = caller.absolute(words.get(2));
    if (new File(destination).isDirectory()) {
      destination += file.substring(file.lastIndexOf('/'));
    }
    return front.ask(caller, new FromScript.Copy(words.getFirst(), file, destination));
  }
}
