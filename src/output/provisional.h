/* The result that is delivered if the analysis crashes or has to be killed. It has the findings of
 * the pages that were checked by then. Between its start and its end, any thread may use it. */
#ifndef PW_OUTPUT_PROVISIONAL_H
#define PW_OUTPUT_PROVISIONAL_H

#include "output/result.h"

#include <pthread.h>

typedef void pw_output_saver(void *context, const pw_output_result *result);

typedef struct pw_output_provisional {
  pthread_mutex_t lock;
  pw_output_saver *save; /* may be NULL */
  void *context;
  bool awaits_replay; /* the final findings will be confirmed on the real runtime */
  pw_output_result result;
  pw_page_evidence evidence; /* only the entries */
  pw_map keys;               /* of the findings that it has */
  bool has_unsaved;
  double started, saving_seconds;
} pw_output_provisional;

/* Starts from a result in which nothing has been found yet, and saves that. */
void pw_output_provisional_start(pw_output_provisional *self, const pw_output_result *blank,
                                 bool awaits_replay, pw_output_saver *save, void *context);
/* Adds the findings of an entry point, which must outlive it, and saves if that is due. */
void pw_output_provisional_add(pw_output_provisional *self, size_t entry,
                               const pw_check_findings *findings);
/* Saves what is new, unless saving has had its share of the time. */
void pw_output_provisional_save(pw_output_provisional *self);
/* The budget, less the time that it will take to write the findings so far. */
pw_budget pw_output_provisional_budget(pw_output_provisional *self, const pw_budget *whole);
void pw_output_provisional_free(pw_output_provisional *self);

#endif
