package dev.anole.eclipse.editor.text;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;

/**
 * A way to complete what is being typed.
 *
 * @param caret where typing goes on, counted from the edit's start
 * @param continues whether there is more to propose at that place
 */
public record Proposal(String label, Edit edit, int caret, boolean continues, Help help) {
  /** Whether the name fits what has been typed: 2 if it starts so, 1 if it has it inside, or 0. */
  public static int fit(String name, String typed) {
    int at = name.toLowerCase(Locale.ROOT).indexOf(typed.toLowerCase(Locale.ROOT));
    return at == 0 ? 2 : at > 0 && typed.length() > 1 ? 1 : 0;
  }

  /** Those that fit, best first and otherwise in their order. */
  public static List<Proposal> fitting(List<Proposal> all, String typed) {
    ToIntFunction<Proposal> fit = proposal -> fit(proposal.label().replaceFirst("^- ", ""), typed);
    return all.stream()
        .filter(proposal -> fit.applyAsInt(proposal) > 0)
        .sorted(Comparator.comparingInt(fit).reversed())
        .toList();
  }

  /** "|" in {@code template} marks the caret; without it, that is at the end. */
  public static Proposal of(
      String label, int start, int end, String template, boolean continues, Help help) {
    String text = template.replace("|", "");
    int caret = template.contains("|") ? template.indexOf('|') : text.length();
    return new Proposal(label, new Edit(start, end, text), caret, continues, help);
  }
}
