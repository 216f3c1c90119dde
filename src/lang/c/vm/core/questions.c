#include "lang/c/vm/core/questions.h"

#include "base/tunables.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/traps.h"

#include <assert.h>
#include <stdio.h>

static bool is_known_truth(const pw_c_machine *machine, pw_term condition) {
  for (uint32_t i = 0; i < machine->progress.answers.count; i++)
    if (machine->progress.answers.truths[i] == condition) return true;
  return false;
}

/* A loop that is stuck asks the same few questions for ever, and the engine would record each. So
 * whenever a long path's questions have doubled, it keeps the next answers, and does not ask those
 * again. */
static void keep_answer(pw_c_machine *machine, pw_term condition, bool holds) {
  pw_c_answers *answers = &machine->progress.answers;
  if (!machine->path->wants.finds_hangs) return;
  if (++answers->asked < PW_TUNED(c_repeated_questions)) {
    /* A path that has asked so little is unlikely to be stuck. Its forks need checkpoints, and none
     * is made while the trap is set. */
    if (machine->cycle_trap.is_set) pw_c_clear_cycle_trap(machine);
    return;
  }
  if (!(answers->asked & (answers->asked - 1))) answers->count = 0;
  if (answers->count < PW_C_KEPT_ANSWERS)
    answers->truths[answers->count++] = holds ? condition : pw_term_not(machine->terms, condition);
}

bool pw_c_decide(pw_c_machine *machine, uint32_t question, pw_term condition) {
  assert(pw_term_sort(machine->terms, condition) == PW_SORT_BOOL);
  if (condition == PW_TRUE || condition == PW_FALSE) return condition == PW_TRUE;
  if (is_known_truth(machine, condition)) return true;
  if (machine->progress.answers.count &&
      is_known_truth(machine, pw_term_not(machine->terms, condition)))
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

bool pw_c_check_with_message(pw_c_machine *machine, uint32_t question, pw_term condition,
                             pw_end fault, const char *message) {
  assert(pw_term_sort(machine->terms, condition) == PW_SORT_BOOL);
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

bool pw_c_check(pw_c_machine *machine, uint32_t question, pw_term condition, pw_end fault) {
  return pw_c_check_with_message(machine, question, condition, fault, message_of(fault));
}

bool pw_c_guard(pw_c_machine *machine, pw_term condition, pw_end fault, pw_term result) {
  assert(pw_term_sort(machine->terms, condition) == PW_SORT_BOOL);
  if (condition == PW_TRUE) return true;
  if (condition == PW_FALSE) {
    machine->survived[machine->at - machine->code] = machine->path_number;
    result = PW_NO_TERM;
  }
  pw_path_guard(machine->path, pw_c_site(machine, PW_C_AT_CHECK), condition, fault, result);
  return pw_c_running(machine);
}

bool pw_c_is_new_note(pw_c_machine *machine, uint64_t address) {
  uint64_t *noted = pw_map_at(&machine->noted, address);
  bool is_new = !*noted;
  *noted = true;
  return is_new;
}

void pw_c_note_assumption(pw_c_machine *machine, const char *assumption) {
  if (machine->path->wants.finds_faults && pw_c_is_new_note(machine, (uintptr_t)assumption))
    pw_path_note(machine->path, PW_NOTE_ASSUMPTION, "%s", assumption);
}
