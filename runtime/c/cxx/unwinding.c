/* Throwing and catching. passes/exceptions.h describes the other half, which is in the program. */
#include "../../../src/lang/c/abi/unwinding.h"
#include "cxx.h"

/* Stands just before each object that is thrown. */
typedef struct header {
  _Alignas(max_align_t) const type *type;
  void (*destroy)(void *object);
  size_t references;
} header;

/* One throw of an object. To throw it again makes another. */
typedef struct exception {
  void *object;
  void *caught;            /* as its handler is to see it */
  struct exception *outer; /* among those whose handlers are running */
} exception;

_Thread_local exception *__pw_in_flight;
_Thread_local const pw_c_try *__pw_tries;
static _Thread_local exception *innermost_caught;
static _Thread_local int uncaught_count;

static header *header_of(void *object) { return (header *)object - 1; }

/* The headers let this pass through their handlers. Only a cancelled thread would throw it. */
const type forced_unwind_type SYMBOL("_ZTIN10__cxxabiv115__forced_unwindE") = {
    plain_class_methods + FIRST_METHOD, "N10__cxxabiv115__forced_unwindE"};

/* ---- Ending ---- */

typedef void terminate_handler(void);

static terminate_handler *on_terminate;

DEFINE(terminate_handler *, get_terminate, (void), "_ZSt13get_terminatev") { return on_terminate; }

DEFINE(terminate_handler *, set_terminate, (terminate_handler * handler),
       "_ZSt13set_terminatePFvvE") {
  terminate_handler *old = on_terminate;
  on_terminate = handler;
  return old;
}

static _Noreturn void __pw_give_up(const char *why) {
  if (on_terminate) on_terminate();
  if (!innermost_caught) __pw_terminate("call to std::terminate", NULL, NULL);
  void *object = innermost_caught->object, *base;
  const type *thrown = header_of(object)->type;
  bool is_standard = __pw_catches(&exception_type, thrown, object, &base);
  __pw_terminate(why, thrown->name, is_standard ? __pw_summarise_exception(base) : NULL);
}

DEFINE(void, terminate, (void), "_ZSt9terminatev") {
  __pw_give_up("call to std::terminate, with an exception of type");
}

/* ---- The objects ---- */

void *__cxa_allocate_exception(size_t size) {
  header *head = __pw_allocate(NULL, sizeof *head + size);
  head->references = 0;
  return head + 1;
}

void __cxa_free_exception(void *object) { free(header_of(object)); }

void *__cxa_init_primary_exception(void *object, const type *kind, void (*destroy)(void *)) {
  *header_of(object) = (header){kind, destroy, 0};
  return header_of(object);
}

static void release(void *object) {
  header *head = header_of(object);
  if (--head->references) return;
  if (head->destroy) head->destroy(object);
  free(head);
}

/* ---- Handlers ---- */

void *__cxa_get_exception_ptr(exception *self) { return self->caught; }

void *__cxa_begin_catch(exception *self) {
  uncaught_count--;
  self->outer = innermost_caught;
  innermost_caught = self;
  return self->caught;
}

void __cxa_end_catch(void) {
  exception *self = innermost_caught;
  void *object = self->object;
  innermost_caught = self->outer;
  free(self);
  release(object);
}

void __cxa_call_unexpected(exception *self) {
  __cxa_begin_catch(self);
  __pw_give_up("the function's specification forbids an exception of type");
}

/* The selector of the first clause that stops the exception; or 0. */
int __gxx_personality_v0(exception *self, const pw_c_clause *clause) {
  const type *thrown = header_of(self->object)->type;
  for (bool is_allowed = false; clause->selector != PW_C_CLAUSE_LAST; clause++) {
    if (clause->selector == PW_C_CLAUSE_FORBIDS) {
      if (!is_allowed) return PW_C_CLAUSE_FORBIDS;
      is_allowed = false;
    } else if (__pw_catches(clause->type, thrown, self->object, &self->caught)) {
      if (clause->selector != PW_C_CLAUSE_ALLOWS) return (int)clause->selector;
      is_allowed = true;
    }
  }
  return 0;
}

/* ---- Throwing ---- */

/* As on a real machine, nothing is unwound for an exception that has no handler. */
void __pw_raise(void *object) {
  exception *self = __pw_allocate(NULL, sizeof *self);
  *self = (exception){.object = object};
  header_of(object)->references++;
  uncaught_count++;
  const pw_c_try *at = __pw_tries;
  while (at && !__gxx_personality_v0(self, at->clauses)) at = at->outer;
  if (!at) {
    __cxa_begin_catch(self);
    __pw_give_up("uncaught exception of type");
  }
  __pw_in_flight = self;
}

void __cxa_throw(void *object, const type *kind, void (*destroy)(void *)) {
  __cxa_init_primary_exception(object, kind, destroy);
  __pw_raise(object);
}

void __cxa_rethrow(void) {
  if (!innermost_caught) terminate();
  __pw_raise(innermost_caught->object);
}

DEFINE(int, count_uncaught, (void), "_ZSt19uncaught_exceptionsv") { return uncaught_count; }
DEFINE(bool, has_uncaught, (void), "_ZSt18uncaught_exceptionv") { return uncaught_count; }

const type *__cxa_current_exception_type(void) {
  return innermost_caught ? header_of(innermost_caught->object)->type : NULL;
}

/* ---- std::exception_ptr, which holds the address of the object ---- */

#define POINTER(member) "_ZNSt15__exception_ptr13exception_ptr" member

DEFINE(void, hold_pointer, (void **self), POINTER("9_M_addrefEv")) {
  if (*self) header_of(*self)->references++;
}

DEFINE(void, release_pointer, (void **self), POINTER("10_M_releaseEv")) {
  if (*self) release(*self);
}

DEFINE(void, make_pointer, (void **self, void *object), POINTER("C1EPv")) {
  *self = object;
  hold_pointer(self);
}

DEFINE(void, current_exception, (void **result), "_ZSt17current_exceptionv") {
  make_pointer(result, innermost_caught ? innermost_caught->object : NULL);
}

DEFINE(void, rethrow_exception, (void **pointer),
       "_ZSt17rethrow_exceptionNSt15__exception_ptr13exception_ptrE") {
  __pw_raise(*pointer);
}

/* ---- std::nested_exception ---- */

typedef struct nested {
  const void *const *methods;
  void *inner;
} nested;

DEFINE(void, destroy_nested, (nested * self), "_ZNSt16nested_exceptionD2Ev") {
  release_pointer(&self->inner);
}

DEFINE(void, destroy_whole_nested, (nested * self), "_ZNSt16nested_exceptionD1Ev") {
  destroy_nested(self);
}

static void delete_nested(nested *self) {
  destroy_nested(self);
  delete_object(self);
}

const type nested_type SYMBOL("_ZTISt16nested_exception") = {plain_class_methods + FIRST_METHOD,
                                                             "St16nested_exception"};
const void *const nested_methods[] SYMBOL("_ZTVSt16nested_exception") = {
    NULL, &nested_type, destroy_nested, delete_nested};
