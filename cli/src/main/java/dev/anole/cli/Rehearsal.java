package dev.anole.cli;

/**
 * A step of the build: runs the command lines that it is given, so that the JVM's start-up cache
 * gets all that they need. Each argument is one line, which must succeed.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] lines) {
    for (String line : lines) {
      if (Anole.execute(line.split(" ", -1)) != ExitCodes.OK) {
        System.exit(ExitCodes.FAILED);
      }
    }
    System.exit(ExitCodes.OK);
  }
}
