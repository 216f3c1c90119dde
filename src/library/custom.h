/* A caller's own function, from pathwise_define, as a target. */
#ifndef PW_LIBRARY_CUSTOM_H
#define PW_LIBRARY_CUSTOM_H

#include "explore/target/target.h"

#include <pathwise.h>

typedef struct pw_custom {
  const char *name;
  int64_t low, high;
  pathwise_run *run;
  void *context;
} pw_custom;

/* Copies the definition. NULL if there is no memory. */
pw_target *pw_custom_open(const pw_custom *definition);
/* Makes sure that the caller's function never runs again, though the analysis has not ended: waits
 * until no thread is in it, and halts any thread that would enter it or return to it. The target
 * must then not be freed. */
void pw_custom_abandon(pw_target *target);
/* Suspends this thread for good. If it was in the caller's function, it no longer counts as such.
 */
_Noreturn void pw_custom_halt_thread(void);

#endif
