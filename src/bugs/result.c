/* From groups of failures to the findings of a result. */
#include "bugs/bugs.h"
#include "bugs/groups.h"

#include <string.h>

bool pw_bugs_is_credible(const pw_bugs_options *options, const pw_witness *witness) {
  return witness->finding.verdict == PW_VERDICT_CONFIRMED || witness->unplayable ||
         !options->confirm;
}

static const pw_witness *best_witness(const pw_bugs_options *options, const pw_failures *failures) {
  const pw_witness *best = NULL;
  for (size_t i = 0; i < failures->count; i++) {
    const pw_witness *witness = &failures->items[i]->witness;
    if (witness->finding.verdict == PW_VERDICT_CONFIRMED) return witness;
    if (!best && pw_bugs_is_credible(options, witness)) best = witness;
  }
  return best ? best : &failures->items[0]->witness;
}

/* Paths may differ in what is no input, such as the allocations that fail. */
static bool has_same_input(const pw_witness *left, const pw_witness *right) {
  if (left->call && right->call) return strcmp(left->call, right->call) == 0;
  if (!left->inputs || !right->inputs || left->inputs->count != right->inputs->count) return false;
  for (size_t i = 0; i < left->inputs->count; i++) {
    const pw_input *ours = &left->inputs->items[i], *theirs = &right->inputs->items[i];
    if (ours->count != theirs->count ||
        (ours->count &&
         memcmp(ours->values, theirs->values, ours->count * sizeof *ours->values) != 0))
      return false;
  }
  return true;
}

static void offer_also(pw_bug *finding, const pw_witness *witness) {
  bool is_new = finding->also.count < PW_BUGS_MOST_ALSO && witness != finding->witness &&
                !has_same_input(witness, finding->witness);
  for (size_t i = 0; is_new && i < finding->also.count; i++)
    is_new = !has_same_input(witness, finding->also.items[i]);
  if (is_new) PW_PUSH(finding->also, witness);
}

/* Whether the fuzzer has found an input that the search has too, or the search has found it with a
 * shorter schedule. */
static bool is_repeat(const pw_failures *failures, const pw_failure *failure) {
  for (size_t i = 0; failure->steps && failures->items[i] != failure; i++)
    if (failures->items[i]->is_counted &&
        failures->items[i]->witness.finding.verdict != PW_VERDICT_REFUTED &&
        has_same_input(&failures->items[i]->witness, &failure->witness))
      return true;
  for (size_t i = 0; !failure->is_counted && i < failures->count; i++)
    if (failures->items[i]->is_counted &&
        has_same_input(&failures->items[i]->witness, &failure->witness))
      return true;
  return false;
}

static void conclude_group(const pw_bugs_options *options, const pw_group *group, double started,
                           pw_bugs_result *result, pw_failures *failing) {
  pw_bug finding = {.witness = best_witness(options, &group->failures),
                    .paths = PW_MAX(group->paths, 1),
                    .found_after = group->found_at - started,
                    .size = group->size,
                    .depth = group->depth};
  bool stands = pw_bugs_is_credible(options, finding.witness);
  /* Only the bounds of the question decide whether a run is clean. */
  if (!stands && (group->size || group->depth || group->needs_proof)) return;
  for (size_t i = 0; i < group->failures.count; i++) {
    const pw_witness *witness = &group->failures.items[i]->witness;
    if (stands && witness->finding.verdict == PW_VERDICT_REFUTED) continue;
    if (stands && !is_repeat(&group->failures, group->failures.items[i]))
      PW_PUSH(*failing, group->failures.items[i]);
    offer_also(&finding, witness);
  }
  pw_bug_list *list = stands ? &result->findings : &result->unconfirmed;
  PW_PUSH(*list, finding);
}

void pw_bugs_conclude(const pw_bugs_options *options, double started, pw_bugs_result *result) {
  pw_failures failing = {0};
  for (size_t i = 0; i < result->groups->all.count; i++)
    conclude_group(options, &result->groups->all.items[i], started, result, &failing);
  pw_failures_sort(&failing);
  for (size_t i = 0; i < PW_MIN(failing.count, options->max_inputs); i++)
    PW_PUSH(result->failing, &failing.items[i]->witness);
  PW_RELEASE(failing);
  for (size_t i = 0; i < result->groups->discoveries.count; i++)
    PW_PUSH(result->corpus, &result->groups->discoveries.items[i]->witness);
}

static void free_findings(pw_bug_list *findings) {
  for (size_t i = 0; i < findings->count; i++) PW_RELEASE(findings->items[i].also);
  PW_RELEASE(*findings);
}

void pw_bugs_free(pw_bugs_result *result) {
  free_findings(&result->findings);
  free_findings(&result->unconfirmed);
  PW_RELEASE(result->failing);
  PW_RELEASE(result->corpus);
  PW_RELEASE(result->entries);
  PW_RELEASE(result->fuzzing.history);
  pw_coverage_free(&result->coverage);
  pw_groups_free(result->groups);
  *result = (pw_bugs_result){0};
}
