package dev.anole.cli;

import dev.anole.client.files.Preview;
import dev.anole.crds.Site;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.Reading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "validate",
    description = "Checks manifests and JDL files, with no cluster.",
    footer = {
      "",
      "Examples:",
      "  anole validate job.yaml",
      "  anole validate *.jdl -o json | jq '.files[].diagnostics'"
    })
final class ValidateCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "An MPIJob manifest, or JDL.")
  private List<Path> files = new ArrayList<>();

  @Mixin private JdlOptions jdl = new JdlOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException {
    Map<Path, Reading> readings = new LinkedHashMap<>();
    files.forEach(file -> readings.put(file, Preview.of(file, jdl.on(Site.DEFAULT))));
    boolean valid = readings.values().stream().allMatch(Reading::valid);
    format.print(
        console.out(),
        () ->
            new TreeMap<>(
                Map.of(
                    "valid",
                    valid,
                    "files",
                    readings.entrySet().stream().map(ValidateCommand::data).toList())),
        () -> readings.forEach(this::print));
    return valid ? ExitCodes.OK : ExitCodes.BAD_INPUT;
  }

  private void print(Path file, Reading reading) {
    Diagnostics.print(reading.diagnostics(), console);
    if (reading.valid()) {
      int jobs = reading.jobs().size();
      console
          .out()
          .println(
              Terminal.printable(file + " is valid" + (jobs == 1 ? "" : ": " + jobs + " jobs")));
    }
  }

  private static Map<String, Object> data(Map.Entry<Path, Reading> file) {
    Reading reading = file.getValue();
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("file", file.getKey().toString());
    data.put("valid", reading.valid());
    data.put("jobs", reading.jobs().stream().map(ReadJob::name).toList());
    data.put("diagnostics", reading.diagnostics().stream().map(Diagnostics::data).toList());
    return data;
  }
}
