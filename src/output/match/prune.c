#include "output/match/prune.h"

enum { ENDS = 1, RETURNS = 2 };

static uint8_t hope_at(const pw_match_instruction *all, size_t at, const uint8_t *hopes,
                       pw_match_subject *page) {
  const pw_match_instruction *own = &all[at];
  switch (own->op) {
  case PW_MATCH_END: return ENDS;
  case PW_MATCH_RETURN: return RETURNS;
  case PW_MATCH_JUMP: return hopes[own->target];
  case PW_MATCH_EITHER:
  case PW_MATCH_TEST: return hopes[at + 1] | hopes[own->target];
  case PW_MATCH_CALL:
    return (hopes[own->target] & ENDS) | (hopes[own->target] & RETURNS ? hopes[at + 1] : 0);
  case PW_MATCH_TEXT:
    return hopes[at + 1] && pw_match_find(page, own, 0) != PW_MATCH_NONE ? hopes[at + 1] : 0;
  default: return hopes[at + 1];
  }
}

uint8_t *pw_match_find_hopeful(const pw_match_code *code, pw_match_subject *page) {
  uint8_t *hopes = pw_memory_new(code->instructions.count, sizeof *hopes);
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (size_t at = code->instructions.count; at-- > 0;) {
      uint8_t hope = hope_at(code->instructions.items, at, hopes, page);
      has_grown |= hope != hopes[at];
      hopes[at] = hope;
    }
  }
  return hopes;
}
