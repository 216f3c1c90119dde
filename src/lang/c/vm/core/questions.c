/* The machine's side of a path: sites, places, questions and costs. */
#include "lang/c/vm/core/machine.h"

#include <stdio.h>

/* About how many bytes are cleared or scanned in the time of one step. */
enum { BYTES_PER_STEP = 32 };

static const pw_c_origin *origin_of(const pw_machine *machine, const pw_c_instruction *at) {
  return &machine->program->origins.items[at - machine->code];
}

pw_site pw_c_site(const pw_machine *machine, uint32_t question) {
  /* The top bit is what is left of a fourth call. */
  uint64_t callers = machine->frame->callers << 1;
  return pw_site_make(origin_of(machine, machine->at)->location + question,
                      (uint32_t)pw_hash_mix(0, callers));
}

uint32_t pw_c_user_place(const pw_machine *machine) {
  uint32_t place = origin_of(machine, machine->at)->place;
  for (const pw_c_frame *frame = machine->frame; !place && frame->call; frame--)
    place = origin_of(machine, frame->call)->place;
  return place;
}

static bool is_known_truth(const pw_machine *machine, pw_term condition) {
  for (uint32_t i = 0; i < machine->answers.count; i++)
    if (machine->answers.truths[i] == condition) return true;
  return false;
}

static void keep_answer(pw_machine *machine, pw_term condition, bool holds) {
  pw_c_answers *answers = &machine->answers;
  if (!machine->path->wants.finds_hangs) return;
  if (++answers->asked < PW_C_MANY_QUESTIONS) {
    /* A path that has asked so little is unlikely to be stuck, and its forks need checkpoints. */
    pw_c_abandon_round(machine);
    return;
  }
  if (!(answers->asked & (answers->asked - 1))) answers->count = 0;
  if (answers->count < PW_C_KEPT_ANSWERS)
    answers->truths[answers->count++] = holds ? condition : pw_term_not(machine->terms, condition);
}

bool pw_c_decide(pw_machine *machine, uint32_t question, pw_term condition) {
  if (condition == PW_TRUE || condition == PW_FALSE) return condition == PW_TRUE;
  if (is_known_truth(machine, condition)) return true;
  if (machine->answers.count && is_known_truth(machine, pw_term_not(machine->terms, condition)))
    return false;
  bool holds = pw_path_branch(machine->path, pw_c_site(machine, question), condition);
  keep_answer(machine, condition, holds);
  return holds;
}

static const char *message_of(pw_end fault) {
  switch (fault) {
  case PW_END_DIVISION_BY_ZERO: return "division by zero";
  case PW_END_SIGNED_OVERFLOW: return "a signed result does not fit its type";
  case PW_END_INVALID_SHIFT: return "a shift by a negative count, or by the width or more";
  default: return "access out of bounds";
  }
}

bool pw_c_check_saying(pw_machine *machine, uint32_t question, pw_term condition, pw_end fault,
                       const char *message) {
  pw_path *path = machine->path;
  if (condition == PW_TRUE || pw_path_ended(path) || is_known_truth(machine, condition))
    return !pw_path_ended(path);
  if (condition == PW_FALSE)
    pw_path_end(path, fault, "%s", message);
  else
    pw_path_check(path, pw_c_site(machine, question), condition, fault);
  if (path->outcome.end == fault)
    (void)snprintf(path->outcome.message, sizeof path->outcome.message, "%s", message);
  keep_answer(machine, condition, true);
  return !pw_path_ended(path);
}

bool pw_c_check(pw_machine *machine, uint32_t question, pw_term condition, pw_end fault) {
  return pw_c_check_saying(machine, question, condition, fault, message_of(fault));
}

bool pw_c_guard(pw_machine *machine, pw_term condition, pw_end fault, pw_term result) {
  if (condition == PW_TRUE) return true;
  if (condition == PW_FALSE) {
    machine->survived[machine->at - machine->code] = machine->path_number;
    result = PW_NO_TERM;
  }
  pw_path_guard(machine->path, pw_c_site(machine, PW_C_AT_CHECK), condition, fault, result);
  return pw_c_running(machine);
}

bool pw_c_is_new_note(pw_machine *machine, uint64_t address) {
  uint64_t *noted = pw_map_at(&machine->noted, address);
  bool is_new = !*noted;
  *noted = true;
  return is_new;
}

void pw_c_note_assumption(pw_machine *machine, const char *assumption) {
  if (machine->path->wants.finds_faults && pw_c_is_new_note(machine, (uintptr_t)assumption))
    pw_path_note(machine->path, PW_NOTE_ASSUMPTION, "%s", assumption);
}

void pw_c_charge(pw_machine *machine, pw_cost_kind kind, uint64_t amount) {
  if (kind == PW_COST_STEPS) machine->fuel -= (int64_t)amount;
  if (kind != machine->program->cost) return;
  machine->counted += amount;
  if (machine->profile) machine->profile[pw_c_user_place(machine)] += amount;
}

void pw_c_charge_overhead(pw_machine *machine, uint64_t bytes) {
  machine->fuel -= (int64_t)(bytes / BYTES_PER_STEP);
  machine->horizon -= bytes / BYTES_PER_STEP;
}

void pw_c_charge_block(pw_machine *machine) {
  const pw_c_origin *origin = origin_of(machine, machine->at);
  for (uint32_t i = 0; i < origin->charge_count; i++) {
    pw_c_line_charge charge = machine->program->charges.items[origin->first_charge + i];
    machine->profile[charge.place ? charge.place : pw_c_user_place(machine)] += charge.cost;
  }
}

void pw_c_report_cost(pw_machine *machine) {
  uint64_t steps = pw_c_steps(machine);
  machine->path->outcome.cost = machine->program->cost == PW_COST_STEPS ? steps : machine->counted;
}

bool pw_c_poll(pw_machine *machine) {
  pw_c_report_cost(machine);
  pw_c_release_fuel(machine);
  while (machine->fuel < 0 && pw_c_running(machine)) {
    machine->fuel += PW_C_POLL_STEPS;
    machine->horizon += PW_C_POLL_STEPS;
    pw_path_poll(machine->path);
  }
  if (machine->path->wants.finds_hangs && pw_c_running(machine)) pw_c_look_for_cycle(machine);
  return pw_c_running(machine);
}
