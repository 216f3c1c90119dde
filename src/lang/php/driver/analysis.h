/* The driver: a thread pool that parses an application, runs its entry points with a worker on each
 * thread, and merges the evidence of all of them. */
#ifndef PW_LANG_PHP_DRIVER_ANALYSIS_H
#define PW_LANG_PHP_DRIVER_ANALYSIS_H

#include "lang/php/driver/templates.h"
#include "lang/php/project/open.h"
#include "lang/php/run/worker.h"

typedef struct pw_php_analysis_options {
  unsigned jobs;
  pw_budget budget;
  void *context;
  /* May be NULL. Called on a worker's thread, which has a deep stack, while the model lasts. Calls
   * for different entries overlap. `entry` is a position in pw_php_program_entries. */
  void (*visit)(void *context, size_t entry, const pw_page_model *model, pw_budget *budget);
  /* May be NULL. Called now and then on the caller's thread. */
  void (*progress)(void *context, const char *activity);
  bool shows_stores; /* see page/session.h */
} pw_php_analysis_options;

/* What was seen of one of the application's own files. */
typedef struct pw_php_file_result {
  const pw_php_file *file; /* NULL if the budget ended before it was read */
  pw_php_evidence evidence;
  uint8_t *printed; /* by literal */
} pw_php_file_result;

/* It borrows from the program. */
typedef struct pw_php_analysis {
  PW_VECTOR(pw_page_entry) entries;
  PW_VECTOR(pw_php_file_result) files;     /* by index */
  PW_VECTOR(pw_php_note) notes;            /* distinct and sorted */
  PW_VECTOR(const pw_php_file *) unparsed; /* own files, entry points and included libraries */
  pw_php_texts texts;
  pw_limit limit;      /* what cut it short */
  const char *warning; /* from the built-ins, or NULL */
  double parse_seconds;
  pw_arena arena;
} pw_php_analysis;

/* Fills in a zeroed analysis. False if no thread could be started. */
bool pw_php_analysis_run(pw_php_program *program, const pw_php_analysis_options *options,
                         pw_php_analysis *analysis, pw_error *error);
void pw_php_analysis_free(pw_php_analysis *analysis);

#endif
