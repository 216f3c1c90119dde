/* The BEAM machine, as instructions and built-ins see it.
 *
 * Raising an exception and ending the path both leave by longjmp, and so may any function that
 * takes a pw_beam. Such code therefore owns nothing across a call: its memory comes from `heap`,
 * and its bignums from `scratch`. Solver terms are collected only between paths. */
#ifndef PW_LANG_BEAM_MACHINE_MACHINE_H
#define PW_LANG_BEAM_MACHINE_MACHINE_H

#include "explore/target/path.h"
#include "lang/beam/machine/assumption.h"
#include "lang/beam/value/atoms.h"

typedef struct pw_beam {
  pw_arena *heap; /* the path's */
  pw_beam_atoms *atoms;
  pw_terms *terms;
  pw_path *path;
  mpz_t scratch[3];
  unsigned release;   /* of the OTP whose behaviour is followed */
  uint64_t questions; /* how many have gone to the path */
  bool joining;       /* set by pw_beam_join, and cleared by the next question */
  /* While it is not 0, questions count as new code once for each value, up to a limit. The search
   * then tries a loop's next turn before the many variations of its earlier ones. */
  uint32_t milestone;
  bool is_aside; /* see pw_beam_deprioritize */
  bool seeks_float_overflow;
  uint32_t premises; /* a bit for each pw_beam_assumption that any path has met */
  /* Grows whenever the path may have read or written anything but its own values. */
  uint64_t changes;

  /* Each part's state on this path, which it makes in `heap`. All are NULL when a path starts. */
  struct pw_beam_system *system;
  struct pw_beam_lazy_state *inputs;
  struct pw_beam_dynamic_atom *coinage;
  struct pw_beam_numeral *numerals;

  struct pw_beam_helper *helper; /* the real VM; shared by all machines */
} pw_beam;

static inline void pw_beam_rely_on(pw_beam *beam, pw_beam_assumption premise) {
  beam->premises |= 1U << premise;
}

/* The atom for a string literal, through a cache keyed by its address. */
pw_beam_value pw_beam_literal_atom(pw_beam *beam, const char *literal);
#define PW_BEAM_ATOM(beam, literal) pw_beam_literal_atom(beam, "" literal)

/* ---- Leaving ---- */

_Noreturn void pw_beam_error(pw_beam *beam, pw_beam_value reason);
_Noreturn void pw_beam_badarg(pw_beam *beam);
/* `class` is error, throw or exit. With PW_BEAM_NO_VALUE for `stack`, the trace starts here. */
_Noreturn void pw_beam_raise(pw_beam *beam, pw_beam_value class, pw_beam_value reason,
                             pw_beam_value stack);
/* Ends the path, at the innermost line of the user's code. */
_Noreturn void pw_beam_stop(pw_beam *beam, pw_end end, const char *format, ...) PW_PRINTF(3, 4);

/* ---- Asking: the questions of path.h, at the running instruction ---- */

bool pw_beam_branch(pw_beam *beam, pw_term condition);
/* `seed` is the alternative that the seed input takes or, off the seed, the simplest. */
uint32_t pw_beam_choose(pw_beam *beam, uint32_t count, uint32_t seed);
pw_term pw_beam_concretize(pw_beam *beam, pw_term term);
void pw_beam_assume(pw_beam *beam, pw_term condition);
/* Makes the next question part of the same decision as the last, so that it costs no more depth.
 * Only for a bounded number of questions, such as the cases of one switch. */
void pw_beam_join(pw_beam *beam);

/* Says that the path is about to enter a library's many like cases. It is postponed if another has
 * done so before, and from here on only the user's own code counts as new. */
void pw_beam_deprioritize(pw_beam *beam);

/* Tests the limits before a built-in allocates this many bytes at once. */
void pw_beam_reserve(pw_beam *beam, uint64_t bytes);
/* Accounts for a built-in that walks or builds this many cells, and tests the limits. Every loop
 * whose length a program controls calls it. */
void pw_beam_charge(pw_beam *beam, uint64_t cells);

#endif
