package dev.anole.eclipse.launch.ui;

import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.connection.Target;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.Ui;
import java.util.List;
import java.util.function.BiFunction;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** A context and a namespace to choose or type, and a sentence on where they lead. */
final class PlaceFields {
  private static final int MILLIS_AFTER_TYPING = 400;

  private final Combo context;
  private final Combo namespace;
  private final Label verdict;
  private final BiFunction<String, String, Target> meaning;
  private final Runnable changed;
  private final Runnable lookUp = this::lookUp;
  private @Nullable Thread search;
  private boolean filling;

  /** {@code meaning} makes a target of a context and a namespace, either of which may be empty. */
  PlaceFields(Form form, BiFunction<String, String, Target> meaning, Runnable changed) {
    this.meaning = meaning;
    this.changed = changed;
    context = form.combo("Conte&xt:", SWT.DROP_DOWN);
    namespace = form.combo("Names&pace:", SWT.DROP_DOWN);
    verdict = form.note("\n");
    ((GridData) verdict.getLayoutData()).heightHint =
        verdict.computeSize(SWT.DEFAULT, SWT.DEFAULT).y;
    context.addListener(SWT.Modify, event -> edited());
    namespace.addListener(SWT.Modify, event -> edited());
    context.addListener(SWT.Dispose, event -> stopSearch());
  }

  String context() {
    return context.getText().strip();
  }

  String namespace() {
    return namespace.getText().strip();
  }

  void set(String chosenContext, String chosenNamespace) {
    context.setText(chosenContext);
    namespace.setText(chosenNamespace);
    refresh();
  }

  /** While they are disabled, no cluster is asked. */
  void setEnabled(boolean enabled) {
    context.setEnabled(enabled);
    namespace.setEnabled(enabled);
    refresh();
  }

  /** Looks again soon, for what {@code meaning} now says. */
  void refresh() {
    stopSearch();
    tell(context.getEnabled() ? "Looking up where jobs will run..." : "");
    context.getDisplay().timerExec(MILLIS_AFTER_TYPING, lookUp);
  }

  private void edited() {
    if (!filling) {
      refresh();
      changed.run();
    }
  }

  private void stopSearch() {
    if (search != null) {
      search.interrupt();
      search = null;
    }
  }

  private void lookUp() {
    if (context.isDisposed() || !context.getEnabled()) {
      return;
    }
    try {
      Target target = meaning.apply(context(), namespace());
      search = Thread.ofPlatform().daemon().name("Anole places").start(() -> search(target));
    } catch (Problem e) {
      tell(Tasks.sentence(e));
    }
  }

  private void search(Target target) {
    try {
      List<String> contexts = Cluster.contexts(target);
      answer(() -> offer(context, contexts));
      answer(() -> offer(namespace, List.of()));
      try (Cluster cluster = Cluster.connect(target)) {
        String place = "Jobs run in " + cluster.namespace() + " at " + cluster.server() + ".";
        answer(() -> tell(place));
        List<String> namespaces = cluster.namespaces();
        answer(() -> offer(namespace, namespaces));
      }
    } catch (Problem e) {
      answer(() -> tell(Tasks.sentence(e)));
    }
  }

  /** What an earlier search still finds is stale. */
  private void answer(Runnable show) {
    Thread asker = Thread.currentThread();
    Ui.later(
        () -> {
          if (asker.equals(search)) {
            show.run();
          }
        });
  }

  private void offer(Combo combo, List<String> choices) {
    if (choices.equals(List.of(combo.getItems()))) {
      return;
    }
    filling = true;
    String text = combo.getText();
    var caret = combo.getSelection();
    combo.setItems(choices.toArray(String[]::new));
    combo.setText(text);
    combo.setSelection(caret);
    filling = false;
  }

  private void tell(String sentence) {
    verdict.setText(LegacyActionTools.escapeMnemonics(sentence));
    verdict.setToolTipText(verdict.getText());
  }
}
