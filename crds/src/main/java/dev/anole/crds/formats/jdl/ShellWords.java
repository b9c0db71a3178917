package dev.anole.crds.formats.jdl;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits and quotes words as a shell does, and expands nothing. */
public final class ShellWords {
  private static final Pattern VARIABLE =
      Pattern.compile("[$](?:([A-Za-z_]\\w*)|[{]([A-Za-z_]\\w*)[}])");

  private ShellWords() {}

  /** Warns of the first character that a shell would have acted on. */
  public static List<String> split(String text, Place place, Findings findings) {
    boolean warned = false;
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      if (quote == 0 && " \t\n".indexOf(letter) >= 0) {
        if (inWord) {
          words.add(word.toString());
          word.setLength(0);
        }
        inWord = false;
        continue;
      }
      inWord = true;
      if (letter == '\\' && at + 1 < text.length() && escapes(quote, text.charAt(at + 1))) {
        word.append(text.charAt(++at));
      } else if (letter == quote) {
        quote = 0;
      } else if (quote == 0 && (letter == '"' || letter == '\'')) {
        quote = letter;
      } else {
        if (!warned && (quote == 0 ? "<>|;&*$`" : quote == '"' ? "$`" : "").indexOf(letter) >= 0) {
          warned = true;
          findings.warning(
              place,
              letter
                  + " goes to the program as text, since no shell reads these arguments; put it in single quotes, or use a wrapper script");
        }
        word.append(letter);
      }
    }
    if (quote != 0) {
      throw new Stop(place, "the quote " + quote + " in these arguments is never closed");
    } else if (inWord) {
      words.add(word.toString());
    }
    return words;
  }

  private static boolean escapes(char quote, char next) {
    return quote == 0 || (quote == '"' && "\"\\$`".indexOf(next) >= 0);
  }

  /** Leaves only $NAME and ${NAME} for the shell, as "PATH=$PATH:." needs. */
  static String quoteButVariables(String value) {
    StringBuilder quoted = new StringBuilder();
    int done = 0;
    for (Matcher found = VARIABLE.matcher(value); found.find(); done = found.end()) {
      quoted.append(found.start() == done ? "" : Shell.quote(value.substring(done, found.start())));
      quoted
          .append("\"${")
          .append(requireNonNullElse(found.group(1), found.group(2)))
          .append("}\"");
    }
    return quoted + (done == value.length() ? "" : Shell.quote(value.substring(done)));
  }
}
