#include "lang/beam/race/script.h"

#include "lang/beam/code/module.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/race/operations.h"
#include "lang/beam/value/list.h"

typedef struct script {
  pw_beam *beam;
  const pw_beam_history *history;
  pw_beam_value modules; /* a list, with no repeats */
  bool reads_time;
} script;

static pw_beam_value module_at(const pw_beam_word *instruction) {
  const pw_beam_origin *origin = pw_beam_origin_of(instruction);
  return origin ? origin->function->name.module : PW_BEAM_NO_VALUE;
}

static void add_module(script *self, pw_beam_value module) {
  PW_BEAM_EACH (known, self->modules)
    if (known->head == module) return;
  if (module) self->modules = pw_beam_new_cons(self->beam->heap, module, self->modules);
}

static bool is_among(pw_beam *beam, pw_beam_value atom, const char *names) {
  return atom && pw_beam_words_have(names, pw_beam_atom_text(beam, atom));
}

static bool calls_by_name(const pw_beam_word *call, const pw_beam_function *function) {
  return call->run == pw_beam_do_send ||
         ((call->run == pw_beam_do_call_ext || call->run == pw_beam_do_call_ext_last ||
           call->run == pw_beam_do_call_ext_only) &&
          call[2].function == function);
}

/* The real VM is held where a module that can be reloaded names the built-in, or one of the
 * preloaded functions that only wrap it. The interpreter has models for parts of `io`, and its own
 * way to start applications, so those steps are not the real ones. Any other call just happens when
 * its process comes to it. */
static bool gates_call(script *self, const pw_beam_step *step) {
  pw_beam_value module = module_at(step->position.instruction);
  if (!module || is_among(self->beam, module, "io pathwise_*")) return false;
  if (is_among(self->beam, module, "erlang erts_internal atomics counters")) {
    add_module(self, module_at(step->position.caller));
    return step->subject || (step->operation && step->operation->reach == PW_BEAM_REACH_CELL);
  }
  add_module(self, module);
  return calls_by_name(step->position.instruction, step->function);
}

static pw_beam_value entry(script *self, uint32_t actor, pw_beam_value what, pw_beam_value detail) {
  return PW_BEAM_TUPLE(self->beam->heap, pw_beam_small((int64_t)actor - PW_BEAM_FIRST_ACTOR), what,
                       detail);
}

static pw_beam_value call_entry(script *self, uint32_t index) {
  const pw_beam_step *step = &self->history->steps.items[index];
  pw_beam_mfa name = step->function->name;
  if (!gates_call(self, step)) return PW_BEAM_NO_VALUE;
  return entry(self, step->turn.actor, PW_BEAM_TUPLE(self->beam->heap, name.module, name.name),
               pw_beam_small(step->subject ? step->subject - PW_BEAM_FIRST_ACTOR : index));
}

static pw_beam_value fire_entry(script *self, const pw_beam_step *step) {
  pw_beam *beam = self->beam;
  if (step->subject) {
    add_module(self, module_at(step->position.instruction));
    return entry(self, step->subject, PW_BEAM_ATOM(beam, "timeout"), pw_beam_small(0));
  }
  if (step->cause == PW_BEAM_NO_INDEX) return PW_BEAM_NO_VALUE;
  /* Real time need only pass if the program can tell. */
  pw_beam_value passed =
      self->reads_time ? pw_beam_witness(beam, self->history->values.items[step->values.first])
                       : pw_beam_small(0);
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "timer"), pw_beam_small(step->cause), passed);
}

/* A receive is held only where it would time out: which message it takes follows from the rest. */
static pw_beam_value receive_entry(script *self, uint32_t index) {
  const pw_beam_history *history = self->history;
  const pw_beam_step *step = &history->steps.items[index];
  add_module(self, module_at(step->position.instruction));
  for (size_t i = 0; i < history->receipts.count; i++)
    if (history->receipts.items[i].step == index &&
        history->receipts.items[i].sending == PW_BEAM_NO_INDEX)
      return entry(self, step->turn.actor, PW_BEAM_ATOM(self->beam, "timeout"), pw_beam_small(0));
  return PW_BEAM_NO_VALUE;
}

static pw_beam_value entry_of(script *self, uint32_t index) {
  const pw_beam_step *step = &self->history->steps.items[index];
  switch (step->action) {
  case PW_BEAM_ACTION_CALL: return call_entry(self, index);
  case PW_BEAM_ACTION_FIRE: return fire_entry(self, step);
  case PW_BEAM_ACTION_RECEIVE: return receive_entry(self, index);
  case PW_BEAM_ACTION_COMPUTE: return PW_BEAM_NO_VALUE;
  default: break;
  }
  /* Nothing can hold the exit of a process that was there before the call. */
  if (step->action == PW_BEAM_ACTION_EXIT && step->turn.actor < self->history->first_spawned)
    return PW_BEAM_NO_VALUE;
  return entry(self, step->turn.actor, PW_BEAM_ATOM(self->beam, "exit"), pw_beam_small(0));
}

static pw_beam_value list_residents(script *self) {
  pw_beam_range residents = self->history->residents;
  pw_beam_list_builder list = {0};
  for (uint32_t i = 0; i < residents.count; i += 2) {
    const pw_beam_value *pair = &self->history->values.items[residents.first + i];
    pw_beam_value number = pw_beam_small((int64_t)pw_beam_handle_number(pair[0]));
    pw_beam_list_add(self->beam->heap, &list, PW_BEAM_TUPLE(self->beam->heap, number, pair[1]));
  }
  return pw_beam_list_finish(&list, PW_BEAM_NIL);
}

pw_beam_value pw_beam_script_of(pw_beam *beam, const pw_beam_history *history) {
  script self = {beam, history, PW_BEAM_NIL, false};
  uint32_t count = pw_beam_history_call_steps(history);
  for (uint32_t i = 0; i < count; i++)
    self.reads_time |= history->steps.items[i].function &&
                       is_among(beam, history->steps.items[i].function->name.name,
                                "monotonic_time system_time timestamp now universaltime localtime "
                                "date time perf_counter read_timer cancel_timer");
  pw_beam_list_builder entries = {0};
  /* The modules of later steps are patched too, so that their processes wait before them. */
  for (uint32_t i = 0; i < history->steps.count; i++) {
    pw_beam_value added = entry_of(&self, i);
    if (added && i < count) pw_beam_list_add(beam->heap, &entries, added);
  }
  /* A tail call of a wrapper leaves no trace of the module that made it. */
  const pw_beam_module *module;
  for (size_t i = 0; (module = pw_beam_program_users_module(pw_beam_program_of(beam), i)); i++)
    add_module(&self, module->name);
  const pw_beam_step *last = &history->steps.items[count - 1];
  return PW_BEAM_TUPLE(beam->heap, pw_beam_boolean(last->reorderings || last->turn.is_reordered),
                       self.modules, pw_beam_operations_list(beam), list_residents(&self),
                       pw_beam_list_finish(&entries, PW_BEAM_NIL));
}
