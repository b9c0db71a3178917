package dev.anole.cli;

import dev.anole.client.Problem;
import dev.anole.crds.formats.ReadOptions;

/** Names the command's options in sentences that were written for any front end. */
final class Advice {
  private Advice() {}

  static String on(Exception failure) {
    return Problem.explain(
        failure,
        remedy ->
            switch (remedy) {
              case NAME_A_KUBECONFIG -> "name one with --kubeconfig or KUBECONFIG";
              case CHOOSE_ANOTHER_FOLDER ->
                  "choose another folder with --output-dir, or overwrite with --force";
              case CHOOSE_ANOTHER_NAME -> "delete it, or give this one another name";
            });
  }

  static String withOptions(String diagnostic) {
    return diagnostic.replace(ReadOptions.ANY_SITE, "--any-site");
  }
}
