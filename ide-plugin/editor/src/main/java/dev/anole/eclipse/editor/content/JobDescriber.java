package dev.anole.eclipse.editor.content;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.content.IContentDescription;
import org.eclipse.core.runtime.content.ITextContentDescriber;
import org.jspecify.annotations.Nullable;

/**
 * Claims a file by its text. Eclipse asks about every file with a matching name, so this package
 * uses no other of Anole's, and loading it activates no bundle.
 */
abstract class JobDescriber implements ITextContentDescriber {
  /** As much as a job file may have. */
  private static final int MOST = 3 << 19;

  /** {@code VALID}, {@code INVALID} or {@code INDETERMINATE}. */
  abstract int judge(String text);

  @Override
  public int describe(InputStream contents, @Nullable IContentDescription description)
      throws IOException {
    byte[] bytes = contents.readNBytes(MOST);
    byte[] mark =
        Stream.of(
                IContentDescription.BOM_UTF_8,
                IContentDescription.BOM_UTF_16LE,
                IContentDescription.BOM_UTF_16BE)
            .filter(
                bom ->
                    bytes.length >= bom.length
                        && Arrays.equals(bytes, 0, bom.length, bom, 0, bom.length))
            .findFirst()
            .orElse(null);
    if (mark != null
        && description != null
        && description.isRequested(IContentDescription.BYTE_ORDER_MARK)) {
      description.setProperty(IContentDescription.BYTE_ORDER_MARK, mark);
    }
    String text = new String(bytes, mark != null && mark.length == 2 ? UTF_16 : UTF_8);
    if (mark == null
        && description != null
        && description.isRequested(IContentDescription.CHARSET)
        && text.contains("\uFFFD")
        && !isUtf8(bytes)) {
      // Read as UTF-8, the accented letters of an old file would be lost at the first save.
      description.setProperty(IContentDescription.CHARSET, "windows-1252");
    }
    return judge(text.replace("\uFEFF", ""));
  }

  private static boolean isUtf8(byte[] bytes) {
    return !UTF_8
        .newDecoder()
        .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(bytes.length), bytes.length < MOST)
        .isError();
  }

  @Override
  public int describe(Reader contents, @Nullable IContentDescription description)
      throws IOException {
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[8192];
    for (int count = contents.read(buffer);
        count > 0 && text.length() < MOST;
        count = contents.read(buffer)) {
      text.append(buffer, 0, count);
    }
    return judge(text.toString().replace("\uFEFF", ""));
  }

  @Override
  public QualifiedName[] getSupportedOptions() {
    return new QualifiedName[] {IContentDescription.BYTE_ORDER_MARK, IContentDescription.CHARSET};
  }
}
