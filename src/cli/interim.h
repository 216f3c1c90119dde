/* The provisional result of `pathwise output`, which is delivered if the analysis crashes or has to
 * be killed (supervisor.h). It has the findings of the pages that were checked, and no coverage. */
#ifndef PW_CLI_INTERIM_H
#define PW_CLI_INTERIM_H

#include "cli/checks.h"

#include <pthread.h>

/* Between its start and its end, it may be used from any thread. */
typedef struct pw_interim {
  pthread_mutex_t lock;
  const pw_checks *checks;
  json_t *blank;              /* the result before anything was found */
  pw_check_findings findings; /* they point into those of the checks */
  pw_map keys;
  bool has_unsaved;
  double started, saving_seconds;
} pw_interim;

/* Takes over the document, and saves it. */
void pw_interim_start(pw_interim *self, json_t *blank, const pw_checks *checks);
/* Adds an entry point that has been checked, and saves if that is due. */
void pw_interim_add(pw_interim *self, size_t entry);
/* Saves what is new, unless saving has had its share of the time. */
void pw_interim_save(pw_interim *self);
/* What is left of the budget once there is time to write the findings so far. */
pw_budget pw_interim_budget(pw_interim *self, const pw_budget *whole);
/* A zeroed one is allowed. */
void pw_interim_free(pw_interim *self);

#endif
