#include "lang/beam/race/order.h"

#include "base/tunables.h"
#include "lang/beam/race/trial.h"

#include <string.h>

#define NONE PW_BEAM_NO_INDEX

/* Bloom filters of the objects that a step uses and of those that it changes, which settle most
 * pairs of steps. */
typedef struct summary {
  uint64_t used, changed;
} summary;

typedef struct builder {
  pw_beam *beam;
  pw_beam_history *history;
  pw_beam_order order;
  summary *summaries; /* by step */
  uint32_t *lane_of;  /* by actor, plus 1; 0 for one that takes no step */
  uint32_t *enabling; /* by lane: the clock that its next step starts from */
  /* By lane, its first step; and by step, the next in its lane. */
  uint32_t *first_steps, *next_steps;
  /* By actor, its first receipt; and by receipt, the next of its receiver. */
  uint32_t *first_receipts, *next_receipts;
  uint32_t *observed; /* by step: 1 more than the last step that a receive made depend on it */
  uint32_t sending, receipt; /* the first of each that has not been looked at */
} builder;

static uint32_t *new_numbers(builder *self, size_t count, int byte) {
  uint32_t *numbers = pw_arena_new(self->beam->heap, count + 1, sizeof *numbers);
  return byte ? memset(numbers, byte, count * sizeof *numbers) : numbers;
}

static uint32_t *clock_of(const builder *self, uint32_t step) {
  return &self->order.clocks[step * self->order.width];
}

static void join(const builder *self, uint32_t *clock, uint32_t step) {
  const uint32_t *other = clock_of(self, step);
  for (size_t i = 0; i < self->order.width; i++) clock[i] = PW_MAX(clock[i], other[i]);
}

/* The actor's next step could not be taken without this one. */
static void enable(builder *self, uint32_t actor, uint32_t step) {
  if (step != NONE && actor < self->history->actors.count && self->lane_of[actor])
    join(self, &self->enabling[(self->lane_of[actor] - 1) * self->order.width], step);
}

static void lay_out(builder *self) {
  const pw_beam_history *history = self->history;
  pw_beam_order *order = &self->order;
  size_t count = history->steps.count;
  self->lane_of = new_numbers(self, history->actors.count, 0);
  order->lanes = new_numbers(self, count, 0);
  for (size_t i = 0; i < count; i++) {
    uint32_t *lane = &self->lane_of[history->steps.items[i].turn.actor];
    if (!*lane) *lane = (uint32_t)++order->width;
    order->lanes[i] = *lane - 1;
  }
  order->clocks = new_numbers(self, count * order->width, 0);
  self->enabling = new_numbers(self, order->width * order->width, 0);
  self->summaries = pw_arena_new(self->beam->heap, count + 1, sizeof *self->summaries);
  self->observed = new_numbers(self, count, 0);
  self->first_steps = new_numbers(self, order->width, UINT8_MAX);
  self->next_steps = new_numbers(self, count, 0);
  for (uint32_t i = (uint32_t)count; i--;) {
    self->next_steps[i] = self->first_steps[order->lanes[i]];
    self->first_steps[order->lanes[i]] = i;
  }
  self->first_receipts = new_numbers(self, history->actors.count, UINT8_MAX);
  self->next_receipts = new_numbers(self, history->receipts.count, 0);
  for (uint32_t i = (uint32_t)history->receipts.count; i--;) {
    self->next_receipts[i] = self->first_receipts[history->receipts.items[i].receiver];
    self->first_receipts[history->receipts.items[i].receiver] = i;
  }
}

/* ---- Dependence ---- */

/* The step that settled how the receive ended: the sending of its message, or its timeout. */
static uint32_t deciding_step(const pw_beam_history *history, const pw_beam_receipt *receipt) {
  return receipt->sending == NONE ? receipt->step : history->sendings.items[receipt->sending].step;
}

/* Marks the steps that would have ended a receive otherwise, had the message been sent first. */
static void observe_sending(builder *self, const pw_beam_sending *sending) {
  pw_beam_history *history = self->history;
  if (sending->receiver >= history->actors.count) return;
  for (uint32_t i = self->first_receipts[sending->receiver]; i < sending->receipt;
       i = self->next_receipts[i]) {
    const pw_beam_receipt *receipt = &history->receipts.items[i];
    uint32_t other = deciding_step(history, receipt);
    if (other < sending->step && self->observed[other] != sending->step + 1 &&
        !pw_beam_happens_before(&self->order, other, sending->step) &&
        pw_beam_receipt_accepts(self->beam, history, receipt,
                                history->values.items[sending->value]))
      self->observed[other] = sending->step + 1;
  }
}

/* Whether the receive is the step's own operation, which could have come before its message. */
static bool is_taken_by_step(const pw_beam_history *history, const pw_beam_receipt *receipt) {
  const pw_beam_step *step = &history->steps.items[receipt->step];
  return step->action == PW_BEAM_ACTION_RECEIVE && step->turn.actor == receipt->receiver &&
         (receipt == history->receipts.items || receipt[-1].step != receipt->step);
}

static void observe(builder *self, uint32_t step) {
  const pw_beam_history *history = self->history;
  for (; self->sending < history->sendings.count; self->sending++) {
    const pw_beam_sending *sending = &history->sendings.items[self->sending];
    if (sending->step == step)
      observe_sending(self, sending);
    else if (sending->step != NONE)
      break;
  }
  if (self->receipt == history->receipts.count) return;
  const pw_beam_receipt *receipt = &history->receipts.items[self->receipt];
  if (receipt->step == step && is_taken_by_step(history, receipt) &&
      deciding_step(history, receipt) < step)
    self->observed[deciding_step(history, receipt)] = step + 1;
}

/* Whether the order of a step's messages shows in another way than by a receive. */
static bool shows_order(const builder *self, pw_shared_access access) {
  return access.kind != PW_BEAM_SHARED_MAILBOX || !PW_TUNED(beam_observes_messages) ||
         pw_map_find(&self->history->inspected, access.object);
}

static summary summarise(const builder *self, const pw_beam_step *step) {
  summary made = {0};
  for (uint32_t i = 0; i < step->accesses.count; i++) {
    pw_shared_access access = self->history->accesses.items[step->accesses.first + i];
    if (!shows_order(self, access)) continue;
    uint64_t bits =
        access.object ? UINT64_C(1) << pw_hash_mix(access.kind, access.object) % 64 : UINT64_MAX;
    made.used |= bits;
    if (access.use != PW_USE_READ) made.changed |= bits;
  }
  return made;
}

static bool conflict(const builder *self, uint32_t earlier, uint32_t later) {
  summary first = self->summaries[earlier], second = self->summaries[later];
  if (!(first.changed & second.used) && !(first.used & second.changed)) return false;
  const pw_beam_step *one = &self->history->steps.items[earlier];
  const pw_beam_step *other = &self->history->steps.items[later];
  const pw_shared_access *left = &self->history->accesses.items[one->accesses.first];
  const pw_shared_access *right = &self->history->accesses.items[other->accesses.first];
  for (uint32_t i = 0; i < one->accesses.count; i++)
    for (uint32_t k = 0; k < other->accesses.count; k++)
      if (pw_accesses_conflict(left[i], right[k]) && shows_order(self, left[i])) return true;
  return false;
}

/* ---- Clocks ---- */

static void add_race(builder *self, uint32_t earlier, uint32_t later) {
  pw_beam_order *order = &self->order;
  if (order->race_count == order->race_capacity) {
    order->race_capacity = 2 * order->race_capacity + 16;
    pw_beam_race *races = pw_arena_new(self->beam->heap, order->race_capacity, sizeof *races);
    for (size_t i = 0; i < order->race_count; i++) races[i] = order->races[i];
    order->races = races;
  }
  order->races[order->race_count++] = (pw_beam_race){earlier, later};
}

/* The first step that is not yet known to happen before this one. */
static uint32_t first_concurrent(const builder *self, uint32_t step) {
  uint32_t first = step;
  for (size_t lane = 0; lane < self->order.width; lane++) {
    uint32_t known = clock_of(self, step)[lane];
    first = PW_MIN(first, known ? self->next_steps[known - 1] : self->first_steps[lane]);
  }
  return first;
}

/* Later steps are looked at first, so that one which is ordered through another is no race. */
static void place_step(builder *self, uint32_t index) {
  const pw_beam_step *step = &self->history->steps.items[index];
  uint32_t *clock = clock_of(self, index), lane = self->order.lanes[index];
  memcpy(clock, &self->enabling[lane * self->order.width], self->order.width * sizeof *clock);
  clock[lane] = index + 1;
  if (step->cause != NONE) join(self, clock, step->cause);
  self->summaries[index] = summarise(self, step);
  observe(self, index);
  for (uint32_t other = index, first = first_concurrent(self, index); other-- > first;) {
    if (pw_beam_happens_before(&self->order, other, index)) continue;
    if (!step->is_barrier && self->observed[other] != index + 1 && !conflict(self, other, index))
      continue;
    if (!step->is_barrier) add_race(self, other, index);
    join(self, clock, other);
  }
}

static void enable_what_follows(builder *self, uint32_t index) {
  const pw_beam_history *history = self->history;
  const pw_beam_step *step = &history->steps.items[index];
  enable(self, step->turn.actor, index);
  if (step->subject) enable(self, step->subject, index);
  for (; self->receipt < history->receipts.count; self->receipt++) {
    const pw_beam_receipt *receipt = &history->receipts.items[self->receipt];
    if (receipt->step != index) break;
    enable(self, receipt->receiver, deciding_step(history, receipt));
  }
}

pw_beam_order pw_beam_order_of(pw_beam *beam, pw_beam_history *history) {
  builder self = {.beam = beam, .history = history};
  lay_out(&self);
  while (self.receipt < history->receipts.count &&
         history->receipts.items[self.receipt].step == NONE)
    self.receipt++;
  for (uint32_t i = 0; i < history->steps.count; i++) {
    place_step(&self, i);
    enable_what_follows(&self, i);
  }
  return self.order;
}
