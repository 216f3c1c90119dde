#include "bugs/pace.h"

#include "base/tunables.h"

/* A search that has stopped covering new code may only be counting its paths off, and gets longer
 * to finish by itself if the runner takes a build. */
bool pw_pace_is_due(const pw_hybrid *self, const pw_interlude *interlude) {
  const pw_bugs_options *options = self->round->options;
  double began = self->campaign->started, spent = pw_budget_now() - began;
  double left = pw_budget_left(&interlude->budget);
  if (self->round->target->runs_interpreted)
    return interlude->is_last || spent >= PW_TUNED(fuzz_start_seconds);
  if (left < PW_TUNED(fuzz_start_least_seconds)) return false;
  if (interlude->is_last || options->corpus) return true;
  if (spent < PW_TUNED(fuzz_start_seconds)) return false;
  return self->last_discovery - began > spent / 2 ||
         spent >= PW_MIN(PW_TUNED(fuzz_start_late_seconds), left / 4);
}

static bool has_seeds(const pw_seed_queue *queue) {
  return queue->lists[0].count || queue->lists[1].count;
}

static unsigned ready_sides(const pw_campaign *campaign, const pw_interlude *interlude) {
  unsigned ready = 1U << PW_SIDE_MUTATION |
                   (unsigned)!(interlude->is_last || interlude->is_idle) << PW_SIDE_SEARCH |
                   (unsigned)has_seeds(&campaign->unchecked) << PW_SIDE_CHECKING;
  if (PW_TUNED(fuzz_solves) && campaign->corpus.seeds.count) ready |= 1U << PW_SIDE_SOLVING;
  return ready;
}

static bool is_level(const pw_corpus *corpus) {
  return (double)corpus->searched >= PW_TUNED(share_level_edges) * (double)corpus->covered;
}

/* ---- A runner that is the interpreter ---- */

/* Whether some function that has run has an edge that no run has taken. */
static bool has_untaken_edge(const pw_corpus *corpus) {
  const pw_instrumentation *counted = corpus->counted;
  bool *has_run = pw_memory_new(counted->first_tokens.count, sizeof *has_run), has_one = false;
  for (size_t i = 0; i < counted->edges.count; i++)
    if (corpus->origins[i]) has_run[counted->edges.items[i].function] = true;
  for (size_t i = 0; !has_one && i < counted->edges.count; i++)
    has_one = !corpus->origins[i] && !counted->edges.items[i].is_auxiliary &&
              has_run[counted->edges.items[i].function];
  free(has_run);
  return has_one;
}

/* For when the search has no path left. What it left out within its bounds gets the rest of the
 * time, as far as coverage shows anything unexplored. What lies beyond them gets a short spell. */
static bool has_ended(pw_hybrid *self, const pw_interlude *interlude) {
  const pw_campaign *campaign = self->campaign;
  const pw_round *round = self->round;
  if (!self->spell_began) self->spell_began = campaign->cost + 1;
  uint64_t spent = campaign->cost + 1 - self->spell_began;
  uint64_t idle = PW_MIN(campaign->cost - campaign->cost_at_gain, spent);
  bool keeps_time = interlude->cuts & PW_CUT_DEPTH && spent >= PW_TUNED(fuzz_spell_patience);
  if (keeps_time && pw_budget_left(&round->options->budget) < round->seconds_beyond) return true;
  if (campaign->has_first_cases && !campaign->corpus.seeds.count && !campaign->inbox.count)
    return true;
  if (!interlude->is_narrowed && !(interlude->cuts & (PW_CUT_SOLVER | PW_CUT_MEMORY)))
    return idle >= PW_TUNED(fuzz_spell_patience) || spent >= PW_TUNED(fuzz_spell_cost);
  if (idle < PW_TUNED(fuzz_spell_cost) || self->unexplored_at == campaign->corpus.covered + 1)
    return false;
  if (!has_untaken_edge(&campaign->corpus)) return true;
  self->unexplored_at = campaign->corpus.covered + 1;
  return false;
}

/* The part of the time that is the search's, whatever the others find. A search that may yet be
 * clean hardly notices them at first. */
static double search_floor(const pw_hybrid *self, const pw_interlude *interlude) {
  if (interlude->cuts & ~(unsigned)PW_CUT_DEPTH) return PW_TUNED(share_search_with_gaps);
  double spent = pw_budget_now() - self->campaign->started;
  bool is_early =
      spent < PW_MIN(PW_TUNED(fuzz_start_late_seconds), pw_budget_left(&interlude->budget) / 4);
  return is_early && !interlude->is_slow ? PW_TUNED(share_search_at_first)
                                         : PW_TUNED(share_search_without_gaps);
}

static pw_side pick_interpreted(pw_hybrid *self, const pw_interlude *interlude) {
  const pw_campaign *campaign = self->campaign;
  const pw_shares *shares = &campaign->shares;
  double total = 0;
  for (pw_side side = 0; side < PW_SIDE_COUNT; side++) total += shares->seconds[side];
  if (!interlude->is_last && !interlude->is_idle &&
      shares->seconds[PW_SIDE_SEARCH] < search_floor(self, interlude) * total)
    return PW_SIDE_SEARCH;
  if (campaign->failures.count) return PW_SIDE_CHECKING;
  if (interlude->is_last && has_ended(self, interlude)) return PW_SIDE_SEARCH;
  if (campaign->inbox.count) return PW_SIDE_MUTATION;
  bool may_complete = !(interlude->cuts & ~(unsigned)PW_CUT_DEPTH) && !interlude->is_slow &&
                      is_level(&campaign->corpus);
  return pw_shares_pick(shares, ready_sides(campaign, interlude), may_complete);
}

/* ---- A native runner ---- */

/* The search then seeks only the edges that no run has taken. */
static void publish_edges(pw_hybrid *self) {
  const pw_corpus *corpus = &self->campaign->corpus;
  if (self->published == corpus->covered) return;
  self->published = corpus->covered;
  for (size_t i = 0; i < corpus->counted->edges.count; i++) {
    const pw_counted_edge *edge = &corpus->counted->edges.items[i];
    if (corpus->origins[i] && edge->location)
      pw_search_cover(self->round->search, edge->location, edge->answer);
  }
}

/* Once the search has no path left, fuzzing goes on only while it finds. */
static bool is_barren(const pw_campaign *campaign) {
  const pw_shares *shares = &campaign->shares;
  return !campaign->inbox.count &&
         shares->seconds[PW_SIDE_MUTATION] > PW_TUNED(fuzz_least_seconds) &&
         pw_shares_yield(shares, PW_SIDE_MUTATION) + pw_shares_yield(shares, PW_SIDE_SOLVING) <
             PW_TUNED(share_barren);
}

/* The search cannot complete while mutation finds new paths faster than it runs them, and is not
 * near its end while it has yet to take edges that mutation has. With no edge left to find, the
 * search has the most to add in any case. */
static pw_side pick_native(pw_hybrid *self, const pw_interlude *interlude) {
  const pw_campaign *campaign = self->campaign;
  const pw_shares *shares = &campaign->shares;
  if (campaign->failures.count) return PW_SIDE_CHECKING;
  if (interlude->is_last && is_barren(campaign)) return PW_SIDE_SEARCH;
  if (campaign->inbox.count) return PW_SIDE_MUTATION;
  bool keeps_up =
      pw_campaign_paths(campaign) * shares->seconds[PW_SIDE_SEARCH] <=
      ((double)interlude->paths - (double)self->early_paths) * shares->seconds[PW_SIDE_MUTATION];
  bool is_covered = campaign->corpus.covered == campaign->corpus.edges;
  pw_side side = pw_shares_pick(shares, ready_sides(campaign, interlude),
                                is_covered || (keeps_up && is_level(&campaign->corpus)));
  if (side == PW_SIDE_SEARCH && !keeps_up) publish_edges(self);
  return side;
}

pw_side pw_pace_pick_side(pw_hybrid *self, const pw_interlude *interlude) {
  const pw_campaign *campaign = self->campaign;
  if (PW_TUNED(fuzz_most_runs) && pw_campaign_runs(campaign) >= PW_TUNED(fuzz_most_runs)) {
    pw_search_stop(self->round->search);
    return PW_SIDE_SEARCH;
  }
  return (self->round->target->runs_interpreted ? pick_interpreted : pick_native)(self, interlude);
}
