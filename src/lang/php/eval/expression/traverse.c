#include "lang/php/eval/expression/traverse.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/expression/generator.h"
#include "lang/php/eval/expression/route.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/fixpoint.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/unknown.h"

void pw_php_give(pw_php *php, pw_php_consumer *consumer, pw_php_value key, pw_php_value value) {
  if (!pw_php_alive(php)) return;
  pw_php_frame *frame = php->frame;
  php->frame = consumer->frame;
  consumer->take(php, key, value, consumer->context);
  php->frame = frame;
}

typedef struct any_entry {
  pw_php_consumer *consumer;
  pw_php_value key, value;
} any_entry;

static void give_rest(pw_php *php, void *context) {
  const any_entry *any = context;
  pw_php_give(php, any->consumer, pw_php_materialize(php, any->key),
              pw_php_materialize(php, any->value));
}

static void traverse_rest(pw_php *php, pw_php_value array, pw_php_consumer *consumer) {
  pw_php_value value =
      pw_php_only(php, pw_php_resolve(php, pw_php_array_rest(array)), ~PW_TYPE_ABSENT);
  if (value)
    pw_php_iterate_freely(php, give_rest,
                          &(any_entry){consumer, pw_php_array_rest_key(array), value});
}

/* Takes the entries from this one on as one, any number of times. */
static void traverse_tail(pw_php *php, pw_php_value array, pw_php_entry entry,
                          pw_php_consumer *consumer) {
  any_entry any = {consumer, pw_php_array_rest_key(array), pw_php_array_rest(array)};
  pw_php_value objects = NULL;
  do {
    any.key = pw_php_widen(php, any.key, entry.key, 0);
    if (entry.value->flags & PW_PAGE_OBJECTS)
      objects = pw_php_one_of(php, objects, pw_php_abstract(php, entry.value));
    else
      any.value = pw_php_widen(php, any.value, entry.value, 0);
  } while (pw_php_array_next(php, array, &entry));
  any.value = pw_php_only(php, pw_php_resolve(php, pw_php_one_of(php, objects, any.value)),
                          ~PW_TYPE_ABSENT);
  if (any.value) pw_php_iterate_freely(php, give_rest, &any);
}

static void traverse_array(pw_php *php, pw_php_value array, pw_php_consumer *consumer) {
  const pw_php_entries *entries = array->pointer;
  bool has_rest = entries->rest;
  /* A library's short table of objects, such as a service's arguments, is needed entry by entry. */
  bool is_exact = array->flags & PW_PAGE_OBJECTS && !has_rest &&
                  entries->size <= PW_TUNED(php_searched_entries) && php->frame->unit->is_library &&
                  PW_TUNED(php_exact_libraries);
  uint64_t start = pw_php_charged_effort(php);
  for (pw_php_entry entry = {0};
       pw_php_alive(php) && !php->limits.is_cut && pw_php_array_next(php, array, &entry);) {
    if (entries->is_unordered ||
        (!is_exact &&
         pw_php_is_traversal_idle(php, start, entry.next, entries->count - entry.next))) {
      traverse_tail(php, array, entry, consumer);
      return;
    }
    if (has_rest && entry.next > entries->rest_at) {
      traverse_rest(php, array, consumer);
      has_rest = false;
    }
    uint64_t forks = php->world->counts.forks;
    uint32_t since = php->world->clock.epoch + 1;
    pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
    if (pw_php_enter_side(php, branch, entry.present)) {
      pw_php_give(php, consumer, entry.key, pw_php_refine(php, entry.value));
      pw_php_leave_side(php, branch, NULL);
    }
    pw_php_close_join(php, branch, NULL);
    if (php->world->counts.forks != forks) pw_php_search_routes(php, array, &entry, since);
  }
  if (has_rest || (entries->rest && entries->has_late_rest)) traverse_rest(php, array, consumer);
  if (php->limits.is_cut)
    pw_php_give_up(php, "the rest of the page, at the limit of effort, time or memory");
}

typedef struct iteration {
  pw_php_value iterator;
  pw_php_consumer *consumer;
  pw_php_join_point *end;
} iteration;

static void step_iterator(pw_php *php, void *context) {
  const iteration *own = context;
  pw_php_condition is_valid = pw_php_truth(php, pw_php_send(php, own->iterator, "valid", NULL, 0));
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, pw_php_negate(php, is_valid))) {
    pw_php_jump(php, own->end, NULL);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
  pw_php_value value = pw_php_send(php, own->iterator, "current", NULL, 0);
  pw_php_value key =
      own->consumer->ignores_keys ? pw_php_null : pw_php_send(php, own->iterator, "key", NULL, 0);
  pw_php_give(php, own->consumer, key, value);
  pw_php_send(php, own->iterator, "next", NULL, 0);
}

/* The array of a new ArrayIterator, which is much faster to go through. */
static pw_php_value without_iterator(pw_php *php, pw_php_value iterator, uint32_t born) {
  pw_php_object *object = iterator->kind == PW_PAGE_OBJECT ? iterator->pointer : NULL;
  if (!object || object->born < born || object->class != pw_php_builtin_class(php, "arrayiterator"))
    return iterator;
  return pw_php_load(php, pw_php_property_cell(php, object, pw_php_symbol_of(php, "__items")),
                     NULL);
}

static void traverse_object(pw_php *php, pw_php_value value, pw_php_consumer *consumer) {
  const pw_php_object *object = value->pointer;
  bool is_generator = object->closure && object->closure->is_generator;
  if (is_generator && pw_php_run_generator(php, value, consumer)) return;
  if (pw_php_derives(php, object->class, "iteratoraggregate")) {
    uint32_t born = php->world->clock.epoch;
    pw_php_value inner = pw_php_send(php, value, "getiterator", NULL, 0);
    if (++php->stack.depth < PW_PHP_MAX_DEPTH)
      pw_php_traverse(php, without_iterator(php, inner, born), consumer);
    php->stack.depth--;
  } else if (pw_php_derives(php, object->class, "iterator")) {
    iteration own = {value, consumer, pw_php_open_join(php, PW_PHP_JOIN_PLAIN)};
    own.end->held = value;
    pw_php_send(php, value, "rewind", NULL, 0);
    size_t waiting = pw_php_count_waiting(php);
    for (unsigned i = 0; i < (pw_php_is_concrete(php) ? PW_TUNED(php_unrolled_iterations)
                                                      : PW_TUNED(php_iterator_steps)) &&
                         pw_php_alive(php) && pw_php_count_waiting(php) == waiting;
         i++)
      step_iterator(php, &own);
    pw_php_iterate(php, step_iterator, &own);
    pw_php_close_join(php, own.end, NULL);
  } else if (object->class->has_unknown_parent) {
    traverse_array(php,
                   pw_php_array_over(
                       php, pw_php_unknown(php, PW_SOURCE_UNDEFINED, "an iterator", PW_TYPE_ANY)),
                   consumer);
  } else {
    traverse_array(php, pw_php_object_to_array(php, value, false), consumer);
  }
}

static pw_php_value traverse_leaf(pw_php *php, pw_php_value value, void *consumer) {
  if (value->kind == PW_PAGE_OBJECT)
    traverse_object(php, value, consumer);
  else if (pw_php_types_now(php, value, NULL) & (PW_TYPE_ARRAY | PW_TYPE_OBJECT))
    traverse_array(php, pw_php_to_array(php, value), consumer);
  return NULL;
}

/* Whether an object in it must be traversed on a path of its own. */
static bool needs_own_path(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_OBJECT) {
    pw_php_class *class = pw_php_object_of(value)->class;
    return !pw_php_may_approximate(php, PW_PHP_TRAVERSED_OBJECTS) || class->has_unknown_parent ||
           pw_php_derives(php, class, "traversable");
  }
  return value->kind == PW_PAGE_CHOICE &&
         (needs_own_path(php, value->choice.then) || needs_own_path(php, value->choice.otherwise));
}

static pw_php_value array_or_nothing(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind == PW_PAGE_OBJECT && !needs_own_path(php, value))
    return pw_php_object_to_array(php, value, false);
  return pw_php_types_now(php, value, NULL) & (PW_TYPE_ARRAY | PW_TYPE_OBJECT) ? value
                                                                               : pw_php_empty_array;
}

void pw_php_traverse(pw_php *php, pw_php_value value, pw_php_consumer *consumer) {
  if (value->kind == PW_PAGE_CHOICE) value = pw_php_map_choice(php, value, array_or_nothing, NULL);
  pw_php_value objects =
      value->kind == PW_PAGE_CHOICE ? pw_php_only(php, value, PW_TYPE_OBJECT) : NULL;
  if (value->kind == PW_PAGE_CHOICE && !(objects && needs_own_path(php, objects)))
    value = pw_php_to_array(php, value);
  pw_php_split(php, value, traverse_leaf, consumer);
}
