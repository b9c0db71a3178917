package dev.anole.eclipse.editor.text;

/** A stretch of text with one meaning. It may span lines. */
public record Token(Kind kind, int start, int end) {
  /** What a token is. */
  public enum Kind {
    KEY,
    STRING,
    /** An unquoted string of YAML. */
    TEXT,
    NUMBER,
    KEYWORD,
    COMMENT,
    PUNCTUATION,
    OPEN,
    CLOSE,
    /** An anchor, alias or tag. */
    ANCHOR,
    /** What stands between the documents of a YAML file. */
    MARKER,
    FUNCTION,
    NAME
  }
}
