/* The BEAM machine, as built-ins and operations on values see it. vm.h has its registers and
 * stacks.
 *
 * Raising an exception and ending the path both leave by longjmp, and so may any function that
 * takes a pw_beam. Such code therefore owns nothing across a call: its memory comes from `heap`,
 * and its bignums from `scratch`. Neither values nor solver terms are collected while it runs. */
#ifndef PW_LANG_BEAM_MACHINE_MACHINE_H
#define PW_LANG_BEAM_MACHINE_MACHINE_H

#include "explore/target/path.h"
#include "lang/beam/loader/program.h"
#include "lang/beam/machine/assumption.h"

#include <gmp.h>

/* Whether the path is sure to be that of a real input. A guess lets the search past something that
 * it cannot follow; when the call has ended, it runs a second time if the guess was wrong. */
typedef enum pw_beam_footing {
  PW_BEAM_SURE,
  PW_BEAM_SAMPLING, /* it has computed with a sample: see lazy/concretize.h */
  PW_BEAM_SCOUTING, /* it has left a loop early: see interpreter/scout.h */
  PW_BEAM_RERUNNING /* the second run, which guesses nothing */
} pw_beam_footing;

struct pw_beam {
  /* ---- For the machine's life ---- */
  pw_arena *heap; /* emptied when a path starts */
  pw_beam_atoms *atoms;
  pw_terms *terms;
  struct pw_beam_helper *helper; /* the real VM, shared by all machines; may be NULL */
  mpz_t scratch[3];
  unsigned release; /* of the OTP whose behaviour is followed */
  bool seeks_float_overflow;
  uint32_t assumptions; /* a bit for each pw_beam_assumption that any path has met */
  /* Grows whenever a path may have read or written anything but its own values. A loop is proved
   * endless only if this stands still. */
  uint64_t changes;
  struct pw_beam_regexes *regexes; /* NULL until one is needed */

  /* ---- For one path ---- */
  pw_path *path;
  uint64_t cells, poll_at; /* see pw_beam_charge */
  uint64_t questions;      /* how many have gone to the path */
  bool joining;            /* set by pw_beam_join, and cleared by the next question */
  bool is_deprioritized;   /* see pw_beam_deprioritize */
  pw_beam_footing footing;
  uint64_t reduction_limit; /* unless it is 0, the path is dropped when it has used more */
  bool reads_text;          /* it has decoded or encoded a character */
  pw_beam_value raised;     /* what the user's code last raised, or PW_BEAM_NO_VALUE */
  /* A loop in C may number its iterations here, from 1. Its questions then count as different code
   * in each, so the search tries one more iteration before it varies the earlier ones. */
  uint32_t iteration;
  /* C code that runs a program of its own, such as a regular expression, may name its place in that
   * program here while it asks. Otherwise it is 0. */
  uint32_t inner_site;
  pw_beam_value
      sized_inputs; /* a list of the input's bitstrings and of its lists' lengths, latest first */

  /* The state of the folders above, which each makes in `heap` when it first needs it. */
  struct pw_beam_system *system;
  struct pw_beam_lazy_state *lazy;
  struct pw_beam_dynamic_atom *dynamic_atoms;
  struct pw_beam_numeral *numerals;
  struct pw_beam_date *dates;
  struct pw_beam_scout *scout;
  struct pw_beam_regex_state *regex;
  struct pw_beam_history *history; /* borrowed; NULL unless the path's schedule is searched */
};

/* Records that the result rests on an assumption. */
static inline void pw_beam_rely_on(pw_beam *beam, pw_beam_assumption assumption) {
  beam->assumptions |= 1U << assumption;
}

/* ---- Looking up, through caches that spare taking the locks of the program ---- */

/* The atom for a string literal, through a cache keyed by its address. */
pw_beam_value pw_beam_literal_atom(pw_beam *beam, const char *literal);
#define PW_BEAM_ATOM(beam, literal) pw_beam_literal_atom(beam, "" literal)

static inline const char *pw_beam_atom_text(const pw_beam *beam, pw_beam_value atom) {
  return pw_beam_atoms_text(beam->atoms, atom, NULL);
}

pw_beam_program *pw_beam_program_of(const pw_beam *beam);
/* Loads the module if need be. NULL if there is none; one that is not valid ends the path. */
const pw_beam_module *pw_beam_find_module(pw_beam *beam, pw_beam_value name);
/* The function's record, whether or not the function exists. */
pw_beam_function *pw_beam_vm_function(pw_beam_vm *vm, pw_beam_mfa name);

#endif
