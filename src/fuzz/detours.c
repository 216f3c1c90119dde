#include "fuzz/detours.h"

#include "base/tunables.h"
#include "explore/replay/backtrack.h"
#include "fuzz/mutation/havoc.h"
#include "fuzz/mutation/mutant.h"

enum { MOST_SEEDS = 8, MOST_REMOVED = 2, MOST_INSERTED = 4 };

static void drop(pw_detours *detours, size_t at) {
  pw_text_free(&detours->items[at].input);
  pw_map_free(&detours->items[at].route);
  detours->items[at] = PW_LAST(*detours);
  detours->count--;
}

/* Names a branch by its site and by how often that has been asked, and counts it. */
static uint64_t next_step(pw_map *asked, const pw_question *question) {
  return pw_hash_mix(question->site, (*pw_map_at(asked, question->site))++);
}

void pw_detours_add(pw_detours *detours, const pw_tracer *tracer, size_t position) {
  const pw_question *stack = tracer->replayer.stack.items;
  pw_stuck_seed added = {.left = PW_TUNED(flip_detours)};
  pw_map asked = {0};
  bool is_behind = false;
  if (!added.left || tracer->fields.is_structured || stack[position].kind != PW_QUESTION_BRANCH)
    return;
  for (size_t i = 0; i <= position; i++) {
    if (stack[i].kind != PW_QUESTION_BRANCH || !pw_question_is_open(&stack[i])) continue;
    if (is_behind) {
      added.goal = next_step(&asked, &stack[i]);
      *pw_map_at(&added.route, added.goal) = stack[i].answer != (i == position);
    }
    is_behind |= pw_solver_is_checksum(tracer->replayer.executor->solver, stack[i].condition);
  }
  pw_map_free(&asked);
  if (!added.route.count) return;
  size_t spent = 0;
  for (size_t i = 0; i < detours->count; i++)
    if (detours->items[i].left < detours->items[spent].left) spent = i;
  if (detours->count == MOST_SEEDS) drop(detours, spent);
  pw_text_append(&added.input, tracer->input.bytes, tracer->input.size);
  PW_PUSH(*detours, added);
}

typedef struct steering {
  const pw_stuck_seed *seed;
  pw_map asked;
  bool is_behind, has_arrived;
} steering;

static bool follow_route(pw_replayer *replayer, const pw_question *question) {
  steering *self = replayer->settings.context;
  pw_solver *solver = replayer->executor->solver;
  uint64_t step = self->is_behind ? next_step(&self->asked, question) : 0;
  const uint64_t *wanted = self->is_behind ? pw_map_find(&self->seed->route, step) : NULL;
  self->is_behind |= pw_solver_is_checksum(solver, question->condition);
  if (!wanted) return pw_solver_mend_checksum(solver, question->condition);
  bool turns = *wanted != question->answer &&
               pw_replayer_probe(replayer, question) == PW_ALTERNATIVES_FEASIBLE;
  self->has_arrived |= step == self->seed->goal && (turns || *wanted == question->answer);
  return turns;
}

static void edit(pw_text *bytes, pw_random *random) {
  size_t at = pw_random_below(random, bytes->size);
  size_t removed = pw_random_below(random, PW_MIN(bytes->size - at, (size_t)MOST_REMOVED) + 1);
  size_t inserted = 1 + pw_random_below(random, MOST_INSERTED);
  uint64_t noise = pw_random_next(random);
  pw_havoc_replace(bytes, at, removed, (pw_span){(const uint8_t *)&noise, inserted});
}

static void make_detour(const pw_stuck_seed *seed, const pw_fields *fields, pw_random *random,
                        pw_text *input) {
  pw_case opened;
  pw_case_open(&opened, fields, pw_span_of(&seed->input));
  pw_mutant mutant = {0};
  pw_mutant_load(&mutant, &opened);
  size_t candidates = 0;
  for (size_t k = 0; k < fields->count; k++)
    if (mutant.parts[k].size && pw_field_unit(&fields->items[k]) == 1 &&
        !pw_random_below(random, ++candidates))
      mutant.leader = k;
  if (candidates) edit(&mutant.parts[mutant.leader], random);
  pw_mutant_write(&mutant, input);
  pw_mutant_free(&mutant);
}

bool pw_detours_try(pw_detours *detours, pw_tracer *tracer, pw_random *random,
                    const pw_budget *budget) {
  size_t chosen = pw_random_below(random, detours->count);
  pw_stuck_seed *seed = &detours->items[chosen];
  pw_text input = {0};
  make_detour(seed, &tracer->fields, random, &input);
  steering state = {.seed = seed};
  pw_replay_settings *settings = &tracer->replayer.settings, usual = *settings;
  settings->steers = follow_route;
  settings->context = &state;
  pw_tracer_run(tracer, pw_span_of(&input), true, budget, PW_TUNED(inspection_effort));
  *settings = usual;
  pw_map_free(&state.asked);
  pw_text_free(&input);
  if (!--seed->left || state.has_arrived) drop(detours, chosen);
  return state.has_arrived;
}

void pw_detours_free(pw_detours *detours) {
  while (detours->count) drop(detours, 0);
  PW_RELEASE(*detours);
}
