#include "explore/search/schedules.h"

#include "base/tunables.h"
#include "explore/replay/transfer.h"

#include <string.h>

void pw_schedules_init(pw_schedules *schedules) {
  *schedules = (pw_schedules){0};
  pthread_mutex_init(&schedules->lock, NULL);
}

void pw_schedules_free(pw_schedules *schedules) {
  pthread_mutex_destroy(&schedules->lock);
  pw_map_free(&schedules->turns);
  pw_map_free(&schedules->extras);
  PW_RELEASE(schedules->takers);
}

static pw_turn_taker *first_taker(const pw_schedules *self, const pw_turn *turn) {
  const uint64_t *number = pw_map_find(&self->turns, turn->point);
  return number ? &self->takers.items[*number - 1] : NULL;
}

static pw_turn_taker *next_taker(const pw_schedules *self, const pw_turn_taker *taker) {
  return taker->next ? &self->takers.items[taker->next] : NULL;
}

static pw_turn_taker *find_taker(const pw_schedules *self, const pw_turn *turn, uint32_t actor) {
  pw_turn_taker *taker = first_taker(self, turn);
  while (taker && taker->footprint.actor != actor) taker = next_taker(self, taker);
  return taker;
}

void pw_schedules_list_asleep(pw_schedules *schedules, const pw_turn *turn, pw_footprints *asleep) {
  pthread_mutex_lock(&schedules->lock);
  for (const pw_turn_taker *taker = first_taker(schedules, turn);
       taker && taker->footprint.actor != turn->actor; taker = next_taker(schedules, taker))
    if (taker->is_known) PW_PUSH(*asleep, taker->footprint);
  pthread_mutex_unlock(&schedules->lock);
}

void pw_schedules_tell_footprint(pw_schedules *schedules, const pw_turn *turn,
                                 const pw_footprint *footprint) {
  pthread_mutex_lock(&schedules->lock);
  pw_turn_taker *taker = find_taker(schedules, turn, turn->actor);
  if (taker) *taker = (pw_turn_taker){*footprint, taker->next, true};
  pthread_mutex_unlock(&schedules->lock);
}

/* ---- Offers ---- */

static const void *keep(pw_offers *offers, const void *items, size_t count, size_t size) {
  return items ? memcpy(pw_arena_new(&offers->arena, count, size), items, count * size) : NULL;
}

void pw_offers_add(pw_offers *offers, const pw_offer *offer) {
  pw_offer kept = *offer;
  kept.footprint = keep(offers, offer->footprint, 1, sizeof *offer->footprint);
  kept.actors = keep(offers, offer->actors, offer->actor_count, sizeof *offer->actors);
  PW_PUSH(offers->all, kept);
}

void pw_offers_clear(pw_offers *offers) {
  if (offers->all.count) pw_arena_reset(&offers->arena);
  offers->all.count = 0;
}

void pw_offers_free(pw_offers *offers) {
  pw_arena_free(&offers->arena);
  PW_RELEASE(offers->all);
}

static bool is_new(const pw_schedules *self, const pw_offer *offer) {
  for (size_t i = 0; i < offer->actor_count; i++)
    if (offer->actors[i] == offer->turn.actor || find_taker(self, &offer->turn, offer->actors[i]))
      return false;
  return true;
}

static void add_taker(pw_schedules *self, const pw_offer *offer) {
  if (!first_taker(self, &offer->turn)) {
    pw_footprint unknown = {.actor = offer->turn.actor};
    PW_PUSH(self->takers,
            (pw_turn_taker){offer->footprint ? *offer->footprint : unknown, 0, offer->footprint});
    *pw_map_at(&self->turns, offer->turn.point) = self->takers.count;
  }
  pw_turn_taker *last = first_taker(self, &offer->turn);
  while (last->next) last = next_taker(self, last);
  last->next = (uint32_t)self->takers.count;
  PW_PUSH(self->takers, (pw_turn_taker){.footprint.actor = offer->actors[0]});
}

/* A few schedules past the bound are run too, so that a small program has all of its own. */
static bool accept_offer(pw_schedules *self, const pw_offer *offer, pw_path *path) {
  if (!is_new(self, offer)) return false;
  if (offer->bound &&
      (offer->reorderings > PW_TUNED(search_extra_reorderings) ||
       ++*pw_map_at(&self->extras, path->entry) > PW_TUNED(search_extra_schedules))) {
    pw_path_note(path, PW_NOTE_BOUND, "%s", offer->bound);
    return false;
  }
  add_taker(self, offer);
  return true;
}

static pw_task task_of(const pw_offer *offer, pw_replayer *replayer, const pw_prefix *whole) {
  const pw_question *question = &replayer->stack.items[offer->turn.position];
  pw_decision decision =
      pw_replayer_decision(replayer, offer->turn.position, offer->actors[0] | PW_TURN_REORDERED);
  return (pw_task){.prefix = pw_prefix_rewind(whole, decision),
                   .entry = (uint32_t)replayer->executor->entry,
                   .forks = question->depth + offer->reorderings +
                            PW_TUNED(frontier_preemption_weight) * offer->preemptions,
                   .depth = question->depth,
                   .is_charged = question->is_charged};
}

void pw_schedules_publish(pw_schedules *schedules, const pw_offers *offers, pw_replayer *replayer,
                          pw_tasks *tasks) {
  if (replayer->stack.count < replayer->prefix.length) return;
  pw_prefix whole = {0};
  pthread_mutex_lock(&schedules->lock);
  for (size_t i = 0; i < offers->all.count; i++) {
    const pw_offer *offer = &offers->all.items[i];
    if (offer->turn.position >= replayer->stack.count ||
        !accept_offer(schedules, offer, &replayer->executor->path))
      continue;
    if (!whole.segment) whole = pw_replayer_prefix(replayer);
    PW_PUSH(*tasks, task_of(offer, replayer, &whole));
  }
  pthread_mutex_unlock(&schedules->lock);
  pw_prefix_free(&whole);
}
