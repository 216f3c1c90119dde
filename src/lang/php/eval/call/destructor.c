#include "lang/php/eval/call/destructor.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/escape.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/eval/call/callback.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/machine/log.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/join.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

enum { MAX_DEPTH = 16 };

typedef struct holder_search {
  pw_php *php;
  pw_php_value wanted, path[MAX_DEPTH];
  unsigned depth, steps;
  bool is_shallow; /* it does not go into objects */
  pw_php_condition is_held;
} holder_search;

static void look_in(holder_search *self, pw_php_value value, pw_php_condition when);

static void look_in_list(holder_search *self, const pw_php_variable *variable,
                         pw_php_condition when) {
  for (; variable && self->steps < PW_TUNED(php_destructor_search); variable = variable->next)
    look_in(self, variable->cell->value, when);
}

typedef struct guarded {
  holder_search *search;
  pw_php_condition when;
} guarded;

static void look_in_part(void *context, pw_php_value value) {
  const guarded *own = context;
  look_in(own->search, value, own->when);
}

static void look_in_object(holder_search *self, const pw_php_object *object,
                           pw_php_condition when) {
  for (uint32_t i = 0; i < object->class->field_count; i++)
    look_in(self, object->fields[i].value, when);
  look_in(self, object->rest.value, when);
  look_in_list(self, object->extras, when);
  if (object->closure) pw_php_visit_closure(object->closure, look_in_part, &(guarded){self, when});
}

static void look_in(holder_search *self, pw_php_value value, pw_php_condition when) {
  pw_php *php = self->php;
  if (self->is_held == pw_php_always || ++self->steps >= PW_TUNED(php_destructor_search)) return;
  if (!value || !(value->flags & PW_PAGE_OBJECTS)) return;
  if (value == self->wanted) {
    self->is_held = pw_php_disjoin(php, self->is_held, when);
    return;
  }
  for (unsigned i = 0; i < self->depth; i++)
    if (self->path[i] == value) return;
  if (self->depth == MAX_DEPTH) {
    self->steps = PW_TUNED(php_destructor_search);
    return;
  }
  self->path[self->depth++] = value;
  if (value->kind == PW_PAGE_CHOICE) {
    pw_php_condition test = value->choice.condition;
    look_in(self, value->choice.then, pw_php_conjoin(php, when, test));
    look_in(self, value->choice.otherwise, pw_php_conjoin(php, when, pw_php_negate(php, test)));
  } else if (value->kind == PW_PAGE_ALIAS) {
    look_in(self, ((const pw_php_cell *)value->pointer)->value, when);
  } else if (value->kind == PW_PAGE_OBJECT) {
    if (!self->is_shallow) look_in_object(self, value->pointer, when);
  } else if (value->kind == PW_PAGE_ARRAY) {
    const pw_php_entries *entries = value->pointer;
    look_in(self, entries->rest, when);
    for (uint32_t i = 0; i < entries->count && self->steps < PW_TUNED(php_destructor_search); i++)
      look_in(self, pw_php_entry_at(entries, i), when);
  }
  self->depth--;
}

static void look_in_frame(holder_search *self, const pw_php_frame *frame) {
  look_in(self, frame->self, pw_php_always);
  look_in_list(self, frame->extras, pw_php_always);
  for (uint32_t i = 0; frame->locals && i < frame->scope->variable_count; i++)
    look_in(self, frame->locals[i].value, pw_php_always);
}

static pw_php_condition is_held(pw_php *php, pw_php_value object, pw_php_value result) {
  pw_php_world *world = php->world;
  holder_search self = {.php = php, .wanted = object, .is_held = pw_php_never};
  look_in(&self, result, pw_php_always);
  for (const pw_php_frame *frame = php->frame; frame; frame = frame->caller)
    look_in_frame(&self, frame);
  look_in_list(&self, world->globals.variables, pw_php_always);
  /* One that waits for its own destructor holds on to its properties until then. */
  pw_php_value waiting = pw_php_to_array(php, world->heap.pending_destructors.value);
  for (pw_php_entry entry = {0}; pw_php_array_next(php, waiting, &entry);)
    if (entry.value != object) look_in(&self, entry.value, entry.present);
  look_in_list(&self, world->globals.statics, pw_php_always);
  const pw_php_cell *hooks[] = {&world->hooks.autoloaders, &world->hooks.shutdown,
                                &world->hooks.error_handler, &world->hooks.exception_handler,
                                &world->globals.unnamed};
  for (size_t i = 0; i < PW_COUNT(hooks); i++) look_in(&self, hooks[i]->value, pw_php_always);
  for (size_t i = 0; i < PW_PHP_MAX_BUFFERS; i++)
    look_in(&self, world->output.handlers[i].value, pw_php_always);
  for (uint32_t i = 0; i < php->joins.count; i++)
    look_in(&self, php->joins.items[i].held, pw_php_always);
  pw_php_spend(php, self.steps / 8);
  world->heap.is_large |= self.steps >= PW_TUNED(php_destructor_search) ||
                          pw_php_may_approximate(php, PW_PHP_LATE_DESTRUCTORS);
  return world->heap.is_large ? pw_php_always : self.is_held;
}

static uint32_t count_frames(const pw_php *php) {
  uint32_t count = 0;
  for (const pw_php_frame *frame = php->frame; frame; frame = frame->caller) count++;
  return count;
}

static bool has_destructor(pw_php *php, const pw_php_object *object) {
  const pw_php_member *method = pw_php_method_named(php, object->class, "__destruct");
  return method && method->node->children[1] && method->node->children[1]->count;
}

void pw_php_watch_object(pw_php *php, pw_php_value value) {
  pw_php_object *object = value->pointer;
  if (!has_destructor(php, object)) return;
  object->made_at_depth = 0;
  pw_php_set_loose(php, value);
}

void pw_php_await_destructor(pw_php *php, pw_php_value value) {
  pw_php_object *object = value->pointer;
  if (!has_destructor(php, object)) return;
  pw_php_cell *waiting = &php->world->heap.pending_destructors;
  object->made_at_depth = count_frames(php);
  pw_php_forbid_memos(php);
  pw_php_set(php, waiting,
             pw_php_array_set(php, pw_php_to_array(php, waiting->value),
                              pw_php_int(php, object->number), value));
}

static void destroy(pw_php *php, const pw_php_entry *entry, pw_php_condition when) {
  pw_php_cell *waiting = &php->world->heap.pending_destructors;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, pw_php_conjoin(php, entry->present, when))) {
    pw_php_forbid_memos(php);
    pw_php_set(php, waiting,
               pw_php_array_remove(php, pw_php_to_array(php, waiting->value), entry->key));
    pw_php_send(php, entry->value, "__destruct", NULL, 0);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
}

/* The entry as it is now, since one destructor may have run another. */
static bool next_waiting(pw_php *php, pw_php_entry *entry) {
  return pw_php_alive(php) &&
         pw_php_array_next(php, pw_php_to_array(php, php->world->heap.pending_destructors.value),
                           entry);
}

/* Objects that outlive a call now count as made by its caller. */
static void hand_over(pw_php *php, uint32_t depth) {
  for (pw_php_entry entry = {0}; next_waiting(php, &entry);) {
    pw_php_object *object = entry.value->kind == PW_PAGE_OBJECT ? entry.value->pointer : NULL;
    if (object) object->made_at_depth = PW_MIN(object->made_at_depth, depth);
  }
}

/* No frame but the running one can hold a loose object that was made within it. */
static bool is_held_locally(pw_php *php, pw_php_value object, pw_php_value result) {
  holder_search self = {.php = php, .wanted = object, .is_held = pw_php_never, .is_shallow = true};
  look_in(&self, result, pw_php_always);
  look_in_frame(&self, php->frame);
  pw_php_spend(php, self.steps / 8);
  return self.is_held != pw_php_never || self.steps >= PW_TUNED(php_destructor_search);
}

static void release_loose(pw_php *php, pw_php_value result) {
  pw_php_heap *heap = &php->world->heap;
  uint32_t depth = count_frames(php);
  for (uint32_t i = 0; i < heap->loose_count && pw_php_alive(php); i++) {
    pw_php_value value = heap->loose[i];
    pw_php_object *object = value->pointer;
    if (object->made_at_depth < depth + (result != NULL)) continue;
    object->made_at_depth = depth;
    if (is_held_locally(php, value, result)) continue;
    pw_php_escape(php, value, NULL);
    pw_php_entry entry = {.key = pw_php_int(php, object->number), .value = value};
    pw_php_value waiting =
        pw_php_array_get(php, pw_php_to_array(php, heap->pending_destructors.value), entry.key);
    entry.present = pw_php_negate(php, pw_php_is_absent(php, waiting));
    destroy(php, &entry, pw_php_always);
    i--;
  }
}

void pw_php_release_slowly(pw_php *php, pw_php_value result) {
  if (php->world->heap.is_large && php->world->heap.loose_count) release_loose(php, result);
  if (php->world->heap.is_large) return;
  uint32_t depth = count_frames(php), restarts = 0;
  for (pw_php_entry entry = {0}; !php->world->heap.is_large && next_waiting(php, &entry);) {
    if (entry.value->kind != PW_PAGE_OBJECT) continue;
    pw_php_object *object = entry.value->pointer;
    if (object->made_at_depth < depth + (result != NULL)) continue;
    pw_php_condition is_free = pw_php_negate(php, is_held(php, entry.value, result));
    destroy(php, &entry, is_free);
    /* It may have held an earlier one. */
    if (is_free == pw_php_always && entry.present == pw_php_always && restarts++ < MAX_DEPTH)
      entry.next = 0;
  }
  if (php->world->heap.is_large) release_loose(php, result);
  if (result) hand_over(php, depth);
}

/* PHP first drops the global variables that alone hold an object, the latest first, and then takes
 * the other objects in the order of their making. */
void pw_php_destroy_all(pw_php *php) {
  pw_php_world *world = php->world;
  if (world->heap.pending_destructors.value == pw_php_empty_array) return;
  for (const pw_php_variable *global = world->globals.variables; global && !world->heap.is_large;
       global = global->next) {
    pw_php_value held = global->cell->value, waiting = world->heap.pending_destructors.value;
    if (!(held->types & PW_TYPE_OBJECT)) continue;
    uint32_t depth = count_frames(php);
    pw_php_set(php, global->cell, pw_php_absent);
    for (pw_php_entry entry = {0}; next_waiting(php, &entry);)
      if (entry.value->kind == PW_PAGE_OBJECT) pw_php_object_of(entry.value)->made_at_depth = depth;
    pw_php_release_slowly(php, NULL);
    if (world->heap.pending_destructors.value == waiting) pw_php_set(php, global->cell, held);
  }
  pw_php_value all = pw_php_to_array(php, world->heap.pending_destructors.value);
  for (pw_php_entry entry = {0};
       entry.next < ((const pw_php_entries *)all->pointer)->count && next_waiting(php, &entry);)
    destroy(php, &entry, pw_php_always);
  pw_php_value rest = pw_php_array_rest(all);
  if (!rest) return;
  pw_php_value callback =
      pw_php_array_of(php, (pw_php_value[]){rest, pw_php_c_string(php, "__destruct")}, 2);
  pw_php_invoke_many(php, callback, NULL, 0);
}
