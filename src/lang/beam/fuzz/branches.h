/* Reads the tests and switches of threaded code, which are the instructions that tell a probe. */
#ifndef PW_LANG_BEAM_FUZZ_BRANCHES_H
#define PW_LANG_BEAM_FUZZ_BRANCHES_H

#include "lang/beam/code/operation.h"
#include "lang/beam/code/word.h"

/* What a branch compares, which says where its operands are. */
typedef enum pw_beam_branch_kind {
  PW_BEAM_BRANCH_NONE, /* it is no branch */
  PW_BEAM_BRANCH_PLAIN,
  PW_BEAM_BRANCH_EQUAL,   /* it goes on if its two operands are equal */
  PW_BEAM_BRANCH_UNEQUAL, /* it goes on if they differ */
  PW_BEAM_BRANCH_ORDER,
  PW_BEAM_BRANCH_PREFIX, /* of a bitstring that is being matched */
  PW_BEAM_BRANCH_RECORD,
  PW_BEAM_BRANCH_KEYS,
  PW_BEAM_BRANCH_FIELDS, /* keys, each with a target */
  PW_BEAM_BRANCH_VALUES, /* a switch */
  PW_BEAM_BRANCH_ARITIES /* likewise */
} pw_beam_branch_kind;

pw_beam_branch_kind pw_beam_branch_kind_of(const pw_beam_word *pc);

static inline bool pw_beam_branch_is_switch(pw_beam_branch_kind kind) {
  return kind >= PW_BEAM_BRANCH_VALUES;
}

/* A switch has this many cases. Each is two words: what it matches, and its label. */
static inline size_t pw_beam_switch_count(const pw_beam_word *pc) { return pc[3].number; }
static inline const pw_beam_word *pw_beam_switch_case(const pw_beam_word *pc, size_t index) {
  return pc + 4 + 2 * index;
}

/* Names one way out of a branch, in a pw_map. The cases of a switch that share a label are one. */
uint64_t pw_beam_way_key(const pw_beam_word *pc, pw_beam_branch_kind kind,
                         const pw_beam_word *next);

/* The value of an operand that is a constant, or else PW_BEAM_NO_VALUE. */
static inline pw_beam_value pw_beam_constant_in(pw_beam_word operand) {
  return (operand.slot & 3) == PW_BEAM_BASE_CONSTANT
             ? *(const pw_beam_value *)(uintptr_t)(operand.slot >> 2)
             : PW_BEAM_NO_VALUE;
}

#endif
