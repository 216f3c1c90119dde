/* The general handlers for branches, switches and the end of a path. */
#include "lang/c/vm/instructions/handlers.h"

#include "base/tunables.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/known.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/instructions/conditions.h"
#include "lang/c/vm/instructions/fast_paths.h"
#include "lang/c/vm/monitor/divergence.h"
#include "lang/c/vm/monitor/state_hash.h"

static bool is_input(const pw_terms *terms, pw_term term) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_ZERO_EXTEND || node.op == PW_OP_SIGN_EXTEND)
    return is_input(terms, node.words[0]);
  return node.op == PW_OP_VARIABLE;
}

/* Makes an operand of a branch concrete if the path implies its value. The solver is quick to
 * compare two inputs, but not two terms of them. */
static void substitute_implied(pw_c_machine *machine, const pw_c_instruction *at) {
  if (!machine->path->wants.splits_cases || at->sort > 64 || !PW_TUNED(c_implied_operands)) return;
  const pw_c_register numbers[] = {at->left, (pw_c_register)at->immediate};
  for (unsigned i = 0; i < 2; i++) {
    pw_c_slot *slot = pw_c_slot_at(machine, numbers[i]);
    if (!slot->term || is_input(machine->terms, slot->term)) continue;
    pw_term known = pw_path_known(machine->path, pw_c_term_of(machine, slot, at->sort));
    if (pw_term_is_constant(machine->terms, known)) pw_c_set_term(machine, slot, at->sort, known);
  }
}

void pw_c_do_branch(pw_c_machine *machine, const pw_c_instruction *at) {
  if (machine->path->wants_state && !pw_c_report_state(machine)) return;
  pw_c_slot immediate[2] = {{.bits = at->immediate}};
  const pw_c_slot *right = at->flags & PW_C_IMMEDIATE
                               ? immediate
                               : pw_c_fetch(machine, (pw_c_register)at->immediate, at->sort);
  const pw_c_slot *left = pw_c_fetch(machine, at->left, at->sort);
  pw_c_watch_divergence(machine, at, left, right);
  if (left->term && right->term) substitute_implied(machine, at);
  pw_term condition = pw_c_condition_of(machine, at, left, right);
  bool holds = pw_c_decide(machine, PW_C_AT_DECISION, condition);
  if (!pw_c_running(machine)) return;
  pw_c_known_add_equation(machine, condition, holds);
  pw_c_edge edge = at->edges[!holds];
  machine->next = (const pw_c_instruction *)((const char *)at + edge.target);
  machine->meter.fuel -= edge.cost;
}

/* The questions of one switch are one decision. */
static bool ask_of_switch(pw_c_machine *machine, uint32_t question, pw_term condition,
                          bool *asked) {
  if (condition == PW_TRUE || condition == PW_FALSE) return condition == PW_TRUE;
  if (*asked) pw_path_join(machine->path);
  *asked = true;
  return pw_c_decide(machine, PW_C_LOCATIONS + question, condition);
}

static bool takes_jump(pw_c_machine *machine, const pw_c_instruction *at, pw_c_case_range range,
                       uint32_t jump, bool *asked) {
  if (!ask_of_switch(machine, jump, pw_c_condition_of_case(machine, at, range, jump), asked))
    return false;
  machine->next += jump;
  return true;
}

/* Bisects the cases down to one block, and asks about each run of its cases that share a jump. */
static void take_wide_switch(pw_c_machine *machine, const pw_c_instruction *at) {
  const pw_c_case *cases = machine->program->cases.items + at->first;
  uint32_t size = PW_TUNED(c_switch_block), block = 0, end = (at->count - 1) / size + 1;
  bool asked = false;
  while (end - block > 1 && pw_c_running(machine)) {
    uint32_t middle = block + (end - block) / 2;
    pw_c_slot least[2] = {{.bits = cases[(size_t)middle * size].value}};
    pw_term is_below = pw_c_relate(machine, PW_C_SIGNED | PW_C_LESS, at->sort,
                                   pw_c_slot_at(machine, at->left), least);
    *(ask_of_switch(machine, at->third + middle, is_below, &asked) ? &end : &block) = middle;
  }
  for (uint32_t first = block * size, last = PW_MIN(first + size, at->count), next = first;
       first < last && pw_c_running(machine); first = next) {
    while (next < last && cases[next].jump == cases[first].jump) next++;
    if (takes_jump(machine, at, (pw_c_case_range){first, next}, cases[first].jump, &asked)) return;
  }
}

void pw_c_do_switch(pw_c_machine *machine, const pw_c_instruction *at) {
  if (machine->path->wants_state && !pw_c_report_state(machine)) return;
  if (!pw_c_slot_at(machine, at->left)->term) { /* only its mask has brought it here */
    machine->next += pw_c_fast_switch(machine, at, pw_c_slot_at(machine, at->left)->bits);
    return;
  }
  if (at->third - 1 > PW_TUNED(c_switch_block)) {
    take_wide_switch(machine, at);
    return;
  }
  bool asked = false;
  for (uint32_t jump = 1; jump < at->third && pw_c_running(machine); jump++)
    if (takes_jump(machine, at, (pw_c_case_range){0, at->count}, jump, &asked)) return;
}

void pw_c_do_count(pw_c_machine *machine, const pw_c_instruction *at) {
  (void)at;
  pw_c_charge(machine, PW_COST_CALLS, 1);
}

void pw_c_do_end(pw_c_machine *machine, const pw_c_instruction *at) {
  if (at->detail == PW_END_RETURNED)
    machine->path->outcome.end = PW_END_RETURNED;
  else
    pw_path_end(machine->path, at->detail, "%s",
                pw_names_text(&machine->program->names, (uint32_t)at->immediate, NULL));
}
