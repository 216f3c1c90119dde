/* Regular expressions on symbolic text: the everyday part of PCRE, as a program that backtracks.
 *
 * Only the structure is read here. The real `re` says which bytes each literal, class or escape
 * stands for. Everything lives in the path's heap. */
#ifndef PW_LANG_BEAM_SYSTEM_PATTERN_H
#define PW_LANG_BEAM_SYSTEM_PATTERN_H

#include "lang/beam/vm/machine.h"

typedef enum pw_pattern_op {
  PW_PATTERN_BYTE,     /* one of the set whose number is the operand */
  PW_PATTERN_TRY_NEXT, /* go on, and if that fails jump by the operand */
  PW_PATTERN_TRY_JUMP, /* the other way round */
  PW_PATTERN_JUMP,
  PW_PATTERN_SAVE,   /* the position is the start (2N) or the end (2N + 1) of group N */
  PW_PATTERN_ANCHOR, /* the operand is ^, $, or the letter of \A, \z, \Z, \b or \B */
  PW_PATTERN_AHEAD,  /* what follows, up to its END, must match; then jump by the operand */
  PW_PATTERN_NOT_AHEAD,
  PW_PATTERN_END
} pw_pattern_op;

typedef struct pw_pattern_step {
  pw_pattern_op op;
  int32_t operand;
} pw_pattern_step;

enum { PW_PATTERN_STEPS = 512, PW_PATTERN_GROUPS = 32, PW_PATTERN_WORD_SET = 0 };

typedef struct pw_pattern {
  pw_pattern_step steps[PW_PATTERN_STEPS];
  int32_t step_count;
  pw_value names[PW_PATTERN_GROUPS]; /* a binary, or PW_NO_VALUE; group 0 is the whole match */
  int32_t group_count;
  const pw_value *sets; /* binaries of the members, in order */
  bool may_be_empty;
} pw_pattern;

/* NULL if the source, a concrete binary, is invalid or has anything beyond that part. With
 * `unicode` among the options, the sets hold only ASCII. */
const pw_pattern *pw_pattern_compile(pw_beam *beam, pw_value source, pw_value options);

/* What re:run/3 gives for a source, or PW_NO_VALUE if the call is one for the real VM. */
pw_value pw_pattern_run(pw_beam *beam, pw_value subject, pw_value source, pw_value options);

#endif
