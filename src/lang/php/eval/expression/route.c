#include "lang/php/eval/expression/route.h"

#include "base/tunables.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/join.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/state/runs/handler.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"

enum { DEEPEST = 3, WIDEST = 24, SAMPLED = 8 };

static bool is_path(pw_php *php, pw_php_value key) {
  return pw_php_is_text(key) && key->size && *pw_php_bytes(php, key).bytes == '/';
}

static bool leads_to_code(pw_php *php, pw_php_value value, unsigned depth);

/* A table of paths is a table of routes, and not one route. */
static bool array_leads_to_code(pw_php *php, pw_php_value array, unsigned depth) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  pw_php_value first = pw_php_entry_at(entries, 0);
  if (!first || entries->count > WIDEST || is_path(php, pw_php_key_at(php, entries, 0)))
    return false;
  if (!entries->shape && entries->count == 2 && pw_php_is_class_name(php, first)) return true;
  for (uint32_t i = 0; i < entries->count; i++)
    if (leads_to_code(php, pw_php_entry_at(entries, i), depth + 1)) return true;
  return false;
}

/* Only the entry itself may be an object or a class, since anything can be reached through those.
 */
static bool leads_to_code(pw_php *php, pw_php_value value, unsigned depth) {
  if (!value || depth > DEEPEST) return false;
  pw_php_spend(php, 1);
  if (value->kind == PW_PAGE_CHOICE)
    return value->choice.leaves <= WIDEST && (leads_to_code(php, value->choice.then, depth) ||
                                              leads_to_code(php, value->choice.otherwise, depth));
  if (value->kind == PW_PAGE_ARRAY) return array_leads_to_code(php, value, depth);
  if (pw_php_is_text(value))
    return pw_php_is_method_name(php, value) || (!depth && pw_php_is_class_name(php, value));
  if (value->kind != PW_PAGE_OBJECT) return false;
  const pw_php_object *object = value->pointer;
  for (uint32_t i = 0; !depth && !object->is_weak && i < object->class->field_count; i++)
    if (leads_to_code(php, object->fields[i].value, DEEPEST - 1)) return true;
  return object->closure;
}

/* Whether most of the first entries are routes. A table by class is a container's. In degraded mode
 * keys are too blurred to go by, unless they are paths. */
static bool is_route_table(pw_php *php, pw_php_value array) {
  bool is_library = pw_php_is_in_library(php),
       is_blurred = pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS);
  unsigned seen = 0, paths = 0, routes = 0;
  for (pw_php_entry entry = {0}; seen < SAMPLED && pw_php_array_next(php, array, &entry); seen++) {
    paths += is_path(php, entry.key);
    routes += !is_blurred &&
              !(pw_php_is_text(entry.key) && pw_php_is_class_name(php, entry.key) && is_library) &&
              leads_to_code(php, entry.value, 0);
  }
  return 2 * paths > seen || 2 * routes > seen;
}

static bool is_from_request(pw_php_value value) {
  return value && (value->flags & PW_PAGE_TAINTED ||
                   (value->kind == PW_PAGE_UNKNOWN && value->unknown.source == PW_SOURCE_REQUEST));
}

static bool tests_request(pw_php_condition condition, unsigned *fuel) {
  if (!condition || condition->test <= PW_TEST_MAYBE || !*fuel) return false;
  --*fuel;
  if (condition->test > PW_TEST_OPAQUE)
    return is_from_request(condition->subject) || is_from_request(condition->operand);
  return tests_request(condition->right, fuel) || tests_request(condition->left, fuel);
}

static bool depends_on_request(pw_php_condition condition) {
  unsigned fuel = 4 * WIDEST;
  return tests_request(condition, &fuel);
}

/* A choice among constants counts if the request makes it, and it is more than a flag. */
static bool is_picked_by_request(pw_php_value key) {
  if (key->kind == PW_PAGE_UNKNOWN && key->unknown.step == PW_STEP_ANY_OF) return false;
  if (key->kind != PW_PAGE_CHOICE || key->flags & PW_PAGE_TAINTED) return is_from_request(key);
  return key->choice.leaves > 2 && depends_on_request(key->choice.condition);
}

/* A hash of what is constant in a value, which is the same in every run. An address is not. */
static uint64_t fingerprint(pw_php_value value, unsigned depth) {
  if (!value || pw_php_is_constant(value)) return value ? value->hash : 0;
  uint64_t hash = 0;
  if (value->kind == PW_PAGE_ARRAY && depth < DEEPEST)
    for (uint32_t i = 0; i < PW_MIN(pw_php_entries_of(value)->count, WIDEST); i++)
      hash =
          pw_hash_mix(hash, fingerprint(pw_php_entry_at(pw_php_entries_of(value), i), depth + 1));
  if (value->kind != PW_PAGE_OBJECT) return hash;
  const pw_php_object *object = value->pointer;
  const pw_php_function *code = object->closure ? object->closure->callee.function : NULL;
  hash = pw_php_key(code ? code->node : object->class->node, 0);
  for (uint32_t i = 0; !depth && i < object->class->field_count; i++)
    hash = pw_hash_mix(hash, fingerprint(object->fields[i].value, DEEPEST - 1));
  return hash;
}

static uint64_t identity_of(const pw_php_entry *entry) {
  return pw_hash_mix(fingerprint(entry->key, 0), fingerprint(entry->value, 0));
}

static bool has_route_table(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_CHOICE && value->types & PW_TYPE_ARRAY)
    return has_route_table(php, value->choice.then) ||
           has_route_table(php, value->choice.otherwise);
  const pw_php_entries *entries = value->kind == PW_PAGE_ARRAY ? value->pointer : NULL;
  return entries && entries->size >= PW_TUNED(php_dispatch_targets) && !entries->rest &&
         !entries->has_unsure_keys && is_route_table(php, value);
}

bool pw_php_may_be_routes(pw_php *php, pw_php_value base, pw_php_value key) {
  return php->dispatcher && !(key->flags & PW_PAGE_PLURAL) && is_picked_by_request(key) &&
         has_route_table(php, base);
}

/* A router that keeps its routes by the request's method has tested that there are some. What it
 * does otherwise, such as to read the method as a path of keys, would blur them. */
static bool assume_known_method(pw_php *php, pw_php_value array, pw_php_value key) {
  pw_php_join_point *branch = pw_php_innermost_join(php);
  if (branch->kind != PW_PHP_JOIN_BRANCH || branch->side == pw_php_always ||
      branch->frame != php->frame || !pw_php_is_in_library(php) || !is_picked_by_request(key) ||
      !depends_on_request(branch->side))
    return false;
  uint32_t position = pw_php_position_of(php, array->pointer, pw_php_c_string(php, "GET"));
  pw_php_value routes = pw_php_entry_at(array->pointer, position);
  if (!routes || routes->kind != PW_PAGE_ARRAY || !is_route_table(php, routes)) return false;
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED, "a request has a method for which there are routes");
  pw_php_forbid_memos(php);
  branch->is_last_side = true;
  return true;
}

pw_php_value pw_php_look_up_route(pw_php *php, pw_php_value array, pw_php_value key) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  if (php->dispatcher && assume_known_method(php, array, key))
    return pw_php_only(php, pw_php_array_get(php, array, key), PW_TYPE_ARRAY);
  if (!pw_php_may_be_routes(php, array, key)) return NULL;
  /* A router looks again, as after isset. Every path of this run has the key that it picked. */
  pw_php_value picked = pw_php_lookup(php, PW_PHP_DERIVED, pw_php_key(key, 'r'));
  if (picked && picked != pw_php_absent) return pw_php_array_get(php, array, picked);
  pw_php_target *targets = pw_php_allocate(php, entries->size * sizeof *targets);
  pw_php_value *values = pw_php_allocate(php, 2 * entries->size * sizeof *values),
               *keys = values + entries->size;
  uint32_t count = 0;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);) {
    pw_php_value own = key->types & PW_TYPE_INT ? entry.key : pw_php_plain_string(php, entry.key);
    pw_php_condition is_it = pw_php_decide(php, pw_php_compare(php, PW_PHP_IDENTICAL, key, own));
    if (is_it == pw_php_always) return pw_php_array_get(php, array, entry.key);
    is_it = pw_php_and(php, is_it, entry.present);
    if (is_it == pw_php_maybe) is_it = pw_php_new_condition(php);
    if (is_it == pw_php_never) continue;
    keys[count] = entry.key;
    values[count] = entry.value;
    targets[count++] = (pw_php_target){is_it, identity_of(&entry)};
  }
  uint32_t taken = count ? pw_php_choose_target(php, targets, count) : PW_PHP_NO_TARGET;
  if (taken == PW_PHP_MERGED) return picked;
  if (count)
    pw_php_remember(php, PW_PHP_DERIVED, pw_php_key(key, 'r'),
                    taken < count ? keys[taken] : pw_php_absent);
  if (taken == PW_PHP_NO_TARGET) return pw_php_absent;
  pw_php_remember(php, PW_PHP_DERIVED, pw_php_key(key, 'v'), values[taken]);
  return values[taken];
}

static bool has_alternative(pw_php_value choice, pw_php_value value) {
  if (choice->kind != PW_PAGE_CHOICE || choice->choice.leaves > WIDEST)
    return pw_php_same(choice, value);
  return has_alternative(choice->choice.then, value) ||
         has_alternative(choice->choice.otherwise, value);
}

pw_php_value pw_php_keep_to_route(pw_php *php, pw_php_value key, pw_php_value found) {
  pw_php_value route = pw_php_lookup(php, PW_PHP_DERIVED, pw_php_key(key, 'v'));
  return route && has_alternative(found, route) ? route : found;
}

static bool has_left_with(const pw_php_join_point *join, const pw_php_arrival *arrival,
                          pw_php_value route) {
  bool carries = join->kind == PW_PHP_JOIN_BREAK ||
                 (join->kind == PW_PHP_JOIN_RETURN &&
                  arrival->result->types & (PW_TYPE_OBJECT | PW_TYPE_ARRAY));
  return carries && !arrival->has_exited &&
         (arrival->result == route || depends_on_request(arrival->guard));
}

void pw_php_search_routes(pw_php *php, pw_php_value array, const pw_php_entry *entry,
                          uint32_t since) {
  if (!php->dispatcher || php->nesting.fixpoints ||
      pw_php_array_size(array) < PW_TUNED(php_dispatch_targets))
    return;
  if (!pw_php_is_in_library(php) && pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS)) return;
  bool has_left = false;
  for (const pw_php_join_point *join = pw_php_innermost_join(php);
       !has_left && join >= php->frame->returns; join--)
    has_left = join->arrivals.count && PW_LAST(join->arrivals).epoch >= since &&
               has_left_with(join, &PW_LAST(join->arrivals), entry->value);
  if (has_left && !(entry->value->flags & PW_PAGE_PLURAL) && leads_to_code(php, entry->value, 0))
    pw_php_choose_arrivals(php, since, fingerprint(entry->value, 0));
}
