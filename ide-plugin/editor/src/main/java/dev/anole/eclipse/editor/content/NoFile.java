package dev.anole.eclipse.editor.content;

import java.io.InputStream;
import java.io.Reader;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.content.IContentDescription;
import org.eclipse.core.runtime.content.ITextContentDescriber;
import org.jspecify.annotations.Nullable;

/** For the types that stand for a name alone, and that no file whose content is known has. */
public final class NoFile implements ITextContentDescriber {
  @Override
  public int describe(InputStream contents, @Nullable IContentDescription description) {
    return INVALID;
  }

  @Override
  public int describe(Reader contents, @Nullable IContentDescription description) {
    return INVALID;
  }

  @Override
  public QualifiedName[] getSupportedOptions() {
    return new QualifiedName[0];
  }
}
