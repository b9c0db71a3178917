package dev.anole.crds.formats.jdl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.Site;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Match;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Sieve;
import dev.anole.crds.formats.classad.Expr;
import dev.anole.crds.formats.classad.Values;
import dev.anole.crds.formats.jdl.Description.Given;
import dev.anole.crds.formats.jdl.Glue.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates a job's Requirements and Rank against each node and flavour of a site. */
final class Matchmaker {
  /**
   * Where a job goes.
   *
   * @param all best first
   * @param chosen those of the best one's flavour, since a job has one image
   * @param confined whether the job must be kept off other nodes than the chosen
   */
  record Outcome(List<Match> all, List<Match> chosen, boolean confined) {
    List<Site.Node> nodes() {
      return chosen.stream().flatMap(match -> Stream.ofNullable(match.node())).toList();
    }
  }

  private final ReadOptions options;
  private final Glue glue;
  private final Findings findings;

  Matchmaker(ReadOptions options, Findings findings) {
    this.options = options;
    this.findings = findings;
    glue = new Glue(options.site(), options.assumed());
  }

  /** {@code words} are those of the job's arguments and variables, which may name a flavour. */
  Outcome match(Description job, Slots slots, List<Given<String>> words) {
    if (glue.resources().isEmpty()) {
      throw new Stop(
          job.place(), "the cluster has no MPI flavours; its administrator sets them in the chart");
    }
    Clauses clauses = new Clauses(job, slots, options);
    List<Resource> fitting = fitting(clauses);
    clauses
        .waived()
        .forEach(place -> findings.note(place, "this is about grid sites, and counts as met"));
    clauses.undecided().forEach(this::remarkOnUndecided);
    Optional<Given<String>> wish = wish(words);
    String wished = wish.map(flavour -> glue.image(flavour.value())).orElse("");
    List<Match> all =
        fitting.stream()
            .map(
                each ->
                    new Match(
                        each.node(),
                        glue.flavoursOf(each.image()),
                        each.image(),
                        rank(job, slots, each)))
            .sorted(
                Comparator.comparing((Match match) -> !match.image().equals(wished))
                    .thenComparingDouble(
                        match -> -requireNonNullElse(match.rank(), Double.NEGATIVE_INFINITY)))
            .toList();
    String flavour = requireNonNull(all.getFirst().flavour());
    if (wish.isPresent() && !all.getFirst().image().equals(wished)) {
      findings.warning(
          wish.get().place(),
          "this names "
              + wish.get().value()
              + ", but Requirements rule that out; the job gets "
              + flavour);
    }
    job.setting("Requirements").ifPresent(setting -> setting.value().walk(this::noteLam));
    List<Match> chosen = all.stream().filter(match -> flavour.equals(match.flavour())).toList();
    boolean confined = isConfined(clauses, chosen);
    if (confined && options.site().omittedNodes() > 0) {
      findings.warning(
          job.place(),
          options.site().omittedNodes() + " nodes are not published, so the job will not use them");
    }
    return new Outcome(all, chosen, confined);
  }

  private List<Resource> fitting(Clauses clauses) {
    Sieve<Resource> sieve = new Sieve<>(clauses.conditions());
    List<Resource> fitting = sieve.pass(glue.resources());
    if (!fitting.isEmpty()) {
      return fitting;
    }
    Sieve.Refusal refusal = sieve.explain(glue.resources());
    if (!options.offline()) {
      throw refusal.stop();
    }
    // The real cluster may be set up otherwise, so the job is read as well as it can be.
    findings.warning(refusal.place(), "on a cluster with Anole's defaults, " + refusal.sentence());
    fitting = glue.resources();
    for (Sieve.Condition<Resource> condition : clauses.conditions()) {
      List<Resource> fewer = fitting.stream().filter(condition.test()).toList();
      fitting = fewer.isEmpty() ? fitting : fewer;
    }
    return fitting;
  }

  private void remarkOnUndecided(Place place) {
    if (options.offline()) {
      findings.note(
          place, "only a cluster's nodes can decide this, when the job is matched or submitted");
    } else {
      findings.warning(place, "the cluster does not tell of its nodes, so this is not checked");
    }
  }

  private boolean isConfined(Clauses clauses, List<Match> chosen) {
    long open =
        options.site().nodes().stream().filter(node -> Glue.status(node).equals(Glue.OPEN)).count();
    return !options.site().nodes().isEmpty()
        && (chosen.size() < open
            || !clauses.holdFor(glue.resource(null, chosen.getFirst().image())));
  }

  private @Nullable Double rank(Description job, Slots slots, Resource resource) {
    Optional<Description.Setting> written = job.setting("Rank");
    if (written.isEmpty()) {
      Expr.Attribute usual =
          resource
              .ad()
              .get(slots.parallel() ? "GlueCEStateFreeCPUs" : "GlueCEStateEstimatedResponseTime");
      return usual != null
              && usual.value() instanceof Expr.Literal it
              && it.value() instanceof Long number
          ? Double.valueOf((double) (slots.parallel() ? number : -number))
          : null;
    }
    Expr rank = written.get().value();
    Object value = job.evaluator().evaluate(rank, written.get().scope(), resource.ad());
    if (value instanceof Number number) {
      return number.doubleValue();
    } else if (value instanceof Boolean truth) {
      return truth ? 1.0 : 0.0;
    } else if (!Values.UNDEFINED.equals(value)) {
      findings.warning(
          rank.place(), "Rank is " + Values.describe(value) + ", and counts as undefined");
    }
    return null;
  }

  /** The last, since a wrapper takes the flavour after the program's name. */
  private Optional<Given<String>> wish(List<Given<String>> words) {
    for (Given<String> word : words.reversed()) {
      String name = word.value().toUpperCase(Locale.ROOT);
      String flavour = isDeadLam(name) ? Glue.OPEN_MPI : name;
      if (options.site().flavours().containsKey(flavour)) {
        if (isDeadLam(name)) {
          noteLam(word.place());
        }
        return Optional.of(new Given<>(flavour, word.place()));
      }
    }
    return Optional.empty();
  }

  private boolean isDeadLam(String word) {
    return word.equalsIgnoreCase(Glue.LAM) && !options.site().flavours().containsKey(Glue.LAM);
  }

  private void noteLam(Expr expr) {
    if (expr instanceof Expr.Literal it && it.value() instanceof String tag && isDeadLam(tag)) {
      noteLam(expr.place());
    }
  }

  private void noteLam(Place place) {
    findings.note(place, "LAM is no longer maintained; its successor Open MPI stands in for it");
  }
}
