package dev.anole.crds.formats.manifest;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the CRD says of one field, for validation, completion and help. The build writes it in a
 * form that loads in a few milliseconds; see {@link SchemaWriter}.
 *
 * @param type OpenAPI's name for it, or {@link #INT_OR_STRING}
 * @param allowed its values, if it is an enumeration
 * @param pattern empty if there is none
 * @param least the bound of a number, or of the size of a string, list or map
 * @param element the schema of a list's items or a map's values
 */
public record Schema(
    String type,
    String description,
    List<String> allowed,
    String pattern,
    long least,
    long most,
    List<String> required,
    Map<String, Schema> fields,
    @Nullable Schema element) {
  public static final String INT_OR_STRING = "int-or-string";

  static final String RESOURCE = "mpijob.schema";

  /** How a description lists the values of a field that the CRD does not hold to them. */
  private static final Pattern LISTED =
      Pattern.compile("(?:One of|^Always) ([\\w./, ]+?)[.](?: |$)");

  private static final class Bundled {
    static final Schema JOB = load();

    private static Schema load() {
      try (InputStream in = requireNonNull(Schema.class.getResourceAsStream(RESOURCE), RESOURCE)) {
        return read(new DataInputStream(new ByteArrayInputStream(in.readAllBytes())));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** That of an MPIJob as a user writes it: with metadata, and without status. */
  public static Schema ofJob() {
    return Bundled.JOB;
  }

  /** The values to offer an author; none if there are too many to list. */
  public List<String> choices() {
    if (type.equals("boolean")) {
      return List.of("true", "false");
    }
    Matcher listed = LISTED.matcher(description);
    return allowed.isEmpty() && listed.find() ? List.of(listed.group(1).split(", ", -1)) : allowed;
  }

  void write(DataOutputStream out) throws IOException {
    out.writeUTF(type);
    out.writeUTF(description);
    out.writeUTF(String.join("\n", allowed));
    out.writeUTF(pattern);
    out.writeLong(least);
    out.writeLong(most);
    out.writeUTF(String.join("\n", required));
    out.writeShort(fields.size());
    for (Map.Entry<String, Schema> field : fields.entrySet()) {
      out.writeUTF(field.getKey());
      field.getValue().write(out);
    }
    out.writeBoolean(element != null);
    if (element != null) {
      element.write(out);
    }
  }

  private static Schema read(DataInputStream in) throws IOException {
    return new Schema(
        in.readUTF(),
        in.readUTF(),
        readList(in),
        in.readUTF(),
        in.readLong(),
        in.readLong(),
        readList(in),
        readFields(in),
        in.readBoolean() ? read(in) : null);
  }

  private static List<String> readList(DataInputStream in) throws IOException {
    String lines = in.readUTF();
    return lines.isEmpty() ? List.of() : List.of(lines.split("\n", -1));
  }

  private static Map<String, Schema> readFields(DataInputStream in) throws IOException {
    Map<String, Schema> fields = new LinkedHashMap<>();
    for (int left = in.readShort(); left > 0; left--) {
      fields.put(in.readUTF(), read(in));
    }
    return Collections.unmodifiableMap(fields);
  }
}
