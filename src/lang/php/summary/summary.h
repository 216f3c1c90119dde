/* Call summaries: the kinds of thing that the runs of a function did, which havoc.h applies in
 * place of a call that is skipped.
 *
 * Calls are alike if their arguments differ only in which plain unknowns they hold. There is a
 * summary for each set of calls that are alike, and one of all the runs of a function. */
#ifndef PW_LANG_PHP_SUMMARY_SUMMARY_H
#define PW_LANG_PHP_SUMMARY_SUMMARY_H

#include "lang/php/machine/cell.h"
#include "lang/php/machine/function.h"
#include "lang/php/precision/precision.h"
#include "lang/php/value/value.h"

enum { PW_PHP_RETURNED_ARGUMENTS = 8 };

/* A write to a cell that was there before the call. */
typedef struct pw_php_effect {
  pw_php_cell *cell;
  pw_php_value before, after;
} pw_php_effect;

typedef struct pw_php_summary {
  bool has_run, prints, exits, throws;
  bool is_cheap;       /* the latest run was */
  bool is_steady;      /* every run returned one value, which was known */
  uint8_t returned;    /* bit i: it returned argument i */
  uint16_t types;      /* of its results; 0 if it never returned */
  uint64_t state;      /* pw_php_reachable_state after the latest run that was not cheap */
  uint64_t markup;     /* pw_php_held_markup before that run */
  pw_php_value result; /* the latest, or the latest with objects */
  /* The markup that all the runs returned, printed, and left in reference arguments; or NULL. */
  pw_php_value returned_markup, printed, appended;
  pw_php_value self; /* the object that the effects were on */
  const pw_php_effect *effects;
  uint32_t effect_count;
} pw_php_summary;

/* What the runs of one function have shown. */
typedef struct pw_php_history {
  pw_php_summary all;
  pw_php_cost *cost;
  const pw_php_cell *globals[6]; /* the first that it declares */
  bool is_exhausted;             /* all the statements that hold its markup have run */
  bool is_constructor;
  bool has_echo; /* its own text prints, or includes a file */
} pw_php_history;

/* A run that is being summarized. */
typedef struct pw_php_watch {
  pw_php_join_point *whole;
  pw_php_function *outer;
  pw_php_value out;
  uint64_t throws, markup;
  pw_php_charge charge;
} pw_php_watch;

/* Makes it on first use. The functions below need it made. */
pw_php_history *pw_php_history_of(pw_php *php, pw_php_function *function);
/* The summary of the calls like this one. `is_new` tells whether it is the first. */
pw_php_summary *pw_php_summary_of(pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments, bool *is_new);
/* A hash of the arrays and markup in the function's globals and in its object. */
uint64_t pw_php_reachable_state(const pw_php_callee *callee);
/* The same for the markup in its object alone; 0 if there is none. */
uint64_t pw_php_held_markup(const pw_php_callee *callee);
/* These two go around each run. */
pw_php_watch pw_php_watch_run(pw_php *php, const pw_php_callee *callee);
void pw_php_note_run(pw_php *php, const pw_php_watch *watch, pw_php_summary *alike,
                     const pw_php_callee *callee, const pw_php_arguments *arguments,
                     pw_php_value result);
/* Whether the cell holds a library's own known state, such as a cache. All its later work needs
 * that as it is, so it is neither havocked nor weakened. `value` is what is written to it. */
static inline bool pw_php_is_library_state(const pw_php_cell *cell, pw_php_value value) {
  return cell->is_library && !(value->flags & PW_PHP_SYMBOLIC) && PW_TUNED(php_exact_libraries);
}
/* The running function declares a variable global. */
void pw_php_note_global(pw_php *php, const pw_php_cell *global);

#endif
