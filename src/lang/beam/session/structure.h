/* The arguments of a call as the structure of a fuzzer's case. It is quicker to read than the
 * external term format and it can hold funs, but it lasts no longer than the table of atoms. */
#ifndef PW_LANG_BEAM_SESSION_STRUCTURE_H
#define PW_LANG_BEAM_SESSION_STRUCTURE_H

#include "explore/target/case.h"
#include "lang/beam/value/atoms.h"

typedef struct pw_beam_given_call {
  uint32_t clause;  /* of the spec */
  uint32_t choices; /* picks the answers of stubs; with 0 each gives its first */
  uint32_t arity;
  pw_beam_value *arguments; /* ground; [] stands for one that is pinned */
} pw_beam_given_call;

/* Appends the structure. The arguments may be those of a witness, whose funs become scripted. False
 * if they are too large or too deep, or hold a closure. */
bool pw_beam_structure_write(pw_arena *heap, const pw_beam_atoms *atoms,
                             const pw_beam_given_call *call, pw_text *bytes);
/* Reads what that wrote. */
pw_beam_given_call pw_beam_structure_read(pw_arena *heap, pw_beam_atoms *atoms, pw_span bytes);

#endif
