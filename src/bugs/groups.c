#include "bugs/groups.h"

#include "bugs/coverage.h"
#include "explore/executor/simplest.h"
#include "explore/replay/transfer.h"
#include "explore/target/variables.h"

#include <stdio.h>
#include <string.h>

#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

pw_groups *pw_groups_new(size_t capacity) {
  pw_groups *groups = pw_memory_new(1, sizeof *groups);
  groups->capacity = capacity;
  pthread_mutex_init(&groups->lock, NULL);
  return groups;
}

void pw_failure_free(pw_failure *failure) {
  pw_prefix_free(&failure->prefix);
  pw_witness_free(&failure->witness);
  free(failure);
}

void pw_failures_free(pw_failures *failures) {
  while (failures->count) pw_failure_free(PW_POP(*failures));
  PW_RELEASE(*failures);
}

void pw_groups_free(pw_groups *groups) {
  if (!groups) return;
  for (size_t i = 0; i < groups->all.count; i++) pw_failures_free(&groups->all.items[i].failures);
  pw_failures_free(&groups->discoveries);
  PW_RELEASE(groups->all);
  pw_map_free(&groups->numbers);
  pthread_mutex_destroy(&groups->lock);
  free(groups);
}

void pw_failure_describe(pw_failure *failure, pw_executor *executor) {
  pw_path *path = &executor->path;
  const pw_outcome *outcome = &path->outcome;
  pw_witness *witness = &failure->witness;
  pw_witness_free(witness);
  witness->entry = path->entry;
  witness->end = outcome->end;
  witness->finding.kind = pw_end_name(outcome->end);
  witness->finding.place =
      (pw_place){pw_witness_keep(witness, outcome->place.file), outcome->place.line};
  witness->reason = pw_witness_keep(witness, outcome->reason ? outcome->reason : "");
  witness->finding.message = pw_witness_keep(witness, outcome->message);
  if (executor->target->describe) {
    witness->inputs = pw_memory_copy(path->inputs, sizeof *path->inputs);
    pw_variables_read(executor->terms, executor->solver, witness->inputs);
  }
  failure->complexity = pw_simplest_complexity(executor);
  if (executor->target->explain) executor->target->explain(executor->machine, path, witness);
  failure->cells = outcome->cells;
  failure->steps = outcome->steps;
}

pw_failure *pw_failure_new(pw_executor *executor) {
  pw_failure *failure = pw_memory_new(1, sizeof *failure);
  pw_failure_describe(failure, executor);
  return failure;
}

pw_failure *pw_failure_suspect(pw_executor *executor) {
  pw_path *path = &executor->path;
  const pw_outcome cut = path->outcome;
  path->outcome.end = PW_END_HANG;
  path->outcome.reason = NULL;
  snprintf(path->outcome.message, sizeof path->outcome.message, "the call does not come to an end");
  pw_failure *failure = pw_failure_new(executor);
  path->outcome = cut;
  failure->needs_proof = true;
  return failure;
}

static uint64_t hash_string(uint64_t hash, const char *string) {
  return string && *string ? pw_hash_mix(hash, pw_hash_bytes(string, strlen(string))) : hash;
}

/* Without a place, only the entry tells where a fault is. */
static uint64_t group_key(size_t entry, pw_end end, pw_place place, const char *reason) {
  uint64_t hash = pw_hash_mix(end, place.file ? place.line : entry);
  return hash_string(hash_string(hash, place.file), reason);
}

pw_group *pw_groups_find(const pw_groups *groups, size_t entry, pw_end end, pw_place place,
                         const char *reason) {
  const uint64_t *number = pw_map_find(&groups->numbers, group_key(entry, end, place, reason));
  return number ? &groups->all.items[*number - 1] : NULL;
}

static int compare_paths(const pw_failure *left, const pw_failure *right) {
  if (left->cells != right->cells) return COMPARE(left->cells, right->cells);
  if (left->steps != right->steps) return COMPARE(left->steps, right->steps);
  if (left->length != right->length) return COMPARE(left->length, right->length);
  return COMPARE(left->signature, right->signature);
}

static pw_group *group_at(pw_groups *groups, uint64_t key) {
  uint64_t *number = pw_map_at(&groups->numbers, key);
  if (!*number) {
    PW_PUSH(groups->all, (pw_group){.key = key, .found_at = pw_budget_now()});
    *number = groups->all.count;
  }
  return &groups->all.items[*number - 1];
}

static bool count_and_consider(pw_groups *groups, uint64_t key, const pw_failure *failure) {
  pthread_mutex_lock(&groups->lock);
  pw_group *group = group_at(groups, key);
  group->paths += failure->is_counted;
  bool is_wanted = group->failures.count < groups->capacity ||
                   compare_paths(failure, PW_LAST(group->failures)) < 0;
  pthread_mutex_unlock(&groups->lock);
  return is_wanted;
}

/* True if the group was empty. */
static bool insert(pw_groups *groups, uint64_t key, pw_failure *failure) {
  pthread_mutex_lock(&groups->lock);
  pw_group *group = group_at(groups, key);
  pw_failures *failures = &group->failures;
  size_t at = failures->count;
  bool is_first = !at;
  while (at && compare_paths(failure, failures->items[at - 1]) < 0) at--;
  if (at && compare_paths(failure, failures->items[at - 1]) == 0) {
    /* Two seeds may take one path, and so may the search and a fuzzer. */
    group->paths -= failure->is_counted && failures->items[at - 1]->is_counted;
    failures->items[at - 1]->is_counted |= failure->is_counted;
    pw_failure_free(failure);
  } else {
    PW_PUSH(*failures, failure);
    for (size_t i = failures->count - 1; i > at; i--) failures->items[i] = failures->items[i - 1];
    failures->items[at] = failure;
    if (failures->count > groups->capacity) pw_failure_free(PW_POP(*failures));
  }
  pthread_mutex_unlock(&groups->lock);
  return is_first;
}

bool pw_groups_add(pw_groups *groups, pw_replayer *replayer, bool is_searched) {
  const pw_path *path = &replayer->executor->path;
  const pw_outcome *outcome = &path->outcome;
  uint64_t key = group_key(path->entry, outcome->end, outcome->place, outcome->reason);
  pw_failure failure = {.cells = outcome->cells,
                        .steps = outcome->steps,
                        .has_prefix = !replayer->settings.is_concolic,
                        .is_counted = is_searched};
  failure.signature = pw_replayer_signature(replayer, &failure.length);
  if (!count_and_consider(groups, key, &failure)) return false;
  if (failure.has_prefix) {
    pw_replayer_save_model(replayer);
    failure.prefix = pw_replayer_prefix(replayer);
  }
  pw_failure_describe(&failure, replayer->executor);
  return insert(groups, key, pw_memory_copy(&failure, sizeof failure));
}

bool pw_groups_would_keep(pw_groups *groups, size_t entry, const pw_outcome *outcome) {
  pthread_mutex_lock(&groups->lock);
  const pw_group *group =
      pw_groups_find(groups, entry, outcome->end, outcome->place, outcome->reason);
  bool has_room = !group || group->failures.count < groups->capacity ||
                  outcome->cells < PW_LAST(group->failures)->cells;
  pthread_mutex_unlock(&groups->lock);
  return has_room;
}

void pw_groups_add_discovery(pw_groups *groups, pw_failure *path) {
  pthread_mutex_lock(&groups->lock);
  PW_PUSH(groups->discoveries, path);
  pthread_mutex_unlock(&groups->lock);
}

void pw_groups_adopt(pw_groups *groups, pw_failure *failure) {
  const pw_witness *witness = &failure->witness;
  pw_group *group = group_at(
      groups, group_key(witness->entry, witness->end, witness->finding.place, witness->reason));
  PW_PUSH(group->failures, failure);
}

void pw_groups_absorb(pw_groups *groups, pw_groups *others) {
  for (size_t i = 0; i < others->all.count; i++)
    *group_at(groups, others->all.items[i].key) = others->all.items[i];
  others->all.count = 0;
  pw_map_clear(&others->numbers);
}

static int compare_inputs(const void *first, const void *second) {
  const pw_failure *left = *(pw_failure *const *)first, *right = *(pw_failure *const *)second;
  if (left->cells == right->cells && left->steps == right->steps &&
      left->complexity != right->complexity)
    return COMPARE(left->complexity, right->complexity);
  return compare_paths(left, right);
}

void pw_failures_sort(pw_failures *failures) {
  if (failures->count)
    qsort(failures->items, failures->count, sizeof(pw_failure *), compare_inputs);
}

static int compare_groups(const void *first, const void *second) {
  const pw_witness *left = &((const pw_group *)first)->failures.items[0]->witness;
  const pw_witness *right = &((const pw_group *)second)->failures.items[0]->witness;
  int order = pw_place_compare(left->finding.place, right->finding.place);
  if (!order) order = COMPARE(left->end, right->end);
  if (!order) order = strcmp(left->reason, right->reason);
  return order ? order : COMPARE(left->entry, right->entry);
}

void pw_groups_sort(pw_groups *groups) {
  for (size_t i = 0; i < groups->all.count; i++) pw_failures_sort(&groups->all.items[i].failures);
  if (groups->all.count)
    qsort(groups->all.items, groups->all.count, sizeof(pw_group), compare_groups);
  for (size_t i = 0; i < groups->all.count; i++)
    *pw_map_at(&groups->numbers, groups->all.items[i].key) = i + 1;
}
