#include "page/check/guard.h"

#include "page/check/values.h"

#include <string.h>

enum { GREATEST_HEIGHT = 48, DEEPEST_CONDITION = 200, TOO_LARGE = UINT32_MAX };
/* A page's first steps are spent freely, which keeps small pages exact. */
enum { LEEWAY = 20000, MOST_STEPS = 400, MOST_STEPS_LATER = 24 };

void pw_diagram_start(pw_diagram *guards) {
  *guards = (pw_diagram){0};
  PW_PUSH(guards->atoms, NULL);
  PW_PUSH(guards->is_vague, false);
  PW_PUSH(guards->decisions, (pw_decision){0});
  PW_PUSH(guards->decisions, (pw_decision){0});
}

void pw_diagram_free(pw_diagram *guards) {
  PW_RELEASE(guards->decisions);
  PW_RELEASE(guards->atoms);
  PW_RELEASE(guards->is_vague);
  pw_map_free(&guards->unique);
  pw_map_free(&guards->replaced);
  pw_map_free(&guards->converted);
  pw_arena_free(&guards->arena);
}

static uint64_t key_of(uint32_t a, uint32_t b, uint32_t c) {
  return pw_hash_mix(pw_hash_mix(0, a), (uint64_t)b << 32 | c);
}

static pw_guard decision(pw_diagram *guards, uint32_t variable, pw_guard low, pw_guard high,
                         bool is_vague) {
  if (low == high) return low;
  pw_decision a = guards->decisions.items[low], b = guards->decisions.items[high];
  uint8_t height = PW_MAX(a.height, b.height) + 1;
  if (height > GREATEST_HEIGHT) return TOO_LARGE;
  uint64_t *known = pw_map_at(&guards->unique, key_of(variable, low, high));
  if (*known) return (pw_guard)*known;
  *known = guards->decisions.count;
  PW_PUSH(guards->decisions,
          (pw_decision){variable, low, high, height, is_vague || a.is_vague || b.is_vague});
  return (pw_guard)*known;
}

static pw_guard new_variable(pw_diagram *guards, const pw_page_condition *atom, bool is_vague) {
  PW_PUSH(guards->atoms, atom);
  PW_PUSH(guards->is_vague, is_vague);
  return decision(guards, (uint32_t)guards->atoms.count - 1, PW_NEVER, PW_ALWAYS, is_vague);
}

pw_guard pw_guard_fresh(pw_diagram *guards, bool is_vague) {
  return new_variable(guards, NULL, is_vague);
}

/* The newest variable is on top, so that adding a test to a long condition costs one step. */
static pw_guard combine(pw_diagram *guards, pw_guard test, pw_guard then, pw_guard otherwise) {
  if (test == PW_ALWAYS || then == otherwise) return then;
  if (test == PW_NEVER) return otherwise;
  if (then == PW_ALWAYS && otherwise == PW_NEVER) return test;
  pw_selection *recent = &guards->recent[key_of(test, then, otherwise) % PW_COUNT(guards->recent)];
  if (recent->test == test && recent->then == then && recent->otherwise == otherwise)
    return recent->result;
  if (++guards->steps > (++guards->effort < LEEWAY ? MOST_STEPS : MOST_STEPS_LATER))
    return TOO_LARGE;
  pw_guard low[] = {test, then, otherwise}, high[] = {test, then, otherwise};
  uint32_t top = 0;
  for (int i = 0; i < 3; i++) top = PW_MAX(top, guards->decisions.items[low[i]].variable);
  for (int i = 0; i < 3; i++) {
    pw_decision part = guards->decisions.items[low[i]];
    if (part.variable == top) low[i] = part.low, high[i] = part.high;
  }
  pw_guard if_not = combine(guards, low[0], low[1], low[2]);
  pw_guard if_so = if_not == TOO_LARGE ? TOO_LARGE : combine(guards, high[0], high[1], high[2]);
  if (if_so == TOO_LARGE) return TOO_LARGE;
  pw_guard made = decision(guards, top, if_not, if_so, guards->is_vague.items[top]);
  if (made != TOO_LARGE) *recent = (pw_selection){test, then, otherwise, made};
  return made;
}

pw_guard pw_guard_select(pw_diagram *guards, pw_guard test, pw_guard then, pw_guard otherwise) {
  guards->steps = 0;
  pw_guard made = combine(guards, test, then, otherwise);
  if (made != TOO_LARGE) return made;
  uint64_t *known = pw_map_at(&guards->replaced, key_of(test, then, otherwise));
  if (!*known) *known = pw_guard_fresh(guards, true);
  return (pw_guard)*known;
}

/* Whether a value is, or is computed from, one with ties that the model does not know: a summary of
 * many, a key, which comes once and in order, or the time, which hardly moves. */
static bool is_blurred(const pw_page_node *value, int depth) {
  if (!value || !(value->flags & PW_PAGE_VARIES)) return false;
  if (value->kind != PW_PAGE_UNKNOWN || value->flags & PW_PAGE_PLURAL) return true;
  const pw_page_unknown *unknown = &value->unknown;
  if (unknown->step == PW_STEP_ANY_OF || unknown->step == PW_STEP_KEY ||
      unknown->source == PW_SOURCE_WIDENED || strcmp(unknown->name, PW_PAGE_SOME_KEY) == 0 ||
      strcmp(unknown->name, "time") == 0)
    return true;
  for (unsigned i = 0; depth && i < PW_MIN(unknown->count, 3); i++)
    if (is_blurred(unknown->arguments[i], depth - 1)) return true;
  return false;
}

/* The array whose count this only tells from zero, or NULL. */
static const pw_page_node *counted_by(const pw_page_condition *atom, bool *holds_if_empty) {
  const pw_page_node *count = atom->subject, *bound = atom->operand;
  bool is_on_left = atom->test == PW_TEST_LESS && count->kind == PW_PAGE_INTEGER;
  if (is_on_left) count = atom->operand, bound = atom->subject;
  if (!pw_value_is_call(count, "count") || atom->test == PW_TEST_TYPE) return NULL;
  *holds_if_empty = bound && !is_on_left;
  int64_t border = atom->test == PW_TEST_LESS && !is_on_left;
  bool is_at_zero = !bound || (bound->kind == PW_PAGE_INTEGER && bound->integer == border);
  return is_at_zero ? pw_value_argument(count, 0) : NULL;
}

/* All tests of whether one array is empty share a variable. */
static pw_guard of_atom(pw_diagram *guards, const pw_page_condition *atom) {
  bool is_negated = false;
  const pw_page_node *array = counted_by(atom, &is_negated);
  if (array && !(array->flags & PW_PAGE_PLURAL)) {
    pw_page_condition *filled = pw_arena_copy(&guards->arena, atom, sizeof *atom);
    filled->test = PW_TEST_TRUTHY, filled->subject = array, filled->operand = NULL;
    atom = filled;
  } else {
    is_negated = false;
  }
  const void *key = atom->test == PW_TEST_TRUTHY ? (const void *)atom->subject : atom;
  uint64_t *known = pw_map_at(&guards->converted, (uintptr_t)key);
  if (!*known)
    *known =
        new_variable(guards, atom, is_blurred(atom->subject, 3) || is_blurred(atom->operand, 3));
  return is_negated ? pw_guard_not(guards, (pw_guard)*known) : (pw_guard)*known;
}

uint32_t pw_guard_truth_of(const pw_diagram *guards, const pw_page_node *value) {
  const uint64_t *known = pw_map_find(&guards->converted, (uintptr_t)value);
  return known ? guards->decisions.items[*known].variable : 0;
}

static pw_guard of_conjunction(pw_diagram *guards, const pw_page_condition *condition) {
  if (!condition->left || guards->depth > DEEPEST_CONDITION ||
      (condition->test == PW_TEST_OPAQUE && guards->effort > LEEWAY))
    return new_variable(guards, condition, true);
  guards->depth++;
  pw_guard left = pw_guard_of(guards, condition->left),
           right = pw_guard_of(guards, condition->right);
  guards->depth--;
  guards->steps = 0;
  pw_guard both = combine(guards, left, right, PW_NEVER);
  return both == TOO_LARGE ? new_variable(guards, condition, true) : both;
}

pw_guard pw_guard_of(pw_diagram *guards, const pw_page_condition *condition) {
  if (condition->test == PW_TEST_TRUE) return PW_ALWAYS;
  if (condition->test == PW_TEST_FALSE) return PW_NEVER;
  if (condition->test == PW_TEST_MAYBE) return pw_guard_fresh(guards, true);
  if (condition->test == PW_TEST_NOT)
    return pw_guard_not(guards, pw_guard_of(guards, condition->left));
  const uint64_t *known = pw_map_find(&guards->converted, (uintptr_t)condition);
  if (known) return (pw_guard)*known;
  pw_guard made = condition->test <= PW_TEST_OPAQUE ? of_conjunction(guards, condition)
                                                    : of_atom(guards, condition);
  *pw_map_at(&guards->converted, (uintptr_t)condition) = made;
  return made;
}
