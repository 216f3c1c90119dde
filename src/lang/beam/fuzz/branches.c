#include "lang/beam/fuzz/branches.h"

#include "base/map.h"
#include "lang/beam/interpreter/handlers.h"

static pw_beam_branch_kind kind_of(pw_beam_operation operation) {
  switch (operation) {
  case PW_BEAM_OP_IS_EQUAL:
  case PW_BEAM_OP_IS_SAME: return PW_BEAM_BRANCH_EQUAL;
  case PW_BEAM_OP_IS_UNEQUAL:
  case PW_BEAM_OP_IS_DIFFERENT: return PW_BEAM_BRANCH_UNEQUAL;
  case PW_BEAM_OP_IS_LESS:
  case PW_BEAM_OP_IS_AT_LEAST: return PW_BEAM_BRANCH_ORDER;
  case PW_BEAM_OP_MATCH_LITERAL: return PW_BEAM_BRANCH_PREFIX;
  case PW_BEAM_OP_IS_RECORD: return PW_BEAM_BRANCH_RECORD;
  case PW_BEAM_OP_HAS_KEYS: return PW_BEAM_BRANCH_KEYS;
  case PW_BEAM_OP_GET_VALUES: return PW_BEAM_BRANCH_FIELDS;
  case PW_BEAM_OP_SELECT_VALUE: return PW_BEAM_BRANCH_VALUES;
  case PW_BEAM_OP_SELECT_ARITY: return PW_BEAM_BRANCH_ARITIES;
  case PW_BEAM_OP_IS_INTEGER ... PW_BEAM_OP_IS_MAP:
  case PW_BEAM_OP_START_MATCH:
  case PW_BEAM_OP_GET_SEGMENT:
  case PW_BEAM_OP_SKIP_SEGMENT:
  case PW_BEAM_OP_HAS_BITS:
  case PW_BEAM_OP_HAS_EXACTLY: return PW_BEAM_BRANCH_PLAIN;
  default: return PW_BEAM_BRANCH_NONE;
  }
}

/* A test has no label if the compiler has ruled failure out. */
pw_beam_branch_kind pw_beam_branch_kind_of(const pw_beam_word *pc) {
  pw_beam_operation operation = PW_BEAM_OP_COUNT - 1;
  while (operation && pw_beam_handlers[operation] != pc->run) operation--;
  pw_beam_branch_kind kind = kind_of(operation);
  return kind && (pw_beam_branch_is_switch(kind) || pc[1].label) ? kind : PW_BEAM_BRANCH_NONE;
}

uint64_t pw_beam_way_key(const pw_beam_word *pc, pw_beam_branch_kind kind,
                         const pw_beam_word *next) {
  bool jumps = pw_beam_branch_is_switch(kind) || next == pc[1].label;
  return pw_hash_mix(pw_hash_mix(0, (uintptr_t)pc), jumps ? (uintptr_t)next : 0);
}
