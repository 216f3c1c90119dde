/* exit, and the functions that run at it. */
#include "process.h"

typedef struct handler {
  struct handler *next;
  enum { PLAIN, WITH_ARGUMENT, WITH_STATUS } kind;
  void (*function)(void);
  void *argument;
} handler;

/* The latest is first. */
static handler *handlers, *quick_handlers;
static void (*first)(void);
/* Set once there is anything to run, so that other programs link none of it. */
static void (*finish)(int status);

/* C++ passes its address to __cxa_atexit. */
void *__dso_handle;

static void run_handlers(handler **list, int status) {
  while (*list) {
    handler taken = **list;
    free(*list);
    *list = taken.next;
    if (taken.kind == PLAIN)
      taken.function();
    else if (taken.kind == WITH_ARGUMENT)
      ((void (*)(void *))taken.function)(taken.argument);
    else
      ((void (*)(int, void *))taken.function)(status, taken.argument);
  }
}

/* The entry calls this too, if it is linked, when the program returns. */
void __pw_finish(int status) {
  if (first) first();
  run_handlers(&handlers, status);
}

static int add(handler **list, handler added) {
  added.next = *list;
  *list = memcpy(__pw_allocate(NULL, sizeof added), &added, sizeof added);
  finish = __pw_finish;
  return 0;
}

void __pw_before_exit(void (*function)(void)) {
  first = function;
  finish = __pw_finish;
}

void __pw_add_destructor(void (*function)(void)) {
  add(&handlers, (handler){.function = function});
}

int atexit(void (*function)(void)) { return add(&handlers, (handler){.function = function}); }

int at_quick_exit(void (*function)(void)) {
  return add(&quick_handlers, (handler){.function = function});
}

int on_exit(void (*function)(int, void *), void *argument) {
  return add(&handlers, (handler){NULL, WITH_STATUS, (void (*)(void))function, argument});
}

int __cxa_atexit(void (*function)(void *), void *argument, UNUSED void *library) {
  return add(&handlers, (handler){NULL, WITH_ARGUMENT, (void (*)(void))function, argument});
}

_Noreturn void exit(int status) {
  if (finish) finish(status);
  _exit(status);
}

_Noreturn void quick_exit(int status) {
  run_handlers(&quick_handlers, status);
  _exit(status);
}
