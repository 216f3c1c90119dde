#include "output/decide/bdd.h"

#include "base/tunables.h"
#include "page/semantics.h"

#include <assert.h>
#include <string.h>

enum { TOO_LARGE = UINT32_MAX };

void pw_bdd_start(pw_bdd_manager *bdds) {
  *bdds = (pw_bdd_manager){0};
  PW_PUSH(bdds->atoms, NULL);
  PW_PUSH(bdds->is_inexact, false);
  PW_PUSH(bdds->nodes, (pw_bdd_node){0});
  PW_PUSH(bdds->nodes, (pw_bdd_node){0});
}

void pw_bdd_free(pw_bdd_manager *bdds) {
  PW_RELEASE(bdds->nodes);
  PW_RELEASE(bdds->atoms);
  PW_RELEASE(bdds->is_inexact);
  pw_map_free(&bdds->unique);
  pw_map_free(&bdds->replaced);
  pw_map_free(&bdds->converted);
  pw_arena_free(&bdds->arena);
}

static uint64_t key_of(uint32_t a, uint32_t b, uint32_t c) {
  return pw_hash_mix(pw_hash_mix(0, a), (uint64_t)b << 32 | c);
}

static pw_bdd make_node(pw_bdd_manager *bdds, uint32_t variable, pw_bdd low, pw_bdd high,
                        bool is_inexact) {
  if (low == high) return low;
  pw_bdd_node a = bdds->nodes.items[low], b = bdds->nodes.items[high];
  assert(variable > a.variable && variable > b.variable);
  uint8_t height = PW_MAX(a.height, b.height) + 1;
  if (height > PW_TUNED(bdd_height)) return TOO_LARGE;
  uint64_t *known = pw_map_at(&bdds->unique, key_of(variable, low, high));
  if (*known) return (pw_bdd)*known;
  *known = bdds->nodes.count;
  PW_PUSH(bdds->nodes,
          (pw_bdd_node){variable, low, high, height, is_inexact || a.is_inexact || b.is_inexact});
  return (pw_bdd)*known;
}

static pw_bdd new_variable(pw_bdd_manager *bdds, const pw_page_condition *atom, bool is_inexact) {
  PW_PUSH(bdds->atoms, atom);
  PW_PUSH(bdds->is_inexact, is_inexact);
  return make_node(bdds, (uint32_t)bdds->atoms.count - 1, PW_BDD_FALSE, PW_BDD_TRUE, is_inexact);
}

pw_bdd pw_bdd_fresh(pw_bdd_manager *bdds, bool is_inexact) {
  return new_variable(bdds, NULL, is_inexact);
}

/* The newest variable is on top, so that adding a test to a long condition costs one step. */
static pw_bdd ite(pw_bdd_manager *bdds, pw_bdd test, pw_bdd then, pw_bdd otherwise) {
  if (test == PW_BDD_TRUE || then == otherwise) return then;
  if (test == PW_BDD_FALSE) return otherwise;
  if (then == PW_BDD_TRUE && otherwise == PW_BDD_FALSE) return test;
  pw_bdd_cached_ite *recent = &bdds->recent[key_of(test, then, otherwise) % PW_COUNT(bdds->recent)];
  if (recent->test == test && recent->then == then && recent->otherwise == otherwise)
    return recent->result;
  if (++bdds->steps > (++bdds->effort < PW_TUNED(bdd_free_steps)
                           ? PW_TUNED(bdd_operation_steps)
                           : PW_TUNED(bdd_late_operation_steps)))
    return TOO_LARGE;
  pw_bdd low[] = {test, then, otherwise}, high[] = {test, then, otherwise};
  uint32_t top = 0;
  for (int i = 0; i < 3; i++) top = PW_MAX(top, bdds->nodes.items[low[i]].variable);
  for (int i = 0; i < 3; i++) {
    pw_bdd_node part = bdds->nodes.items[low[i]];
    if (part.variable == top) low[i] = part.low, high[i] = part.high;
  }
  pw_bdd if_not = ite(bdds, low[0], low[1], low[2]);
  pw_bdd if_so = if_not == TOO_LARGE ? TOO_LARGE : ite(bdds, high[0], high[1], high[2]);
  if (if_so == TOO_LARGE) return TOO_LARGE;
  pw_bdd made = make_node(bdds, top, if_not, if_so, bdds->is_inexact.items[top]);
  if (made != TOO_LARGE) *recent = (pw_bdd_cached_ite){test, then, otherwise, made};
  return made;
}

pw_bdd pw_bdd_ite(pw_bdd_manager *bdds, pw_bdd test, pw_bdd then, pw_bdd otherwise) {
  bdds->steps = 0;
  pw_bdd made = ite(bdds, test, then, otherwise);
  if (made != TOO_LARGE) return made;
  uint64_t *known = pw_map_at(&bdds->replaced, key_of(test, then, otherwise));
  if (!*known) *known = pw_bdd_fresh(bdds, true);
  return (pw_bdd)*known;
}

/* Whether a value is, or is computed from, one with ties that the model does not know: a summary of
 * many, a key, which comes once and in order, or the time, which hardly moves. */
static bool has_hidden_ties(const pw_page_node *value, unsigned depth) {
  if (!value || !(value->flags & PW_PAGE_VARIES)) return false;
  if (value->kind != PW_PAGE_UNKNOWN || value->flags & PW_PAGE_PLURAL) return true;
  const pw_page_unknown *unknown = &value->unknown;
  if (unknown->step == PW_STEP_ANY_OF || unknown->step == PW_STEP_KEY ||
      unknown->source == PW_SOURCE_WIDENED || strcmp(unknown->name, PW_PAGE_SOME_KEY) == 0 ||
      pw_page_has_trait(value, PW_TRAIT_CLOCK))
    return true;
  for (unsigned i = 0; depth && i < PW_MIN(unknown->count, PW_TUNED(bdd_inexact_arguments)); i++)
    if (has_hidden_ties(unknown->arguments[i], depth - 1)) return true;
  return false;
}

/* If the atom only tests whether the count of an array is zero, that array; else NULL. */
static const pw_page_node *emptiness_tested_by(const pw_page_condition *atom,
                                               bool *holds_if_empty) {
  const pw_page_node *count = atom->subject, *bound = atom->operand;
  bool is_on_left = atom->test == PW_TEST_LESS && count->kind == PW_PAGE_INTEGER;
  if (is_on_left) count = atom->operand, bound = atom->subject;
  if (!pw_page_has_trait(count, PW_TRAIT_COUNTS_ENTRIES) || atom->test == PW_TEST_TYPE) return NULL;
  *holds_if_empty = bound && !is_on_left;
  int64_t border = atom->test == PW_TEST_LESS && !is_on_left;
  bool is_at_zero = !bound || (bound->kind == PW_PAGE_INTEGER && bound->integer == border);
  return is_at_zero ? pw_page_argument(count, 0) : NULL;
}

/* All tests of whether one array is empty share a variable. */
static pw_bdd of_atom(pw_bdd_manager *bdds, const pw_page_condition *atom) {
  bool is_negated = false;
  const pw_page_node *array =
      PW_TUNED(bdd_shares_emptiness) ? emptiness_tested_by(atom, &is_negated) : NULL;
  if (array && !(array->flags & PW_PAGE_PLURAL)) {
    pw_page_condition *filled = pw_arena_copy(&bdds->arena, atom, sizeof *atom);
    filled->test = PW_TEST_TRUTHY, filled->subject = array, filled->operand = NULL;
    atom = filled;
  } else {
    is_negated = false;
  }
  const void *key = atom->test == PW_TEST_TRUTHY ? (const void *)atom->subject : atom;
  uint64_t *known = pw_map_at(&bdds->converted, (uintptr_t)key);
  if (!*known)
    *known = new_variable(bdds, atom,
                          has_hidden_ties(atom->subject, PW_TUNED(bdd_inexact_depth)) ||
                              has_hidden_ties(atom->operand, PW_TUNED(bdd_inexact_depth)));
  return is_negated ? pw_bdd_not(bdds, (pw_bdd)*known) : (pw_bdd)*known;
}

uint32_t pw_bdd_truth_of(const pw_bdd_manager *bdds, const pw_page_node *value) {
  const uint64_t *known = pw_map_find(&bdds->converted, (uintptr_t)value);
  return known ? bdds->nodes.items[*known].variable : 0;
}

static pw_bdd of_conjunction(pw_bdd_manager *bdds, const pw_page_condition *condition) {
  if (!condition->left || bdds->depth > PW_TUNED(bdd_condition_depth) ||
      (condition->test == PW_TEST_OPAQUE && bdds->effort > PW_TUNED(bdd_free_steps)))
    return new_variable(bdds, condition, true);
  bdds->depth++;
  pw_bdd left = pw_bdd_of(bdds, condition->left), right = pw_bdd_of(bdds, condition->right);
  bdds->depth--;
  bdds->steps = 0;
  pw_bdd both = ite(bdds, left, right, PW_BDD_FALSE);
  return both == TOO_LARGE ? new_variable(bdds, condition, true) : both;
}

pw_bdd pw_bdd_of(pw_bdd_manager *bdds, const pw_page_condition *condition) {
  if (condition->test == PW_TEST_TRUE) return PW_BDD_TRUE;
  if (condition->test == PW_TEST_FALSE) return PW_BDD_FALSE;
  if (condition->test == PW_TEST_MAYBE) return pw_bdd_fresh(bdds, true);
  if (condition->test == PW_TEST_NOT) return pw_bdd_not(bdds, pw_bdd_of(bdds, condition->left));
  const uint64_t *known = pw_map_find(&bdds->converted, (uintptr_t)condition);
  if (known) return (pw_bdd)*known;
  pw_bdd made = condition->test <= PW_TEST_OPAQUE ? of_conjunction(bdds, condition)
                                                  : of_atom(bdds, condition);
  *pw_map_at(&bdds->converted, (uintptr_t)condition) = made;
  return made;
}
