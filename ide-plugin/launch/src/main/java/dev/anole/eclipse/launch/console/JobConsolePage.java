package dev.anole.eclipse.launch.console;

import dev.anole.client.Patience;
import dev.anole.eclipse.launch.Ui;
import java.time.Duration;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.console.IConsoleConstants;
import org.eclipse.ui.console.IConsoleView;
import org.eclipse.ui.console.IHyperlink;
import org.eclipse.ui.console.IScrollLockStateProvider;
import org.eclipse.ui.console.TextConsolePage;
import org.eclipse.ui.console.TextConsoleViewer;
import org.jspecify.annotations.Nullable;

/** The log, with a notice above it, a field for input below it, and the job's buttons. */
@SuppressWarnings("NullAway.Init") // The widgets are made in createControl.
final class JobConsolePage extends TextConsolePage {
  private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(2);

  private final Patience sinceNotice = new Patience();
  private final Runnable updateLater = this::update;
  private final JobConsole console;
  private final IAction terminate;
  private final IAction remove;
  private final ScrollLock scrollLock = new ScrollLock();
  private final RankMenu ranks;
  private @Nullable Composite whole;
  private Label notice;
  private InputRow input;

  JobConsolePage(JobConsole console, IConsoleView view) {
    super(console, view);
    this.console = console;
    ISharedImages shared = PlatformUI.getWorkbench().getSharedImages();
    terminate =
        action(
            "&Terminate",
            shared.getImageDescriptor(ISharedImages.IMG_ELCL_STOP),
            console::terminate);
    remove =
        action(
            "Re&move Console",
            DebugUITools.getImageDescriptor(IDebugUIConstants.IMG_LCL_REMOVE),
            console::remove);
    ranks = new RankMenu(console);
  }

  @Override
  public void createControl(Composite parent) {
    Composite page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(page);
    Composite banner = new Composite(page, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(4, 3).applyTo(banner);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(banner);
    notice = new Label(banner, SWT.WRAP);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(notice);
    super.createControl(page);
    // With a hint, a layout does not ask the widget to measure all of its lines.
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(getViewer().getControl());
    input = new InputRow(page, console);
    getViewer().setEditable(false);
    getViewer().getTextWidget().addListener(SWT.KeyDown, this::keyPressed);
    whole = page;
    console.pages().add(this);
    update();
  }

  @Override
  protected TextConsoleViewer createViewer(Composite parent) {
    return new TextConsoleViewer(parent, console, scrollLock);
  }

  @Override
  public @Nullable Control getControl() {
    return whole != null ? whole : super.getControl();
  }

  @Override
  public void setFocus() {
    if (!console.takesInput() || !input.focus()) {
      super.setFocus();
    }
  }

  /** Shows the console as it is now. */
  void update() {
    if (whole == null || whole.isDisposed()) {
      return;
    }
    terminate.setEnabled(console.canTerminate());
    remove.setEnabled(console.canRemove());
    boolean moved = showNotice();
    moved |= reveal(input.control(), console.takesInput());
    if (moved) {
      whole.layout(new Control[] {notice, input.control()});
    }
    StyledText log = getViewer().getTextWidget();
    if (!scrollLock.isChecked()) {
      log.setTopIndex(log.getLineCount() - 1);
    }
  }

  /**
   * Returns whether a layout is needed. In a flood the count of dropped lines changes with every
   * step, and for a label's new text GTK measures and paints the whole window; so counts wait.
   */
  private boolean showNotice() {
    String text = LegacyActionTools.escapeMnemonics(console.notice());
    boolean reworded = !text.replaceAll("\\d", "0").equals(notice.getText().replaceAll("\\d", "0"));
    if (!text.equals(notice.getText())) {
      if (reworded || sinceNotice.hasLasted(BETWEEN_COUNTS)) {
        notice.setText(text);
        sinceNotice.restart();
      } else {
        notice.getDisplay().timerExec((int) BETWEEN_COUNTS.toMillis(), updateLater);
      }
    }
    boolean revealed = reveal(notice.getParent(), !text.isEmpty());
    return revealed || reworded;
  }

  /** Returns whether that is a change. */
  private static boolean reveal(Control control, boolean shown) {
    GridData data = (GridData) control.getLayoutData();
    boolean changes = data.exclude == shown;
    data.exclude = !shown;
    control.setVisible(shown);
    return changes;
  }

  /** Enter follows the link at the caret, and what is typed into the log goes to the input. */
  private void keyPressed(Event key) {
    if (key.character == SWT.CR) {
      IHyperlink link = console.getHyperlink(getViewer().getTextWidget().getCaretOffset());
      if (link != null) {
        link.linkActivated();
      }
    } else if (console.takesInput()
        && !Character.isISOControl(key.character)
        && (key.stateMask & SWT.MODIFIER_MASK & ~SWT.SHIFT) == 0) {
      input.begin(key.character);
    }
  }

  @Override
  protected void configureToolBar(IToolBarManager tools) {
    tools.appendToGroup(IConsoleConstants.LAUNCH_GROUP, terminate);
    tools.appendToGroup(IConsoleConstants.LAUNCH_GROUP, remove);
    super.configureToolBar(tools);
    tools.appendToGroup(IConsoleConstants.OUTPUT_GROUP, scrollLock);
    tools.appendToGroup(IConsoleConstants.OUTPUT_GROUP, ranks);
  }

  @Override
  protected void contextMenuAboutToShow(IMenuManager menu) {
    super.contextMenuAboutToShow(menu);
    MenuManager filter = new MenuManager("Filter &Ranks");
    ranks.fill(filter);
    menu.add(filter);
    menu.add(scrollLock);
    menu.add(new Separator());
    menu.add(terminate);
    menu.add(remove);
  }

  @Override
  public void dispose() {
    console.pages().remove(this);
    ranks.dispose();
    super.dispose();
  }

  private static IAction action(String text, ImageDescriptor icon, Runnable work) {
    IAction action =
        new Action(text, icon) {
          @Override
          public void run() {
            work.run();
          }
        };
    action.setToolTipText(Action.removeMnemonics(text));
    return action;
  }

  /** The viewer sets it when the user scrolls away from the end, and back. */
  private final class ScrollLock extends Action implements IScrollLockStateProvider {
    ScrollLock() {
      super("&Scroll Lock", IAction.AS_CHECK_BOX);
      setToolTipText("Scroll Lock");
      setImageDescriptor(Ui.icon("scroll-lock"));
    }

    @Override
    public void run() {
      update();
    }

    @Override
    public void setScrollLock(boolean locked) {
      setChecked(locked);
    }

    @Override
    public boolean getScrollLock() {
      return isChecked();
    }

    @Override
    public void setAutoScrollLock(boolean locked) {
      setChecked(locked);
    }

    @Override
    public boolean getAutoScrollLock() {
      return isChecked();
    }
  }
}
