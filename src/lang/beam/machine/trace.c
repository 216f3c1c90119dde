#include "lang/beam/machine/trace.h"

#include "base/tunables.h"
#include "base/utf8.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

#include <assert.h>
#include <string.h>

static pw_beam_trace *new_trace(pw_beam_vm *vm, pw_beam_value class) {
  pw_beam_trace *trace = pw_beam_allocate(&vm->heap, sizeof *trace);
  *trace = (pw_beam_trace){.box = {PW_BEAM_KIND_INTERNAL, 0}, .class = class};
  return trace;
}

/* As on the real VM, a call that is repeated by recursion shows once. */
pw_beam_trace *pw_beam_trace_capture(pw_beam_vm *vm, pw_beam_value class) {
  pw_beam_trace *trace = new_trace(vm, class);
  trace->place = pw_beam_place(&vm->beam);
  trace->builtin = vm->builtin;
  if (vm->builtin) {
    trace->arguments =
        pw_beam_new_list(&vm->heap, vm->arguments, vm->builtin->name.arity, PW_BEAM_NIL);
    trace->is_explained = true;
  }
  size_t depth = PW_BEAM_TRACE_DEPTH - (vm->builtin != NULL);
  const pw_beam_word *last = vm->pc, **frame = vm->stacks.frame;
  if (pw_beam_origin_of(last)) trace->origins[trace->count++] = pw_beam_origin_of(last);
  for (int i = 0;
       trace->count < depth && i < PW_TUNED(beam_searched_frames) && frame > vm->stacks.frames;
       i++) {
    const pw_beam_word *call = *--frame;
    if (call != last && pw_beam_origin_of(call))
      trace->origins[trace->count++] = pw_beam_origin_of(call);
    last = call;
  }
  return trace;
}

pw_beam_trace *pw_beam_trace_adopt(pw_beam_vm *vm, pw_beam_value class, pw_beam_value stack) {
  pw_beam_trace *trace = new_trace(vm, class);
  if (pw_beam_is_boxed(stack, PW_BEAM_KIND_INTERNAL)) {
    *trace = *(const pw_beam_trace *)pw_beam_pointer_of(stack);
    trace->class = class;
    return trace;
  }
  trace->list = stack;
  trace->place = pw_beam_trace_place(&vm->beam, stack);
  if (!trace->place.file) trace->place = pw_beam_place(&vm->beam);
  return trace;
}

/* ---- As a list ---- */

/* A byte that is not part of a UTF-8 character stands for itself. */
static pw_beam_value file_name(pw_beam *beam, const char *file) {
  pw_beam_list_builder name = {0};
  for (const char *end = file + strlen(file); file < end;) {
    uint32_t code;
    size_t size = pw_utf8_decode(file, (size_t)(end - file), &code);
    pw_beam_list_add(beam->heap, &name, pw_beam_small(code));
    file += PW_MAX(size, 1);
  }
  return pw_beam_list_finish(&name, PW_BEAM_NIL);
}

/* The error_info with which OTP and Elixir word a built-in's failure. Wording looks at all of the
 * arguments, and would only multiply paths if they were not known. */
static pw_beam_value builtin_information(pw_beam *beam, const pw_beam_trace *trace) {
  static const char *const explainers[][2] = {
      {"erlang", "erl_erts_errors"},    {"atomics", "erl_erts_errors"},
      {"counters", "erl_erts_errors"},  {"persistent_term", "erl_erts_errors"},
      {"binary", "erl_stdlib_errors"},  {"ets", "erl_stdlib_errors"},
      {"lists", "erl_stdlib_errors"},   {"maps", "erl_stdlib_errors"},
      {"math", "erl_stdlib_errors"},    {"re", "erl_stdlib_errors"},
      {"unicode", "erl_stdlib_errors"}, {"os", "erl_kernel_errors"}};
  const char *module = pw_beam_atoms_text(beam->atoms, trace->builtin->name.module, NULL);
  for (size_t i = 0; trace->is_explained && i < PW_COUNT(explainers); i++) {
    if (strcmp(module, explainers[i][0]) != 0 || !pw_beam_is_ground(trace->arguments)) continue;
    pw_beam_map_entry entry = {PW_BEAM_ATOM(beam, "module"),
                               pw_beam_literal_atom(beam, explainers[i][1])};
    return pw_beam_new_map(beam->heap, beam->atoms, &entry, 1);
  }
  return PW_BEAM_NO_VALUE;
}

static pw_beam_value new_entry(pw_beam *beam, pw_beam_mfa function, pw_place place,
                               pw_beam_value arguments, pw_beam_value information) {
  pw_beam_value details[3];
  size_t count = 0;
  if (place.file) {
    details[count++] =
        PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "file"), file_name(beam, place.file));
    details[count++] =
        PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "line"), pw_beam_small(place.line));
  }
  if (information)
    details[count++] = PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "error_info"), information);
  return PW_BEAM_TUPLE(beam->heap, function.module, function.name,
                       arguments ? arguments : pw_beam_small(function.arity),
                       pw_beam_new_list(beam->heap, details, count, PW_BEAM_NIL));
}

pw_beam_value pw_beam_trace_list(pw_beam_vm *vm, pw_beam_trace *trace) {
  pw_beam *beam = &vm->beam;
  vm->last_trace = trace;
  if (trace->list) return trace->list;
  assert(trace->count + (trace->builtin != NULL) <= PW_BEAM_TRACE_DEPTH);
  pw_beam_value entries[PW_BEAM_TRACE_DEPTH];
  size_t count = 0;
  if (trace->builtin)
    entries[count++] = new_entry(beam, trace->builtin->name, (pw_place){0}, trace->arguments,
                                 builtin_information(beam, trace));
  for (size_t i = 0; i < trace->count; i++, count++)
    entries[count] = new_entry(beam, trace->origins[i]->function->name,
                               (pw_place){trace->origins[i]->file, trace->origins[i]->place.line},
                               count ? PW_BEAM_NO_VALUE : trace->arguments,
                               count ? PW_BEAM_NO_VALUE : trace->information);
  trace->list = pw_beam_new_list(beam->heap, entries, count, PW_BEAM_NIL);
  return trace->list;
}

pw_beam_value pw_beam_coroutine_trace(pw_beam *beam, pw_beam_coroutine *coroutine) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  pw_beam_coroutine *running = vm->running;
  pw_beam_coroutine_save(vm);
  pw_beam_coroutine_restore(vm, coroutine);
  pw_beam_trace *trace = pw_beam_trace_capture(vm, PW_BEAM_NO_VALUE);
  pw_beam_coroutine_restore(vm, running);
  trace->builtin = NULL;
  trace->arguments = PW_BEAM_NO_VALUE;
  return pw_beam_trace_list(vm, trace);
}

/* ---- Reading a list that the program gives, without asking the path anything ---- */

static const pw_beam_value *elements_of(pw_beam_value value, uint32_t arity) {
  return pw_beam_is_tuple_of(value, arity) ? pw_beam_as_tuple(value)->elements : NULL;
}

static pw_beam_value line_among(pw_beam *beam, pw_beam_value details) {
  for (; pw_beam_is_cons(details); details = pw_beam_as_cons(details)->tail) {
    const pw_beam_value *pair = elements_of(pw_beam_as_cons(details)->head, 2);
    if (pair && pair[0] == PW_BEAM_ATOM(beam, "line")) return pair[1];
  }
  return PW_BEAM_NO_VALUE;
}

static const pw_beam_origin *users_origin(pw_beam *beam, const pw_beam_value *entry) {
  const pw_beam_module *module =
      pw_beam_is_atom(entry[0]) ? pw_beam_find_module(beam, entry[0]) : NULL;
  if (!module || !module->is_users) return NULL;
  pw_beam_value line = line_among(beam, entry[3]);
  for (size_t i = 0; i < module->origins.count; i++) {
    const pw_beam_origin *origin = module->origins.items[i];
    if (pw_beam_small(origin->place.line) == line && origin->function->name.name == entry[1])
      return origin;
  }
  return NULL;
}

pw_place pw_beam_trace_place(pw_beam *beam, pw_beam_value stack) {
  const pw_beam_trace *known = pw_beam_vm_of(beam)->last_trace;
  if (known && known->list == stack && stack != PW_BEAM_NIL) return known->place;
  for (; pw_beam_is_cons(stack); stack = pw_beam_as_cons(stack)->tail) {
    const pw_beam_value *entry = elements_of(pw_beam_as_cons(stack)->head, 4);
    const pw_beam_origin *origin = entry ? users_origin(beam, entry) : NULL;
    if (pw_beam_origin_is_users(origin)) return origin->place;
  }
  return (pw_place){0};
}
