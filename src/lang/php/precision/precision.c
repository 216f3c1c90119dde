#include "lang/php/precision/precision.h"

#include "base/tunables.h"
#include "lang/php/machine/machine.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/unit.h"

#include <assert.h>
#include <limits.h>

/* Own effort and own debt leave out what the function's callees cost. */
struct pw_php_cost {
  uint32_t runs, light_runs;
  int32_t cheapness; /* by how many its recent cheap runs outnumber the others */
  bool dispatches;
  uint8_t relays;   /* how many calls away a function that dispatches is, or 0 */
  uint8_t attempts; /* runs for the sake of its unreached markup, since one covered anything */
  bool is_barren;   /* a library's: a costly run of it has run none of the application */
  uint64_t effort, own_effort, debt, own_debt;
  uint64_t retried_at; /* the start effort of the page for which these count: */
  uint32_t retries, markup_runs;
  uint64_t covered; /* the count of statements after its latest run */
  uint32_t offers;  /* calls that were run because they were handed this function */
};

typedef struct pw_php_precision {
  uint64_t share;       /* the effort that it may spend at full precision */
  uint64_t started;     /* the effort at which that budget began */
  uint64_t concrete_at; /* the concrete work that had been done at the latest progress */
  bool is_degraded;
  bool was_degraded; /* before the share was renewed */
  uint64_t tolerance;

  uint64_t covered;    /* statements */
  uint64_t covered_at; /* the effort at the latest new coverage */

  uint64_t credit; /* the effort up to which new coverage has paid for light calls */

  pw_php_cost *running; /* or NULL. It has been charged up to: */
  uint64_t charged_effort, charged_covered;

  uint32_t merges;      /* that are under way */
  uint64_t merge_limit; /* the effort at which they give up */
} precision;

static uint64_t concrete_effort(const pw_php *php) {
  return pw_php_effort(php) - pw_php_charged_effort(php);
}

static uint64_t given_share(const pw_php *php) {
  return php->is_named ? PW_TUNED(php_named_share) : PW_TUNED(php_share);
}

void pw_php_open_precision(pw_php *php) {
  php->world->precision = pw_php_new_state(php, sizeof(precision));
  pw_php_restart_precision(php);
}

void pw_php_restart_precision(pw_php *php) {
  precision *self = php->world->precision;
  assert(!self->running && !self->merges);
  self->share = given_share(php);
  self->is_degraded = false;
  self->tolerance = PW_TUNED(php_full_tolerance);
}

void pw_php_review_precision(pw_php *php) {
  precision *self = php->world->precision;
  uint64_t effort = PW_MAX(pw_php_charged_effort(php) - self->started, 1),
           concrete = concrete_effort(php);
  /* Concrete work that leads nowhere may never end, so it is charged after all. */
  if (concrete - self->concrete_at >= PW_TUNED(php_idle_concrete_effort) ||
      concrete >= PW_TUNED(php_max_concrete_effort))
    pw_php_charge_next(php, 2 * PW_TUNED(php_poll_interval));

  self->is_degraded = effort >= self->share + PW_TUNED(php_free_effort);
  /* One hopeless loop must not use up the share of all that follows it. */
  bool is_hopeless = !self->is_degraded && php->nesting.fixpoints && pw_php_is_in_library(php) &&
                     pw_php_charged_effort(php) - self->covered_at > PW_TUNED(php_nested_tolerance);
  uint64_t extra =
      is_hopeless ? 0 : PW_TUNED(php_extra_tolerance) * self->share / effort * self->share / effort;
  self->is_degraded |= is_hopeless;
  if (self->is_degraded)
    pw_php_add_note_at(php, PW_PAGE_LOSS_DOUBT, "a page too large to follow exactly",
                       PW_PAGE_NOWHERE, 0);
  self->tolerance =
      self->is_degraded ? PW_TUNED(php_least_tolerance) + extra : PW_TUNED(php_full_tolerance);
}

void pw_php_renew_share(pw_php *php) {
  php->world->precision->was_degraded |= php->world->precision->is_degraded;
  php->world->precision->started = php->world->precision->covered_at = pw_php_charged_effort(php);
  pw_php_review_precision(php);
}

bool pw_php_affords_targets(const pw_php *php, uint64_t shared) {
  return !php->world->precision->is_degraded ||
         pw_php_effort(php) - php->world->route.statement_effort <=
             shared + PW_TUNED(php_repeated_effort);
}

uint64_t pw_php_count_covered(const pw_php *php) { return php->world->precision->covered; }

void pw_php_note_new_text(pw_php *php) {
  php->world->precision->concrete_at = concrete_effort(php);
}

bool pw_php_is_compiling(const pw_php *php) {
  return php->stack.compiler_start && pw_php_charged_effort(php) < php->stack.compiler_limit;
}

bool pw_php_is_concrete(const pw_php *php) {
  return pw_php_effort(php) > php->world->counts.charged_until || pw_php_is_compiling(php);
}

void pw_php_note_coverage(pw_php *php) {
  precision *self = php->world->precision;
  uint64_t effort = pw_php_charged_effort(php);
  uint64_t saved =
      PW_MAX(self->credit, effort) - effort + self->tolerance * PW_TUNED(php_coverage_credit) / 100;
  self->credit = effort + PW_MIN(saved, self->tolerance * PW_TUNED(php_max_credit));

  self->covered++;
  self->concrete_at = concrete_effort(php);
  self->covered_at = effort;
}

void pw_php_note_replay(pw_php *php) {
  php->world->precision->covered_at = pw_php_charged_effort(php);
}

/* The effort since the latest new coverage. */
static uint64_t idle_effort(const pw_php *php) {
  return pw_php_is_compiling(php) ? 0
                                  : pw_php_charged_effort(php) - php->world->precision->covered_at;
}

/* What is left of a debt once these statements have been covered. */
static uint64_t repaid(uint64_t debt, uint64_t covered) {
  return debt - PW_MIN(debt, covered * PW_TUNED(php_coverage_worth));
}

/* Whether the running function does much work of its own, and has long covered little for it. */
static bool is_unproductive(const pw_php *php) {
  const precision *self = php->world->precision;
  const pw_php_cost *cost = self->running;
  if (!self->is_degraded || !cost || pw_php_is_compiling(php)) return false;
  uint64_t uncharged = pw_php_charged_effort(php) - self->charged_effort;
  uint64_t debt = repaid(cost->own_debt + uncharged, self->covered - self->charged_covered);
  return cost->own_effort + uncharged > (cost->runs + 1) * PW_TUNED(php_heavy_run) &&
         debt > PW_TUNED(php_unproductive_tolerances) * self->tolerance;
}

/* ---- Values ---- */

bool pw_php_may_approximate(const pw_php *php, pw_php_approximation which) {
  const precision *self = php->world->precision;
  uint64_t effort = pw_php_charged_effort(php);
  switch (which) {
  case PW_PHP_LONG_LISTS: return self->is_degraded && PW_TUNED(php_long_lists);
  case PW_PHP_WIDE_CHOICES: return self->is_degraded && PW_TUNED(php_wide_choices);
  case PW_PHP_LONG_CONDITIONS: return self->is_degraded && PW_TUNED(php_long_conditions);
  case PW_PHP_TRAVERSED_OBJECTS: return self->is_degraded && PW_TUNED(php_traversed_objects);
  case PW_PHP_WEAK_ARRAY_WRITES: return self->is_degraded && PW_TUNED(php_weak_array_writes);
  case PW_PHP_BLENDED_ARRAYS: return self->is_degraded && PW_TUNED(php_blended_arrays);
  case PW_PHP_SHAPELESS_MERGES: return PW_TUNED(php_shapeless_merges) && is_unproductive(php);
  case PW_PHP_OBJECT_TABLES:
    return self->is_degraded &&
           effort - self->started >= PW_TUNED(php_object_table_shares) * given_share(php);
  case PW_PHP_REGISTRIES: return self->is_degraded && PW_TUNED(php_registries);
  case PW_PHP_EAGER_SERVICES: return self->is_degraded && PW_TUNED(php_eager_services);
  case PW_PHP_SKIPPED_ROUTINES: return self->is_degraded || self->was_degraded;
  case PW_PHP_WEAK_COUNTERS: return self->is_degraded;
  case PW_PHP_UNPEELED_LOOPS: return effort - self->started >= PW_TUNED(php_peeling_effort);
  case PW_PHP_LATE_DESTRUCTORS: return pw_php_effort(php) > PW_TUNED(php_destructor_effort);
  case PW_PHP_COPIED_ENTRIES: return self->is_degraded && PW_TUNED(php_copied_entries);
  }
  return false;
}

void pw_php_begin_merge(pw_php *php, uint32_t entries) {
  precision *self = php->world->precision;
  if (self->merges++) return;
  uint64_t tolerance = self->tolerance;
  if (php->nesting.fixpoints && pw_php_is_in_library(php))
    tolerance = PW_MIN(tolerance, PW_TUNED(php_nested_tolerance));
  /* Two steps for each entry are what a merge costs if it goes no deeper. */
  self->merge_limit =
      pw_php_charged_effort(php) + (is_unproductive(php) ? 0 : tolerance / 2 + 2 * entries);
}

void pw_php_end_merge(pw_php *php) {
  assert(pw_php_is_merging(php));
  php->world->precision->merges--;
}

bool pw_php_is_merging(const pw_php *php) { return php->world->precision->merges; }

bool pw_php_is_merge_over_budget(const pw_php *php, pw_php_worth worth) {
  uint64_t grace = worth == PW_PHP_VITAL         ? PW_TUNED(php_full_tolerance)
                   : worth == PW_PHP_INFORMATIVE ? PW_TUNED(php_merge_grace)
                                                 : 0;
  const precision *self = php->world->precision;
  return self->merges && !pw_php_is_compiling(php) &&
         pw_php_charged_effort(php) > self->merge_limit + grace;
}

/* ---- Loops ---- */

bool pw_php_is_stalled(const pw_php *php) {
  return idle_effort(php) > php->world->precision->tolerance;
}

bool pw_php_affords_unrolling(const pw_php *php, uint64_t start) {
  return pw_php_charged_effort(php) - start <= PW_TUNED(php_unrolling_effort);
}

bool pw_php_is_loop_idle(const pw_php *php, uint64_t start) {
  return pw_php_is_stalled(php) && pw_php_charged_effort(php) - start >= PW_TUNED(php_cheap_loop);
}

bool pw_php_is_traversal_idle(const pw_php *php, uint64_t start, uint32_t done, uint32_t left) {
  assert(done);
  uint64_t spent = pw_php_charged_effort(php) - start, idle = PW_MIN(spent, idle_effort(php));
  uint64_t tolerated = php->world->precision->tolerance;
  if (idle <= tolerated) return false;
  if (!is_unproductive(php)) tolerated *= PW_TUNED(php_traversal_tolerances);
  return idle > tolerated && spent / done * left > tolerated;
}

/* ---- Calls ---- */

pw_php_cost *pw_php_new_cost(pw_php *php) { return pw_php_new_state(php, sizeof(pw_php_cost)); }

/* Charges the running function with the effort since the last charge. */
static void charge_running(pw_php *php) {
  precision *self = php->world->precision;
  uint64_t uncharged = pw_php_charged_effort(php) - self->charged_effort;
  if (self->running) {
    self->running->own_effort += uncharged;
    self->running->own_debt =
        repaid(self->running->own_debt + uncharged, self->covered - self->charged_covered);
  }
  self->charged_effort += uncharged;
  self->charged_covered = self->covered;
}

pw_php_charge pw_php_begin_charging(pw_php *php, pw_php_cost *cost) {
  precision *self = php->world->precision;
  charge_running(php);
  pw_php_charge charge = {self->running, pw_php_charged_effort(php), cost->own_effort,
                          self->covered};
  self->running = cost;
  return charge;
}

pw_php_run_cost pw_php_end_charging(pw_php *php, const pw_php_charge *charge) {
  precision *self = php->world->precision;
  pw_php_cost *cost = self->running;
  assert(cost);
  charge_running(php);
  self->running = charge->outer;
  uint64_t effort = pw_php_charged_effort(php) - charge->effort,
           covered = self->covered - charge->covered;
  bool is_cheap = effort < PW_TUNED(php_cheap_run);
  int32_t window = PW_TUNED(php_cheapness_window);
  cost->runs++;
  cost->is_barren |=
      effort > PW_TUNED(php_library_patience) && php->world->counts.own_effort <= charge->effort;
  cost->covered = self->covered;
  cost->cheapness =
      is_cheap ? PW_MIN(cost->cheapness + 1, window) : PW_MAX(cost->cheapness - 1, -window);
  cost->light_runs += cost->own_effort - charge->own_effort < PW_TUNED(php_light_run);
  cost->effort += effort;
  cost->debt = repaid(cost->debt + effort, covered);
  cost->own_debt = repaid(cost->own_debt, covered);
  if (covered && cost->retries) cost->retries--;
  if (covered) cost->attempts = 0;
  uint8_t relays = cost->dispatches ? 1 : cost->relays ? cost->relays + 1 : 0;
  if (self->running && relays && relays < PW_TUNED(php_relay_depth) &&
      (!self->running->relays || relays < self->running->relays))
    self->running->relays = relays;
  return (pw_php_run_cost){is_cheap, covered > 0};
}

void pw_php_note_dispatch(pw_php *php) {
  pw_php_cost *running = php->world->precision->running;
  if (running) running->dispatches = true;
}

bool pw_php_is_worth_a_memo(const pw_php_cost *cost) {
  return cost->effort > PW_TUNED(php_memo_after) &&
         cost->effort > cost->runs * PW_TUNED(php_memo_worth);
}

unsigned pw_php_recursion_limit(const pw_php *php) {
  return php->world->precision->is_degraded ? PW_TUNED(php_degraded_recursion_depth)
                                            : PW_TUNED(php_recursion_depth);
}

/* For a call that is unlike any that has run. Its callees are judged on their own, so only the
 * function's own debt counts. */
static bool affords_other_arguments(pw_php *php, const pw_php_cost *cost,
                                    const pw_php_call_facts *call) {
  const precision *self = php->world->precision;
  if (call->is_new && cost->cheapness > 0 &&
      idle_effort(php) < self->tolerance * PW_TUNED(php_cheap_tolerances))
    return true;
  if (call->is_recursive) charge_running(php);
  bool is_heavy = call->has_shapeless_array && PW_TUNED(php_shapeless_is_heavy);
  bool is_light = (cost->light_runs * 2 > cost->runs && !is_heavy) ||
                  (cost->dispatches && PW_TUNED(php_dispatch_is_light));
  if (call->is_new && is_light && pw_php_charged_effort(php) < self->credit) return true;
  /* An object whose constructor was skipped is of little use. */
  if (call->is_constructor &&
      cost->own_debt < self->tolerance * PW_TUNED(php_constructor_tolerances))
    return true;
  return cost->own_debt <
         self->tolerance * (call->is_new ? PW_TUNED(php_new_argument_tolerances) : 1);
}

/* Whether a library has long looped or recursed on unknown data, as a parser does. That covers much
 * of its own code and none of the application's. */
static bool is_adrift(const pw_php *php, const pw_php_cost *cost, const pw_php_call_facts *call) {
  if (!call->may_drift) return false;
  if (cost->is_barren && !call->was_cheap) return true;
  return (php->nesting.is_library_loop || call->is_recursive) && pw_php_is_in_library(php) &&
         pw_php_charged_effort(php) - php->world->counts.own_effort >
             PW_TUNED(php_library_patience);
}

bool pw_php_affords_call(pw_php *php, const pw_php_cost *cost, const pw_php_call_facts *call) {
  const precision *self = php->world->precision;
  if (pw_php_is_concrete(php)) return true;
  if ((self->is_degraded || self->was_degraded) && is_adrift(php, cost, call)) return false;
  /* What the targets of a dispatch share, such as the frame of the page, has been seen before it.
   */
  if (!self->is_degraded)
    return !self->was_degraded || !call->has_run || call->was_cheap ||
           cost->debt < PW_TUNED(php_nested_tolerance);

  if (!cost->runs && !call->is_recursive) return true;
  if (!call->has_returned && !call->is_recursive && cost->runs < PW_TUNED(php_runs_to_return))
    return true;
  if (!call->has_run) return affords_other_arguments(php, cost, call);
  if (call->was_cheap) return true;
  return PW_TUNED(php_repeat_within_debt) && PW_MAX(cost->debt, cost->own_debt) < self->tolerance;
}

unsigned pw_php_distance_to_callback(const pw_php_cost *cost) {
  return cost->dispatches ? 0 : cost->relays ? cost->relays : UINT_MAX;
}

bool pw_php_grant_attempt(pw_php_cost *cost) {
  if (cost->attempts >= PW_TUNED(php_markup_attempts)) return false;
  cost->attempts++;
  return true;
}

bool pw_php_accept_offer(pw_php_cost *callback) {
  if (callback->runs || callback->offers >= PW_TUNED(php_callback_offers)) return false;
  callback->offers++;
  return true;
}

/* What a shared start has used up is granted again to each page. */
static void turn_page(const pw_php *php, pw_php_cost *cost) {
  if (cost->retried_at != php->limits.start_effort) cost->retries = cost->markup_runs = 0;
  cost->retried_at = php->limits.start_effort;
}

bool pw_php_grant_retry(const pw_php *php, pw_php_cost *cost, const pw_php_call_facts *call) {
  if (call->is_recursive || !(call->may_print || cost->dispatches)) return false;
  turn_page(php, cost);
  if (cost->retries >= PW_TUNED(php_retries)) return false;
  cost->retries++;
  return true;
}

bool pw_php_grant_markup_run(const pw_php *php, pw_php_cost *cost) {
  if (!PW_TUNED(php_follow_markup) || php->world->precision->covered <= cost->covered) return false;
  if (php->world->route.taken) return true;
  turn_page(php, cost);
  if (cost->markup_runs >= PW_TUNED(php_markup_runs)) return false;
  cost->markup_runs++;
  return true;
}
