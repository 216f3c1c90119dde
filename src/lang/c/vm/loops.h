/* Which loop a path that does not end is in, from samples of its stack. */
#ifndef PW_LANG_C_VM_LOOPS_H
#define PW_LANG_C_VM_LOOPS_H

#include "lang/c/lower/program.h"

typedef struct pw_c_position {
  const pw_c_function *function;
  uint32_t instruction;
} pw_c_position;

/* The frames that all samples share, outermost first, and the instructions that the last of them
 * was seen at. It has no frames until the first sample. */
typedef struct pw_c_span {
  PW_VECTOR(pw_c_position) frames;
  uint32_t low, high;
} pw_c_span;

/* Adds the machine's present stack. */
void pw_c_widen_span(const pw_machine *machine, pw_c_span *span);
/* For a path that has ended: leaves the machine at the head of the innermost loop of the user's
 * that holds the whole span, if there is one. */
void pw_c_move_to_loop(pw_machine *machine, pw_c_span *span);

#endif
