package dev.anole.crds.formats.jdl;

import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.classad.Expr;
import dev.anole.crds.formats.classad.Values;
import dev.anole.crds.formats.jdl.Description.Given;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The values that a parametric job runs with. */
final class Parameters {
  private static final Pattern BARE_WORD =
      Pattern.compile("[\\w.]+|[-+]?[0-9.]+([eE][-+]?[0-9]+)?");

  private Parameters() {}

  static List<String> of(Description job) {
    Description.Setting setting =
        job.setting("Parameters")
            .orElseThrow(
                () ->
                    new Stop(job.place(), "a parametric job needs Parameters: a list, or a count"));
    Place place = setting.value().place();
    List<String> values;
    if (setting.value() instanceof Expr.ListOf list) {
      values = list.items().stream().map(item -> item(item, job)).toList();
    } else if (job.value("Parameters").orElseThrow().value() instanceof Long) {
      values = range(job);
    } else {
      values = job.items("Parameters").stream().map(Parameters::text).toList();
    }
    if (values.isEmpty()) {
      throw new Stop(place, "Parameters gives no job");
    } else if (values.size() > JobFiles.MOST_JOBS) {
      throw JdlReader.tooManyJobs(place);
    }
    return values;
  }

  /** A bare word or number stays as it is written, so 007 is not 7. */
  private static String item(Expr item, Description job) {
    String written = item.span().text();
    return BARE_WORD.matcher(written).matches()
        ? written
        : text(new Given<>(job.evaluator().evaluate(item, job.ad(), null), item.place()));
  }

  private static String text(Given<Object> item) {
    if (!Values.isSimple(item.value())) {
      throw new Stop(
          item.place(),
          "a parameter must be a word, a number or a string in double quotes, but is "
              + Values.describe(item.value()));
    }
    return item.value().toString();
  }

  private static List<String> range(Description job) {
    long end = number(job, "Parameters", Integer.MIN_VALUE, 0);
    long step = number(job, "ParameterStep", 1, 1);
    return LongStream.iterate(
            number(job, "ParameterStart", Integer.MIN_VALUE, 0), at -> at < end, at -> at + step)
        .limit(JobFiles.MOST_JOBS + 1L)
        .mapToObj(Long::toString)
        .toList();
  }

  private static int number(Description job, String attribute, int least, int otherwise) {
    return job.integer(attribute, least, Integer.MAX_VALUE).map(Given::value).orElse(otherwise);
  }
}
