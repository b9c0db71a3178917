package dev.anole.runtime.agent;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.FileNames;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.plan.Workflow;
import dev.anole.runtime.files.Copying;
import dev.anole.runtime.files.Fetching;
import dev.anole.runtime.files.FileLinks;
import dev.anole.runtime.files.FileRequest;
import dev.anole.runtime.files.JobFolder;
import dev.anole.runtime.files.OutputFiles;
import dev.anole.runtime.files.Shelf;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Peer;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.message.Stock;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.startup.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A worker's files: it fetches bundles, fills the job's folder, and serves other workers. Calls
 * block, so none is for the agent's main thread; those that change the folder take turns.
 */
final class Workspace {
  /** The time of the manifest's files, which all workers must agree on: the start of 2020. */
  private static final long INLINE_TIME = 1_577_836_800_000L;

  private final Path root = Path.of(Settings.required(RuntimeEnvironment.WORKSPACE));
  private final Workflow workflow;
  private final FileLinks links;
  private final Shelf shelf;
  private final JobFolder folder;
  private final Path workingDirectory;
  private final OutputFiles outputs;
  private final Situations situations;

  Workspace(Workflow workflow, String worker, Tls tls, String host, RankServices services)
      throws IOException {
    this.workflow = workflow;
    links = new FileLinks(tls);
    shelf = new Shelf(root.resolve("shelf"), false);
    folder = new JobFolder(root.resolve(RuntimeEnvironment.JOB_FOLDER), shelf);
    workingDirectory = workflow.ownFolder() ? folder.root() : Path.of("").toAbsolutePath();
    outputs =
        new OutputFiles(
            workingDirectory,
            workflow.outputs().orElse(List.of()),
            worker,
            folder,
            warning -> services.printError(RankId.ERRAND, Bytes.of("anole: " + warning + "\n")));
    situations = new Situations(new Endpoint(host, links.listen(this::serve)), services::tell);
    situations.holds(List.of(), Optional.empty());
  }

  Path root() {
    return root;
  }

  Path sandbox() {
    return folder.root();
  }

  Path workingDirectory() {
    return workingDirectory;
  }

  Situations situations() {
    return situations;
  }

  OutputFiles outputs() {
    return outputs;
  }

  FileLinks links() {
    return links;
  }

  synchronized void fetch(Chore.Fetch order) {
    String problem = "";
    try {
      Stock stock = order.stock();
      if (situations.folder().filter(held -> held.round() != stock.round()).isPresent()) {
        situations.holds(shelf.names(), Optional.empty());
        folder.empty();
      }
      if (stock.bundle().equals(Stock.INPUT) && !workflow.upload()) {
        unpackInline();
      }
      folder.apply(Fetching.fetch(order, shelf, links), outputs::asideOf);
      settleOn(stock);
    } catch (IOException | IllegalArgumentException e) {
      problem = Trouble.describe(e);
    }
    situations.fetched(order.id(), problem);
  }

  /** Makes a bundle of the folder. Returns why it could not, or the empty string. */
  synchronized String snapshot(String bundle) {
    try {
      Stock held = situations.folder().orElseThrow(() -> new IOException("it has been emptied"));
      folder.snapshot(bundle);
      settleOn(new Stock(bundle, held.round()));
      return "";
    } catch (IOException | IllegalArgumentException e) {
      return "the job's folder cannot be sent to the other workers: " + Trouble.describe(e);
    }
  }

  /** Brings the output files that only other workers have. Returns what went wrong. */
  List<String> gatherOutput(List<Peer> others) {
    List<String> problems = new ArrayList<>();
    Copying absent =
        new Copying(
            entry ->
                Optional.of(outputs.fileOf(entry))
                    .filter(file -> !Files.exists(file, LinkOption.NOFOLLOW_LINKS)));
    for (Peer peer : workflow.outputs().orElse(List.of()).isEmpty() ? List.<Peer>of() : others) {
      try {
        get(peer, new FileRequest.GetOutput(), absent);
      } catch (IOException e) {
        problems.add(
            "the post hook lacks the output files of " + peer.name() + ": " + Trouble.describe(e));
      }
    }
    return problems;
  }

  void copy(Peer from, String file, String destination) throws IOException {
    Path place = FileNames.of(destination);
    get(from, new FileRequest.GetFile(portable(file)), new Copying(_ -> Optional.of(place)));
  }

  /** A path in the working directory, as any worker can find it in its own; any other, as it is. */
  String portable(String path) {
    Path absolute = FileNames.of(path);
    return absolute.startsWith(workingDirectory)
        ? FileNames.text(workingDirectory.relativize(absolute))
        : path;
  }

  private void get(Peer peer, FileRequest request, Copying receiver) throws IOException {
    links.get(
        peer.files().orElseThrow(() -> new IOException("it has not started")), request, receiver);
  }

  private void settleOn(Stock stock) throws IOException {
    shelf.drop(bundle -> Stock.isForStep(bundle) && !bundle.equals(stock.bundle()));
    situations.holds(shelf.names(), Optional.of(stock));
  }

  private void unpackInline() throws IOException {
    if (shelf.find(Stock.INPUT).isPresent()) {
      return;
    }
    List<Entry> entries = new ArrayList<>();
    for (Workflow.InlineFile file : workflow.files()) {
      Entry.Kind kind = file.executable() ? Entry.Kind.PROGRAM : Entry.Kind.FILE;
      Entry entry = new Entry(file.path(), kind, 0, INLINE_TIME, 0, "");
      entries.add(
          shelf.add(
              entry,
              Stock.INPUT + "-" + entries.size(),
              new ByteArrayInputStream(file.content().array())));
    }
    shelf.add(Stock.INPUT, new Manifest(entries));
  }

  private void serve(FileRequest request, Conduit<?, ?> conduit) throws IOException {
    try {
      switch (request) {
        case FileRequest.GetBundle(String name) -> shelf.serve(name, conduit);
        case FileRequest.GetOutput() ->
            Transfer.send(conduit, outputs.find(false), outputs::fileOf, _ -> {});
        case FileRequest.GetFile(String path) ->
            serveFile(FileNames.resolve(workingDirectory, path), conduit);
        case FileRequest.PutOutput _ -> throw new ProtocolException("this is no store");
      }
    } catch (Transfer.Refusal e) {
      Transfer.refuse(conduit, Trouble.describe(e));
    }
  }

  private static void serveFile(Path file, Conduit<?, ?> conduit) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new Transfer.Refusal("there is no file " + FileNames.text(file));
    }
    Entry entry = Entry.of("file", file, Files.readAttributes(file, BasicFileAttributes.class));
    Transfer.send(conduit, new Manifest(List.of(entry)), _ -> file, _ -> {});
  }
}
