package dev.anole.runtime.job;

import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Request;
import java.util.List;

/** A request that has not been answered yet. */
record Asked<R extends Request>(Chronicle chronicle, Worker from, long id, R request, long at) {
  Fact.Ticket ticket() {
    return new Fact.Ticket(from.number, id);
  }

  void answer(Answer answer) {
    chronicle.answer(List.of(this), answer);
  }

  void deny(Answer.Reason reason) {
    answer(new Answer.Denied(reason));
  }
}
