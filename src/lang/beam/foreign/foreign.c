#include "lang/beam/foreign/foreign.h"

#include "lang/beam/code/module.h"
#include "lang/beam/code/operation.h"
#include "lang/beam/foreign/treatment.h"
#include "lang/beam/helper/helper.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/machine/exception.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arguments.h"

/* ---- Naming ---- */

static const char *function_text(pw_beam *beam, pw_beam_mfa function) {
  const char *module = pw_beam_atom_text(beam, function.module),
             *shown = pw_beam_without_elixir_prefix(module);
  return pw_arena_format(beam->heap, "%s%c%s/%u", shown, shown == module ? ':' : '.',
                         pw_beam_atom_text(beam, function.name), function.arity);
}

/* Whether a module only passes on calls that others chose. */
static bool only_forwards_calls(pw_beam *beam, const pw_beam_function *function) {
  return pw_beam_words_have(
      "lists maps proc_lib pathwise_* Elixir.Enum* Elixir.Stream* Elixir.Task* Elixir.Agent*",
      pw_beam_atom_text(beam, function->name.module));
}

/* The outermost library function that is running on behalf of the user's code, or NULL. */
static const pw_beam_function *library_entry(pw_beam *beam) {
  const pw_beam_vm *vm = pw_beam_vm_of(beam);
  const pw_beam_function *entry = vm->builtin;
  const pw_beam_word **frame = vm->stacks.frame;
  for (const pw_beam_word *pc = vm->pc; pc; pc = frame > vm->stacks.frames ? *--frame : NULL) {
    if (!pc[-1].origin) continue;
    const pw_beam_function *caller = pc[-1].origin->function;
    if (!caller->module->is_users && !only_forwards_calls(beam, caller)) {
      if (caller->exported) entry = caller;
      continue;
    }
    /* A process that a library started has no call of the user's to name. */
    if (caller->name.module == PW_BEAM_ATOM(beam, "proc_lib")) return vm->builtin;
    /* The call itself still names a function that tail calls have taken off the stack. */
    const pw_beam_function *called =
        pc->run == vm->handlers[PW_BEAM_OP_CALL_EXT] ? pc[2].function : NULL;
    return called && called->module && !called->module->is_users &&
                   !only_forwards_calls(beam, called)
               ? called
               : entry;
  }
  return entry;
}

void pw_beam_refuse(pw_beam *beam, const char *need) {
  const pw_beam_function *entry = library_entry(beam);
  if (!entry) pw_beam_stop(beam, PW_END_UNSUPPORTED, "an operation that needs %s", need);
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s, which needs %s",
               function_text(beam, entry->name), need);
}

/* ---- Standing in ---- */

pw_beam_value pw_beam_call_on_helper(pw_beam *beam, pw_beam_mfa function,
                                     const pw_beam_value *arguments) {
  const char *name = function_text(beam, function);
  pw_beam_value list = pw_beam_new_list(beam->heap, arguments, function.arity, PW_BEAM_NIL),
                outcome;
  if (!beam->helper) pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s", name);
  list = pw_beam_sample_value(beam, list, name);
  pw_beam_poll(beam); /* a call takes few steps, but may take long */
  pw_error error;
  if (!pw_beam_helper_apply(beam->helper, function.module, function.name, list, beam->heap,
                            &outcome, &error))
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s: %s", name, error.message);
  const pw_beam_value *parts = pw_beam_as_tuple(outcome)->elements;
  if (parts[0] != PW_BEAM_ATOM(beam, "ok"))
    pw_beam_raise(beam, parts[0], parts[1], PW_BEAM_NO_VALUE);
  return parts[1];
}

pw_beam_value pw_beam_call_foreign(pw_beam *beam, pw_beam_foreign_cause why, pw_beam_mfa function,
                                   const pw_beam_value *arguments) {
  if (why == PW_BEAM_FOREIGN_UNDEFINED) return PW_BEAM_NO_VALUE;
  const pw_beam_call_rule *rule =
      pw_beam_call_rule_find(pw_beam_atom_text(beam, function.module),
                             pw_beam_atom_text(beam, function.name), function.arity);
  if (rule->treatment == PW_BEAM_TREAT_AS_FACT) pw_beam_rely_on(beam, PW_BEAM_ASSUME_INSTALLATION);
  if (rule->treatment == PW_BEAM_TREAT_AS_PURE || rule->treatment == PW_BEAM_TREAT_ON_HELPER ||
      rule->treatment == PW_BEAM_TREAT_AS_FACT)
    return pw_beam_call_on_helper(beam, function, arguments);
  if (rule->treatment == PW_BEAM_TREAT_AS_DONE)
    return rule->answer ? pw_beam_literal_atom(beam, rule->answer) : PW_BEAM_NIL;
  const pw_beam_function *entry = library_entry(beam);
  if (entry && pw_beam_mfa_key(entry->name) != pw_beam_mfa_key(function))
    pw_beam_refuse(beam, function_text(beam, function));
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s", function_text(beam, function));
}
