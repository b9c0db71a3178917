package dev.anole.runtime.job;

import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Request;

/** A request that has not been answered yet. */
record Asked<R extends Request>(Worker from, long id, R request, long at) {

  void answer(Answer answer) {
    from.order(new Order.Reply(id, answer));
  }

  void deny(Answer.Reason reason) {
    answer(new Answer.Denied(reason));
  }
}
