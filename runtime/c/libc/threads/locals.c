/* What each thread has for itself: thread-local variables, and the values of keys. */
#include "threads.h"

enum { MOST_KEYS = 128, DESTRUCTOR_ROUNDS = 4 };

typedef struct copy {
  struct copy *next;
  const void *variable;
  void *bytes;
} copy;

typedef struct destructor {
  struct destructor *next;
  void (*destroy)(void *);
  void *object;
} destructor;

typedef struct locals {
  copy *copies;
  destructor *destructors;
} locals;

static locals *own_locals(void) {
  if (!__pw_running->locals)
    __pw_running->locals = memset(__pw_allocate(NULL, sizeof(locals)), 0, sizeof(locals));
  return __pw_running->locals;
}

/* The running thread's copy of a variable. The first thread has the variable itself, and the others
 * start from `initial`, or from zeroes if that is NULL. passes/threads.c adds calls of this. */
void *__pw_thread_local(void *variable, const void *initial, size_t size) {
  if (__pw_running == &__pw_first_thread) return variable;
  locals *own = own_locals();
  for (copy *at = own->copies; at; at = at->next)
    if (at->variable == variable) return at->bytes;
  copy *added = __pw_allocate(NULL, sizeof *added);
  *added = (copy){own->copies, variable, __pw_allocate(NULL, size)};
  own->copies = added;
  return initial ? memcpy(added->bytes, initial, size) : memset(added->bytes, 0, size);
}

int __cxa_atexit(void (*function)(void *), void *argument, void *library);

int __cxa_thread_atexit_impl(void (*destroy)(void *), void *object, void *library) {
  if (__pw_running == &__pw_first_thread) return __cxa_atexit(destroy, object, library);
  destructor *added = __pw_allocate(NULL, sizeof *added);
  *added = (destructor){own_locals()->destructors, destroy, object};
  own_locals()->destructors = added;
  return 0;
}

/* ---- Keys ---- */

/* A generation is odd while its key is in use. A value of another generation counts as NULL. */
static struct {
  unsigned generation;
  void (*destroy)(void *);
} keys[MOST_KEYS];
static unsigned key_count;

typedef struct slot {
  unsigned generation;
  void *value;
} slot;

static slot *slot_of(unsigned key) {
  static slot slots[MOST_KEYS];
  return (slot *)__pw_thread_local(slots, NULL, sizeof slots) + key;
}

static bool is_key(unsigned key) { return key < key_count && keys[key].generation % 2; }

int pthread_key_create(unsigned *made, void (*destroy)(void *)) {
  unsigned key = 0;
  while (is_key(key)) key++;
  if (key == MOST_KEYS) __pw_unsupported("more than 128 keys of threads");
  key_count += key == key_count;
  keys[key].generation++;
  keys[key].destroy = destroy;
  *made = key;
  return 0;
}

int pthread_key_delete(unsigned key) {
  if (!is_key(key)) return EINVAL;
  keys[key].generation++;
  return 0;
}

void *pthread_getspecific(unsigned key) {
  if (!is_key(key)) return NULL;
  const slot *own = slot_of(key);
  return own->generation == keys[key].generation ? own->value : NULL;
}

int pthread_setspecific(unsigned key, const void *value) {
  if (!is_key(key)) return EINVAL;
  *slot_of(key) = (slot){keys[key].generation, (void *)value};
  return 0;
}

/* A destructor may set values again. */
static void destroy_values(void) {
  for (int round = 0; round < DESTRUCTOR_ROUNDS; round++)
    for (unsigned key = 0; key < key_count; key++) {
      void *value = pthread_getspecific(key);
      if (!value) continue;
      pthread_setspecific(key, NULL);
      if (keys[key].destroy) keys[key].destroy(value);
    }
}

void __pw_end_locals(void) {
  locals *own = own_locals();
  while (own->destructors) {
    destructor latest = *own->destructors;
    free(own->destructors);
    own->destructors = latest.next;
    latest.destroy(latest.object);
  }
  destroy_values();
  for (copy *at = own->copies, *next; at; at = next) {
    next = at->next;
    free(at->bytes);
    free(at);
  }
  free(own);
  __pw_running->locals = NULL;
}
