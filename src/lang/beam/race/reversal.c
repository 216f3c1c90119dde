#include "lang/beam/race/reversal.h"

#include "base/tunables.h"
#include "lang/beam/race/order.h"
#include "lang/beam/scheduler/steps.h"

#include <string.h>

typedef struct reverser {
  pw_path *path;
  const pw_beam_history *history;
  pw_beam_race_bound bound;
  pw_beam_order order;
  uint32_t *firsts, *actors; /* each with room for every lane */
  bool *is_seen;             /* by lane */
} reverser;

static void offer(const reverser *self, const pw_beam_step *step, const uint32_t *actors,
                  size_t count) {
  pw_footprint footprint;
  bool is_known = pw_beam_step_footprint(self->history, step, &footprint);
  pw_offer offered = {.turn = step->turn,
                      .footprint = is_known ? &footprint : NULL,
                      .actors = actors,
                      .actor_count = count,
                      .preemptions = step->preemptions +
                                     (step->is_preemptible && actors[0] != step[-1].turn.actor),
                      .reorderings = step->reorderings + 1};
  if (offered.reorderings > self->bound.reorderings) offered.bound = self->bound.text;
  pw_path_offer(self->path, &offered);
}

static const pw_beam_rival *find_rival(const pw_beam_history *history, const pw_beam_step *step,
                                       uint32_t actor) {
  const pw_beam_rival *rivals = &history->rivals.items[step->rivals.first];
  for (uint32_t i = 0; i < step->rivals.count; i++)
    if (rivals[i].actor == actor) return &rivals[i];
  return NULL;
}

/* The way to the later step is the steps between the two that do not depend on the earlier. Lists
 * each actor's first on it in `firsts`, and gives their number. */
static size_t list_firsts(reverser *self, pw_beam_race race) {
  size_t count = 0;
  memset(self->is_seen, 0, self->order.width);
  for (uint32_t step = race.earlier + 1; step <= race.later; step++) {
    if (self->is_seen[self->order.lanes[step]] ||
        (step != race.later && pw_beam_happens_before(&self->order, race.earlier, step)))
      continue;
    self->is_seen[self->order.lanes[step]] = true;
    self->firsts[count++] = step;
  }
  return count;
}

static bool is_initial(const reverser *self, size_t index) {
  for (size_t i = 0; i < index; i++)
    if (pw_beam_happens_before(&self->order, self->firsts[i], self->firsts[index])) return false;
  return true;
}

static void reverse(reverser *self, pw_beam_race race) {
  const pw_beam_step *steps = self->history->steps.items, *earlier = &steps[race.earlier];
  if (!earlier->turn.is_searched) return;
  size_t count = 0;
  for (size_t i = 0, firsts = list_firsts(self, race); i < firsts; i++) {
    const pw_beam_rival *rival =
        find_rival(self->history, earlier, steps[self->firsts[i]].turn.actor);
    if (!rival || !is_initial(self, i)) continue;
    if (rival->is_asleep) return;
    /* An actor that leads to the later step is preferred, as it reverses the race sooner. */
    bool leads = pw_beam_happens_before(&self->order, self->firsts[i], race.later);
    self->actors[count++] = leads ? self->actors[0] : rival->actor;
    if (leads) self->actors[0] = rival->actor;
  }
  if (count) offer(self, earlier, self->actors, count);
}

void pw_beam_reverse_races(pw_beam *beam, pw_beam_history *history, pw_beam_race_bound bound) {
  reverser self = {.path = beam->path, .history = history, .bound = bound};
  bool is_searched = false, reduces = PW_TUNED(beam_reduces_schedules);
  for (size_t i = 0; i < history->steps.count; i++) {
    const pw_beam_step *step = &history->steps.items[i];
    is_searched |= step->turn.is_searched;
    for (uint32_t k = 0; step->turn.is_searched && k < step->rivals.count; k++) {
      const pw_beam_rival *rival = &history->rivals.items[step->rivals.first + k];
      if (!reduces || (rival->is_disabled && !rival->is_asleep))
        offer(&self, step, &rival->actor, 1);
    }
  }
  if (!is_searched || !reduces) return;
  self.order = pw_beam_order_of(beam, history);
  self.firsts = pw_arena_new(beam->heap, self.order.width, sizeof *self.firsts);
  self.actors = pw_arena_new(beam->heap, self.order.width, sizeof *self.actors);
  self.is_seen = pw_arena_new(beam->heap, self.order.width, sizeof *self.is_seen);
  for (size_t i = 0; i < self.order.race_count; i++) reverse(&self, self.order.races[i]);
}
