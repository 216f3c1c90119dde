#include "lang/beam/race/account.h"

#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/process/system.h"
#include "lang/beam/race/order.h"
#include "lang/beam/race/sketch.h"

enum { PREEMPTION_BITS = 8 };

typedef struct account {
  pw_beam_sketch sketch;
  const pw_beam_history *history;
  const pw_beam_result *result;
  pw_witness *witness;
} account;

bool pw_beam_has_schedule(const pw_beam_history *history) {
  for (size_t i = 0; i < history->steps.count; i++)
    if (history->steps.items[i].turn.actor != PW_BEAM_FIRST_ACTOR ||
        history->steps.items[i].rivals.count || history->steps.items[i].subject)
      return true;
  return false;
}

uint32_t pw_beam_schedule_length(const pw_beam_history *history) {
  if (!pw_beam_has_schedule(history)) return 0;
  uint32_t count = pw_beam_history_call_steps(history);
  return count << PREEMPTION_BITS |
         PW_MIN(history->steps.items[count - 1].preemptions, (1U << PREEMPTION_BITS) - 1);
}

/* ---- Words ---- */

static void say(account *self, const char *words) { pw_text_add(&self->sketch.text, words); }

static pw_beam_value value_at(const account *self, const pw_beam_step *step, uint32_t index) {
  return self->history->values.items[step->values.first + index];
}

static void say_value(account *self, const char *words, pw_beam_value value) {
  say(self, words);
  pw_beam_sketch_value(&self->sketch, value);
}

static bool is_named(pw_beam *beam, const pw_beam_function *function, const char *names) {
  return pw_beam_words_have(names, pw_beam_atom_text(beam, function->name.name));
}

/* An alias is named by the process that the message reached. */
static void say_send(account *self, const pw_beam_step *step) {
  const pw_beam_history *history = self->history;
  say_value(self, "sends ", value_at(self, step, 1));
  pw_beam_value destination = pw_beam_peek(value_at(self, step, 0));
  bool is_alias = pw_beam_tag_of(destination) == PW_BEAM_TAG_HANDLE &&
                  pw_beam_kind_of(destination) == PW_BEAM_KIND_REFERENCE;
  for (size_t i = 0; is_alias && i < history->sendings.count; i++)
    if (history->sendings.items[i].step == (uint32_t)(step - history->steps.items))
      destination = pw_beam_handle(PW_BEAM_KIND_PID,
                                   history->sendings.items[i].receiver - PW_BEAM_FIRST_ACTOR);
  say_value(self,
            is_alias && destination == pw_beam_peek(value_at(self, step, 0))
                ? " to the ended alias "
                : " to ",
            destination);
}

static void say_call(account *self, const pw_beam_step *step) {
  if (step->subject) {
    say(self, "spawns ");
    pw_beam_sketch_process(&self->sketch, step->subject - PW_BEAM_FIRST_ACTOR);
    return;
  }
  if (is_named(self->sketch.beam, step->function, "send !")) {
    say_send(self, step);
    return;
  }
  say(self, "calls ");
  pw_beam_sketch_function(&self->sketch, step->function->name);
  say(self, "(");
  for (uint32_t i = 0; i < step->values.count; i++)
    say_value(self, i ? ", " : "", value_at(self, step, i));
  say(self, ")");
  if (step->result == PW_BEAM_NO_INDEX)
    say(self, ", which fails");
  else if (self->history->values.items[step->result] != PW_BEAM_TRUE ||
           !is_named(self->sketch.beam, step->function,
                     "insert delete* register unregister exit link unlink"))
    say_value(self, ", which gives ", self->history->values.items[step->result]);
}

/* A stack trace says nothing here. */
static pw_beam_value without_stack(pw_beam_value reason) {
  if (!pw_beam_is_tuple_of(reason, 2) || !pw_beam_is_cons(pw_beam_element(reason, 1)))
    return reason;
  bool is_frame = pw_beam_is_tuple_of(pw_beam_as_cons(pw_beam_element(reason, 1))->head, 4);
  return is_frame ? pw_beam_element(reason, 0) : reason;
}

static void say_step(account *self, const pw_beam_step *step) {
  if (step->action == PW_BEAM_ACTION_CALL) {
    say_call(self, step);
  } else if (step->action == PW_BEAM_ACTION_EXIT) {
    say_value(self, "exits with ", without_stack(value_at(self, step, 0)));
  } else if (step->action == PW_BEAM_ACTION_FIRE) {
    say_value(self, "sends ", value_at(self, step, 2));
    say_value(self, " to ", value_at(self, step, 1));
  }
}

/* Makes a step of what has been said. */
static void add_step(account *self, uint32_t actor, pw_beam_position position, pw_place place) {
  const pw_beam_word *entry = position.entry;
  if (entry && entry->run == pw_beam_do_call_ext &&
      entry[2].function->name.module != PW_BEAM_ATOM(self->sketch.beam, "erlang")) {
    say(self, ", in ");
    pw_beam_sketch_function(&self->sketch, entry[2].function->name);
    pw_text_format(&self->sketch.text, "/%u", entry[2].function->name.arity);
  }
  pw_schedule_step added = {.action = pw_witness_keep(self->witness, self->sketch.text.bytes)};
  pw_text_clear(&self->sketch.text);
  if (actor == PW_BEAM_CLOCK_ACTOR)
    say(self, "timer");
  else
    pw_beam_sketch_process(&self->sketch, actor - PW_BEAM_FIRST_ACTOR);
  added.actor = pw_witness_keep(self->witness, self->sketch.text.bytes);
  pw_text_clear(&self->sketch.text);
  if (!place.file && position.line) place = position.line->place;
  added.place = (pw_place){pw_witness_keep(self->witness, place.file), place.line};
  PW_PUSH(self->witness->schedule, added);
}

/* ---- Which steps are shown ---- */

static bool is_users(pw_beam_position position) {
  return pw_beam_origin_is_users(pw_beam_origin_of(position.instruction));
}

static bool is_worth_showing(const account *self, const pw_beam_step *step, bool races) {
  switch (step->action) {
  case PW_BEAM_ACTION_CALL:
    return races || is_users(step->position) || !step->operation || !step->operation->is_routine;
  case PW_BEAM_ACTION_EXIT:
    return step->values.count &&
           (races || value_at(self, step, 0) != PW_BEAM_ATOM(self->sketch.beam, "normal"));
  case PW_BEAM_ACTION_FIRE: return !step->subject;
  default: return false;
  }
}

/* No file unless the step is the exit of a process that has failed. */
static pw_place place_of_crash(const pw_beam *beam, const pw_beam_step *step) {
  const pw_beam_process *process =
      step->action == PW_BEAM_ACTION_EXIT ? pw_beam_actor_process(beam, step->turn.actor) : NULL;
  return process ? process->origin : (pw_place){0};
}

static void add_receipt(account *self, const pw_beam_receipt *receipt, bool races) {
  const pw_beam_history *history = self->history;
  /* Libraries flush their mailboxes with `after 0`. */
  bool has_waited = history->steps.items[receipt->step].action == PW_BEAM_ACTION_FIRE;
  if (!races && !has_waited && !is_users(receipt->position)) return;
  if (receipt->sending == PW_BEAM_NO_INDEX && !receipt->patterns)
    say(self, "wakes from its sleep");
  else if (receipt->sending == PW_BEAM_NO_INDEX)
    say(self, has_waited ? "times out" : "finds no message");
  else if (is_users(receipt->position))
    say_value(self, "receives ",
              history->values.items[history->sendings.items[receipt->sending].value]);
  else
    return;
  add_step(self, receipt->receiver, receipt->position, (pw_place){0});
}

static void add_ending(account *self) {
  static const char *const endings[] = {[PW_BEAM_ENDING_RETURNED] = "returns",
                                        [PW_BEAM_ENDING_RAISED] = "fails",
                                        [PW_BEAM_ENDING_KILLED] = "is killed by an exit signal",
                                        [PW_BEAM_ENDING_DEADLOCK] = "waits forever",
                                        [PW_BEAM_ENDING_HANG] = "never returns"};
  const pw_beam_history *history = self->history;
  for (uint32_t i = PW_BEAM_FIRST_ACTOR + 1;
       self->result->ending == PW_BEAM_ENDING_DEADLOCK && i < history->actors.count; i++) {
    const pw_beam_actor *actor = &history->actors.items[i];
    if (!actor->is_receiving ||
        !(actor->receipt.position.entry || is_users(actor->receipt.position)))
      continue;
    say(self, "waits forever");
    add_step(self, i, actor->receipt.position, (pw_place){0});
  }
  /* The crash of a supervised process is a failure by itself. */
  if (self->result->ending == PW_BEAM_ENDING_KILLED &&
      self->sketch.beam->system->first->state != PW_BEAM_PROCESS_DEAD)
    return;
  pw_place place = self->result->ending == PW_BEAM_ENDING_KILLED
                       ? pw_beam_trace_place(self->sketch.beam, self->result->stack)
                       : self->result->place;
  say(self, endings[self->result->ending]);
  add_step(self, PW_BEAM_FIRST_ACTOR, (pw_beam_position){0}, place);
}

/* By step: whether it is one end of a race between two of the first `count`. */
static bool *mark_races(pw_beam *beam, const pw_beam_order *order, uint32_t count) {
  bool *races = pw_arena_new(beam->heap, count, sizeof *races);
  for (size_t i = 0; i < order->race_count && order->races[i].later < count; i++)
    races[order->races[i].earlier] = races[order->races[i].later] = true;
  return races;
}

void pw_beam_account_for(pw_beam *beam, pw_beam_history *history, const pw_beam_result *result,
                         bool is_elixir, pw_witness *witness) {
  account self = {{beam, is_elixir, {0}}, history, result, witness};
  pw_beam_order order = pw_beam_order_of(beam, history);
  uint32_t count = pw_beam_history_call_steps(history), receipt = 0;
  const bool *races = mark_races(beam, &order, count);
  /* A path that ends by itself, as in a deadlock, needs all of its steps. */
  bool is_sliced = history->steps.items[count - 1].action == PW_BEAM_ACTION_FINISH ||
                   result->ending == PW_BEAM_ENDING_KILLED;
  while (receipt < history->receipts.count &&
         history->receipts.items[receipt].step == PW_BEAM_NO_INDEX)
    receipt++;
  for (uint32_t i = 0; i < count; i++) {
    const pw_beam_step *step = &history->steps.items[i];
    bool is_needed = !is_sliced || pw_beam_happens_before(&order, i, count - 1);
    if (is_needed && is_worth_showing(&self, step, races[i])) {
      say_step(&self, step);
      add_step(&self, step->turn.actor,
               step->cause == PW_BEAM_NO_INDEX ? step->position
                                               : history->steps.items[step->cause].position,
               place_of_crash(beam, step));
    }
    for (; receipt < history->receipts.count && history->receipts.items[receipt].step == i;
         receipt++)
      if (is_needed) add_receipt(&self, &history->receipts.items[receipt], races[i]);
  }
  add_ending(&self);
  pw_text_free(&self.sketch.text);
}
