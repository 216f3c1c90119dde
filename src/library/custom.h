/* A caller's own function, from pathwise_define, as a target. */
#ifndef PW_LIBRARY_CUSTOM_H
#define PW_LIBRARY_CUSTOM_H

#include "explore/target/target.h"

#include <pathwise.h>

typedef struct pw_custom {
  const char *name; /* outlives the target */
  int64_t low, high;
  pathwise_run *run;
  void *context;
} pw_custom;

pw_target *pw_custom_open(const pw_custom *definition);

#endif
