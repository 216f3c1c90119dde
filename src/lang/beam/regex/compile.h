/* Compiles the everyday part of PCRE's syntax, by recursive descent, to a program for a
 * backtracking matcher.
 *
 * Only the structure is read here. The real `re` says which bytes each literal, class or escape
 * stands for. Everything lives in the path's heap. */
#ifndef PW_LANG_BEAM_REGEX_COMPILE_H
#define PW_LANG_BEAM_REGEX_COMPILE_H

#include "lang/beam/code/bif.h"

typedef enum pw_beam_regex_op {
  PW_BEAM_REGEX_BYTE,     /* one of the set whose number is the operand */
  PW_BEAM_REGEX_TRY_NEXT, /* go on, and if that fails jump by the operand */
  PW_BEAM_REGEX_TRY_JUMP, /* the other way round */
  PW_BEAM_REGEX_JUMP,
  PW_BEAM_REGEX_SAVE,   /* the position is the start (2N) or the end (2N + 1) of group N */
  PW_BEAM_REGEX_ANCHOR, /* the operand is ^, $, or the letter of \A, \z, \Z, \b or \B */
  PW_BEAM_REGEX_AHEAD,  /* what follows, up to its END, must match; then jump by the operand */
  PW_BEAM_REGEX_NOT_AHEAD,
  PW_BEAM_REGEX_END
} pw_beam_regex_op;

typedef struct pw_beam_regex_step {
  pw_beam_regex_op op;
  int32_t operand;
} pw_beam_regex_step;

enum { PW_BEAM_REGEX_STEPS = 512, PW_BEAM_REGEX_GROUPS = 32, PW_BEAM_REGEX_WORD_SET = 0 };

typedef struct pw_beam_regex {
  pw_beam_regex_step steps[PW_BEAM_REGEX_STEPS];
  int32_t step_count;
  pw_beam_value
      names[PW_BEAM_REGEX_GROUPS]; /* a binary, or PW_BEAM_NO_VALUE; group 0 is the whole match */
  int32_t group_count;
  const pw_beam_value *sets; /* binaries of the members, in order */
  bool may_be_empty;
} pw_beam_regex;

/* NULL if the source, a concrete binary, is invalid or has anything beyond that part. With
 * `unicode` among the options, the sets hold only ASCII. */
const pw_beam_regex *pw_beam_regex_compile(pw_beam *beam, pw_beam_value source,
                                           pw_beam_value options);

#endif
