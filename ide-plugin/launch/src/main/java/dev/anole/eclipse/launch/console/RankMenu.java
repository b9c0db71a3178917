package dev.anole.eclipse.launch.console;

import dev.anole.client.Problem;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.Ui;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuCreator;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.jspecify.annotations.Nullable;

/** The toolbar's rank filter. Its button asks for ranks, and its arrow lists those seen so far. */
final class RankMenu extends Action implements IMenuCreator {
  private static final int MOST_LISTED = 24;

  private final JobConsole console;
  private final MenuManager menu = new MenuManager();

  RankMenu(JobConsole console) {
    super("Filter &Ranks", IAction.AS_DROP_DOWN_MENU);
    this.console = console;
    setToolTipText("Filter Ranks");
    setImageDescriptor(Ui.icon("filter"));
    setMenuCreator(this);
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(this::fill);
  }

  @Override
  public void run() {
    InputDialog dialog =
        new InputDialog(
            Ui.shell(),
            "Filter Ranks",
            "&Ranks to show, with their replacements, such as 0, 4-7, script. Empty shows all:",
            RankChoice.text(console.ranks()),
            RankMenu::complaint);
    if (dialog.open() == Window.OK) {
      console.showRanks(RankChoice.parse(dialog.getValue()));
    }
  }

  void fill(IMenuManager items) {
    items.add(choice("&All Ranks", console.ranks().isEmpty(), Set.of()));
    items.add(new Separator());
    List<String> seen = console.ranksSeen();
    for (String label : seen.subList(0, Math.min(seen.size(), MOST_LISTED))) {
      Set<String> toggled = new HashSet<>(console.ranks());
      boolean checked = !toggled.add(label) && toggled.remove(label);
      items.add(
          choice(label.equals("script") ? "Script and Hooks" : "Rank " + label, checked, toggled));
    }
    items.add(new Separator());
    items.add(
        new Action("&Choose...") {
          @Override
          public void run() {
            RankMenu.this.run();
          }
        });
  }

  private IAction choice(String text, boolean checked, Set<String> then) {
    IAction action =
        new Action(text, IAction.AS_CHECK_BOX) {
          @Override
          public void run() {
            console.showRanks(then);
          }
        };
    action.setChecked(checked);
    return action;
  }

  private static @Nullable String complaint(String text) {
    try {
      var unused = RankChoice.parse(text);
      return null;
    } catch (Problem e) {
      return Tasks.sentence(e);
    }
  }

  @Override
  public Menu getMenu(Control parent) {
    return menu.createContextMenu(parent);
  }

  @Override
  public @Nullable Menu getMenu(Menu parent) {
    return null;
  }

  @Override
  public void dispose() {
    menu.dispose();
  }
}
