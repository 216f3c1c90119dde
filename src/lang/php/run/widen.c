/* Closing values, and covering them so that loops and summaries reach a fixpoint. */
#include "lang/php/run/entries.h"
#include "lang/php/run/object.h"

enum { MAX_MARKED_DEPTH = 8, MAX_MEMBERS = 24, MAX_NESTING = 7, SHALLOW = 4 };

static pw_page_node *copy_node(pw_php *php, pw_php_value value) {
  size_t size = value->kind == PW_PAGE_UNKNOWN  ? PW_PHP_NODE_SIZE(unknown)
                : value->kind == PW_PAGE_CONCAT ? PW_PHP_NODE_SIZE(concat)
                : value->kind == PW_PAGE_CHOICE ? PW_PHP_NODE_SIZE(choice)
                : value->kind == PW_PAGE_ARRAY  ? PW_PHP_NODE_SIZE(pointer)
                                                : PW_PHP_NODE_SIZE(group);
  pw_page_node *copy = memcpy(pw_php_region_take(&php->values, size), value, size);
  copy->id = php->world->next_id++;
  return copy;
}

/* Only the checks read the mark, so only data from the request gets it. */
pw_php_value pw_php_tested(pw_php *php, pw_php_value value, pw_php_condition test) {
  if (value->kind != PW_PAGE_UNKNOWN || !(value->flags & PW_PAGE_TAINTED) ||
      test->test <= PW_TEST_MAYBE || value->unknown.step == PW_STEP_ANY_OF ||
      test->newest < value->newest)
    return value;
  pw_page_node *marked = copy_node(php, value);
  pw_php_value *arguments = pw_php_allocate(php, 2 * sizeof *arguments);
  arguments[0] = value, arguments[1] = pw_php_from_condition(php, test);
  marked->unknown.step = PW_STEP_CALL, marked->unknown.name = PW_PAGE_TESTED;
  marked->unknown.arguments = arguments, marked->unknown.count = 2;
  marked->hash = pw_hash_mix(value->hash, test->line);
  return marked;
}

static pw_php_value mark_leaf(pw_php *php, pw_php_value leaf, void *test) {
  return leaf->newest ? pw_php_tested(php, leaf, test) : leaf;
}

pw_php_value pw_php_collected(pw_php *php, pw_php_value value) {
  bool is_short = value->kind == PW_PAGE_CONCAT && value->concat.depth < MAX_MARKED_DEPTH;
  if (!(value->flags & PW_PAGE_TAINTED) || !value->newest ||
      (value->kind != PW_PAGE_UNKNOWN && !is_short))
    return value;
  pw_php_condition test = pw_php_round_guard(php);
  if (test == pw_php_always) return value;
  return is_short ? pw_php_map_string(php, value, mark_leaf, (void *)test)
                  : pw_php_tested(php, value, test);
}

pw_php_value pw_php_blur(pw_php *php, pw_php_value value) {
  if (!value->newest) return value;
  php->world->effort++;
  if (value->kind == PW_PAGE_UNKNOWN) {
    pw_page_node *copy = copy_node(php, value);
    copy->newest = 0;
    copy->flags |= PW_PAGE_PLURAL;
    return copy;
  }
  if (value->kind == PW_PAGE_ARRAY) {
    uint64_t key = pw_php_key(value->pointer, 'b');
    pw_php_value blurred = pw_php_table_get(&php->world->derived, key);
    if (!blurred)
      pw_php_remember(php, &php->world->derived, key, blurred = pw_php_blur_array(php, value));
    return blurred;
  }
  if (pw_php_is_split(value)) {
    pw_php_value then = pw_php_blur(php, value->choice.then),
                 otherwise = pw_php_blur(php, value->choice.otherwise);
    return pw_php_choice(php,
                         value->choice.condition->newest ? pw_php_maybe : value->choice.condition,
                         then, otherwise);
  }
  if (value->kind == PW_PAGE_SCOPE) value = value->group.body;
  return pw_php_group(php, PW_PAGE_SCOPE, value, 1);
}

pw_php_value pw_php_focus_slowly(pw_php *php, pw_php_value value) {
  php->world->effort++;
  if (pw_php_is_split(value)) {
    pw_php_value then = pw_php_focus(php, value->choice.then),
                 otherwise = pw_php_focus(php, value->choice.otherwise);
    pw_php_condition test = value->choice.condition;
    return pw_php_fork(php, test == pw_php_maybe ? pw_php_new_condition(php) : test, then,
                       otherwise);
  }
  /* An array's entries are focused when they are taken out of it. */
  if (value->kind == PW_PAGE_ARRAY) return value;
  bool is_copied = value->kind == PW_PAGE_UNKNOWN || value->kind == PW_PAGE_CONCAT;
  pw_page_node *copy = is_copied ? copy_node(php, value)
                                 : (pw_page_node *)pw_php_pair(php, pw_php_empty_string, value);
  copy->hash = value->hash;
  copy->newest = copy->id;
  copy->flags &= ~PW_PAGE_PLURAL;
  return copy;
}

typedef struct members {
  pw_php_value values[MAX_MEMBERS + 1];
  size_t count;
  unsigned room;
  bool is_changed;
} members;

static bool is_loose_string(pw_php_value value) {
  return value->types == PW_TYPE_STRING && value->kind != PW_PAGE_UNKNOWN;
}

/* An unknown for both. Further markup joins its parts without changing its hash. */
static pw_php_value blend(pw_php *php, pw_php_value old, pw_php_value added) {
  unsigned types = (old->types | added->types) & ~PW_TYPE_ALIAS;
  if (added->flags & PW_PAGE_OBJECTS)
    types |= added->kind == PW_PAGE_ALIAS ? PW_TYPE_ANY : PW_TYPE_OBJECT;
  bool is_general = old->kind == PW_PAGE_UNKNOWN && old->unknown.step == PW_STEP_ANY_OF &&
                    old->flags & PW_PAGE_PLURAL;
  bool is_covered =
      is_general && types == old->types && !(added->flags & ~old->flags & PW_PAGE_TAINTED);
  if (is_covered && !(added->flags & PW_PAGE_MARKUP)) return old;
  pw_page_node *blended =
      (pw_page_node *)pw_php_any_of(php, pw_php_fork(php, pw_php_maybe, old, added), types);
  blended->unknown.name = PW_PAGE_ONE_OF;
  blended->newest = 0;
  blended->flags |= PW_PAGE_PLURAL;
  if (is_covered) blended->hash = old->hash;
  return blended;
}

static pw_php_value cover_arrays(pw_php *php, pw_php_value old, pw_php_value added, unsigned room) {
  bool are_open = (old->flags | added->flags) & PW_PHP_SYMBOLIC && pw_php_array_rest(old) &&
                  !(added->flags & PW_PAGE_OBJECTS);
  if (php->covering >= (are_open ? SHALLOW - 1 : MAX_NESTING) || pw_php_is_tangled(php, old, added))
    return blend(php, old, added);
  php->covering++;
  pw_php_value covered = pw_php_cover_array(php, old, added, room);
  php->covering--;
  return covered;
}

/* One value for both, if they belong together. */
static pw_php_value absorb(pw_php *php, pw_php_value old, pw_php_value added, bool is_crowded,
                           unsigned room) {
  if (old->kind == PW_PAGE_ARRAY && added->kind == PW_PAGE_ARRAY)
    return cover_arrays(php, old, added, room);
  if (old->kind >= PW_PAGE_OBJECT || added->kind >= PW_PAGE_OBJECT)
    return old->kind == added->kind && php->covering < SHALLOW &&
                   pw_php_absorb_object(php, old, added)
               ? old
               : NULL;
  if (pw_php_is(old, PW_TYPE_NUMBER) && pw_php_is(added, PW_TYPE_NUMBER))
    return blend(php, old, added);
  if (old->kind == PW_PAGE_UNKNOWN && added->kind == PW_PAGE_UNKNOWN) return blend(php, old, added);
  bool is_general =
      old->kind == PW_PAGE_UNKNOWN && old->flags & PW_PAGE_PLURAL && pw_php_is(added, old->types);
  if (is_general && !(added->flags & (PW_PAGE_MARKUP | PW_PAGE_OBJECTS | PW_PAGE_TAINTED)) &&
      (added->kind != PW_PAGE_ARRAY || php->covering >= SHALLOW - 1 ||
       added->flags & PW_PHP_SYMBOLIC) &&
      added != pw_php_absent && (is_crowded || !is_loose_string(added)))
    return old;
  if (is_crowded && is_loose_string(added) && old->kind == PW_PAGE_UNKNOWN)
    return blend(php, old, added);
  if (added->kind == PW_PAGE_ARRAY && old->kind == PW_PAGE_UNKNOWN &&
      (php->covering >= MAX_NESTING ||
       (is_general && added->flags & PW_PHP_SYMBOLIC && pw_php_array_rest(added) &&
        !(added->flags & PW_PAGE_OBJECTS))))
    return blend(php, old, added);
  return NULL;
}

/* Beside an unknown that may be any array, a large program gains little from one more. */
static bool blend_array(pw_php *php, pw_php_value array, members *all) {
  for (size_t i = 0; i < all->count; i++) {
    if (all->values[i]->kind != PW_PAGE_UNKNOWN || !(all->values[i]->types & PW_TYPE_ARRAY))
      continue;
    pw_php_value both = blend(php, all->values[i], array);
    all->is_changed |= both != all->values[i];
    all->values[i] = both;
    return true;
  }
  return false;
}

static void add_member(pw_php *php, pw_php_value added, members *all) {
  if (pw_php_is_split(added)) {
    add_member(php, added->choice.then, all);
    add_member(php, added->choice.otherwise, all);
    return;
  }
  php->world->effort++;
  size_t strings = 0;
  for (size_t i = 0; i < all->count; i++) {
    if (all->values[i]->hash == added->hash) return;
    strings += is_loose_string(all->values[i]);
  }
  bool is_crowded = strings >= all->room || all->count >= MAX_MEMBERS;
  if (php->is_thrifty && added->kind == PW_PAGE_ARRAY && added->flags & PW_PHP_SYMBOLIC &&
      !pw_php_is_kept_table(php, added) && blend_array(php, added, all))
    return;
  for (size_t i = 0; i < all->count; i++) {
    pw_php_value both = absorb(php, all->values[i], added, is_crowded, all->room);
    if (!both) continue;
    all->is_changed |= both != all->values[i];
    all->values[i] = both;
    return;
  }
  if (all->count > MAX_MEMBERS) {
    pw_php_value both = blend(php, all->values[MAX_MEMBERS], added);
    all->is_changed |= both != all->values[MAX_MEMBERS];
    all->values[MAX_MEMBERS] = both;
    return;
  }
  if (all->count == MAX_MEMBERS || (is_crowded && strings && is_loose_string(added)))
    added = blend(php, added, added);
  all->values[all->count++] = added;
  all->is_changed = true;
}

/* Where `old` still has conditions, dropping them is itself a change. */
static void list_members(pw_php *php, pw_php_value value, members *all) {
  if (pw_php_is_split(value)) {
    all->is_changed |= value->choice.condition != pw_php_maybe;
    list_members(php, value->choice.then, all);
    list_members(php, value->choice.otherwise, all);
  } else if (all->count < MAX_MEMBERS) {
    all->values[all->count++] = value;
  } else {
    add_member(php, value, all);
  }
}

pw_php_value pw_php_cover(pw_php *php, pw_php_value old, pw_php_value added, unsigned room) {
  if (old == added) return old;
  added = pw_php_blur(php, added);
  if (!old || old->hash == added->hash) return old ? old : added;
  members all;
  all.count = 0, all.room = room, all.is_changed = false;
  list_members(php, old, &all);
  add_member(php, added, &all);
  if (!all.is_changed) return old;
  pw_php_value covered = all.values[--all.count];
  while (all.count) covered = pw_php_fork(php, pw_php_maybe, all.values[--all.count], covered);
  return covered;
}
