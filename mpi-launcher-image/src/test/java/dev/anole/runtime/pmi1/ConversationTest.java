package dev.anole.runtime.pmi1;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConversationTest implements RankServices {
  private static final WorldId WORLD = new WorldId(1, 1, 1);
  private static final RankId RANK = new RankId(WORLD, 0);

  private final WorldMap map = world(1, 1);
  private final List<String> answers = new ArrayList<>();
  private final List<Object> sent = new ArrayList<>();
  private final Conversation conversation =
      new Conversation(
          RANK,
          map,
          2,
          new KeyValueSpace("uid", map, 0, this),
          this,
          answers::add,
          () -> sent.add("halt"));

  private static WorldMap world(int... ranksPerHost) {
    List<WorldMap.Host> hosts = new ArrayList<>();
    int size = 0;
    for (int count : ranksPerHost) {
      hosts.add(
          new WorldMap.Host(
              hosts.size(), "host", IntStream.range(size, size + count).boxed().toList()));
      size += count;
    }
    return new WorldMap(
        WORLD, List.of(new App(List.of("program"), List.of(), List.of(), "", size)), hosts);
  }

  @Test
  void theMappingGroupsHostsWithEquallyManyRanks() {
    assertThat(KeyValueSpace.processMapping(world(2, 2, 4, 4, 1)))
        .isEqualTo("(vector,(0,2,2),(2,2,4),(4,1,1))");
    assertThat(
            KeyValueSpace.processMapping(
                world(IntStream.range(0, 300).map(i -> 1 + i % 2).toArray())))
        .isEmpty();
  }

  @Test
  void aValueKeepsItsSpacesAndEqualsSigns() {
    conversation.hear("cmd=put  key=k kvsname=any value=a b=c");
    conversation.hear("cmd=get kvsname=any key=k");
    conversation.hear("cmd=get kvsname=any key=absent");
    assertThat(answers)
        .containsExactly(
            "cmd=put_result rc=0",
            "cmd=get_result rc=0 value=a b=c",
            "cmd=get_result rc=-1 msg=failed");
  }

  @Test
  void anAbortsMessageMayHaveSeveralLines() {
    "cmd=abort exitcode=7 message=stack:\nspawn(85): Error".lines().forEach(conversation::hear);
    assertThat(sent).containsExactly("halt", new Event.Aborted(RANK, 7));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nonsense",
        "cmd=dance",
        "cmd=put key=k",
        "cmd=abort exitcode=x",
        "mcmd=spawn\nendcmd"
      })
  void aSenselessRequestAbortsTheProgram(String lines) {
    lines.lines().forEach(conversation::hear);
    assertThat(sent).endsWith("halt", new Event.Aborted(RANK, 1));
    assertThat(answers).isEmpty();
  }

  @Override
  public void tell(Event event) {
    sent.add(event);
  }

  @Override
  public void ask(Request request, Consumer<Answer> whenAnswered) {
    sent.add(request);
  }

  @Override
  public void printError(RankId rank, Bytes text) {
    sent.add(text);
  }
}
