package dev.anole.eclipse.editor.form;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Remedy;
import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.JobForm;
import dev.anole.eclipse.editor.text.JobText;
import dev.anole.eclipse.editor.text.Language;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the form shows for one text and one of its jobs, and how it changes that text. */
public final class FormModel {
  /** Each keystroke in the form has the job read several times, on the UI thread. */
  private static final int LARGEST_JOB = 64 << 10;

  private final Language language;
  private final String text;
  private final List<JobText> jobs;
  private final int index;
  private final @Nullable JobForm form;
  private final String obstacle;

  public FormModel(Language language, Outline outline, int wantedIndex) {
    this(language, outline.text(), language.jobs(outline), wantedIndex);
  }

  private FormModel(Language language, String text, List<JobText> jobs, int wantedIndex) {
    this.language = language;
    this.text = text;
    this.jobs = jobs;
    index = Math.max(0, Math.min(wantedIndex, jobs.size() - 1));
    JobForm opened = null;
    String why = "";
    if (jobs.isEmpty()) {
      why = "This file has no job of its own that the form can show.";
    } else if (job().end() - job().start() > LARGEST_JOB) {
      why = "This job is longer than the 64 KiB that the form edits.";
    } else {
      try {
        opened = language.form(text.substring(job().start(), job().end()));
      } catch (Findings.Stop stop) {
        why = explain(stop);
      } catch (Refusal refusal) {
        why = String.valueOf(refusal.getMessage());
      }
    }
    form = opened;
    obstacle = why;
  }

  /** Reads the job again at its own line of the file, since messages name lines. */
  private String explain(Findings.Stop inTheJobAlone) {
    Findings.Stop stop = inTheJobAlone;
    try {
      language.form(
          "\n".repeat(Lines.number(text, job().start()) - 1)
              + text.substring(job().start(), job().end()));
    } catch (Findings.Stop inTheFile) {
      stop = inTheFile;
    }
    int line = stop.place().line();
    return (line == 0 ? "The text" : "Line " + line)
        + " has to be mended first: "
        + stop.getMessage()
        + ".";
  }

  /** The model of a text that {@link #with} has given, without a scan of the other jobs. */
  public FormModel after(String changed) {
    int growth = changed.length() - text.length();
    List<JobText> moved = new ArrayList<>(jobs.subList(0, index));
    int end = job().end() + growth;
    String title =
        language.jobs(language.scan(changed.substring(job().start(), end))).stream()
            .map(JobText::title)
            .filter(name -> !name.isEmpty())
            .findFirst()
            .orElse(job().title());
    moved.add(new JobText(title, job().start(), end, job().inherited()));
    for (JobText later : jobs.subList(index + 1, jobs.size())) {
      moved.add(
          new JobText(
              later.title(), later.start() + growth, later.end() + growth, later.inherited()));
    }
    return new FormModel(language, changed, moved, index);
  }

  public String text() {
    return text;
  }

  /** Why the whole form is read-only; empty if it is not. */
  public String obstacle() {
    return obstacle;
  }

  public List<String> titles() {
    return IntStream.range(0, jobs.size())
        .mapToObj(i -> jobs.get(i).title().isEmpty() ? "job " + (i + 1) : jobs.get(i).title())
        .toList();
  }

  public int index() {
    return index;
  }

  public JobForm.Shown show(FormField field) {
    if (form == null) {
      return JobForm.Shown.editable("");
    }
    // A value of its own would silently take the place of the inherited one.
    return form.entry(field) == null && job().inherited().contains(field.name())
        ? JobForm.Shown.locked("", "It is set for all nodes")
        : form.show(field);
  }

  /**
   * The file's text with the field changed.
   *
   * @throws Refusal if that cannot be done safely
   */
  public String with(FormField field, String typed) {
    if (form == null) {
      throw new Refusal(obstacle);
    }
    String lock = show(field).lock();
    if (!lock.isEmpty()) {
      throw new Refusal(lock);
    }
    return new Edit(job().start(), job().end(), form.with(field, Lines.withLf(typed)))
        .applyTo(text);
  }

  /** Whether a finding about this model's text is about the field. */
  public boolean concerns(Finding finding, FormField field) {
    if (form == null || finding.start() < job().start() || finding.start() >= job().end()) {
      return false;
    } else if (finding.diagnostic().remedy() instanceof Remedy.Add add) {
      return add.path().getLast().equals(field.name());
    }
    Entry entry = form.entry(field);
    int at = finding.start() - job().start();
    // What is wrong with the job as a whole is reported at the key of its name.
    boolean wholeJob = entry != null && field.name().equals("name") && at == entry.start();
    return entry != null && !wholeJob && entry.start() <= at && at <= entry.end();
  }

  private JobText job() {
    return jobs.get(index);
  }
}
