package dev.anole.crds.formats.jdl;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.MpiJob;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.Names;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Source;
import dev.anole.crds.formats.classad.Effort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a file in gLite's Job Description Language as MPIJobs. */
public final class JdlReader {
  /** Of a name that is taken from the file's, so that a client can add to it. */
  public static final int LONGEST_OWN_NAME = 26;

  /** What a group's name must leave for those of its members. */
  private static final int LEAST_FOR_A_MEMBER = 8;

  private final ReadOptions options;
  private final Findings findings;

  public JdlReader(ReadOptions options, Findings findings) {
    this.options = options;
    this.findings = findings;
  }

  /** The name that the jobs of a file get unless another is given. */
  public static String nameOf(Path file) {
    String name = String.valueOf(file.getFileName()).replaceFirst("[.][^.]*$", "");
    return Names.toJobName(name, LONGEST_OWN_NAME);
  }

  /**
   * The jobs, each after those that it waits for.
   *
   * @throws Stop if nothing can be made of the file
   */
  public List<ReadJob> read(Source source) {
    Path folder = Source.folderOf(source.file());
    Effort effort = new Effort();
    List<Member> members = new Members(folder, options, effort, findings).of(source);
    boolean group = members.stream().anyMatch(member -> !member.label().isEmpty());
    String base = baseName(source.file(), group);
    JobTranslator translator = new JobTranslator(folder, options, findings);
    Set<String> taken = new HashSet<>();
    Map<String, String> nameByLabel = new HashMap<>();
    List<ReadJob> jobs = new ArrayList<>();
    for (Member member : members) {
      String name = group ? memberName(base, member.label(), taken) : base;
      // A node whose file is absent has no job, but those after it must still wait for it.
      List<String> after =
          member.after().stream()
              .map(label -> nameByLabel.computeIfAbsent(label, it -> memberName(base, it, taken)))
              .toList();
      nameByLabel.put(member.label(), name);
      effort.keep(member.job().size(), member.job().place());
      try {
        jobs.add(translator.translate(member, name, group ? base : null, after));
      } catch (Stop stop) {
        if (effort.isUsedUp()) {
          throw stop;
        }
        findings.add(stop);
      }
    }
    return jobs;
  }

  private String baseName(Path file, boolean group) {
    String name = requireNonNullElse(options.name(), nameOf(file));
    int room = MpiJob.LONGEST_NAME - (group ? LEAST_FOR_A_MEMBER : 0);
    if (!Names.isJobName(name) || name.length() > room) {
      throw new Stop(
          Place.wholeOf(file),
          "the name %s must be at most %d lower-case letters, digits and '-'"
              .formatted(Findings.quote(name), room),
          Names.toJobName(name, room));
    }
    return name;
  }

  /** Labels that differ only in what a name cannot hold get numbers. */
  private static String memberName(String base, String label, Set<String> taken) {
    int room = MpiJob.LONGEST_NAME - base.length() - 1;
    for (int copy = 1; ; copy++) {
      String number = copy == 1 ? "" : "-" + copy;
      String start = label.substring(0, Math.min(label.length(), Names.LONGEST_LABEL));
      String name = base + "-" + Names.toJobName(start, room - number.length()) + number;
      if (taken.add(name)) {
        return name;
      }
    }
  }

  static Stop tooManyJobs(Place place) {
    return new Stop(place, "a file may describe at most " + JobFiles.MOST_JOBS + " jobs");
  }
}
