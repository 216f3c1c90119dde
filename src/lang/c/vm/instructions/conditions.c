#include "lang/c/vm/instructions/conditions.h"

#include "base/tunables.h"
#include "lang/c/vm/core/values.h"

typedef struct cached_condition {
  struct condition_key {
    const pw_c_instruction *at;
    int64_t number; /* the concrete operand, or the first case and the jump */
    pw_term left, right;
  } key;
  uint32_t sweeps; /* of the terms when it was built; it is void after the next */
  pw_term term;
} cached_condition;

enum { CACHED_CONDITIONS = 2048 };

struct pw_c_condition_cache {
  cached_condition items[CACHED_CONDITIONS];
};

struct pw_c_condition_cache *pw_c_condition_cache_new(void) {
  return pw_memory_new(1, sizeof(struct pw_c_condition_cache));
}

/* Where the condition is cached. It is PW_NO_TERM if the caller has to build it. */
static inline pw_term *find_cached(pw_c_machine *machine, struct condition_key key) {
  uint64_t hash = pw_hash_mix((uintptr_t)key.at + (uint64_t)key.number * 0x9e3779b1,
                              (uint64_t)key.left << 32 | key.right);
  cached_condition *entry = &machine->conditions->items[hash % CACHED_CONDITIONS];
  uint32_t sweeps = pw_terms_peek(machine->terms)->sweeps;
  if (entry->key.at != key.at || entry->key.number != key.number || entry->key.left != key.left ||
      entry->key.right != key.right || entry->sweeps != sweeps)
    *entry = (cached_condition){key, sweeps, PW_NO_TERM};
  return &entry->term;
}

pw_term pw_c_condition_of(pw_c_machine *machine, const pw_c_instruction *at, const pw_c_slot *left,
                          const pw_c_slot *right) {
  if (pw_c_is_wide(at->sort) || !(left->term | right->term))
    return pw_c_relate(machine, at->detail, at->sort, left, right);
  int64_t number = !left->term ? left->bits : !right->term ? right->bits : 0;
  pw_term *cached =
      find_cached(machine, (struct condition_key){at, number, left->term, right->term});
  if (!*cached) *cached = pw_c_relate(machine, at->detail, at->sort, left, right);
  return *cached;
}

static pw_term relate_to_case(const pw_c_machine *machine, const pw_c_instruction *at,
                              unsigned relations, const pw_c_case *one) {
  pw_c_slot value[2] = {{.bits = one->value}};
  return pw_c_relate(machine, relations, at->sort, pw_c_slot_at(machine, at->left), value);
}

/* Whether the value is one of the cases that take this jump. Runs of them are tested as ranges. */
static pw_term takes_jump(const pw_c_machine *machine, const pw_c_instruction *at,
                          pw_c_case_range range, uint32_t jump) {
  enum { SIGNED_OR_EQUAL = PW_C_SIGNED | PW_C_EQUAL };
  const pw_c_case *cases = machine->program->cases.items + at->first;
  pw_term any = PW_FALSE;
  for (uint32_t first = range.first, last; first < range.end; first = last + 1) {
    last = first;
    if (cases[first].jump != jump) continue;
    while (last + 1 < range.end && cases[last + 1].jump == jump &&
           cases[last + 1].value - 1 == cases[last].value)
      last++;
    pw_term matches;
    if (last - first + 1 < PW_TUNED(c_switch_range)) {
      last = first;
      matches = relate_to_case(machine, at, PW_C_EQUAL, &cases[first]);
    } else {
      matches = relate_to_case(machine, at, SIGNED_OR_EQUAL | PW_C_GREATER, &cases[first]);
      matches =
          pw_term_binary(machine->terms, PW_OP_AND, matches,
                         relate_to_case(machine, at, SIGNED_OR_EQUAL | PW_C_LESS, &cases[last]));
    }
    any = pw_term_binary(machine->terms, PW_OP_OR, any, matches);
  }
  return any;
}

pw_term pw_c_condition_of_case(pw_c_machine *machine, const pw_c_instruction *at,
                               pw_c_case_range range, uint32_t jump) {
  pw_term value = pw_c_slot_at(machine, at->left)->term;
  int64_t number = (int64_t)range.first << 32 | jump;
  pw_term *cached = find_cached(machine, (struct condition_key){at, number, value, PW_NO_TERM});
  if (!*cached) *cached = takes_jump(machine, at, range, jump);
  return *cached;
}
