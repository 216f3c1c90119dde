/* What a run's branches compare: the operands themselves, as AFL++'s CmpLog gives them, and how
 * close they are, as libFuzzer's value profile does. */
#ifndef PW_LANG_BEAM_FUZZ_OPERANDS_H
#define PW_LANG_BEAM_FUZZ_OPERANDS_H

#include "lang/beam/fuzz/branches.h"
#include "lang/beam/machine/vm.h"

/* A value that a branch saw, and one with which it would have gone another way. Both are in the
 * machine's heap or in the code, so they last until its next run. */
typedef struct pw_beam_operands {
  pw_beam_value seen, wanted; /* for a test of keys, the map and a key */
  pw_beam_branch_kind kind;
  uint32_t site;
  bool is_constant; /* `wanted` is the same in every run */
  bool is_open;     /* no run has gone that other way */
  bool is_users;
} pw_beam_operands;

typedef PW_VECTOR(pw_beam_operands) pw_beam_operand_log;

/* The operands of a branch that has just chosen `next`. They have no `seen` if there is nothing to
 * learn. `index` picks one of a switch's cases, or of a test's keys. */
pw_beam_operands pw_beam_operands_of(pw_beam_vm *vm, const pw_beam_word *pc,
                                     pw_beam_branch_kind kind, const pw_beam_word *next,
                                     size_t index);
/* Higher as two values come nearer to being equal. It looks at only their first few parts. */
uint32_t pw_beam_closeness(pw_beam_value a, pw_beam_value b);

#endif
