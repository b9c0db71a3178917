package dev.anole.protocol.files;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Names files below a folder: "*" and "?" match within one name, and "**" any number of folders.
 * Every other character stands for itself. A pattern that matches a folder takes all that is in it.
 */
public record FilePattern(String text, List<String> names) {
  private static final String ANY_FOLDERS = "**";

  public static FilePattern of(String text) {
    List<String> names = new ArrayList<>(List.of(text.split("/", -1)));
    if (text.isEmpty()
        || text.startsWith("/")
        || names.contains("..")
        || text.length() > Manifest.LONGEST_PATH) {
      throw new IllegalArgumentException(
          "the output \""
              + text
              + "\" must name files inside the job's folder, such as results/*.dat");
    }
    names.removeIf(name -> name.isEmpty() || name.equals("."));
    return new FilePattern(text, List.copyOf(names));
  }

  public boolean hasWildcard() {
    return text.contains("*") || text.contains("?");
  }

  public boolean matches(String path) {
    return follow(path).get(names.size());
  }

  /** Whether it is worth looking into a folder. */
  public boolean mayMatchIn(String folder) {
    return !follow(folder).isEmpty();
  }

  /** How many of the pattern's names can have been used up at the end of the path. */
  private BitSet follow(String path) {
    BitSet reached = new BitSet();
    reach(reached, 0);
    for (String name : path.split("/", -1)) {
      BitSet next = new BitSet();
      for (int at = reached.nextSetBit(0); at >= 0; at = reached.nextSetBit(at + 1)) {
        if (at == names.size() || names.get(at).equals(ANY_FOLDERS)) {
          reach(next, at);
        } else if (matchesName(names.get(at), name)) {
          reach(next, at + 1);
        }
      }
      reached = next;
    }
    return reached;
  }

  private void reach(BitSet reached, int at) {
    reached.set(at);
    if (at < names.size() && names.get(at).equals(ANY_FOLDERS)) {
      reach(reached, at + 1);
    }
  }

  /** Goes back only to the latest star, so that no pattern takes exponential time. */
  private static boolean matchesName(String pattern, String name) {
    int at = 0;
    int star = -1;
    int starStart = 0;
    for (int read = 0; read < name.length(); ) {
      char wanted = at < pattern.length() ? pattern.charAt(at) : '/';
      if (wanted == '*') {
        star = at++;
        starStart = read;
      } else if (wanted == '?' || wanted == name.charAt(read)) {
        at++;
        read++;
      } else if (star >= 0) {
        at = star + 1;
        read = ++starStart;
      } else {
        return false;
      }
    }
    return pattern.substring(at).replace("*", "").isEmpty();
  }
}
