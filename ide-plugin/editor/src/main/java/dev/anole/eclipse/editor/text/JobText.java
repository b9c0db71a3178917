package dev.anole.eclipse.editor.text;

/** Where a file has one job, in a form that can be read by itself. */
public record JobText(String title, int start, int end) {}
