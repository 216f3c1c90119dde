#include "lang/php/domain/allow_list.h"

#include "base/tunables.h"
#include "lang/php/domain/path.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/value.h"

enum { MAX_LISTED = 24, MAX_OTHERS = 4 };

/* The atoms of a condition: those that say which constant the subject is, and the rest. */
typedef struct atom_set {
  pw_php_value subject;
  pw_php_condition listed[MAX_LISTED], others[MAX_OTHERS];
  unsigned listed_count, other_count;
} atom_set;

static unsigned position(const pw_php_condition *atoms, unsigned count, pw_php_condition atom) {
  unsigned at = 0;
  while (at < count && atoms[at] != atom) at++;
  return at;
}

/* False if there are too many. */
static bool gather(pw_php *php, atom_set *all, pw_php_condition condition) {
  if (condition->test == PW_TEST_NOT) return gather(php, all, condition->left);
  if (condition->test == PW_TEST_AND)
    return gather(php, all, condition->left) && gather(php, all, condition->right);
  bool is_listed = pw_php_names_constant(php, condition) && condition->subject == all->subject;
  pw_php_condition *atoms = is_listed ? all->listed : all->others;
  unsigned *count = is_listed ? &all->listed_count : &all->other_count;
  if (position(atoms, *count, condition) < *count) return true;
  if (*count == (is_listed ? MAX_LISTED : MAX_OTHERS)) return false;
  atoms[(*count)++] = condition;
  return true;
}

/* With no listed atom true, and the others as the bits of `truths`. */
static bool holds(const atom_set *all, pw_php_condition condition, unsigned truths) {
  if (condition->test == PW_TEST_NOT) return !holds(all, condition->left, truths);
  if (condition->test == PW_TEST_AND)
    return holds(all, condition->left, truths) && holds(all, condition->right, truths);
  return truths >> position(all->others, all->other_count, condition) & 1;
}

/* The choice of constants that the condition leaves, or the unknown itself. */
static pw_php_value left_by(pw_php *php, pw_php_value unknown, pw_php_condition condition) {
  atom_set all = {.subject = unknown};
  if (!gather(php, &all, condition) || !all.listed_count) return unknown;
  for (unsigned truths = 0; truths < 1U << all.other_count; truths++)
    if (holds(&all, condition, truths)) return unknown;
  pw_php_value choice = all.listed[--all.listed_count]->operand;
  while (all.listed_count--) {
    pw_php_condition atom = all.listed[all.listed_count];
    choice = pw_php_choice_node(php, atom, atom->operand, choice);
  }
  return choice;
}

static pw_php_value narrow(pw_php *php, pw_php_value value, pw_php_condition path) {
  if (!(value->flags & PW_PAGE_TAINTED)) return value;
  if (value->kind == PW_PAGE_CHOICE) {
    pw_php_condition test = value->choice.condition;
    pw_php_value then = value->choice.then, otherwise = value->choice.otherwise;
    if (then->flags & PW_PAGE_TAINTED) then = narrow(php, then, pw_php_conjoin(php, path, test));
    if (otherwise->flags & PW_PAGE_TAINTED)
      otherwise = narrow(php, otherwise, pw_php_conjoin(php, path, pw_php_negate(php, test)));
    bool is_same = then == value->choice.then && otherwise == value->choice.otherwise;
    return is_same ? value : pw_php_choice_node(php, test, then, otherwise);
  }
  if (value->kind != PW_PAGE_UNKNOWN) return value;
  pw_php_condition known = pw_php_conjoin(php, path, pw_php_allow_list(php, value));
  if (known->size < 2) return value;
  uint64_t key = pw_php_key(known, value->id);
  pw_php_value left = pw_php_lookup(php, PW_PHP_DERIVED, key);
  if (!left) pw_php_remember(php, PW_PHP_DERIVED, key, left = left_by(php, value, known));
  return left;
}

pw_php_value pw_php_apply_allow_list(pw_php *php, pw_php_value value) {
  bool is_wide =
      value->kind == PW_PAGE_CHOICE && value->choice.leaves > PW_TUNED(php_allow_list_alternatives);
  return is_wide || value->flags & PW_PAGE_PLURAL ? value : narrow(php, value, pw_php_always);
}
