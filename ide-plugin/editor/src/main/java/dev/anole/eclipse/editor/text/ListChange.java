package dev.anole.eclipse.editor.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns one list into another by few steps, so that items that stay are not written anew. */
public final class ListChange {
  /** Each step gets the text as the one before it has left it, and an index of the old list. */
  public interface Steps {
    String insert(String text, int index, List<String> items);

    String replace(String text, int index, String item);

    String remove(String text, int index);
  }

  private ListChange() {}

  public static String apply(String text, List<String> before, List<String> after, Steps steps) {
    // From the back, so that no step moves the items that later ones are about.
    Deque<UnaryOperator<String>> plan = new ArrayDeque<>();
    List<String> inserted = new ArrayList<>();
    int from = 0;
    int to = 0;
    while (from < before.size() || to < after.size()) {
      List<String> old = before.subList(from, before.size());
      List<String> wanted = after.subList(to, after.size());
      int index = from;
      boolean removes = wanted.isEmpty() || old.indexOf(wanted.getFirst()) > 0;
      if (old.isEmpty() || (!removes && wanted.indexOf(old.getFirst()) > 0)) {
        if (inserted.isEmpty()) {
          List<String> run = inserted;
          plan.push(current -> steps.insert(current, index, run));
        }
        inserted.add(after.get(to++));
        continue;
      }
      inserted = new ArrayList<>();
      from++;
      if (removes) {
        plan.push(current -> steps.remove(current, index));
      } else {
        String item = after.get(to++);
        if (!item.equals(old.getFirst())) {
          plan.push(current -> steps.replace(current, index, item));
        }
      }
    }
    String changed = text;
    for (UnaryOperator<String> step : plan) {
      changed = step.apply(changed);
    }
    return changed;
  }
}
