package dev.anole.runtime.store;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.FromDoor;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.door.ToDoor;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Codec;
import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.link.Frames;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;

/** The job's whole log, as one frame per {@link LogEntry}. One thread adds to it; any may read. */
final class StoredLog implements Door.LogReader {
  private static final Codec<LogEntry> CODEC = new Codec<>(LogEntry.class);
  private static final int LARGEST_ENTRY = 4 << 20;

  private final Path file;
  private final FileChannel channel;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private LogEntry.Cursor pendingCursor = LogEntry.Cursor.START;
  private LogEntry.Cursor cursor = LogEntry.Cursor.START;

  /** How much of the file is whole entries. */
  private final AtomicLong length = new AtomicLong();

  StoredLog(Path file) throws IOException {
    this.file = file;
    channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try (DataInputStream in = open()) {
      while (true) {
        byte[] frame = Frames.read(in, LARGEST_ENTRY);
        cursor = CODEC.decode(frame).at();
        length.addAndGet(Integer.BYTES + (long) frame.length);
      }
    } catch (EOFException | ProtocolException end) {
      channel.truncate(length.get()); // A crash may have torn the last entry.
    }
  }

  /** Where to go on from. What has been read and not written is forgotten. */
  LogEntry.Cursor resume() {
    pending.reset();
    pendingCursor = cursor;
    return cursor;
  }

  @Override
  public void read(LogEntry entry) throws IOException {
    // A launcher that has died may have printed more than it had sent here.
    if (entry.at().epoch() > pendingCursor.epoch() && entry.at().epoch() > 1) {
      LogEntry.Cursor start = new LogEntry.Cursor(entry.at().epoch(), 0);
      Frames.write(
          new DataOutputStream(pending),
          CODEC,
          new LogEntry(
              start,
              0,
              RankName.ANOLE,
              true,
              Bytes.of(
                  "anole: a new launcher begins; the last lines of one that was lost may be missing\n")));
    }

    Frames.write(new DataOutputStream(pending), CODEC, entry);
    pendingCursor = entry.at();
    if (pending.size() > LARGEST_ENTRY / 16) {
      caughtUp(false);
    }
  }

  @Override
  public void caughtUp(boolean ended) throws IOException {
    if (pending.size() > 0) {
      ByteBuffer bytes = ByteBuffer.wrap(pending.toByteArray());
      while (bytes.hasRemaining()) {
        channel.write(bytes, length.get() + bytes.position());
      }
      length.addAndGet(pending.size());
      cursor = pendingCursor;
      pending.reset();
    }
    if (ended) {
      channel.force(true);
    }
  }

  void send(LogEntry.Cursor after, Conduit<ToDoor, FromDoor> visitor) throws IOException {
    long end = length.get();
    try (DataInputStream in = open()) {
      for (long read = 0; read < end; ) {
        byte[] frame = Frames.read(in, LARGEST_ENTRY);
        read += Integer.BYTES + frame.length;
        LogEntry entry = CODEC.decode(frame);
        if (entry.at().compareTo(after) > 0) {
          visitor.queue(new FromDoor.Log(entry));
        }
      }
    }
    visitor.send(new FromDoor.Done());
  }

  private DataInputStream open() throws IOException {
    return new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 64 << 10));
  }
}
