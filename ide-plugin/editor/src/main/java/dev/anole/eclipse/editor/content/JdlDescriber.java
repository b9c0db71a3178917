package dev.anole.eclipse.editor.content;

import java.util.regex.Pattern;

/** Claims a .jdl file unless it is in JHipster's language of that name. */
public final class JdlDescriber extends JobDescriber {
  private static final Pattern GRID =
      Pattern.compile(
          "(?im)(?:^|[\\[;])[ \t]*+(?:Executable|JobType|Arguments|InputSandbox|OutputSandbox|StdOutput|Requirements|CpuNumber|NodeNumber|Nodes|VirtualOrganisation)\\s*+=");
  private static final Pattern JHIPSTER =
      Pattern.compile(
          "(?m)^[ \t]*+(?:@\\w|(?:application|deployment)\\s*+\\{|(?:entity|enum|relationship|paginate|dto|service|microservice|search|use)[ \t]++[\\w*])");

  @Override
  int judge(String text) {
    // A file that shows neither yet goes to any other plug-in that is sure of it.
    return GRID.matcher(text).find()
        ? VALID
        : JHIPSTER.matcher(text).find() ? INVALID : INDETERMINATE;
  }
}
