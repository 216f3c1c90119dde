#include "lang/php/driver/schedule.h"

#include "lang/php/builtin/library.h"
#include "lang/php/run/prologue.h"

#include <string.h>

enum {
  FEWEST_WAYS = 3, /* to a bootstrap, for it to be shared */
  FEWEST_TO_JOIN = 4
};

void pw_php_plan_add(pw_php_plan *plan, const pw_php_file *file, size_t entry) {
  PW_PUSH(plan->turns, (pw_php_turn){{.entry = file}, entry, pw_php_prologue_key(file)});
}

/* The outermost of the files that a good share of the ways lead to, or NULL. */
static const pw_php_bootstrap *best_lead(const pw_php_early_includes *leads, pw_map *ways) {
  uint64_t most = FEWEST_WAYS;
  for (size_t i = 0; i < leads->count; i++)
    most = PW_MAX(most, *pw_map_at(ways, leads->items[i].file->index));
  for (size_t i = 0; i < leads->count; i++)
    if (*pw_map_at(ways, leads->items[i].file->index) >= PW_MAX(most / 3, FEWEST_WAYS))
      return &leads->items[i];
  return NULL;
}

static void add_flag(pw_php_plan *plan, pw_php_bootstrap *bootstrap, pw_php_flag flag) {
  for (size_t i = 0; i < bootstrap->flags.count; i++) {
    pw_php_flag *known = &bootstrap->flags.items[i];
    if (known->is_constant != flag.is_constant || strcmp(known->name, flag.name) != 0) continue;
    known->types |= flag.types;
    return;
  }
  flag.name = pw_arena_copy(&plan->arena, flag.name, strlen(flag.name));
  PW_PUSH(bootstrap->flags, flag);
}

static const pw_php_bootstrap *join(pw_php_plan *plan, const pw_php_bootstrap *lead,
                                    const pw_php_file *entry) {
  size_t at = 0;
  while (at < plan->bootstraps.count && plan->bootstraps.items[at]->file != lead->file) at++;
  if (at == plan->bootstraps.count) {
    pw_php_bootstrap *added = pw_arena_new(&plan->arena, 1, sizeof *added);
    *added = (pw_php_bootstrap){.file = lead->file, .entry = entry};
    PW_PUSH(plan->bootstraps, added);
  }
  for (size_t i = 0; i < lead->flags.count; i++)
    add_flag(plan, plan->bootstraps.items[at], lead->flags.items[i]);
  return plan->bootstraps.items[at];
}

static uint32_t rank_of(const pw_php_turn *turn) {
  return turn->task.bootstrap ? turn->task.bootstrap->file->index : UINT32_MAX;
}

static int compare_turns(const void *left, const void *right) {
  const pw_php_turn *a = left, *b = right;
  if (a->key != b->key) return a->key < b->key ? -1 : 1;
  return a->entry < b->entry ? -1 : 1;
}

static bool follows(const pw_php_plan *plan, size_t at) {
  const pw_php_turn *turns = plan->turns.items;
  return at && at < plan->turns.count && turns[at].key && turns[at].key == turns[at - 1].key;
}

/* Entry points that start alike are one way. */
void pw_php_plan_find_bootstraps(pw_php_plan *plan, pw_php_program *program, pw_budget *budget) {
  pw_php_turn *turns = plan->turns.items;
  size_t count = plan->turns.count;
  if (!count) return;
  qsort(turns, count, sizeof *turns, compare_turns);
  pw_php *scout = pw_php_new(program, &pw_php_standard_library);
  pw_php_early_includes *leads = pw_memory_new(count, sizeof *leads);
  pw_map ways = {0};
  for (size_t i = 0; i < count && pw_budget_poll(budget) == PW_LIMIT_NONE; i++) {
    if (!follows(plan, i)) pw_php_prescan(scout, turns[i].task.entry, budget, &leads[i]);
    for (size_t j = 0; j < leads[i].count; j++) ++*pw_map_at(&ways, leads[i].items[j].file->index);
  }
  for (size_t i = 0; i < count; i++) {
    const pw_php_bootstrap *lead = best_lead(&leads[i], &ways);
    if (lead) turns[i].task.bootstrap = join(plan, lead, turns[i].task.entry);
    if (follows(plan, i)) turns[i].task.bootstrap = turns[i - 1].task.bootstrap;
    pw_php_drop_early_includes(&leads[i], 0);
    PW_RELEASE(leads[i]);
  }
  pw_map_free(&ways);
  free(leads);
  pw_php_free(scout);
}

/* By bootstrap, and then the longest first, so that little is left to share at the end. */
static int compare_batches(const void *left, const void *right) {
  const pw_php_batch *a = left, *b = right;
  if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
  if (a->end - a->next != b->end - b->next) return a->end - a->next > b->end - b->next ? -1 : 1;
  return a->next < b->next ? -1 : 1;
}

void pw_php_plan_arrange(pw_php_plan *plan) {
  pw_php_turn *turns = plan->turns.items;
  if (!turns) return;
  qsort(turns, plan->turns.count, sizeof *turns, compare_turns);
  for (size_t i = 0; i < plan->turns.count; i++) {
    if (!follows(plan, i)) PW_PUSH(plan->batches, (pw_php_batch){i, i, rank_of(&turns[i])});
    PW_LAST(plan->batches).end++;
    turns[i].task.has_followers = follows(plan, i + 1);
  }
  qsort(plan->batches.items, plan->batches.count, sizeof(pw_php_batch), compare_batches);
}

/* A worker stays with its batch, whose start it has already run. Only when there is no new batch
 * for its bootstrap does it join the longest of the others. */
static pw_php_batch *next_batch(pw_php_plan *plan, const pw_php_batch *own) {
  pw_php_batch *batches = plan->batches.items, *longest = NULL;
  bool has_new = plan->started_batches < plan->batches.count;
  if (has_new && (!own || batches[plan->started_batches].rank == own->rank))
    return &batches[plan->started_batches++];
  for (pw_php_batch *other = batches; other < batches + plan->started_batches; other++) {
    size_t fewest = longest ? longest->end - longest->next : has_new ? FEWEST_TO_JOIN : 0;
    if (other->end - other->next > fewest && (!has_new || other->rank == own->rank))
      longest = other;
  }
  return longest || !has_new ? longest : &batches[plan->started_batches++];
}

bool pw_php_plan_take(pw_php_plan *plan, pw_php_batch **own, pw_php_turn *turn) {
  bool is_done = !*own || (*own)->next == (*own)->end;
  bool has_new = plan->started_batches < plan->batches.count;
  if (is_done && !has_new && plan->misfits.count) {
    *turn = PW_POP(plan->misfits);
    return true;
  }
  if (is_done) *own = next_batch(plan, *own);
  if (*own) *turn = plan->turns.items[(*own)->next++];
  return *own;
}

void pw_php_plan_put_back(pw_php_plan *plan, pw_php_turn turn) {
  turn.task.bootstrap = NULL;
  turn.task.has_followers = true;
  PW_PUSH(plan->misfits, turn);
}

void pw_php_plan_free(pw_php_plan *plan) {
  for (size_t i = 0; i < plan->bootstraps.count; i++) PW_RELEASE(plan->bootstraps.items[i]->flags);
  PW_RELEASE(plan->bootstraps);
  PW_RELEASE(plan->turns);
  PW_RELEASE(plan->misfits);
  PW_RELEASE(plan->batches);
  pw_arena_free(&plan->arena);
}
