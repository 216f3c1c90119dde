/* What running `worst`, `bugs` and `output` has in common. The command and libpathwise both come
 * this way: they fill in pw_settings, and get a JSON document. */
#ifndef PW_LIBRARY_ANALYSIS_ANALYSIS_H
#define PW_LIBRARY_ANALYSIS_ANALYSIS_H

#include "library/analysis/settings.h"
#include "report/text/json.h"

/* All that a finished analysis hands over. It lasts until the client's `deliver` returns. */
typedef struct pw_delivery {
  json_t *document;
  const pw_text *smt;        /* worst: the path condition, if it was wanted and there is one */
  const pw_error *out_error; /* why the folder of `out` could not be written; or NULL */
  const pw_text *exports;    /* output: the models in the format asked for, to be printed in turn */
  size_t export_count;
} pw_delivery;

/* Whoever runs an analysis. Only `deliver` is required. */
typedef struct pw_client {
  void *context;
  /* Called once the settings have been checked, before any work. False refuses the run. */
  bool (*prepare)(void *context, pw_error *error);
  /* Called for each file that `output` finds to be part of the application. False refuses the run.
   */
  bool (*approve_input)(void *context, const char *path, pw_error *error);
  /* Told each step as it starts, with the seconds so far. A NULL activity follows the last. */
  void (*progress)(const char *activity, double seconds);
  /* Called before the analysis frees its memory, which can take a while. */
  void (*deliver)(void *context, const pw_delivery *delivery);
} pw_client;

/* Runs an analysis, and delivers its result once. False, with nothing delivered, on bad settings or
 * input. Running out of time or memory is a result. */
typedef bool pw_analyser(const pw_settings *settings, const pw_client *client, pw_error *error);

/* The state that every analyser keeps. */
typedef struct pw_analysis {
  const pw_settings *settings;
  const pw_client *client;
  pw_ledger ledger;
  double started;
} pw_analysis;

/* The caller frees the ledger. */
pw_analysis pw_analysis_start(const pw_settings *settings, const pw_client *client);
/* The threads to use: those asked for, or one for each core. */
unsigned pw_analysis_jobs(const pw_analysis *analysis);
bool pw_analysis_was_interrupted(const pw_analysis *analysis);
/* These pass on to the client. */
bool pw_analysis_prepare(const pw_analysis *analysis, pw_error *error);
void pw_analysis_progress(const pw_analysis *analysis, const char *activity);
/* Adds the times and the ledger to a final or provisional document. */
void pw_analysis_stamp(const pw_analysis *analysis, json_t *document, double compile_seconds,
                       const pw_ledger *ledger);

#endif
