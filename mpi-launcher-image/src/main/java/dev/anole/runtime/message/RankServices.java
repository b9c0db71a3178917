package dev.anole.runtime.message;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.model.RankId;
import java.util.function.Consumer;

/** What the agent offers a protocol that ranks speak. For any thread; nothing here blocks. */
public interface RankServices {
  void tell(Event event);

  /** The answer comes on the agent's main thread, or never if the ranks are stopped first. */
  void ask(Request request, Consumer<Answer> whenAnswered);

  void printError(RankId rank, Bytes text);
}
