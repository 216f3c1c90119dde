/* The precision policy: what the interpreter gives up as an entry point spends effort.
 *
 * An entry point runs at full precision until it has used its share of effort, and then goes on
 * in degraded mode. Its tolerance is the effort that may pass without new coverage, which is a
 * statement that runs for the first time. That shrinks as the share is overdrawn. A function's debt
 * is the effort that it has cost, less what its new coverage was worth.
 *
 * Concrete work is not charged, so effort here is pw_php_charged_effort.
 *
 * The rest of the interpreter reports events and asks questions, and sees none of this state. No
 * answer depends on the clock. */
#ifndef PW_LANG_PHP_PRECISION_PRECISION_H
#define PW_LANG_PHP_PRECISION_PRECISION_H

#include "lang/php/machine/types.h"

/* For a new world, and for one that a snapshot has restored. */
void pw_php_open_precision(pw_php *php);
void pw_php_restart_precision(pw_php *php);
/* Sets the mode and the tolerance from the effort so far. */
void pw_php_review_precision(pw_php *php);

/* A statement runs for the first time. */
void pw_php_note_coverage(pw_php *php);
uint64_t pw_php_count_covered(const pw_php *php);
/* A text is read for the first time, so more concrete work may follow without new coverage. */
void pw_php_note_new_text(pw_php *php);
/* Whether the targets of a dispatch may have runs of their own. Each repeats the running statement
 * of the entry point, less the effort that they share. */
bool pw_php_affords_targets(const pw_php *php, uint64_t shared);
/* The target of a dispatch begins, or a container has been built. What follows has a share of its
 * own. */
void pw_php_renew_share(pw_php *php);
/* Whether a library generates code, and has not lost its way in that. */
bool pw_php_is_compiling(const pw_php *php);
/* Whether it does, or nothing symbolic has happened for a while. */
bool pw_php_is_concrete(const pw_php *php);
/* A bootstrap has been replayed, which counts as progress. */
void pw_php_note_replay(pw_php *php);

/* ---- Values ---- */

/* Ways to save work at the price of precision. Each has a row in base/tunables.def. */
typedef enum pw_php_approximation {
  PW_PHP_LONG_LISTS,        /* plain values appended to a long uncertain list go to its rest */
  PW_PHP_WIDE_CHOICES,      /* a wide choice is regrouped by kind, and loses its conditions */
  PW_PHP_LONG_CONDITIONS,   /* a long conjunction becomes pw_php_maybe */
  PW_PHP_TRAVERSED_OBJECTS, /* a foreach over a choice of plain objects runs once for all */
  PW_PHP_WEAK_ARRAY_WRITES, /* a write to a weak cell's entry changes only its array */
  PW_PHP_BLENDED_ARRAYS,    /* widening folds a symbolic array into an unknown one */
  PW_PHP_SHAPELESS_MERGES,  /* arrays with rests and unlike keys merge into one unknown */
  PW_PHP_OBJECT_TABLES,     /* tables of objects are widened and weakened like any other */
  PW_PHP_REGISTRIES,       /* a computed name in a large table of objects goes by its known parts */
  PW_PHP_WEAK_COUNTERS,    /* a memo may weaken a cell that defeats it, or an object that it made */
  PW_PHP_EAGER_SERVICES,   /* an object that one path has made on first use exists on all */
  PW_PHP_SKIPPED_ROUTINES, /* a target skips what has been costly for others */
  PW_PHP_UNPEELED_LOOPS,   /* a loop's first iteration is not kept apart */
  PW_PHP_COPIED_ENTRIES,   /* a foreach by reference copies each entry in and out */
  PW_PHP_LATE_DESTRUCTORS  /* destructors wait for the end of the page */
} pw_php_approximation;

bool pw_php_may_approximate(const pw_php *php, pw_php_approximation which);

/* These go around each merge of arrays. The outermost sets a budget for all that are inside it. */
void pw_php_begin_merge(pw_php *php, uint32_t entries);
void pw_php_end_merge(pw_php *php);
bool pw_php_is_merging(const pw_php *php);
/* What is lost if values are given up for an unknown: little, constants, or tables of objects. */
typedef enum pw_php_worth { PW_PHP_VAGUE, PW_PHP_INFORMATIVE, PW_PHP_VITAL } pw_php_worth;
/* False outside a merge. Values of more worth get longer. */
bool pw_php_is_merge_over_budget(const pw_php *php, pw_php_worth worth);

/* ---- Loops. `start` is the effort at which one began. ---- */

/* Whether more than the tolerance has passed without new coverage. */
bool pw_php_is_stalled(const pw_php *php);
bool pw_php_affords_unrolling(const pw_php *php, uint64_t start);
/* Whether a loop is stalled, and is no longer cheap. */
bool pw_php_is_loop_idle(const pw_php *php, uint64_t start);
/* Whether a traversal has long been stalled, and at its pace has long to go. */
bool pw_php_is_traversal_idle(const pw_php *php, uint64_t start, uint32_t done, uint32_t left);

/* ---- Calls ---- */

/* What the runs of one function have cost. It lasts as long as the world. */
typedef struct pw_php_cost pw_php_cost;

/* A run that is being charged to its function. Only this module reads it. */
typedef struct pw_php_charge {
  pw_php_cost *outer;
  uint64_t effort, own_effort, covered;
} pw_php_charge;

typedef struct pw_php_run_cost {
  bool is_cheap, has_new_coverage;
} pw_php_run_cost;

/* What is known of a call before it is run. */
typedef struct pw_php_call_facts {
  bool is_new;              /* no call like it has been seen */
  bool has_run;             /* one like it has been run, */
  bool was_cheap;           /* and the latest of those was cheap */
  bool may_drift;           /* it gives unknown data to a library */
  bool has_shapeless_array; /* among its arguments */
  /* Of its function: */
  bool is_recursive, has_returned, may_print, is_constructor;
} pw_php_call_facts;

pw_php_cost *pw_php_new_cost(pw_php *php);
/* These go around each run. */
pw_php_charge pw_php_begin_charging(pw_php *php, pw_php_cost *cost);
pw_php_run_cost pw_php_end_charging(pw_php *php, const pw_php_charge *charge);
/* The running function calls a callback, so what it covers depends on its data. */
void pw_php_note_dispatch(pw_php *php);

bool pw_php_is_worth_a_memo(const pw_php_cost *cost);
/* How deep a recursion on unknown data may go. */
unsigned pw_php_recursion_limit(const pw_php *php);

bool pw_php_affords_call(pw_php *php, const pw_php_cost *cost, const pw_php_call_facts *call);
/* A call that is not affordable has two more chances, each of which is used up when it is granted:
 * it is handed a callback that has not run, or the data within its reach has changed. */
bool pw_php_accept_offer(pw_php_cost *callback);
bool pw_php_grant_retry(const pw_php *php, pw_php_cost *cost, const pw_php_call_facts *call);
/* 0 for a function that calls callbacks, 1 for its callers, and so on; or UINT_MAX. */
unsigned pw_php_distance_to_callback(const pw_php_cost *cost);
/* A function whose markup is partly unreached is run a few more times on new arguments. */
bool pw_php_grant_attempt(pw_php_cost *cost);
/* A function that passes markup on is also run when its object holds other markup than before. */
bool pw_php_grant_markup_run(const pw_php *php, pw_php_cost *cost);

#endif
