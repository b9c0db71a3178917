package dev.anole.eclipse.monitor;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.commands.ActionHandler;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IViewSite;
import org.eclipse.ui.IWorkbenchActionConstants;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.actions.TextActionHandler;
import org.eclipse.ui.handlers.IHandlerService;

/** Puts the commands into the view's toolbar and menus, and enables them by the selection. */
final class Menus {
  private static final List<List<JobCommand>> GROUPS =
      List.of(
          List.of(JobCommand.CONSOLE, JobCommand.STACKS, JobCommand.FETCH),
          List.of(JobCommand.RESUBMIT, JobCommand.SUSPEND, JobCommand.RESUME),
          List.of(JobCommand.CANCEL, JobCommand.KILL, JobCommand.DELETE));

  private final IViewSite site;
  private final JobTree tree;
  private final Map<JobCommand, IAction> actions = new EnumMap<>(JobCommand.class);

  Menus(IViewSite site, JobTree tree) {
    this.site = site;
    this.tree = tree;
  }

  void fill(Text filter, Runnable refresh, boolean timelineShown, Consumer<Boolean> showTimeline) {
    MenuManager popup = new MenuManager();
    IToolBarManager toolbar = site.getActionBars().getToolBarManager();
    for (List<JobCommand> group : GROUPS) {
      for (JobCommand command : group) {
        IAction action = action(command.label, command.id(), () -> run(command));
        action.setImageDescriptor(command.icon.descriptor());
        actions.put(command, action);
        popup.add(action);
        toolbar.add(action);
      }
      popup.add(new Separator());
      toolbar.add(new Separator());
    }
    IAction copy = action("&Copy", IWorkbenchCommandConstants.EDIT_COPY, this::copy);
    popup.add(copy);
    IAction all =
        action("Select &All", IWorkbenchCommandConstants.EDIT_SELECT_ALL, tree::selectAll);
    IAction again = action("R&efresh", IWorkbenchCommandConstants.FILE_REFRESH, refresh);
    again.setImageDescriptor(Icon.REFRESH.descriptor());
    popup.add(again);
    popup.add(new Separator(IWorkbenchActionConstants.MB_ADDITIONS));
    tree.control().setMenu(popup.createContextMenu(tree.control()));
    site.registerContextMenu(popup, tree);

    IAction timeline =
        new Action("Show &Timeline", IAction.AS_CHECK_BOX) {
          @Override
          public void run() {
            showTimeline.accept(isChecked());
          }
        };
    timeline.setImageDescriptor(Icon.TIMELINE.descriptor());
    timeline.setChecked(timelineShown);
    toolbar.add(timeline);
    IMenuManager viewMenu = site.getActionBars().getMenuManager();
    viewMenu.add(timeline);
    viewMenu.add(
        action("&Filter", IWorkbenchCommandConstants.EDIT_FIND_AND_REPLACE, filter::setFocus));
    viewMenu.add(again);

    // In the filter, these keys edit its text.
    TextActionHandler editing = new TextActionHandler(site.getActionBars());
    editing.addText(filter);
    editing.setCopyAction(copy);
    editing.setSelectAllAction(all);
    editing.setDeleteAction(actions.get(JobCommand.DELETE));
    filter.addDisposeListener(event -> editing.dispose());

    tree.control().addListener(SWT.DefaultSelection, event -> run(JobCommand.CONSOLE));
    tree.addSelectionChangedListener(event -> enable());
    enable();
  }

  private IAction action(String label, String command, Runnable deed) {
    IAction action =
        new Action(label) {
          @Override
          public void run() {
            deed.run();
          }
        };
    action.setToolTipText(Action.removeMnemonics(label).replace("...", ""));
    action.setActionDefinitionId(command);
    if (!Set.of(
            IWorkbenchCommandConstants.EDIT_COPY,
            IWorkbenchCommandConstants.EDIT_DELETE,
            IWorkbenchCommandConstants.EDIT_SELECT_ALL)
        .contains(command)) {
      site.getService(IHandlerService.class).activateHandler(command, new ActionHandler(action));
    }
    return action;
  }

  private void enable() {
    List<Row> rows = tree.selectedRows();
    actions.forEach((command, action) -> action.setEnabled(command.appliesTo(rows)));
  }

  private void run(JobCommand command) {
    List<Row> rows = tree.selectedRows();
    if (command.appliesTo(rows)) {
      new Deeds(site.getWorkbenchWindow()).run(command, rows);
    }
  }

  private void copy() {
    String names =
        tree.selectedRows().stream()
            .map(Row::fullName)
            .distinct()
            .collect(joining(System.lineSeparator()));
    if (!names.isEmpty()) {
      Clipboard clipboard = new Clipboard(site.getShell().getDisplay());
      clipboard.setContents(new Object[] {names}, new Transfer[] {TextTransfer.getInstance()});
      clipboard.dispose();
    }
  }
}
