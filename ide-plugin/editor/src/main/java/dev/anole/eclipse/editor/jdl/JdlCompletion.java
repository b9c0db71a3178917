package dev.anole.eclipse.editor.jdl;

import dev.anole.crds.formats.jdl.Glossary;
import dev.anole.crds.formats.jdl.Glossary.Term;
import dev.anole.crds.formats.jdl.Vocabulary;
import dev.anole.crds.formats.jdl.Vocabulary.Role;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.Help;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Proposal;
import dev.anole.eclipse.editor.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Proposes attributes, their values, the attributes of resources, and functions. */
final class JdlCompletion {
  private static final Help OTHER =
      new Help("other", "ad", "The resource that is being matched: a node with one MPI flavour.");

  private final Outline outline;
  private final String text;
  private final int start;
  private final int end;

  private JdlCompletion(Outline outline, int start, int end) {
    this.outline = outline;
    this.start = start;
    this.end = end;
    text = outline.text();
  }

  static List<Proposal> at(Outline outline, int offset) {
    String text = outline.text();
    Token token = offset == 0 ? null : outline.tokenAt(offset - 1);
    String written = token == null ? "" : outline.textOf(token);
    if (token != null
        && token.kind() == Token.Kind.COMMENT
        && (offset < token.end() || !written.endsWith("*/"))) {
      return List.of();
    }
    boolean closed = written.length() > 1 && written.endsWith("\"");
    if (token != null && token.kind() == Token.Kind.STRING && (offset < token.end() || !closed)) {
      JdlCompletion string =
          new JdlCompletion(outline, token.start(), closed ? token.end() : offset);
      return Proposal.fitting(string.strings(), text.substring(token.start() + 1, offset));
    }
    int start = offset;
    while (start > 0 && JdlScanner.isInName(text.charAt(start - 1))) {
      start--;
    }
    int end = offset;
    while (end < text.length() && JdlScanner.isInName(text.charAt(end))) {
      end++;
    }
    return Proposal.fitting(
        new JdlCompletion(outline, start, end).words(), text.substring(start, offset));
  }

  static Optional<Help> help(Outline outline, int offset) {
    Token token = outline.tokenAt(offset);
    if (token == null) {
      return Optional.empty();
    }
    String word = outline.textOf(token);
    JdlCompletion place = new JdlCompletion(outline, token.start(), token.end());
    return switch (token.kind()) {
      case KEYWORD -> word.equalsIgnoreCase("other") ? Optional.of(OTHER) : Optional.empty();
      case FUNCTION -> Glossary.find(Glossary.functions(), word).map(JdlCompletion::help);
      case KEY, NAME ->
          Glossary.find(
                  place.followsOther() ? Glossary.resourceAttributes() : Glossary.attributes(),
                  word)
              .map(JdlCompletion::help);
      default -> Optional.empty();
    };
  }

  private static Help help(Term term) {
    String values =
        term.values().isEmpty() ? "" : " Values: `" + String.join("`, `", term.values()) + "`.";
    return new Help(
        term.name(), term.type().name().toLowerCase(Locale.ROOT), term.description() + values);
  }

  private List<Proposal> words() {
    if (before(1).equals(".")) {
      return followsOther() ? terms(Glossary.resourceAttributes(), "") : List.of();
    } else if (startsAttribute()) {
      return attributes();
    }
    List<Proposal> proposals = new ArrayList<>(strings());
    Optional<Term> attribute = attribute();
    Glossary.Type type = attribute.map(Term::type).orElse(Glossary.Type.EXPRESSION);
    if (type == Glossary.Type.BOOLEAN) {
      for (String value : List.of("true", "false")) {
        proposals.add(Proposal.of(value, start, end, value, false, help(attribute.orElseThrow())));
      }
    }
    if (type == Glossary.Type.EXPRESSION || proposals.isEmpty()) {
      proposals.add(Proposal.of("other", start, end, "other.", true, OTHER));
      proposals.addAll(terms(Glossary.functions(), text.startsWith("(", end) ? "" : "(|)"));
    }
    return proposals;
  }

  private List<Proposal> terms(List<Term> terms, String suffix) {
    return terms.stream()
        .map(term -> Proposal.of(term.name(), start, end, term.name() + suffix, false, help(term)))
        .toList();
  }

  /** The values of the attribute, or of the resource's attribute that is being compared. */
  private List<Proposal> strings() {
    Optional<Term> term = attribute().filter(known -> !known.values().isEmpty());
    boolean member = before(1).equals("(") && before(2).matches("(?i)(is)?Member");
    if (member) {
      term =
          Glossary.resourceAttributes().stream()
              .filter(known -> known.type() == Glossary.Type.LIST)
              .findFirst();
    } else if (before(1).equals("=") && before(2).matches("[=!]")) {
      term = Glossary.find(Glossary.resourceAttributes(), before(3));
    }
    List<Proposal> proposals = new ArrayList<>();
    term.ifPresent(
        known -> {
          String rest = member && text.startsWith(")", end) ? ", other." + known.name() : "";
          known
              .values()
              .forEach(
                  value ->
                      proposals.add(
                          Proposal.of(
                              value,
                              start,
                              end,
                              JdlWriter.quote(value) + rest,
                              false,
                              help(known))));
        });
    return proposals;
  }

  private List<Proposal> attributes() {
    Node ad = enclosingAd();
    Token token = outline.tokenAt(start);
    boolean named =
        token != null && token.kind() == Token.Kind.KEY && end > start && !Lines.isLast(text, end);
    List<Proposal> proposals = new ArrayList<>();
    for (String name : namesFor(ad)) {
      Entry present = ad == null ? null : ad.getInAnyCase(name);
      Term term = Glossary.find(Glossary.attributes(), name).orElseThrow();
      if (present == null || present.start() == start) {
        boolean continues =
            !named && (!term.values().isEmpty() || term.type() == Glossary.Type.BOOLEAN);
        proposals.add(
            Proposal.of(
                name,
                start,
                end,
                named ? name : name + " = " + blank(term.type()) + ";",
                continues,
                help(term)));
      }
    }
    return proposals;
  }

  private static String blank(Glossary.Type type) {
    return switch (type) {
      case STRING -> "\"|\"";
      case LIST -> "{|}";
      case AD -> "[|]";
      default -> "|";
    };
  }

  private static List<String> namesFor(@Nullable Node ad) {
    Entry parent = ad == null ? null : ad.parent();
    List<Role> roles;
    if (parent == null) {
      roles =
          ad != null && ad.getInAnyCase("Nodes") != null
              ? List.of(Role.GROUP)
              : List.of(Role.JOB, Role.GROUP);
    } else {
      // The names in UserTags, and of a DAG's nodes, are the author's own.
      Entry above = parent.owner().parent();
      boolean node = above != null && above.name().equalsIgnoreCase("Nodes");
      roles =
          node
              ? List.of(Role.NODE, Role.JOB)
              : parent.name().equalsIgnoreCase("Description") ? List.of(Role.JOB) : List.of();
    }
    return roles.stream()
        .flatMap(role -> Vocabulary.effectiveIn(role).stream())
        .distinct()
        .sorted(String.CASE_INSENSITIVE_ORDER)
        .toList();
  }

  private @Nullable Node enclosingAd() {
    Node ad = null;
    Node node = outline.rootBefore(start - 1);
    if (node == null && !outline.roots().isEmpty() && !outline.roots().getFirst().bracketed()) {
      return outline.roots().getFirst();
    }
    while (node != null && node.start() < start && (!node.closed() || start < node.end())) {
      ad = node.shape() == Node.Shape.MAPPING ? node : ad;
      Entry entry = node.entryBefore(start - 1);
      node = entry == null ? null : entry.value();
    }
    return ad;
  }

  private Optional<Term> attribute() {
    Node ad = enclosingAd();
    Entry entry = ad == null ? null : ad.entryBefore(start);
    return entry == null ? Optional.empty() : Glossary.find(Glossary.attributes(), entry.name());
  }

  private boolean startsAttribute() {
    String last = before(1);
    Node ad = enclosingAd();
    boolean opensAd =
        last.equals("[")
            && ad != null
            && (ad.entries().isEmpty() || ad.entries().getFirst().start() >= start);
    // On a new line after a whole value, the semicolon has only been forgotten.
    boolean afterValue = Lines.isFirst(text, start) && last.matches("(?s).*[\\w\")}\\]]");
    return last.isEmpty() || last.equals(";") || opensAd || afterValue;
  }

  private boolean followsOther() {
    return before(1).equals(".") && before(2).equalsIgnoreCase("other");
  }

  /** The text of the token so many before the word, not counting comments; or empty. */
  private String before(int count) {
    int left = count;
    for (int i = outline.indexAt(start - 1); i >= 0; i--) {
      Token token = outline.tokens().get(i);
      if (token.kind() != Token.Kind.COMMENT && --left == 0) {
        return outline.textOf(token);
      }
    }
    return "";
  }
}
