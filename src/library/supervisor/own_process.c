#include "library/supervisor/own_process.h"

#include "base/memory.h"

#include <gmp.h>
#include <jansson.h>
#include <signal.h>
#include <stdlib.h>

static void *allocate(size_t size) { return pw_memory_resize(NULL, size, 1); }

static void *reallocate(void *block, size_t old_size, size_t size) {
  (void)old_size;
  return pw_memory_resize(block, size, 1);
}

void pw_own_process_prepare(void) {
  /* Jansson would drop a value that it cannot allocate, and leave a result that looks whole. */
  json_set_alloc_funcs(allocate, free);
  /* GMP would print a message and abort. */
  mp_set_memory_functions(allocate, reallocate, NULL);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  /* If the parent ignored this signal we would too, and lose the status of every child. */
  signal(SIGCHLD, SIG_DFL);
}

/* The number of the latest signal. It is global, since a handler can reach nothing else. */
static atomic_int interrupted;

static void interrupt(int number) { interrupted = number; }

void pw_own_process_catch_interrupts(void) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART}, old;
  sigemptyset(&action.sa_mask);
  for (size_t i = 0; i < PW_COUNT(signals); i++)
    if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) /* as under nohup */
      sigaction(signals[i], &action, NULL);
}

const atomic_int *pw_own_process_interrupted(void) { return &interrupted; }

int pw_own_process_take_interrupt(void) { return atomic_exchange(&interrupted, 0); }
