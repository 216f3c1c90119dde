/* What the runs of a function have shown and cost, so that a call which would cost much and find
 * nothing new can be left out.
 *
 * Calls are alike if their arguments are the same but for which numbers and unknowns they hold. An
 * outline tells of the runs that were alike, or of all the runs of a function. */
#ifndef PW_LANG_PHP_RUN_OUTLINE_H
#define PW_LANG_PHP_RUN_OUTLINE_H

#include "lang/php/run/flow.h"

struct pw_php_arguments;
struct pw_php_callee;

typedef struct pw_php_effect {
  pw_php_cell *cell;
  pw_php_value before, after;
} pw_php_effect;

typedef struct pw_php_outline {
  bool has_run, prints, exits, throws;
  uint8_t returned;           /* bit i: it gave back argument i */
  uint16_t types;             /* of its results; 0 if it never returned */
  uint64_t effort;            /* of the latest run */
  uint64_t state;             /* a hash of the tables and markup that it had within reach */
  pw_php_value result;        /* the latest, or the latest with objects */
  pw_php_value gave, printed; /* the markup of them all, or NULL */
  pw_php_value appended;      /* and of what they left in arguments passed by reference */
  pw_php_value self;          /* that the effects were on */
  const pw_php_effect *effects;
  uint32_t effect_count;
} pw_php_outline;

/* A debt is effort that finding new code has not paid for. Own effort leaves out that of callees.
 */
typedef struct pw_php_account {
  uint32_t runs, light_runs; /* the latter took little effort of their own */
  int32_t cheapness;         /* by how many its recent cheap runs outnumber the others */
  bool dispatches;           /* it calls callbacks, so what it reaches depends on its data */
  uint64_t effort, own_effort, debt, own_debt;
  uint64_t retried_at; /* the effort at the start of the page in which it was last tried again */
  uint32_t retries;
  uint32_t offers;               /* calls that were run because they were handed this function */
  const pw_php_cell *globals[6]; /* the first that it declares */
} pw_php_account;

/* A run that is being watched. */
typedef struct pw_php_watch {
  pw_php_target *whole;
  pw_php_account *outer;
  pw_php_value out;
  uint64_t effort, own_effort, news, throws;
} pw_php_watch;

/* outline.c */
/* The outline of the calls like this one. `is_new` tells whether it is the first. */
pw_php_outline *pw_php_outline_of(pw_php *php, const struct pw_php_callee *callee,
                                  const struct pw_php_arguments *arguments, bool *is_new);
pw_php_watch pw_php_watch_run(pw_php *php, pw_php_function *function);
void pw_php_note_run(pw_php *php, const pw_php_watch *watch, pw_php_outline *alike,
                     const struct pw_php_callee *callee, const struct pw_php_arguments *arguments,
                     pw_php_value result);
bool pw_php_is_worth_running(pw_php *php, const struct pw_php_callee *callee,
                             const struct pw_php_arguments *arguments, const pw_php_outline *alike,
                             bool is_new);
/* A statement runs for the first time. */
void pw_php_note_news(pw_php *php);
void pw_php_note_global(pw_php *php, const pw_php_cell *global);

/* Whether the running function's own work has long been far dearer than the code that it found. */
bool pw_php_is_swamped(const pw_php *php);

/* skip.c */
/* Stands an outline in for a call: what it printed, returned and changed become unknown. */
pw_php_value pw_php_skip(pw_php *php, const pw_php_outline *alike,
                         const struct pw_php_callee *callee,
                         const struct pw_php_arguments *arguments);
/* The changes alone. Returns a choice of the arguments that a result might show. */
pw_php_value pw_php_assume_effects(pw_php *php, const pw_php_outline *outline,
                                   const struct pw_php_callee *callee,
                                   const struct pw_php_arguments *arguments);

#endif
