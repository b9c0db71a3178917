package dev.anole.runtime.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Another process of the same user, as /proc shows it. */
public record LiveProcess(long pid) {

  /** The agent's descendants that started with all these {@code NAME=value} settings. */
  public static List<LiveProcess> descendantsWith(List<String> settings) {
    List<LiveProcess> found = new ArrayList<>();
    for (ProcessHandle handle : ProcessHandle.current().descendants().toList()) {
      LiveProcess process = new LiveProcess(handle.pid());
      try {
        if (List.of(process.read("environ").split("\0", -1)).containsAll(settings)) {
          found.add(process);
        }
      } catch (IOException e) {
        // It has ended, or hides itself.
      }
    }
    return found;
  }

  /** The files that it has mapped whose names begin so, each with the address of its start. */
  public Map<Path, Long> mappedFiles(String prefix) throws IOException {
    Map<Path, Long> files = new LinkedHashMap<>();
    for (String line : read("maps").split("\n", -1)) {
      int path = line.indexOf('/');
      if (path > 0 && line.startsWith(prefix, line.lastIndexOf('/') + 1)) {
        long address = Long.parseUnsignedLong(line, 0, line.indexOf('-'), 16);
        files.putIfAbsent(new File(line.substring(path)).toPath(), address);
      }
    }
    return files;
  }

  public int byteAt(long address) throws IOException {
    try (RandomAccessFile memory = new RandomAccessFile("/proc/" + pid + "/mem", "r")) {
      memory.seek(address);
      return memory.readUnsignedByte();
    }
  }

  private String read(String file) throws IOException {
    return Files.readString(Path.of("/proc/" + pid + "/" + file), ISO_8859_1);
  }
}
