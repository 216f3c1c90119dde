/* foreach, over arrays, objects, iterators and generators. */
#include "lang/php/run/entries.h"
#include "lang/php/run/evaluate.h"

enum { MAX_ITERATOR_STEPS = 200, LOOP_PATIENCES = 4 };

void pw_php_give(pw_php *php, pw_php_consumer *consumer, pw_php_value key, pw_php_value value) {
  if (!pw_php_alive(php)) return;
  pw_php_frame *frame = php->frame;
  php->frame = consumer->frame;
  consumer->take(php, key, value, consumer->context);
  php->frame = frame;
}

typedef struct rest {
  pw_php_consumer *consumer;
  pw_php_value key, value;
} rest;

static void give_rest(pw_php *php, void *context) {
  const rest *any = context;
  pw_php_give(php, any->consumer, pw_php_focus(php, any->key), pw_php_focus(php, any->value));
}

static void traverse_rest(pw_php *php, pw_php_value array, pw_php_consumer *consumer) {
  pw_php_value value =
      pw_php_only(php, pw_php_resolve(php, pw_php_array_rest(array)), ~PW_TYPE_ABSENT);
  if (value)
    pw_php_iterate_freely(php, give_rest, &(rest){consumer, pw_php_array_rest_key(array), value});
}

/* Where going through plain data entry by entry finds no new code, the remainder is taken as one.
 */
static void traverse_tail(pw_php *php, pw_php_value array, pw_php_entry entry,
                          pw_php_consumer *consumer) {
  rest any = {consumer, pw_php_array_rest_key(array), pw_php_array_rest(array)};
  pw_php_value objects = NULL;
  do {
    any.key = pw_php_cover(php, any.key, entry.key, 0);
    if (entry.value->flags & PW_PAGE_OBJECTS)
      objects = pw_php_one_of(php, objects, pw_php_blur(php, entry.value));
    else
      any.value = pw_php_cover(php, any.value, entry.value, 0);
  } while (pw_php_array_next(php, array, &entry));
  any.value = pw_php_only(php, pw_php_resolve(php, pw_php_one_of(php, objects, any.value)),
                          ~PW_TYPE_ABSENT);
  if (any.value) pw_php_iterate_freely(php, give_rest, &any);
}

/* Whether the loop has long found no new code, and has much still to do. */
static bool is_tedious(const pw_php *php, uint64_t start, uint32_t done, uint32_t left) {
  const pw_php_world *world = php->world;
  uint64_t idle = world->effort - PW_MAX(start, world->last_news);
  if (idle <= php->patience || !left) return false;
  uint64_t bearable = php->patience * (pw_php_is_swamped(php) ? 1 : LOOP_PATIENCES);
  return idle > bearable && (world->effort - start) / done * left > bearable;
}

static void traverse_array(pw_php *php, pw_php_value array, pw_php_consumer *consumer) {
  const pw_php_entries *entries = array->pointer;
  bool has_rest = entries->rest;
  uint64_t start = php->world->effort;
  for (pw_php_entry entry = {0};
       pw_php_alive(php) && !php->is_cut && pw_php_array_next(php, array, &entry);) {
    if (entries->is_unordered || is_tedious(php, start, entry.next, entries->count - entry.next)) {
      traverse_tail(php, array, entry, consumer);
      return;
    }
    if (has_rest && entry.next > entries->rest_at) {
      traverse_rest(php, array, consumer);
      has_rest = false;
    }
    pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
    if (pw_php_enter(php, branch, entry.present)) {
      pw_php_give(php, consumer, entry.key, pw_php_refine(php, entry.value));
      pw_php_leave(php, branch, NULL);
    }
    pw_php_close(php, branch, NULL);
  }
  if (has_rest || (entries->rest && entries->has_late_rest)) traverse_rest(php, array, consumer);
  if (php->is_cut)
    pw_php_give_up(php, "the rest of the page, at the limit of effort, time or memory");
}

typedef struct iteration {
  pw_php_value iterator;
  pw_php_consumer *consumer;
  pw_php_target *end;
} iteration;

static void step_iterator(pw_php *php, void *context) {
  const iteration *own = context;
  pw_php_condition is_valid = pw_php_truth(php, pw_php_send(php, own->iterator, "valid", NULL, 0));
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, pw_php_negate(php, is_valid))) {
    pw_php_jump(php, own->end, NULL);
    pw_php_leave(php, branch, NULL);
  }
  pw_php_close(php, branch, NULL);
  pw_php_value value = pw_php_send(php, own->iterator, "current", NULL, 0);
  pw_php_give(php, own->consumer, pw_php_send(php, own->iterator, "key", NULL, 0), value);
  pw_php_send(php, own->iterator, "next", NULL, 0);
}

static void traverse_object(pw_php *php, pw_php_value value, pw_php_consumer *consumer) {
  const pw_php_object *object = value->pointer;
  bool is_generator = object->closure && object->closure->is_generator;
  if (is_generator && pw_php_run_generator(php, value, consumer)) return;
  if (pw_php_derives(php, object->class, "iteratoraggregate")) {
    pw_php_value inner = pw_php_send(php, value, "getiterator", NULL, 0);
    if (++php->depth < PW_PHP_MAX_DEPTH) pw_php_traverse(php, inner, consumer);
    php->depth--;
  } else if (pw_php_derives(php, object->class, "iterator")) {
    iteration own = {value, consumer, pw_php_open(php, PW_PHP_JOIN_PLAIN)};
    pw_php_send(php, value, "rewind", NULL, 0);
    size_t waiting = pw_php_waiting(php);
    for (unsigned i = 0;
         i < MAX_ITERATOR_STEPS && pw_php_alive(php) && pw_php_waiting(php) == waiting; i++)
      step_iterator(php, &own);
    pw_php_iterate(php, step_iterator, &own);
    pw_php_close(php, own.end, NULL);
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

/* Whether going through it runs code. In a small program each object is gone through alone. */
static bool is_traversable(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_OBJECT) {
    pw_php_class *class = pw_php_object_of(value)->class;
    return !php->is_thrifty || class->has_unknown_parent ||
           pw_php_derives(php, class, "traversable");
  }
  return value->kind == PW_PAGE_CHOICE &&
         (is_traversable(php, value->choice.then) || is_traversable(php, value->choice.otherwise));
}

static pw_php_value array_or_nothing(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind == PW_PAGE_OBJECT && !is_traversable(php, value))
    return pw_php_object_to_array(php, value, false);
  return pw_php_types_now(php, value, NULL) & (PW_TYPE_ARRAY | PW_TYPE_OBJECT) ? value
                                                                               : pw_php_empty_array;
}

void pw_php_traverse(pw_php *php, pw_php_value value, pw_php_consumer *consumer) {
  if (value->kind == PW_PAGE_CHOICE) value = pw_php_map_choice(php, value, array_or_nothing, NULL);
  pw_php_value objects =
      value->kind == PW_PAGE_CHOICE ? pw_php_only(php, value, PW_TYPE_OBJECT) : NULL;
  if (value->kind == PW_PAGE_CHOICE && !(objects && is_traversable(php, objects)))
    value = pw_php_to_array(php, value);
  pw_php_split(php, value, traverse_leaf, consumer);
}

typedef struct each {
  const pw_php_ast *node;
  pw_php_place subject;
  bool writes_back;
  bool is_rewrite;
} each;

/* By reference, the entry is copied in and out: a lasting alias would be shared with every copy of
 * the array, which in PHP it is not once the loop has moved on. */
static void run_each(pw_php *php, pw_php_value key, pw_php_value value, void *context) {
  each *own = context;
  const pw_php_ast *node = own->node;
  if (node->children[2]) pw_php_assign(php, node->children[2], key);
  if (!own->writes_back) {
    pw_php_assign(php, node->children[1], value);
    pw_php_execute_body(php, node->children[3]);
    return;
  }
  pw_php_cell *copy = pw_php_new_cell(php, value, php->world->epoch);
  pw_php_bind(php, node->children[1], pw_php_handle(php, PW_PAGE_ALIAS, copy));
  pw_php_target *outer = php->targets + php->target_count - 1;
  while (outer->kind != PW_PHP_JOIN_BREAK || outer->node != node) outer--;
  pw_php_target *done = pw_php_open(php, PW_PHP_JOIN_PLAIN),
                *stop = pw_php_open(php, PW_PHP_JOIN_BREAK);
  outer->kind = PW_PHP_JOIN_PLAIN; /* so that a break comes here first */
  outer->node = NULL;
  pw_php_execute_body(php, node->children[3]);
  pw_php_jump(php, done, pw_php_false);
  pw_php_close(php, stop, NULL);
  pw_php_condition has_stopped = pw_php_truth(php, pw_php_close(php, done, pw_php_true));
  outer->kind = PW_PHP_JOIN_BREAK;
  outer->node = node;
  own->subject.keys[own->subject.key_count - 1] = key;
  if (copy->value != value || own->is_rewrite)
    pw_php_change_place(php, &own->subject, PW_PHP_CHANGE_ASSIGN, pw_php_resolve(php, copy->value));
  if (node->children[1]->kind == PW_PHP_AST_VARIABLE)
    pw_php_bind(php, node->children[1], copy->value);
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, has_stopped)) {
    pw_php_jump(php, outer, NULL);
    pw_php_leave(php, branch, NULL);
  }
  pw_php_close(php, branch, NULL);
}

void pw_php_execute_foreach(pw_php *php, const pw_php_ast *node) {
  each own;
  own.node = node;
  own.writes_back = node->flags & PW_PHP_AST_BY_REFERENCE && pw_php_is_place(node->children[0]);
  if (own.writes_back) pw_php_find_place(php, node->children[0], &own.subject);
  pw_php_value subject = own.writes_back ? pw_php_read_place(php, &own.subject)
                                         : pw_php_value_of(php, node->children[0]);
  own.writes_back = own.writes_back && own.subject.key_count++ < PW_PHP_MAX_KEYS;
  subject = pw_php_suspendable(php, node, subject);
  own.is_rewrite = subject->flags & PW_PAGE_TAINTED && pw_php_is_rewrite(node);
  if (own.is_rewrite) pw_php_start_rewrite(php, node, subject);
  pw_php_target *end = pw_php_open(php, PW_PHP_JOIN_BREAK);
  end->node = node;
  end->held = subject;
  pw_php_traverse(php, subject,
                  &(pw_php_consumer){.take = run_each, .context = &own, .frame = php->frame});
  pw_php_close(php, end, NULL);
  if (own.is_rewrite) pw_php_finish_rewrite(php, node);
}

void pw_php_continue_foreach(pw_php *php, const pw_php_ast *node, pw_php_value cursor) {
  each own = {.node = node};
  pw_php_traverse(php, cursor,
                  &(pw_php_consumer){.take = run_each, .context = &own, .frame = php->frame});
}
