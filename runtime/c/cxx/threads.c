/* std::thread, std::condition_variable, std::call_once and the clocks, on the libc's. */
#include "cxx.h"

typedef unsigned long thread;

int pthread_create(thread *made, const void *attributes, void *(*run)(void *), void *argument);
int pthread_join(thread other, void **result);
int pthread_detach(thread other);
int pthread_cond_wait(void *condition, void *mutex);
int pthread_cond_signal(void *condition);
int pthread_cond_broadcast(void *condition);
int clock_gettime(int clock, int64_t time[2]);

DEFINE(void, throw_system_error, (UNUSED int number), "_ZSt20__throw_system_errori") {
  __pw_unsupported("throwing std::system_error");
}

/* ---- Threads ---- */

/* What a thread is to run. */
typedef struct task {
  const struct {
    void (*destroy)(struct task *self), (*delete)(struct task *self), (*run)(struct task *self);
  } * methods;
} task;

DEFINE(void, destroy_task, (UNUSED task * self), "_ZNSt6thread6_StateD2Ev") {}
const type task_type SYMBOL("_ZTINSt6thread6_StateE") = {plain_class_methods + FIRST_METHOD,
                                                         "NSt6thread6_StateE"};
const void *const task_methods[] SYMBOL("_ZTVNSt6thread6_StateE") = {NULL, &task_type,
                                                                     destroy_task};

static void *run_task(void *argument) {
  task *own = argument;
  own->methods->run(own);
  own->methods->delete (own);
  return NULL;
}

DEFINE(void, start_thread, (thread * self, task **owner, UNUSED void *unused),
       "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE") {
  task *own = *owner;
  *owner = NULL;
  int error = pthread_create(self, NULL, run_task, own);
  if (error) throw_system_error(error);
}

static void let_go(thread *self, int error) {
  if (error) throw_system_error(error);
  *self = 0;
}

DEFINE(void, join_thread, (thread * self), "_ZNSt6thread4joinEv") {
  let_go(self, *self ? pthread_join(*self, NULL) : EINVAL);
}

DEFINE(void, detach_thread, (thread * self), "_ZNSt6thread6detachEv") {
  let_go(self, *self ? pthread_detach(*self) : EINVAL);
}

DEFINE(unsigned, count_cores, (void), "_ZNSt6thread20hardware_concurrencyEv") {
  __pw_note_assumption("the machine has one processor");
  return 1;
}

/* ---- Waiting. A lock starts with the address of its mutex. ---- */

#define CONDITION(member) "_ZNSt18condition_variable" member

DEFINE(void, make_condition, (void *self), CONDITION("C1Ev")) {
  enum { SIZE = 48 };
  memset(self, 0, SIZE);
}

DEFINE(void, destroy_condition, (UNUSED void *self), CONDITION("D1Ev")) {}
DEFINE(void, notify_one, (void *self), CONDITION("10notify_oneEv")) { pthread_cond_signal(self); }
DEFINE(void, notify_all, (void *self), CONDITION("10notify_allEv")) {
  pthread_cond_broadcast(self);
}

DEFINE(void, await_condition, (void *self, void **lock),
       CONDITION("4waitERSt11unique_lockISt5mutexE")) {
  pthread_cond_wait(self, *lock);
}

_Thread_local void *once_callable SYMBOL("_ZSt15__once_callable");
_Thread_local void (*once_call)(void) SYMBOL("_ZSt11__once_call");

void __once_proxy(void) { once_call(); }

/* ---- Clocks ---- */

static int64_t nanoseconds_on(int clock) {
  int64_t time[2];
  clock_gettime(clock, time);
  return time[0] * 1000000000 + time[1];
}

enum { REAL_TIME, MONOTONIC };

DEFINE(int64_t, system_time, (void), "_ZNSt6chrono3_V212system_clock3nowEv") {
  return nanoseconds_on(REAL_TIME);
}

DEFINE(int64_t, steady_time, (void), "_ZNSt6chrono3_V212steady_clock3nowEv") {
  return nanoseconds_on(MONOTONIC);
}
