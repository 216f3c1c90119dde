#include "lang/php/value/condition.h"

#include "base/tunables.h"
#include "lang/php/machine/region.h"
#include "lang/php/precision/precision.h"
#include "lang/php/value/value.h"
#include "page/atoms.h"

static const pw_page_condition always = {.test = PW_TEST_TRUE}, never = {.test = PW_TEST_FALSE},
                               maybe = {.test = PW_TEST_MAYBE};

const pw_php_condition pw_php_always = &always, pw_php_never = &never, pw_php_maybe = &maybe;

pw_php_proposition *pw_php_new_proposition(pw_php *php, pw_page_test test) {
  pw_php_proposition *made = pw_php_new_state(php, sizeof *made);
  made->condition = (pw_page_condition){.test = test,
                                        .size = 1,
                                        .id = php->world->clock.next_id++,
                                        .file = pw_php_here(php),
                                        .line = php->line};
  made->fact.kind = PW_PHP_CELL_FACT;
  pw_php_note_symbolic(php);
  pw_php_spend(php, 1);
  return made;
}

pw_php_condition pw_php_new_condition(pw_php *php) {
  pw_page_condition *made = &pw_php_new_proposition(php, PW_TEST_OPAQUE)->condition;
  made->newest = made->id;
  return made;
}

pw_php_condition pw_php_chance(pw_php *php) {
  pw_page_condition *made = (pw_page_condition *)pw_php_new_condition(php);
  made->is_chance = true;
  return made;
}

pw_php_condition pw_php_negate(pw_php *php, pw_php_condition condition) {
  switch (condition->test) {
  case PW_TEST_TRUE: return pw_php_never;
  case PW_TEST_FALSE: return pw_php_always;
  case PW_TEST_MAYBE: return condition;
  case PW_TEST_NOT: return condition->left;
  }
  pw_php_proposition *positive = (pw_php_proposition *)condition;
  if (positive->negation) return positive->negation;
  pw_page_condition *made = pw_php_region_take(&php->memory.values, sizeof *made);
  *made = *condition;
  made->test = PW_TEST_NOT;
  made->id = php->world->clock.next_id++;
  made->left = condition;
  made->right = NULL;
  return positive->negation = made;
}

static bool are_opposite(pw_php_condition a, pw_php_condition b) {
  return (a->test == PW_TEST_NOT && a->left == b) || (b->test == PW_TEST_NOT && b->left == a);
}

static pw_page_fact fact_of(pw_php_condition condition) {
  bool holds = condition->test != PW_TEST_NOT;
  return (pw_page_fact){holds ? condition : condition->left, holds};
}

/* A conjunction that needs no new node, or NULL. */
static pw_php_condition shorten(pw_php_condition whole, pw_php_condition part) {
  pw_page_fact first = fact_of(whole), second = fact_of(part);
  if (first.atom->test > PW_TEST_OPAQUE && second.atom->test > PW_TEST_OPAQUE) {
    if (pw_page_facts_conflict(first, second)) return pw_php_never;
    second.holds ^= true;
    return pw_page_facts_conflict(first, second) ? whole : NULL;
  }
  if (whole->test != PW_TEST_AND) return NULL;
  if (whole->left == part || whole->right == part) return whole;
  return are_opposite(whole->left, part) || are_opposite(whole->right, part) ? pw_php_never : NULL;
}

pw_php_condition pw_php_conjoin(pw_php *php, pw_php_condition left, pw_php_condition right) {
  if (left == pw_php_always || right == pw_php_never) return right;
  if (right == pw_php_always || left == pw_php_never || left == right) return left;
  if (left == pw_php_maybe || right == pw_php_maybe) return pw_php_maybe;
  if (are_opposite(left, right)) return pw_php_never;
  pw_php_condition known = shorten(left, right);
  if (known || (known = shorten(right, left))) return known;
  if ((unsigned)left->size + right->size > PW_TUNED(php_degraded_atoms) &&
      pw_php_may_approximate(php, PW_PHP_LONG_CONDITIONS))
    return pw_php_maybe;
  uint32_t younger = PW_MAX(left->id, right->id);
  uint64_t key = pw_hash_mix(PW_MIN(left->id, right->id), (uint64_t)younger << 8);
  if ((known = pw_php_lookup_by(php, younger, key))) return known;
  pw_page_condition *made = &pw_php_new_proposition(php, PW_TEST_OPAQUE)->condition;
  made->newest = PW_MAX(left->newest, right->newest);
  if ((unsigned)left->size + right->size <= PW_TUNED(php_condition_atoms)) {
    made->test = PW_TEST_AND;
    made->size = left->size + right->size;
  }
  made->left = left;
  made->right = right;
  pw_php_remember_by(php, younger, key, made);
  return made;
}

pw_php_condition pw_php_disjoin(pw_php *php, pw_php_condition left, pw_php_condition right) {
  if (left == pw_php_never || right == pw_php_always) return right;
  if (right == pw_php_never || left == pw_php_always) return left;
  return pw_php_negate(php,
                       pw_php_conjoin(php, pw_php_negate(php, left), pw_php_negate(php, right)));
}

pw_php_condition pw_php_select(pw_php *php, pw_php_condition test, pw_php_condition then,
                               pw_php_condition otherwise) {
  if (then == otherwise) return then;
  if (then == pw_php_always) return pw_php_disjoin(php, test, otherwise);
  if (otherwise == pw_php_never) return pw_php_conjoin(php, test, then);
  pw_php_condition opposite = pw_php_negate(php, test);
  if (otherwise == pw_php_always) return pw_php_disjoin(php, opposite, then);
  pw_php_condition first = pw_php_conjoin(php, test, then);
  return pw_php_disjoin(php, first, pw_php_conjoin(php, opposite, otherwise));
}

pw_php_value pw_php_from_condition(pw_php *php, pw_php_condition condition) {
  if (condition == pw_php_always || condition == pw_php_never)
    return pw_php_bool(condition == pw_php_always);
  if (condition->test == PW_TEST_NOT)
    return pw_php_choice_node(php, condition->left, pw_php_false, pw_php_true);
  return pw_php_choice_node(php, condition, pw_php_true, pw_php_false);
}
