/* What a path can take for granted, or be bounded by, and still count as explored. The machine
 * only marks each as it meets it; session/assumptions.h words them for the ledger. */
#ifndef PW_LANG_BEAM_MACHINE_ASSUMPTION_H
#define PW_LANG_BEAM_MACHINE_ASSUMPTION_H

/* The bounds, which are stated to the user. */
enum {
  PW_BEAM_MAX_INPUT_CELLS = 1 << 17, /* the longest list that an input can be */
  PW_BEAM_MAX_INPUT_BYTES = 1 << 16, /* and the longest bitstring */
  PW_BEAM_MAX_INPUT_ARITY =
      20, /* Erlang's shell and Elixir's evaluator cannot write a fun of more */
  PW_BEAM_MAX_INPUT_NAME = 255, /* the bytes in the name of an atom of the input */
  PW_BEAM_MAX_CALLBACKS =
      2, /* how often one call of a fun of the input calls a fun that it is given */
  PW_BEAM_MAX_STEPS = 5000,              /* of a path that can be reordered */
  PW_BEAM_NEAR_MILLISECONDS = 1000,      /* a timer that is set for less races with processes */
  PW_BEAM_LINGER_TIMERS = 8,             /* how many such may fire once the call has ended */
  PW_BEAM_LINGER_REDUCTIONS = 100 * 1000 /* how long processes that outlive the call may run on */
};

typedef enum pw_beam_assumption {
  PW_BEAM_ASSUME_LIST_LENGTH,
  PW_BEAM_ASSUME_BINARY_SIZE,
  PW_BEAM_ASSUME_FUN_ARITY,
  PW_BEAM_ASSUME_NAME_SIZE,
  PW_BEAM_ASSUME_CALLBACKS,
  PW_BEAM_ASSUME_LINGER_LIMIT,
  PW_BEAM_ASSUME_STEP_LIMIT,
  PW_BEAM_ASSUME_FAR_TIMERS,

  PW_BEAM_ASSUME_PURE_FUNS,
  PW_BEAM_ASSUME_DISTINCT_FUNS,
  PW_BEAM_ASSUME_OWN_PID,
  PW_BEAM_ASSUME_REAL_MODULES,
  PW_BEAM_ASSUME_NO_FLOAT_OVERFLOW,
  PW_BEAM_ASSUME_EXACT_QUOTIENTS,
  PW_BEAM_ASSUME_MONOTONIC_MATH,
  PW_BEAM_ASSUME_MAP_ORDER,
  PW_BEAM_ASSUME_TABLE_ORDER,
  PW_BEAM_ASSUME_CLOCK,
  PW_BEAM_ASSUME_RANDOM_NUMBERS,
  PW_BEAM_ASSUME_VARIABLES,
  PW_BEAM_ASSUME_SETTINGS,
  PW_BEAM_ASSUME_PERSISTENT_TERMS,
  PW_BEAM_ASSUME_INSTALLATION,
  PW_BEAM_ASSUME_NO_APPLICATIONS,
  PW_BEAM_ASSUME_NOTHING_STARTED,
  PW_BEAM_ASSUME_UNLINKED_CRASH,
  PW_BEAM_ASSUME_STUBS,
  PW_BEAM_ASSUME_ALLOWED,
  PW_BEAM_ASSUME_RAISES_ALLOWED,
  PW_BEAM_ASSUMPTIONS
} pw_beam_assumption;

#endif
