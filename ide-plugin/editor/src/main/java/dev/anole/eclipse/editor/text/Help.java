package dev.anole.eclipse.editor.text;

/**
 * What a word means.
 *
 * @param type such as "list of strings, required"
 * @param description with `code` in backticks
 */
public record Help(String title, String type, String description) {}
