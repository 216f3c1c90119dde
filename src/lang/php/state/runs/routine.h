/* Routine work: what every target of a dispatch does alike, such as to draw the frame of the page.
 *
 * Each target starts from the same state, so its own summaries cannot tell that a call has been run
 * for a hundred targets before. This keeps a debt for each kind of call across the runs of one
 * entry point. Statements that no target has run before repay it. */
#ifndef PW_LANG_PHP_STATE_RUNS_ROUTINE_H
#define PW_LANG_PHP_STATE_RUNS_ROUTINE_H

#include "lang/php/machine/function.h"
#include "lang/php/machine/machine.h"

/* A call that is being measured. */
typedef struct pw_php_errand {
  uint64_t kind; /* 0 if it is not */
  uint64_t effort, covered;
} pw_php_errand;

/* Before the first run of an entry point, and at the end. */
void pw_php_clear_routines(pw_php *php);
/* A statement runs for the first time in this run. */
void pw_php_note_statement(pw_php *php, const pw_php_ast *statement);

/* These go around a call. */
pw_php_errand pw_php_begin_errand(const pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments);
void pw_php_end_errand(pw_php *php, const pw_php_errand *errand);
/* Whether such calls have cost the earlier targets much, and shown them little. */
bool pw_php_is_routine(const pw_php *php, const pw_php_errand *errand);

#endif
