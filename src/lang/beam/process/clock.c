#include "lang/beam/process/clock.h"

#include "base/heap.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/send.h"
#include "lang/beam/process/system.h"

#include <assert.h>

enum {
  NANOSECONDS_PER_REDUCTION = 5,
  NANOSECONDS_PER_READING = 1000,
  MILLISECOND = 1000 * 1000,
  /* After so many timers have fired without ending the first process's wait, it may be a deadlock.
   */
  MOST_FIRINGS = 100000
};

static bool precedes(void *context, const void *left, const void *right) {
  (void)context;
  const pw_beam_timer *a = *(void *const *)left, *b = *(void *const *)right;
  if (a->deadline == b->deadline) return a->number < b->number;
  return pw_beam_small_number(a->deadline) < pw_beam_small_number(b->deadline);
}

static const pw_heap_order by_deadline = {.item_size = sizeof(void *), .before = precedes};

static bool is_pending(const void *timer) { return ((const pw_beam_timer *)timer)->is_pending; }

void pw_beam_clock_prune(pw_beam_clock *clock) {
  pw_beam_pointers_keep(&clock->heap, is_pending);
  for (size_t i = 1; i < clock->heap.count; i++)
    pw_heap_sift_up(&by_deadline, NULL, (void *)clock->heap.items, i);
}

static void drop_cancelled(pw_beam_clock *clock) {
  while (clock->heap.count && !is_pending(clock->heap.items[0]))
    pw_heap_extract(&by_deadline, NULL, (void *)clock->heap.items, clock->heap.count--);
  if (clock->symbolic.count) pw_beam_pointers_keep(&clock->symbolic, is_pending);
}

pw_beam_timer *pw_beam_clock_start_timer(pw_beam *beam, pw_beam_value deadline) {
  pw_beam_clock *clock = &pw_beam_system_of(beam)->clock;
  drop_cancelled(clock);
  pw_beam_timer *timer = pw_beam_allocate(beam->heap, sizeof *timer);
  *timer = (pw_beam_timer){.deadline = deadline,
                           .number = clock->started++,
                           .is_pending = true,
                           .step = PW_BEAM_NO_INDEX};
  if (pw_beam_is_small(deadline)) {
    pw_beam_pointers_add(beam, &clock->heap, timer);
    pw_heap_sift_up(&by_deadline, NULL, (void *)clock->heap.items, clock->heap.count - 1);
  } else {
    pw_beam_pointers_add(beam, &clock->symbolic, timer);
  }
  if (beam->history) pw_beam_history_start_timer(beam, timer);
  return timer;
}

/* Symbolic deadlines are compared only here, so one that is cancelled in time costs no question. */
pw_beam_timer *pw_beam_clock_earliest(pw_beam *beam) {
  pw_beam_clock *clock = &beam->system->clock;
  drop_cancelled(clock);
  pw_beam_timer *best = clock->heap.count ? clock->heap.items[0] : NULL;
  pw_beam_charge(beam, clock->symbolic.count + 1);
  for (size_t i = 0; i < clock->symbolic.count; i++) {
    pw_beam_timer *timer = clock->symbolic.items[i];
    if (!best || (timer->number < best->number
                      ? !pw_beam_compare_less(beam, best->deadline, timer->deadline)
                      : pw_beam_compare_less(beam, timer->deadline, best->deadline)))
      best = timer;
  }
  return best;
}

static void fire(pw_beam *beam, pw_beam_timer *timer) {
  assert(timer->is_pending);
  timer->is_pending = false;
  if (timer->sleeper)
    pw_beam_process_wake(beam, timer->sleeper);
  else if (pw_beam_is_atom(timer->destination))
    pw_beam_deliver(beam, pw_beam_process_named(beam, timer->destination), timer->message);
  else
    pw_beam_deliver(beam, pw_beam_process_record(beam, timer->destination), timer->message);
}

void pw_beam_clock_catch_up(pw_beam *beam) {
  pw_beam_clock *clock = &pw_beam_system_of(beam)->clock;
  uint64_t reductions = pw_beam_reductions(beam);
  if (!beam->history)
    clock->nanoseconds += (reductions - clock->reductions) * NANOSECONDS_PER_REDUCTION;
  clock->reductions = reductions;
  if (clock->nanoseconds < MILLISECOND || beam->history) return;
  pw_beam_value passed = pw_beam_small((int64_t)(clock->nanoseconds / MILLISECOND));
  clock->now = pw_beam_number_add(beam, clock->now, passed);
  clock->nanoseconds %= MILLISECOND;
  pw_beam_timer *timer;
  while ((timer = pw_beam_clock_earliest(beam)) &&
         !pw_beam_compare_less(beam, clock->now, timer->deadline))
    fire(beam, timer);
}

static bool has_timer_before(const pw_beam_pointers *timers, uint64_t number) {
  for (size_t i = 0; i < timers->count; i++) {
    const pw_beam_timer *timer = timers->items[i];
    if (timer->is_pending && timer->number < number) return true;
  }
  return false;
}

bool pw_beam_clock_has_timers(const pw_beam_clock *clock) {
  return has_timer_before(&clock->heap, UINT64_MAX) ||
         has_timer_before(&clock->symbolic, UINT64_MAX);
}

/* Counts a firing during the first process's wait. After very many, says whether every pending
 * timer was started during them, as periodic ones are. An older timer may still end the wait. */
static bool only_periodic_timers_remain(pw_beam_system *system) {
  pw_beam_clock *clock = &system->clock;
  if (!clock->fired_since++) clock->started_before = clock->started;
  return clock->fired_since % MOST_FIRINGS == 0 &&
         !has_timer_before(&clock->heap, clock->started_before) &&
         !has_timer_before(&clock->symbolic, clock->started_before);
}

bool pw_beam_clock_skip(pw_beam *beam) {
  pw_beam_clock *clock = &beam->system->clock;
  pw_beam_timer *timer = pw_beam_clock_earliest(beam);
  if (!timer) return false;
  if (only_periodic_timers_remain(beam->system))
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "a wait that outlasts %d timers, and may be a deadlock",
                 MOST_FIRINGS);
  clock->now = timer->deadline;
  fire(beam, timer);
  return true;
}

pw_beam_value pw_beam_clock_read(pw_beam *beam) {
  pw_beam_clock *clock = &pw_beam_system_of(beam)->clock;
  clock->nanoseconds += NANOSECONDS_PER_READING;
  PW_BEAM_TOUCH(beam, CLOCK, READ, PW_BEAM_NO_VALUE);
  pw_beam_clock_catch_up(beam);
  return pw_beam_number_add(beam,
                            pw_beam_number_multiply(beam, clock->now, pw_beam_small(MILLISECOND)),
                            pw_beam_small((int64_t)clock->nanoseconds));
}
