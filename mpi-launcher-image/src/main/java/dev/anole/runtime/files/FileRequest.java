package dev.anole.runtime.files;

import dev.anole.protocol.link.Wire;

/** Opens a link to a worker's or the store's files. One transfer follows. */
public sealed interface FileRequest {
  Wire<FileRequest, FileRequest> WIRE = Wire.of(FileRequest.class, FileRequest.class, 1 << 16);

  record GetBundle(String name) implements FileRequest {}

  /** Worker: the output files that have been made or changed there. */
  record GetOutput() implements FileRequest {}

  /** Worker: one file, whose path is absolute or starts from the working directory. */
  record GetFile(String path) implements FileRequest {}

  /**
   * Store: all of a worker's output files, in place of those that it sent before.
   *
   * @param attempt the latest that the worker has seen
   * @param last whether the worker is leaving
   */
  record PutOutput(int worker, String name, int attempt, boolean last) implements FileRequest {}
}
