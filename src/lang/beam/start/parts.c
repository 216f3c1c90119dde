#include "lang/beam/start/parts.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/system.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"

/* The fields of the record #child{} in OTP's supervisor. */
enum { CHILD_ID = 2, CHILD_START };

static pw_beam_value part_of(pw_beam *beam, const char *kind, pw_beam_value name) {
  return PW_BEAM_TUPLE(beam->heap, pw_beam_literal_atom(beam, kind), name);
}

static bool is_omitted(const pw_beam_start_plan *plan, pw_beam_value part) {
  PW_BEAM_EACH (omitted, pw_beam_is_ground(part) ? plan->omitted : PW_BEAM_NIL)
    if (pw_beam_same_ground(omitted->head, part)) return true;
  return false;
}

/* Whether a ground value means the same on the real VM. */
static bool is_portable(pw_beam *beam, pw_beam_value value) {
  pw_beam_pairs pending;
  pw_beam_pairs_start(&pending, beam->heap);
  do {
    pw_beam_kind kind = pw_beam_kind_of(value);
    if (kind >= PW_BEAM_KIND_REFERENCE && kind <= PW_BEAM_KIND_PID) return false;
    pw_beam_push_parts(&pending, value);
  } while (pw_beam_pairs_pop(&pending, &value, &value));
  return true;
}

/* Before supervisor:do_start_child. The supervisor works for the child until it starts the next.
 */
static pw_beam_value start_child(pw_beam *beam, pw_beam_value *arguments, void *plan) {
  pw_beam_value id = pw_beam_element(arguments[1], CHILD_ID),
                start = pw_beam_force(beam, pw_beam_element(arguments[1], CHILD_START));
  pw_beam_value by_id = part_of(beam, "child", id),
                by_module = part_of(beam, "child", pw_beam_element(start, 0));
  if (is_omitted(plan, by_id) || is_omitted(plan, by_module))
    return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "ok"), PW_BEAM_ATOM(beam, "undefined"));
  if (pw_beam_system_of(beam)->tree.is_starting)
    pw_beam_process_running(beam)->lineage.part = is_portable(beam, id) ? by_id : by_module;
  return PW_BEAM_NO_VALUE;
}

/* For pathwise_boot:enter/1. */
static pw_beam_value enter_application(pw_beam *beam, pw_beam_value *arguments, void *plan) {
  pw_beam_value part = part_of(beam, "application", pw_beam_force(beam, arguments[0]));
  pw_beam_lineage *lineage = &pw_beam_process_running(beam)->lineage;
  lineage->application = lineage->part = part;
  return pw_beam_boolean(!is_omitted(plan, part));
}

/* For pathwise_boot:owner/1. */
static pw_beam_value find_owner(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  const pw_beam_process *process = pw_beam_process_find(beam, arguments[0]);
  pw_beam_value part = process ? process->lineage.application : PW_BEAM_NO_VALUE;
  return part ? PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "ok"), pw_beam_element(part, 1))
              : PW_BEAM_ATOM(beam, "undefined");
}

static pw_beam_value silence(pw_beam *beam, pw_beam_value *arguments, void *answer) {
  (void)arguments;
  if (!pw_beam_system_of(beam)->tree.is_starting) return PW_BEAM_NO_VALUE;
  pw_path_note(beam->path, PW_NOTE_ASSUMPTION, "what the start-up adds to the logger is left out");
  return *(const pw_beam_value *)answer;
}

static pw_beam_value redirect(pw_beam *beam, pw_beam_value *arguments, void *function) {
  return pw_beam_tail_apply(beam, *(const pw_beam_mfa *)function, arguments);
}

static pw_beam_mfa function_named(pw_beam_program *program, const char *module, const char *name,
                                  uint32_t arity) {
  pw_beam_atoms *atoms = pw_beam_program_atoms(program);
  return (pw_beam_mfa){pw_beam_atom_named(atoms, module), pw_beam_atom_named(atoms, name), arity};
}

void pw_beam_parts_install(pw_arena *arena, pw_beam_program *program,
                           const pw_beam_start_plan *plan) {
  static const struct {
    const char *name;
    uint32_t least, most; /* arguments */
  } redirected[] = {{"ensure_all_started", 1, 3},
                    {"ensure_started", 1, 2},
                    {"start", 1, 2},
                    {"load", 1, 1},
                    {"stop", 1, 1},
                    {"which_applications", 0, 1},
                    {"get_application", 0, 1},
                    {"get_env", 1, 1},
                    {"get_all_env", 0, 0},
                    {"get_key", 1, 1}};
  if (plan->steps == PW_BEAM_NIL) return;
  for (size_t i = 0; i < PW_COUNT(redirected); i++) {
    for (uint32_t arity = redirected[i].least; arity <= redirected[i].most; arity++) {
      pw_beam_mfa own = function_named(program, "pathwise_boot", redirected[i].name, arity);
      pw_beam_program_intercept(program,
                                function_named(program, "application", redirected[i].name, arity),
                                redirect, pw_arena_copy(arena, &own, sizeof own));
    }
  }
  PW_BEAM_EACH (pair, plan->silenced)
    pw_beam_program_intercept(program, pw_beam_mfa_of_tuple(pw_beam_element(pair->head, 0)),
                              silence, &pw_beam_as_tuple(pair->head)->elements[1]);
  /* Later releases have added an argument. */
  for (uint32_t arity = 2; arity <= 3; arity++)
    pw_beam_program_intercept(program,
                              function_named(program, "supervisor", "do_start_child", arity),
                              start_child, (void *)plan);
  pw_beam_program_intercept(program, function_named(program, "pathwise_boot", "enter", 1),
                            enter_application, (void *)plan);
  pw_beam_program_intercept(program, function_named(program, "pathwise_boot", "owner", 1),
                            find_owner, NULL);
}
