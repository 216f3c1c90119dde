/* Choices between values, kept small. A choice among strings may grow without limit, since it only
 * has to be printed. Any other is regrouped once it has too many alternatives. */
#include "lang/php/run/entries.h"
#include "lang/php/run/object.h"

enum {
  MAX_LEAVES = 28,
  THRIFTY_LEAVES = 10,
  SIMPLE_LEAVES = 5,
  MAX_GROUPS = 22,
  STRINGS_WEIGHT = 3,
  MAX_NAME = 256
};

static uint32_t weight(pw_php_value value, bool is_among_strings) {
  if (value->kind != PW_PAGE_CHOICE) return 1;
  if (is_among_strings || value->types != PW_TYPE_STRING) return value->choice.leaves;
  return PW_MIN(value->choice.leaves, STRINGS_WEIGHT);
}

pw_php_value pw_php_fork(pw_php *php, pw_php_condition condition, pw_php_value then,
                         pw_php_value otherwise) {
  unsigned types = then->types | otherwise->types;
  pw_page_node *node = pw_php_new_node(php, PW_PAGE_CHOICE, types, PW_PHP_NODE_SIZE(choice));
  bool is_string = types == PW_TYPE_STRING;
  node->flags = then->flags | otherwise->flags | PW_PAGE_VARIES;
  if (condition == pw_php_maybe) node->flags |= PW_PAGE_PLURAL;
  node->newest = PW_MAX(condition->newest, PW_MAX(then->newest, otherwise->newest));
  node->size = PW_MIN(then->size, otherwise->size);
  node->hash =
      pw_hash_mix(then->hash + (condition->newest ? 0 : condition->id) + 7, ~otherwise->hash);
  if (node->flags & PW_PAGE_EXITS) {
    node->always_exits = then->always_exits && otherwise->always_exits;
    node->prints_otherwise =
        pw_php_prints_and_goes_on(then) || pw_php_prints_and_goes_on(otherwise);
  }
  node->choice.condition = condition;
  node->choice.then = then;
  node->choice.otherwise = otherwise;
  node->choice.leaves = PW_MIN(weight(then, is_string) + weight(otherwise, is_string), 1U << 30);
  return node;
}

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
  if (pw_php_same(a, b)) return a;
  if (a->types == PW_TYPE_STRING && b->types == PW_TYPE_STRING)
    return pw_php_fork(php, condition, a, b);
  if (a->kind == PW_PAGE_ARRAY && b->kind == PW_PAGE_ARRAY)
    return pw_php_merge_arrays(php, condition, a, b, true);
  bool are_numbers = pw_php_is(a, PW_TYPE_NUMBER) && pw_php_is(b, PW_TYPE_NUMBER);
  if (are_numbers || (a->kind == PW_PAGE_UNKNOWN && b->kind == PW_PAGE_UNKNOWN))
    return pw_php_any_of(php, pw_php_fork(php, condition, a, b), a->types | b->types);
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
  all->groups[all->count].condition = path;
  all->groups[all->count++].value = value;
}

/* Takes out the last group. Past MAX_GROUPS, one unknown stands for all the surplus. */
static pw_php_value take_last(pw_php *php, pw_php_value choice, grouping *all) {
  if (--all->count <= MAX_GROUPS) return all->groups[all->count].value;
  all->count = MAX_GROUPS;
  pw_php_add_note(php, PW_NOTE_WIDENED, "a choice among too many objects");
  return pw_php_any_of(php, choice, PW_TYPE_ANY | (choice->types & PW_TYPE_ABSENT));
}

static pw_php_value regroup(pw_php *php, pw_php_value choice) {
  grouping all;
  all.count = 0;
  gather(php, choice, pw_php_always, &all);
  if (!all.count) return choice->choice.then;
  pw_php_value result = take_last(php, choice, &all);
  while (all.count--)
    result = pw_php_fork(php, all.groups[all.count].condition, all.groups[all.count].value, result);
  return result;
}

/* One value for both where conditions are given up; see `combine`. */
static pw_php_value lump(pw_php *php, pw_php_value a, pw_php_value b) {
  if (a->kind == PW_PAGE_OBJECT && b->kind == PW_PAGE_OBJECT)
    return a == b ? a : pw_php_unite_objects(php, a, b);
  if (a->kind == PW_PAGE_ALIAS && b->kind == PW_PAGE_ALIAS) return pw_php_unite_aliases(php, a, b);
  if (a->kind != PW_PAGE_UNKNOWN && b->kind == PW_PAGE_UNKNOWN) return lump(php, b, a);
  bool is_plain =
      b->kind == PW_PAGE_UNKNOWN || (pw_php_is(b, PW_TYPE_NULL | PW_TYPE_BOOL | PW_TYPE_NUMBER));
  is_plain |= b->kind == PW_PAGE_ARRAY && a->types & PW_TYPE_ARRAY && pw_php_array_rest(b);
  if (a->kind == PW_PAGE_UNKNOWN && is_plain) {
    unsigned types = a->types | b->types | (b->flags & PW_PAGE_OBJECTS ? PW_TYPE_OBJECT : 0);
    if (a->unknown.step == PW_STEP_ANY_OF && types == a->types &&
        !(b->flags & (PW_PAGE_MARKUP | PW_PAGE_TAINTED)))
      return a;
    return pw_php_any_of(php, pw_php_fork(php, pw_php_maybe, a, b), types);
  }
  return combine(php, pw_php_maybe, a, b);
}

static void gather_loosely(pw_php *php, pw_php_value value, grouping *all) {
  if (value->kind == PW_PAGE_CHOICE && value->types != PW_TYPE_STRING) {
    gather_loosely(php, value->choice.then, all);
    gather_loosely(php, value->choice.otherwise, all);
    return;
  }
  php->world->effort++;
  for (size_t i = 0; i < all->count; i++) {
    pw_php_value both = lump(php, all->groups[i].value, value);
    if (!both) continue;
    all->groups[i].value = both;
    return;
  }
  all->groups[all->count++].value = value;
}

/* The same at less cost, for a large program: the groups get new conditions. */
static pw_php_value regroup_loosely(pw_php *php, pw_php_value choice) {
  grouping all;
  all.count = 0;
  gather_loosely(php, choice, &all);
  pw_php_value result = take_last(php, choice, &all);
  while (all.count--)
    result = pw_php_fork(php, choice->newest ? pw_php_new_condition(php) : pw_php_maybe,
                         all.groups[all.count].value, result);
  if (!choice->newest) result = pw_php_blur(php, result);
  return result;
}

static pw_php_value choose_string(pw_php *php, pw_php_condition condition, pw_php_value then,
                                  pw_php_value otherwise) {
  bool are_names = !((then->flags | otherwise->flags) & (PW_PHP_SYMBOLIC | PW_PAGE_MARKUP)) &&
                   then->size < MAX_NAME && otherwise->size < MAX_NAME;
  pw_php_value start = are_names ? NULL : pw_php_common_start(then, otherwise);
  if (!start || (start->kind == PW_PAGE_TEXT && !start->size))
    return pw_php_fork(php, condition, then, otherwise);
  then = pw_php_suffix(php, then, start);
  otherwise = pw_php_suffix(php, otherwise, start);
  return pw_php_extend(php, start,
                       pw_php_same(then, otherwise) ? then
                                                    : pw_php_fork(php, condition, then, otherwise));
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
  return pw_php_choice(php, pw_php_disjoin(php, condition, inner), single, other);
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

static separation unite(pw_php *php, pw_php_condition condition, separation a, separation b) {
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
  return unite(php, value->choice.condition, then, separate(php, value->choice.otherwise));
}

/* A choice holds one array, so that a write to it is one write. */
static pw_php_value gather_arrays(pw_php *php, pw_php_condition condition, pw_php_value then,
                                  pw_php_value otherwise) {
  if (!has_array(then) || !has_array(otherwise)) return NULL;
  separation first = separate(php, then),
             all = unite(php, condition, first, separate(php, otherwise));
  return choose_among(php, all.is_array, all.array, all.other);
}

typedef struct survey {
  pw_php_value unknowns, others;
  unsigned count;
} survey;

static void survey_leaves(pw_php *php, pw_php_value value, survey *found) {
  if (value->kind == PW_PAGE_CHOICE && value->types != PW_TYPE_STRING) {
    survey_leaves(php, value->choice.then, found);
    survey_leaves(php, value->choice.otherwise, found);
  } else if (value->kind == PW_PAGE_UNKNOWN) {
    found->unknowns =
        found->count++ ? pw_php_fork(php, pw_php_maybe, found->unknowns, value) : value;
  } else {
    found->others = pw_php_one_of(php, found->others, value);
  }
}

pw_php_value pw_php_simplify(pw_php *php, pw_php_value value) {
  if (value->kind != PW_PAGE_CHOICE || value->choice.leaves <= SIMPLE_LEAVES ||
      !(value->flags & PW_PHP_SYMBOLIC))
    return value;
  survey found = {0};
  survey_leaves(php, value, &found);
  if (found.count < 3) return value;
  return pw_php_one_of(php, pw_php_any_of(php, found.unknowns, found.unknowns->types),
                       found.others);
}

/* A variable that a missing file may have set. One that the program fills with an array or an
 * object is taken to be its own, or else every table that is made on first use would be unknown. */
bool pw_php_is_foreign(pw_php_value value) {
  return value->kind == PW_PAGE_UNKNOWN && value->unknown.step == PW_STEP_ROOT &&
         value->types == (PW_TYPE_ABSENT | PW_TYPE_DATA) && value->unknown.name[0] == '$';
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
  if (pw_php_same(then, otherwise)) return then;
  php->world->effort++;
  if (pw_php_is_foreign(then) && otherwise->kind >= PW_PAGE_ARRAY) return otherwise;
  if (pw_php_is_foreign(otherwise) && then->kind >= PW_PAGE_ARRAY) return then;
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
  merged = pw_php_fork(php, condition, then, otherwise);
  if (php->is_thrifty && merged->choice.leaves > THRIFTY_LEAVES &&
      merged->flags & (PW_PHP_SYMBOLIC | PW_PAGE_OBJECTS))
    return regroup_loosely(php, merged);
  return merged->choice.leaves > MAX_LEAVES ? regroup(php, merged) : merged;
}

pw_php_value pw_php_one_of(pw_php *php, pw_php_value a, pw_php_value b) {
  return a && b ? pw_php_choice(php, pw_php_maybe, a, b) : a ? a : b;
}

pw_php_value pw_php_from_condition(pw_php *php, pw_php_condition condition) {
  if (condition == pw_php_always || condition == pw_php_never)
    return pw_php_bool(condition == pw_php_always);
  if (condition->test == PW_TEST_NOT)
    return pw_php_fork(php, condition->left, pw_php_false, pw_php_true);
  return pw_php_fork(php, condition, pw_php_true, pw_php_false);
}

pw_php_value pw_php_refine_slowly(pw_php *php, pw_php_value value) {
  if (value->flags & PW_PAGE_TAINTED) value = pw_php_allowed(php, value);
  while (value->kind == PW_PAGE_CHOICE) {
    pw_php_condition decided = pw_php_decide(php, value->choice.condition);
    if (decided == value->choice.condition) return value;
    value = decided == pw_php_always ? value->choice.then : value->choice.otherwise;
  }
  pw_php_value known = NULL;
  pw_php_types_now(php, value, &known);
  return known ? known : value;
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
  php->world->effort++;
  pw_php_value then = pw_php_map_choice(php, value->choice.then, change, context);
  pw_php_value otherwise = pw_php_map_choice(php, value->choice.otherwise, change, context);
  if (then == value->choice.then && otherwise == value->choice.otherwise) return value;
  if (!then || !otherwise) return NULL;
  return pw_php_choice(php, value->choice.condition, then, otherwise);
}
