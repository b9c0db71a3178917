package dev.anole.eclipse.monitor;

import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.launch.Places;
import dev.anole.protocol.plan.Words;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.commands.Command;
import org.eclipse.core.commands.ParameterizedCommand;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.jface.util.SafeRunnable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.IViewSite;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.eclipse.ui.handlers.IHandlerService;

/** Above the tree: which cluster this is, the filter, and what the user should know or do. */
final class Header {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss 'on' uuuu-MM-dd", Locale.ROOT);
  private static final String PREFERENCES = "dev.anole.eclipse.launch.preferences";
  private static final String WIZARD = "dev.anole.eclipse.wizard.job";

  private final IViewSite site;
  private final Label place;
  private final Text filter;
  private final Notice notice;
  private final Runnable retry;
  private Runnable repeat = () -> {};
  private Optional<JobHandle> launched = Optional.empty();

  Header(Composite parent, IViewSite site, Runnable retry) {
    this.site = site;
    this.retry = retry;
    Composite line = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(line);
    GridLayoutFactory.swtDefaults().numColumns(3).margins(6, 2).spacing(10, 0).applyTo(line);
    place = new Label(line, SWT.NONE);
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false).applyTo(place);
    Link change = new Link(line, SWT.NONE);
    change.setText("<a>Change Cluster or Namespace...</a>");
    change.addListener(SWT.Selection, event -> follow("place"));
    filter = new Text(line, SWT.SEARCH | SWT.ICON_CANCEL);
    filter.setMessage("Filter jobs");
    GridDataFactory.swtDefaults()
        .hint(new PixelConverter(filter).convertWidthInCharsToPixels(20), SWT.DEFAULT)
        .applyTo(filter);
    notice = new Notice(parent, this::follow);
  }

  Text filter() {
    return filter;
  }

  /** If that job is in another place than the view, the header offers to go there. */
  void launched(JobHandle job) {
    launched = Optional.of(job);
  }

  void show(Feed.News news, int shown) {
    repeat = () -> show(news, shown);
    int count = news.rows().size();
    String jobs = (shown == count ? "" : shown + " of ") + Words.count(count, "job");
    String text =
        news.place()
            .map(known -> jobs + " in " + Names.place(known))
            .orElse(news.trouble().isPresent() ? "Not connected" : "Connecting...");
    if (!LegacyActionTools.escapeMnemonics(text).equals(place.getText())) {
      place.setText(LegacyActionTools.escapeMnemonics(text));
    }
    launched = launched.filter(job -> !news.place().equals(Optional.of(job.target())));
    if (news.trouble().isPresent()) {
      String stale =
          count == 0
              ? ""
              : "The jobs are shown as they were at "
                  + CLOCK.format(news.heardAt().atZone(ZoneId.systemDefault()))
                  + ". ";
      notice.show(
          ISharedImages.IMG_OBJS_WARN_TSK,
          news.trouble().get(),
          stale
              + "This view keeps trying. <a href=\"retry\">Try now</a> or <a href=\"preferences\">open the preferences</a>.");
    } else if (news.place().isEmpty()) {
      notice.hide();
    } else if (launched.isPresent()) {
      notice.show(
          ISharedImages.IMG_OBJS_INFO_TSK,
          "The job "
              + launched.get().name()
              + " is in "
              + Names.place(launched.get().target())
              + ".",
          "<a href=\"go\">Go there</a> or <a href=\"stay\">stay here</a>.");
    } else if (count == 0) {
      notice.show(
          ISharedImages.IMG_OBJS_INFO_TSK,
          "This namespace has no MPI jobs.",
          "<a href=\"new\">Create a job</a>, or choose Run As > MPI Job on a manifest, JDL or source file.");
    } else if (shown == 0) {
      notice.show(
          ISharedImages.IMG_OBJS_INFO_TSK,
          "No job matches the filter.",
          "<a href=\"all\">Show all jobs</a>.");
    } else {
      notice.hide();
    }
  }

  private void openWizard() {
    Command create =
        site.getService(ICommandService.class).getCommand(IWorkbenchCommandConstants.FILE_NEW);
    var ours =
        ParameterizedCommand.generateCommand(
            create, Map.of(IWorkbenchCommandConstants.FILE_NEW_PARM_WIZARDID, WIZARD));
    SafeRunnable.run(() -> site.getService(IHandlerService.class).executeCommand(ours, null));
  }

  private void follow(String link) {
    switch (link) {
      case "place" -> Places.choose(site.getShell());
      case "retry" -> retry.run();
      case "preferences" ->
          PreferencesUtil.createPreferenceDialogOn(site.getShell(), PREFERENCES, null, null).open();
      case "new" -> openWizard();
      case "all" -> filter.setText("");
      case "go" -> launched.ifPresent(job -> Settings.prefer(job.target()));
      case "stay" -> {
        launched = Optional.empty();
        repeat.run();
      }
      default -> throw new IllegalArgumentException(link);
    }
  }
}
