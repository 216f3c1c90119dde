#include "lang/php/domain/choice.h"

#include "base/tunables.h"
#include "lang/php/domain/array_merge.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/registry.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/note.h"
#include "lang/php/precision/precision.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <assert.h>

enum { MAX_LEAVES = 28 };

typedef struct grouping {
  struct {
    pw_php_condition condition;
    pw_php_value value;
  } groups[2 * MAX_LEAVES + 2];
  size_t count;
} grouping;

/* One value for both, if they are of a kind that merges. */
static pw_php_value combine(pw_php *php, pw_php_condition condition, pw_php_value a,
                            pw_php_value b) {
  if (pw_php_same(a, b)) return pw_php_richer(a, b);
  if (a->types == PW_TYPE_STRING && b->types == PW_TYPE_STRING)
    return pw_php_choice_node(php, condition, a, b);
  if (a->kind == PW_PAGE_ARRAY && b->kind == PW_PAGE_ARRAY)
    return pw_php_merge_arrays(php, condition, a, b, true);
  bool are_numbers = pw_php_is(a, PW_TYPE_NUMBER) && pw_php_is(b, PW_TYPE_NUMBER);
  if (are_numbers || (a->kind == PW_PAGE_UNKNOWN && b->kind == PW_PAGE_UNKNOWN))
    return pw_php_any_of(php, pw_php_choice_node(php, condition, a, b), a->types | b->types);
  return NULL;
}

static void gather(pw_php *php, pw_php_value value, pw_php_condition path, grouping *all) {
  if (value->kind == PW_PAGE_CHOICE && value->types != PW_TYPE_STRING) {
    pw_php_condition test = value->choice.condition;
    gather(php, value->choice.then, pw_php_conjoin(php, path, test), all);
    gather(php, value->choice.otherwise, pw_php_conjoin(php, path, pw_php_negate(php, test)), all);
    return;
  }
  if (path == pw_php_never) return;
  pw_php_spend(php, 2);
  for (size_t i = 0; i < all->count; i++) {
    pw_php_value both = combine(php, path, value, all->groups[i].value);
    if (!both) continue;
    all->groups[i].value = both;
    all->groups[i].condition = pw_php_disjoin(php, all->groups[i].condition, path);
    return;
  }
  assert(all->count < PW_COUNT(all->groups));
  all->groups[all->count].condition = path;
  all->groups[all->count++].value = value;
}

/* Takes out the last group. If there are too many, one unknown stands for the surplus. */
static pw_php_value take_last(pw_php *php, pw_php_value choice, grouping *all) {
  if (--all->count <= PW_TUNED(php_choice_groups)) return all->groups[all->count].value;
  all->count = PW_TUNED(php_choice_groups);
  pw_php_add_note(php, PW_PAGE_LOSS_WIDENED, "a choice among too many objects");
  return pw_php_any_of(php, choice, PW_TYPE_ANY | (choice->types & PW_TYPE_ABSENT));
}

/* Rebuilds a choice with one alternative for each kind of value. */
static pw_php_value regroup(pw_php *php, pw_php_value choice) {
  grouping all;
  all.count = 0;
  gather(php, choice, pw_php_always, &all);
  if (!all.count) return choice->choice.then;
  pw_php_value result = take_last(php, choice, &all);
  while (all.count--)
    result = pw_php_choice_node(php, all.groups[all.count].condition, all.groups[all.count].value,
                                result);
  return result;
}

/* As `combine`, for when conditions are given up. It also merges objects of one class. */
static pw_php_value combine_coarsely(pw_php *php, pw_php_value a, pw_php_value b) {
  if (a->kind == PW_PAGE_OBJECT && b->kind == PW_PAGE_OBJECT)
    return a == b ? a : pw_php_merge_objects(php, a, b);
  if (a->kind == PW_PAGE_ALIAS && b->kind == PW_PAGE_ALIAS) return pw_php_merge_aliases(php, a, b);
  if (a->kind != PW_PAGE_UNKNOWN && b->kind == PW_PAGE_UNKNOWN) return combine_coarsely(php, b, a);
  bool is_plain =
      b->kind == PW_PAGE_UNKNOWN || (pw_php_is(b, PW_TYPE_NULL | PW_TYPE_BOOL | PW_TYPE_NUMBER));
  is_plain |= b->kind == PW_PAGE_ARRAY && a->types & PW_TYPE_ARRAY && pw_php_array_rest(b) &&
              !pw_php_holds_registry(b);
  if (a->kind == PW_PAGE_UNKNOWN && is_plain) {
    unsigned types = a->types | b->types | (b->flags & PW_PAGE_OBJECTS ? PW_TYPE_OBJECT : 0);
    if (a->unknown.step == PW_STEP_ANY_OF && types == a->types &&
        !(b->flags & (PW_PAGE_MARKUP | PW_PAGE_TAINTED)))
      return a;
    return pw_php_any_of(php, pw_php_choice_node(php, pw_php_maybe, a, b), types);
  }
  return combine(php, pw_php_maybe, a, b);
}

static void gather_coarsely(pw_php *php, pw_php_value value, grouping *all) {
  if (value->kind == PW_PAGE_CHOICE && value->types != PW_TYPE_STRING) {
    gather_coarsely(php, value->choice.then, all);
    gather_coarsely(php, value->choice.otherwise, all);
    return;
  }
  pw_php_spend(php, 1);
  for (size_t i = 0; i < all->count; i++) {
    pw_php_value both = combine_coarsely(php, all->groups[i].value, value);
    if (!both) continue;
    all->groups[i].value = both;
    return;
  }
  assert(all->count < PW_COUNT(all->groups));
  all->groups[all->count++].value = value;
}

/* As `regroup`, at less cost: the groups get new conditions. */
static pw_php_value regroup_coarsely(pw_php *php, pw_php_value choice) {
  grouping all;
  all.count = 0;
  gather_coarsely(php, choice, &all);
  pw_php_value result = take_last(php, choice, &all);
  while (all.count--)
    result = pw_php_choice_node(php, choice->newest ? pw_php_new_condition(php) : pw_php_maybe,
                                all.groups[all.count].value, result);
  if (!choice->newest) result = pw_php_abstract(php, result);
  return result;
}

static pw_php_value choose_string(pw_php *php, pw_php_condition condition, pw_php_value then,
                                  pw_php_value otherwise) {
  bool are_names = !((then->flags | otherwise->flags) & (PW_PHP_SYMBOLIC | PW_PAGE_MARKUP)) &&
                   then->size < PW_TUNED(php_longest_name) &&
                   otherwise->size < PW_TUNED(php_longest_name);
  pw_php_value start = are_names ? NULL : pw_php_common_start(then, otherwise);
  if (!start || (start->kind == PW_PAGE_TEXT && !start->size))
    return pw_php_choice_node(php, condition, then, otherwise);
  then = pw_php_suffix(php, then, start);
  otherwise = pw_php_suffix(php, otherwise, start);
  return pw_php_extend(
      php, start,
      pw_php_same(then, otherwise) ? then : pw_php_choice_node(php, condition, then, otherwise));
}

/* The condition of a Boolean that is a constant or a plain test; else NULL. */
static pw_php_condition condition_of(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_BOOLEAN) return value->integer ? pw_php_always : pw_php_never;
  if (value->kind != PW_PAGE_CHOICE || value->choice.leaves != 2 || value->flags & PW_PHP_SYMBOLIC)
    return NULL;
  return value->choice.then->integer ? value->choice.condition
                                     : pw_php_negate(php, value->choice.condition);
}

/* Where one side is also an alternative of the other, it is kept once. */
static pw_php_value absorb(pw_php *php, pw_php_condition condition, pw_php_value single,
                           pw_php_value choice) {
  if (choice->kind != PW_PAGE_CHOICE) return NULL;
  pw_php_condition inner = choice->choice.condition;
  pw_php_value other = choice->choice.otherwise;
  if (!pw_php_same(single, choice->choice.then)) {
    if (!pw_php_same(single, other)) return NULL;
    inner = pw_php_negate(php, inner);
    other = choice->choice.then;
  }
  if (condition == pw_php_maybe && inner == pw_php_maybe) return choice;
  pw_php_condition either = pw_php_disjoin(php, condition, inner);
  if (either == pw_php_maybe && condition != pw_php_maybe && choice->flags & PW_PAGE_OBJECTS &&
      PW_TUNED(php_named_guards))
    either = pw_php_new_condition(php);
  return pw_php_choice(php, either, single, other);
}

/* A value as its one array, the condition that it is that, and its other alternatives. */
typedef struct separation {
  pw_php_value array, other;
  pw_php_condition is_array;
} separation;

static pw_php_value choose_among(pw_php *php, pw_php_condition condition, pw_php_value a,
                                 pw_php_value b) {
  return a && b ? pw_php_choice(php, condition, a, b) : a ? a : b;
}

static separation join_separations(pw_php *php, pw_php_condition condition, separation a,
                                   separation b) {
  pw_php_value array = a.array && b.array
                           ? pw_php_merge_arrays(php, condition, a.array, b.array, true)
                       : a.array ? a.array
                                 : b.array;
  return (separation){array, choose_among(php, condition, a.other, b.other),
                      pw_php_select(php, condition, a.is_array, b.is_array)};
}

static bool has_array(pw_php_value value) {
  if (value->kind != PW_PAGE_CHOICE || !(value->types & PW_TYPE_ARRAY))
    return value->kind == PW_PAGE_ARRAY;
  return has_array(value->choice.then) || has_array(value->choice.otherwise);
}

static separation separate(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_ARRAY) return (separation){value, NULL, pw_php_always};
  if (!has_array(value)) return (separation){NULL, value, pw_php_never};
  separation then = separate(php, value->choice.then);
  return join_separations(php, value->choice.condition, then,
                          separate(php, value->choice.otherwise));
}

/* A choice holds one array, so that a write to it is one write. */
static pw_php_value gather_arrays(pw_php *php, pw_php_condition condition, pw_php_value then,
                                  pw_php_value otherwise) {
  if (!has_array(then) || !has_array(otherwise)) return NULL;
  separation first = separate(php, then),
             all = join_separations(php, condition, first, separate(php, otherwise));
  return choose_among(php, all.is_array, all.array, all.other);
}

typedef struct sorted_leaves {
  pw_php_value unknowns, others;
  unsigned count;
} sorted_leaves;

static void sort_leaves(pw_php *php, pw_php_value value, sorted_leaves *found) {
  if (value->kind == PW_PAGE_CHOICE && value->types != PW_TYPE_STRING) {
    sort_leaves(php, value->choice.then, found);
    sort_leaves(php, value->choice.otherwise, found);
  } else if (value->kind == PW_PAGE_UNKNOWN) {
    found->unknowns =
        found->count++ ? pw_php_choice_node(php, pw_php_maybe, found->unknowns, value) : value;
  } else {
    found->others = pw_php_one_of(php, found->others, value);
  }
}

pw_php_value pw_php_simplify(pw_php *php, pw_php_value value) {
  if (value->kind != PW_PAGE_CHOICE || value->choice.leaves <= PW_TUNED(php_simple_alternatives) ||
      !(value->flags & PW_PHP_SYMBOLIC))
    return value;
  sorted_leaves found = {0};
  sort_leaves(php, value, &found);
  if (found.count < PW_TUNED(php_simplified_unknowns)) return value;
  return pw_php_one_of(php, pw_php_any_of(php, found.unknowns, found.unknowns->types),
                       found.others);
}

pw_php_value pw_php_choice(pw_php *php, pw_php_condition condition, pw_php_value then,
                           pw_php_value otherwise) {
  if (condition == pw_php_always || then == otherwise) return then;
  if (condition == pw_php_never) return otherwise;
  if (condition->test == PW_TEST_NOT) return pw_php_choice(php, condition->left, otherwise, then);
  if (condition != pw_php_maybe) {
    if (then->kind == PW_PAGE_CHOICE && then->choice.condition == condition)
      then = then->choice.then;
    if (otherwise->kind == PW_PAGE_CHOICE && otherwise->choice.condition == condition)
      otherwise = otherwise->choice.otherwise;
  }
  if (pw_php_same(then, otherwise)) return pw_php_richer(then, otherwise);
  pw_php_spend(php, 1);
  /* A variable that the program fills with an array or an object is taken to be its own, and not a
   * missing file's. Otherwise every table that is made on first use would be unknown. */
  if (pw_php_is_missing_file_variable(then) && otherwise->kind >= PW_PAGE_ARRAY) return otherwise;
  if (pw_php_is_missing_file_variable(otherwise) && then->kind >= PW_PAGE_ARRAY) return then;
  unsigned types = then->types | otherwise->types;
  if (!(types & ~PW_TYPE_BOOL)) {
    pw_php_condition first = condition_of(php, then), second = condition_of(php, otherwise);
    if (first && second)
      return pw_php_from_condition(php, pw_php_select(php, condition, first, second));
  }
  pw_php_value merged = NULL;
  if (then->kind == PW_PAGE_ARRAY && otherwise->kind == PW_PAGE_ARRAY)
    merged = pw_php_merge_arrays(php, condition, then, otherwise,
                                 (then->flags | otherwise->flags) & PW_PHP_SYMBOLIC);
  else if (then->types & otherwise->types & PW_TYPE_ARRAY)
    merged = gather_arrays(php, condition, then, otherwise);
  if (!merged) merged = absorb(php, condition, then, otherwise);
  if (!merged && then->kind == PW_PAGE_CHOICE)
    merged = absorb(php, pw_php_negate(php, condition), otherwise, then);
  if (merged) return merged;
  if (types == PW_TYPE_STRING) return choose_string(php, condition, then, otherwise);
  merged = pw_php_choice_node(php, condition, then, otherwise);
  if (merged->choice.leaves > PW_TUNED(php_degraded_alternatives) &&
      merged->flags & (PW_PHP_SYMBOLIC | PW_PAGE_OBJECTS) &&
      pw_php_may_approximate(php, PW_PHP_WIDE_CHOICES))
    return regroup_coarsely(php, merged);
  return merged->choice.leaves > MAX_LEAVES ? regroup(php, merged) : merged;
}

bool pw_php_is_kept_table(const pw_php *php, pw_php_value value) {
  return value->flags & PW_PAGE_OBJECTS && value->types & PW_TYPE_ARRAY &&
         (!pw_php_may_approximate(php, PW_PHP_OBJECT_TABLES) || pw_php_holds_registry(value));
}

pw_php_value pw_php_one_of(pw_php *php, pw_php_value a, pw_php_value b) {
  return a && b ? pw_php_choice(php, pw_php_maybe, a, b) : a ? a : b;
}

pw_php_value pw_php_only(pw_php *php, pw_php_value value, unsigned types) {
  if (!(value->types & types)) return NULL;
  if (pw_php_is(value, types) || value->kind != PW_PAGE_CHOICE) return value;
  pw_php_value then = pw_php_only(php, value->choice.then, types);
  pw_php_value otherwise = pw_php_only(php, value->choice.otherwise, types);
  if (then == value->choice.then && otherwise == value->choice.otherwise) return value;
  if (!then || !otherwise) return then ? then : otherwise;
  return pw_php_choice(php, value->choice.condition, then, otherwise);
}

/* An unknown that may be absent is left as it is where that stands for null. */
pw_php_value pw_php_replace_absent(pw_php *php, pw_php_value value, pw_php_value instead) {
  if (!(value->types & PW_TYPE_ABSENT)) return value;
  if (value->kind == PW_PAGE_ABSENT) return instead;
  if (value->kind != PW_PAGE_CHOICE) return value;
  pw_php_value then = pw_php_replace_absent(php, value->choice.then, instead);
  pw_php_value otherwise = pw_php_replace_absent(php, value->choice.otherwise, instead);
  if (then == value->choice.then && otherwise == value->choice.otherwise) return value;
  return pw_php_choice(php, value->choice.condition, then, otherwise);
}

pw_php_value pw_php_map_choice(pw_php *php, pw_php_value value, pw_php_mapper *change,
                               void *context) {
  value = pw_php_refine(php, value);
  if (!pw_php_is_split(value)) return change(php, value, context);
  pw_php_spend(php, 1);
  pw_php_value then = pw_php_map_choice(php, value->choice.then, change, context);
  pw_php_value otherwise = pw_php_map_choice(php, value->choice.otherwise, change, context);
  if (then == value->choice.then && otherwise == value->choice.otherwise) return value;
  if (!then || !otherwise) return NULL;
  return pw_php_choice(php, value->choice.condition, then, otherwise);
}

pw_php_condition pw_php_is_absent(pw_php *php, pw_php_value value) {
  if (value->kind != PW_PAGE_CHOICE || !(value->types & PW_TYPE_ABSENT))
    return value == pw_php_absent ? pw_php_always : pw_php_never;
  pw_php_condition test = pw_php_decide(php, value->choice.condition);
  pw_php_condition then = test == pw_php_never ? test : pw_php_is_absent(php, value->choice.then);
  if (test == pw_php_always) return then;
  return pw_php_select(php, test, then, pw_php_is_absent(php, value->choice.otherwise));
}
