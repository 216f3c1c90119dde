#include "output/match/prune.h"

/* What can be reached from an instruction. The flags grow to their least fixpoint. */
enum { ENDS = 1, RETURNS = 2 };

static uint8_t reach_of(const pw_match_instruction *all, size_t at, const uint8_t *reaches,
                        pw_match_subject *page) {
  const pw_match_instruction *own = &all[at];
  switch (own->op) {
  case PW_MATCH_END: return ENDS;
  case PW_MATCH_RETURN: return RETURNS;
  case PW_MATCH_JUMP: return reaches[own->target];
  case PW_MATCH_EITHER:
  case PW_MATCH_TEST: return reaches[at + 1] | reaches[own->target];
  case PW_MATCH_CALL:
    return (reaches[own->target] & ENDS) | (reaches[own->target] & RETURNS ? reaches[at + 1] : 0);
  case PW_MATCH_TEXT:
    return reaches[at + 1] && pw_match_find(page, own, 0) != PW_MATCH_NONE ? reaches[at + 1] : 0;
  default: return reaches[at + 1];
  }
}

uint8_t *pw_match_find_viable(const pw_match_code *code, pw_match_subject *page) {
  uint8_t *reaches = pw_memory_new(code->instructions.count, sizeof *reaches);
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (size_t at = code->instructions.count; at-- > 0;) {
      uint8_t reach = reach_of(code->instructions.items, at, reaches, page);
      has_grown |= reach != reaches[at];
      reaches[at] = reach;
    }
  }
  return reaches;
}
