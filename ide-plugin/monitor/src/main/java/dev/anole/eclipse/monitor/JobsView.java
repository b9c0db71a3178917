package dev.anole.eclipse.monitor;

import dev.anole.client.job.WorkerView;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.monitor.timeline.TimelinePane;
import java.util.Optional;
import org.eclipse.jface.dialogs.IDialogSettings;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IMemento;
import org.eclipse.ui.IViewSite;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.part.IShowInTarget;
import org.eclipse.ui.part.ShowInContext;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;

/** The MPI Jobs view: a namespace's jobs, workers and ranks, beside the selected job's timeline. */
@SuppressWarnings("NullAway.Init") // The workbench calls createPartControl first.
public final class JobsView extends ViewPart implements IShowInTarget {
  static final String ID = "dev.anole.eclipse.monitor.jobs";
  private static final String TIMELINE_SHOWN = "timeline";

  private Header header;
  private SashForm sash;
  private JobTree tree;
  private TimelinePane timeline;
  private @Nullable Feed feed;
  private Feed.News news = Feed.News.NONE;
  private boolean timelineShown = true;

  @Override
  public void init(IViewSite site, @Nullable IMemento saved) throws PartInitException {
    super.init(site, saved);
    timelineShown = saved == null || !Boolean.FALSE.equals(saved.getBoolean(TIMELINE_SHOWN));
  }

  @Override
  public void saveState(IMemento saved) {
    saved.putBoolean(TIMELINE_SHOWN, timelineShown);
  }

  @Override
  public void createPartControl(Composite parent) {
    Feed source = new Feed(parent.getDisplay(), this::show);
    feed = source;
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    header = new Header(parent, getViewSite(), source::restart);
    sash = new SashForm(parent, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    IDialogSettings widths =
        PlatformUI.getDialogSettingsProvider(FrameworkUtil.getBundle(getClass()))
            .getDialogSettings();
    tree = new JobTree(sash, widths, source::detail);
    timeline = new TimelinePane(sash, tree.control());
    sash.setWeights(55, 45);
    sash.addListener(
        SWT.Resize,
        event ->
            sash.setOrientation(
                sash.getSize().x < sash.getSize().y * 3 / 2 ? SWT.VERTICAL : SWT.HORIZONTAL));
    showTimeline(timelineShown);

    header
        .filter()
        .addListener(
            SWT.Modify,
            event -> {
              tree.filter(header.filter().getText());
              header.show(news, tree.shownCount());
            });
    tree.addSelectionChangedListener(event -> followSelection());
    getSite().setSelectionProvider(tree);
    new Menus(getViewSite(), tree)
        .fill(header.filter(), source::restart, timelineShown, this::showTimeline);
    source.restart();
  }

  private void show(Feed.News latest) {
    news = latest;
    tree.show(news.rows());
    header.show(news, tree.shownCount());
    timeline.freezeAt(news.trouble().map(trouble -> news.heardAt()));
  }

  private void followSelection() {
    Optional<Row> row = tree.selectedRows().stream().findFirst();
    timeline.show(
        row.map(chosen -> chosen.job().job()), row.flatMap(Row::worker).map(WorkerView::name));
  }

  private void showTimeline(boolean shown) {
    timelineShown = shown;
    sash.setMaximizedControl(shown ? null : tree.control());
  }

  /** A launch hands over its job, so that the user need not look for it. */
  @Override
  public boolean show(ShowInContext context) {
    if (!(context.getInput() instanceof JobHandle job)) {
      return false;
    }
    header.launched(job);
    header.filter().setText("");
    header.show(news, tree.shownCount());
    tree.reveal(job.uid());
    return true;
  }

  @Override
  public void setFocus() {
    tree.control().setFocus();
  }

  @Override
  public void dispose() {
    if (feed != null) {
      feed.close();
    }
    super.dispose();
  }
}
