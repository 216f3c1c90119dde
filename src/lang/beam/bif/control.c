/* Built-ins that call and raise. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/foreign/modules.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/list.h"

static const pw_beam_value *call_arguments(pw_beam *beam, pw_beam_value list, size_t *count) {
  const pw_beam_value *arguments = pw_beam_list_elements(beam, list, count);
  if (*count > PW_BEAM_MAX_ARITY) pw_beam_error(beam, PW_BEAM_ATOM(beam, "system_limit"));
  return arguments;
}

static pw_beam_value apply_fun(pw_beam *beam, const pw_beam_value *arguments) {
  size_t count;
  const pw_beam_value *passed = call_arguments(beam, arguments[1], &count);
  return pw_beam_tail_call(beam, arguments[0], passed, count);
}

static pw_beam_value apply_function(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(ATOM))) pw_beam_badarg(beam);
  pw_beam_value name = pw_beam_expect(beam, arguments[1], PW_BEAM_KINDS(ATOM));
  size_t count;
  const pw_beam_value *passed = call_arguments(beam, arguments[2], &count);
  pw_beam_value module = pw_beam_force_module(beam, arguments[0], name, (uint32_t)count);
  return pw_beam_tail_apply(beam, (pw_beam_mfa){module, name, (uint32_t)count}, passed);
}

/* The built-ins that raise on purpose are not in the trace. */
static pw_beam_trace *callers_trace(pw_beam *beam, pw_beam_value class, pw_beam_value reason) {
  const pw_beam_module *caller = pw_beam_calling_module(beam);
  if (caller && caller->is_users)
    beam->raised = reason;
  else if (beam->raised == reason && pw_beam_is_atom(reason))
    beam->raised = PW_BEAM_NO_VALUE;
  pw_beam_vm_of(beam)->builtin = NULL;
  return pw_beam_trace_capture(pw_beam_vm_of(beam), class);
}

static _Noreturn void raise_as(pw_beam *beam, pw_beam_value class, pw_beam_value reason) {
  pw_beam_vm_throw(pw_beam_vm_of(beam), reason, callers_trace(beam, class, reason));
}

static pw_beam_value raise_error(pw_beam *beam, const pw_beam_value *arguments) {
  raise_as(beam, PW_BEAM_ATOM(beam, "error"), arguments[0]);
}

static pw_beam_value raise_exit(pw_beam *beam, const pw_beam_value *arguments) {
  raise_as(beam, PW_BEAM_ATOM(beam, "exit"), arguments[0]);
}

static pw_beam_value raise_throw(pw_beam *beam, const pw_beam_value *arguments) {
  raise_as(beam, PW_BEAM_ATOM(beam, "throw"), arguments[0]);
}

static _Noreturn void raise_detailed(pw_beam *beam, const pw_beam_value *arguments,
                                     pw_beam_value details) {
  pw_beam_trace *trace = callers_trace(beam, PW_BEAM_ATOM(beam, "error"), arguments[0]);
  if (pw_beam_is(beam, arguments[1], PW_BEAM_KINDS_LIST)) trace->arguments = arguments[1];
  trace->information = details;
  pw_beam_vm_throw(pw_beam_vm_of(beam), arguments[0], trace);
}

static pw_beam_value raise_with_arguments(pw_beam *beam, const pw_beam_value *arguments) {
  raise_detailed(beam, arguments, PW_BEAM_NO_VALUE);
}

static const pw_beam_tuple *as_tuple(pw_beam *beam, pw_beam_value value) {
  return pw_beam_is(beam, value, PW_BEAM_KINDS(TUPLE))
             ? pw_beam_as_tuple(pw_beam_force(beam, value))
             : NULL;
}

static pw_beam_value raise_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value options = arguments[2], option;
  while (pw_beam_list_next(beam, &options, &option)) {
    const pw_beam_tuple *pair = as_tuple(beam, option);
    if (pair && pair->box.size == 2 &&
        pw_beam_compare_exact(beam, pair->elements[0], PW_BEAM_ATOM(beam, "error_info")) &&
        pw_beam_is(beam, pair->elements[1], PW_BEAM_KINDS(MAP)))
      raise_detailed(beam, arguments, pair->elements[1]);
  }
  raise_detailed(beam, arguments, PW_BEAM_NO_VALUE);
}

/* {Module, Name, Arity} or {Fun, Arguments}, with the location that it has or an empty one.
 * PW_BEAM_NO_VALUE for anything else. */
static pw_beam_value complete_entry(pw_beam *beam, pw_beam_value entry) {
  const pw_beam_tuple *tuple = as_tuple(beam, entry);
  if (!tuple || tuple->box.size < 2) return PW_BEAM_NO_VALUE;
  const pw_beam_value *parts = tuple->elements;
  bool is_fun = pw_beam_is(beam, parts[0], PW_BEAM_KINDS(FUN));
  if (!is_fun && !(pw_beam_is(beam, parts[0], PW_BEAM_KINDS(ATOM)) &&
                   pw_beam_is(beam, parts[1], PW_BEAM_KINDS(ATOM))))
    return PW_BEAM_NO_VALUE;
  uint32_t bare = is_fun ? 2 : 3;
  if (tuple->box.size == bare + 1)
    return pw_beam_is(beam, parts[bare], PW_BEAM_KINDS_LIST) ? entry : PW_BEAM_NO_VALUE;
  if (tuple->box.size != bare) return PW_BEAM_NO_VALUE;
  return is_fun ? PW_BEAM_TUPLE(beam->heap, parts[0], parts[1], PW_BEAM_NIL)
                : PW_BEAM_TUPLE(beam->heap, parts[0], parts[1], parts[2], PW_BEAM_NIL);
}

/* erlang:raise/3, which returns badarg and does not raise it. A stack trace that needs no change is
 * passed on as the same list, by which the place of the first exception is recognised. */
static pw_beam_value raise_again(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value class = pw_beam_argument_class(beam, arguments[0]), rest = arguments[2], entry;
  pw_beam_list_builder kept = {0};
  bool changed = false;
  for (size_t i = 0; class && pw_beam_list_next(beam, &rest, &entry); i++) {
    pw_beam_value completed = complete_entry(beam, entry);
    if (!completed) return PW_BEAM_ATOM(beam, "badarg");
    if (i < PW_BEAM_TRACE_DEPTH) pw_beam_list_add(beam->heap, &kept, completed);
    changed |= completed != entry || i >= PW_BEAM_TRACE_DEPTH;
  }
  if (!class || !pw_beam_list_is_end(beam, rest)) return PW_BEAM_ATOM(beam, "badarg");
  pw_beam_raise(beam, class, arguments[1],
                changed ? pw_beam_list_finish(&kept, PW_BEAM_NIL) : arguments[2]);
}

/* The loader recognises most stubs of NIFs, which then never run. This is reached from one that it
 * did not recognise. */
static pw_beam_value nif_error(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_word *pc = pw_beam_vm_of(beam)->pc;
  if (!pc || !pc[-1].origin) return raise_error(beam, arguments);
  pw_beam_mfa stub = pc[-1].origin->function->name;
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "the NIF %s:%s/%u",
               pw_beam_atoms_text(beam->atoms, stub.module, NULL),
               pw_beam_atoms_text(beam->atoms, stub.name, NULL), stub.arity);
}

const pw_beam_bif pw_beam_bifs_control[] = {
    {"erlang", "apply", 2, apply_fun},
    {"erlang", "apply", 3, apply_function},
    {"erlang", "error", 1, raise_error},
    {"erlang", "error", 2, raise_with_arguments},
    {"erlang", "error", 3, raise_with_options},
    {"erlang", "exit", 1, raise_exit},
    {"erlang", "throw", 1, raise_throw},
    {"erlang", "raise", 3, raise_again},
    {"erlang", "nif_error", 1, nif_error},
    {"erlang", "nif_error", 2, nif_error},
    {0},
};
