/* Functions that cannot be interpreted. policy.c says which run on the helper and which end the
 * path. */
#include "lang/beam/system/state.h"

#include "lang/beam/host/helper.h"
#include "lang/beam/system/policy.h"
#include "lang/beam/vm/state.h"

#include <string.h>

bool pw_system_withholds(const char *module, const char *name, unsigned arity) {
  pw_treatment treatment = pw_policy_find(module, name, arity)->treatment;
  return treatment != PW_TREAT_AS_USUAL && treatment != PW_TREAT_AS_PURE;
}

/* ---- Naming ---- */

static const char *function_text(pw_beam *beam, pw_mfa function) {
  const char *module = pw_atom_text(beam, function.module);
  bool is_elixir = !strncmp(module, "Elixir.", strlen("Elixir."));
  return pw_arena_format(beam->heap, "%s%c%s/%u", is_elixir ? module + strlen("Elixir.") : module,
                         is_elixir ? '.' : ':', pw_atom_text(beam, function.name), function.arity);
}

/* Whether a module only passes on calls that others chose. */
static bool is_go_between(pw_beam *beam, const pw_function *function) {
  return pw_words_have("lists maps proc_lib Elixir.Enum* Elixir.Stream* Elixir.Task* Elixir.Agent*",
                       pw_atom_text(beam, function->name.module));
}

/* The outermost library function that is running on behalf of the user's code, or NULL. */
static const pw_function *library_entry(pw_beam *beam) {
  const pw_vm *vm = pw_vm_of(beam);
  const pw_function *entry = vm->builtin;
  const pw_word **frame = vm->stacks.frame;
  for (const pw_word *pc = vm->pc; pc; pc = frame > vm->stacks.frames ? *--frame : NULL) {
    if (!pc[-1].origin) continue;
    const pw_function *caller = pc[-1].origin->function;
    if (!caller->module->is_users && !is_go_between(beam, caller)) {
      if (caller->exported) entry = caller;
      continue;
    }
    /* A process that a library started has no call of the user's to name. */
    if (caller->name.module == PW_ATOM(beam, "proc_lib")) return vm->builtin;
    /* The call itself still names a function that tail calls have taken off the stack. */
    const pw_function *called = pc->run == pw_do_call_ext ? pc[2].function : NULL;
    return called && called->module && !called->module->is_users && !is_go_between(beam, called)
               ? called
               : entry;
  }
  return entry;
}

const pw_module *pw_system_caller(pw_beam *beam) {
  const pw_word *pc = pw_vm_of(beam)->pc;
  return pc && pc[-1].origin ? pc[-1].origin->function->module : NULL;
}

void pw_system_refuse(pw_beam *beam, const char *need) {
  const pw_function *entry = library_entry(beam);
  if (!entry) pw_beam_stop(beam, PW_END_UNSUPPORTED, "an operation that needs %s", need);
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s, which needs %s",
               function_text(beam, entry->name), need);
}

/* ---- Standing in ---- */

pw_value pw_system_ask_helper(pw_beam *beam, pw_mfa function, const pw_value *arguments) {
  const char *name = function_text(beam, function);
  pw_value list = pw_value_new_list(beam->heap, arguments, function.arity, PW_NIL), outcome;
  if (!beam->helper) pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s", name);
  list = pw_beam_ground(beam, list, name);
  pw_vm_poll(pw_vm_of(beam)); /* a call takes few steps, but may take long */
  pw_error error;
  if (!pw_helper_apply(beam->helper, function.module, function.name, list, beam->heap, &outcome,
                       &error))
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s: %s", name, error.message);
  const pw_value *parts = pw_value_tuple(outcome)->elements;
  if (parts[0] != PW_ATOM(beam, "ok")) pw_beam_raise(beam, parts[0], parts[1], PW_NO_VALUE);
  return parts[1];
}

pw_value pw_system_call_absent(pw_beam *beam, pw_absence why, pw_mfa function,
                               const pw_value *arguments) {
  if (why == PW_ABSENT_UNDEFINED) return PW_NO_VALUE;
  const pw_policy *policy = pw_policy_find(pw_atom_text(beam, function.module),
                                           pw_atom_text(beam, function.name), function.arity);
  if (policy->treatment == PW_TREAT_AS_FACT) pw_beam_rely(beam, PW_PREMISE_INSTALLATION);
  if (policy->treatment == PW_TREAT_AS_PURE || policy->treatment == PW_TREAT_ON_HELPER ||
      policy->treatment == PW_TREAT_AS_FACT)
    return pw_system_ask_helper(beam, function, arguments);
  if (policy->treatment == PW_TREAT_AS_DONE)
    return policy->answer ? pw_beam_literal_atom(beam, policy->answer) : PW_NIL;
  const pw_function *entry = library_entry(beam);
  if (entry && pw_mfa_key(entry->name) != pw_mfa_key(function))
    pw_system_refuse(beam, function_text(beam, function));
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s", function_text(beam, function));
}
