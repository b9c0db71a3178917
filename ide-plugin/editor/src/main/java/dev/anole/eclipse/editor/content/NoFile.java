package dev.anole.eclipse.editor.content;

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
