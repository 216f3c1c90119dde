/* The general handlers for branches, switches and the end of a path. */
#include "lang/c/vm/instructions/fast_paths.h"

/* Where the condition is cached. It is PW_NO_TERM if the caller has to build it. */
static inline pw_term *recall(pw_machine *machine, struct pw_c_condition_key key) {
  uint64_t hash = pw_hash_mix((uintptr_t)key.at + (uint64_t)key.number * 0x9e3779b1,
                              (uint64_t)key.left << 32 | key.right);
  pw_c_condition *entry = &machine->conditions[hash % PW_C_CACHED_CONDITIONS];
  uint32_t sweeps = pw_terms_peek(machine->terms)->sweeps;
  if (entry->key.at != key.at || entry->key.number != key.number || entry->key.left != key.left ||
      entry->key.right != key.right || entry->sweeps != sweeps)
    *entry = (pw_c_condition){key, sweeps, PW_NO_TERM};
  return &entry->term;
}

pw_term pw_c_condition_of(pw_machine *machine, const pw_c_instruction *at, const pw_c_slot *left,
                          const pw_c_slot *right) {
  if (pw_c_is_wide(at->sort) || !(left->term | right->term))
    return pw_c_relate(machine, at->detail, at->sort, left, right);
  int64_t number = !left->term ? left->bits : !right->term ? right->bits : 0;
  pw_term *cached =
      recall(machine, (struct pw_c_condition_key){at, number, left->term, right->term});
  if (!*cached) *cached = pw_c_relate(machine, at->detail, at->sort, left, right);
  return *cached;
}

static bool is_due_for_probe(const pw_machine *machine) {
  enum { PROBE_DEPTH = 100 };
  return machine->frame - machine->frames > PROBE_DEPTH && machine->path->wants.splits_cases &&
         !machine->has_tried_single_input;
}

void pw_c_do_branch(pw_machine *machine, const pw_c_instruction *at) {
  if (machine->path->wants_state && !pw_c_report_state(machine)) return;
  pw_c_slot immediate[2] = {{.bits = at->immediate}};
  const pw_c_slot *right = at->flags & PW_C_IMMEDIATE
                               ? immediate
                               : pw_c_fetch(machine, (pw_c_register)at->immediate, at->sort);
  const pw_c_slot *left = pw_c_fetch(machine, at->left, at->sort);
  if (is_due_for_probe(machine)) pw_c_consider_probe(machine, at, left->term ? left : right);
  if (left->term | right->term && ++machine->branches >= PW_C_MANY_BRANCHES)
    pw_c_stop_growth(machine, left, right);
  if (left->term && right->term) pw_c_settle_pair(machine, at);
  pw_term condition = pw_c_condition_of(machine, at, left, right);
  bool holds = pw_c_decide(machine, PW_C_AT_DECISION, condition);
  if (!pw_c_running(machine)) return;
  pw_c_known_add_equation(machine, condition, holds);
  pw_c_edge edge = at->edges[!holds];
  machine->next = (const pw_c_instruction *)((const char *)at + edge.target);
  machine->fuel -= edge.cost;
}

static pw_term relate_to_case(const pw_machine *machine, const pw_c_instruction *at,
                              unsigned relations, const pw_c_case *one) {
  pw_c_slot value[2] = {{.bits = one->value}};
  return pw_c_relate(machine, relations, at->sort, pw_c_slot_at(machine, at->left), value);
}

/* Whether the value is one of the cases that take this jump. Runs of them are tested as ranges. */
static pw_term takes_jump(const pw_machine *machine, const pw_c_instruction *at, uint32_t jump) {
  enum { SHORTEST_RANGE = 3, SIGNED_OR_EQUAL = PW_C_SIGNED | PW_C_EQUAL };
  const pw_c_case *cases = machine->program->cases.items + at->first;
  pw_term any = PW_FALSE;
  for (uint32_t first = 0, last; first < at->count; first = last + 1) {
    last = first;
    if (cases[first].jump != jump) continue;
    while (last + 1 < at->count && cases[last + 1].jump == jump &&
           cases[last + 1].value - 1 == cases[last].value)
      last++;
    pw_term matches;
    if (last - first + 1 < SHORTEST_RANGE) {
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

void pw_c_do_switch(pw_machine *machine, const pw_c_instruction *at) {
  if (machine->path->wants_state && !pw_c_report_state(machine)) return;
  pw_term value = pw_c_slot_at(machine, at->left)->term;
  if (!value) { /* only its mask has brought it here */
    machine->next += pw_c_fast_switch(machine, at, pw_c_slot_at(machine, at->left)->bits);
    return;
  }
  bool asked = false;
  for (uint32_t jump = 1; jump < at->third && pw_c_running(machine); jump++) {
    pw_term *cached = recall(machine, (struct pw_c_condition_key){at, jump, value, PW_NO_TERM});
    if (!*cached) *cached = takes_jump(machine, at, jump);
    pw_term taken = *cached;
    if (taken == PW_FALSE) continue;
    if (asked && taken != PW_TRUE) pw_path_join(machine->path);
    asked = true;
    if (!pw_c_decide(machine, PW_C_LOCATIONS + jump, taken)) continue;
    machine->next += jump;
    return;
  }
}

void pw_c_do_count(pw_machine *machine, const pw_c_instruction *at) {
  (void)at;
  pw_c_charge(machine, PW_COST_CALLS, 1);
}

void pw_c_do_end(pw_machine *machine, const pw_c_instruction *at) {
  if (at->detail == PW_END_RETURNED)
    machine->path->outcome.end = PW_END_RETURNED;
  else
    pw_path_end(machine->path, at->detail, "%s",
                pw_names_text(&machine->program->names, (uint32_t)at->immediate, NULL));
}
