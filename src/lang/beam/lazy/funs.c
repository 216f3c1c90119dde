#include "lang/beam/lazy/funs.h"

#include "base/tunables.h"
#include "lang/beam/input/seed.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/exception.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/value/list.h"

#include <assert.h>

typedef struct row {
  struct row *next; /* the call before */
  pw_beam_value arguments, result;
  pw_beam_value callbacks; /* the calls that it makes first: a list of {Position, Arguments} */
  bool is_running;
} row;

typedef struct table {
  const pw_beam_shape *shape; /* NULL if it has a script */
  pw_beam_value script;
  uint32_t arity, calls;
  row *rows;
  bool is_being_written; /* a fun may have been passed to itself */
  bool is_told_apart;    /* from another fun of the input */
} table;

static pw_beam_value new_member(pw_beam *beam, const pw_beam_type *type) {
  pw_beam_value member = pw_beam_lazy_new(beam, type, PW_BEAM_NO_VALUE);
  return beam->path->is_concrete ? pw_beam_concretize_value(beam, member, "") : member;
}

/* The shape of a parameter that the spec says is a fun, and says how to call; or NULL. */
static const pw_beam_shape *callback_shape(const pw_beam_shape *shape, uint32_t position) {
  const pw_beam_type *type = shape->parameters ? shape->parameters[position] : NULL;
  bool is_fun = type && type->count == 1 && type->kinds == PW_BEAM_KINDS(FUN);
  return is_fun && type->shapes[0]->parameters ? type->shapes[0] : NULL;
}

static pw_beam_value choose_callbacks(pw_beam *beam, const table *calls,
                                      const pw_beam_value *arguments) {
  pw_beam_list_builder callbacks = {0};
  for (uint32_t position = 0; beam->lazy->call_back && position < calls->arity; position++) {
    const pw_beam_shape *shape = callback_shape(calls->shape, position);
    pw_beam_value fun = pw_beam_peek(arguments[position]);
    /* Calling another fun of the input would change nothing. */
    if (!shape || !pw_beam_is_boxed(fun, PW_BEAM_KIND_FUN) ||
        pw_beam_as_fun(fun)->arity != shape->arity ||
        pw_beam_as_fun(fun)->kind == PW_BEAM_FUN_NATIVE)
      continue;
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_CALLBACKS);
    for (uint32_t count = pw_beam_choose(beam, PW_BEAM_MAX_CALLBACKS + 1, 0); count; count--) {
      pw_beam_list_builder given = {0};
      for (uint32_t i = 0; i < shape->arity; i++)
        pw_beam_list_add(beam->heap, &given, new_member(beam, shape->parameters[i]));
      pw_beam_list_add(beam->heap, &callbacks,
                       PW_BEAM_TUPLE(beam->heap, pw_beam_small(position + 1),
                                     pw_beam_list_finish(&given, PW_BEAM_NIL)));
      beam->lazy->cells++;
    }
  }
  return pw_beam_list_finish(&callbacks, PW_BEAM_NIL);
}

static pw_beam_value answer(pw_beam *beam, row *call, const pw_beam_value *arguments) {
  if (call->is_running)
    pw_beam_stop(beam, PW_END_INFEASIBLE, "a fun of the input that never returns");
  PW_BEAM_EACH (callback, call->callbacks) {
    pw_beam_value given[PW_BEAM_MAX_ARITY];
    size_t count = 0;
    PW_BEAM_EACH (cell, pw_beam_element(callback->head, 1)) given[count++] = cell->head;
    pw_beam_value fun = arguments[pw_beam_small_number(pw_beam_element(callback->head, 0)) - 1];
    call->is_running = true;
    pw_beam_result result = beam->lazy->call_back(beam, fun, given, count);
    call->is_running = false;
    if (result.ending != PW_BEAM_ENDING_RETURNED)
      pw_beam_raise(beam, result.class, result.value, result.stack);
  }
  return call->result;
}

static pw_beam_value next_result(table *calls) {
  return pw_beam_element(calls->script, calls->calls++ % pw_beam_as_tuple(calls->script)->box.size);
}

static pw_beam_value run_synthesised(pw_beam *beam, const pw_beam_value *arguments, void *data) {
  table *calls = data;
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_PURE_FUNS);
  pw_beam_value list = pw_beam_new_list(beam->heap, arguments, calls->arity, PW_BEAM_NIL);
  for (row *call = calls->rows; call; call = call->next) {
    pw_beam_charge(beam, 1);
    if (pw_beam_compare_exact(beam, list, call->arguments)) return answer(beam, call, arguments);
  }
  pw_beam_value result =
      calls->script ? next_result(calls) : new_member(beam, calls->shape->result);
  pw_beam_value callbacks = calls->script ? PW_BEAM_NIL : choose_callbacks(beam, calls, arguments);
  row *call = pw_beam_allocate(beam->heap, sizeof *call);
  *call = (row){calls->rows, list, result, callbacks, false};
  calls->rows = call;
  beam->lazy->cells++;
  return answer(beam, call, arguments);
}

/* NULL unless the fun is a table. */
static table *table_of(pw_beam_value value) {
  const pw_beam_fun *fun = pw_beam_as_fun(value);
  return fun->kind == PW_BEAM_FUN_NATIVE && fun->native.run == run_synthesised ? fun->native.data
                                                                               : NULL;
}

/* Its number is apart from those of the funs that a path makes. */
pw_beam_value pw_beam_fun_new_scripted(pw_arena *heap, uint32_t arity, pw_beam_value script,
                                       uint32_t number) {
  table *calls = pw_beam_allocate(heap, sizeof *calls);
  *calls = (table){.script = script, .arity = arity};
  return pw_beam_fun_new_native(heap, arity, run_synthesised, calls,
                                PW_BEAM_FIRST_INPUT_HANDLE + (1U << 20) + number);
}

pw_beam_value pw_beam_fun_script(pw_beam_value fun) {
  return table_of(fun) ? table_of(fun)->script : PW_BEAM_NO_VALUE;
}

void pw_beam_lazy_tell_funs_apart(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  if (!table_of(a) || !table_of(b) || table_of(a)->arity != table_of(b)->arity) return;
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_DISTINCT_FUNS);
  table_of(a)->is_told_apart = table_of(b)->is_told_apart = true;
}

pw_beam_value pw_beam_force_fun(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.kinds == PW_BEAM_KINDS(FUN));
  if (lazy->seed && !pw_beam_lazy_ask(beam, lazy, 2, 0)) return lazy->seed;
  lazy->seed = PW_BEAM_NO_VALUE;
  uint32_t arity = pw_beam_lazy_arity(beam, lazy, PW_BEAM_KIND_FUN);
  table *calls = pw_beam_allocate(beam->heap, sizeof *calls);
  *calls = (table){.shape = lazy->type.shapes[0], .arity = arity};
  return pw_beam_fun_new_native(beam->heap, arity, run_synthesised, calls,
                                PW_BEAM_FIRST_INPUT_HANDLE + beam->lazy->handles++);
}

/* In the order of the calls, of which the last gives the default. */
static pw_beam_value write_rows(pw_beam *beam, const table *calls, pw_beam_value *otherwise) {
  pw_beam_value rows = PW_BEAM_NIL;
  for (const row *call = calls->rows; call; call = call->next) {
    pw_beam_value result = pw_beam_witness(beam, call->result);
    if (call->callbacks != PW_BEAM_NIL)
      result = PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "$pathwise_calls"),
                             pw_beam_witness(beam, call->callbacks), result);
    if (call == calls->rows) *otherwise = result;
    /* Written twice, a chain of funs that return funs would double at each link. */
    if (call == calls->rows && !pw_beam_is_immediate(result))
      result = PW_BEAM_ATOM(beam, "$pathwise_default");
    pw_beam_value clause =
        PW_BEAM_TUPLE(beam->heap, pw_beam_witness(beam, call->arguments), result);
    rows = pw_beam_new_cons(beam->heap, clause, rows);
  }
  return rows;
}

pw_beam_value pw_beam_witness_of_fun(pw_beam *beam, pw_beam_value fun) {
  if (pw_beam_seed_note(fun)) return pw_beam_seed_note(fun);
  const pw_beam_fun *opened = pw_beam_as_fun(fun);
  table *calls = table_of(fun);
  pw_beam_value rows = PW_BEAM_NIL, otherwise = PW_BEAM_ATOM(beam, "ok");
  if (calls && !calls->is_being_written) {
    calls->is_being_written = true;
    if (calls->rows) {
      rows = write_rows(beam, calls, &otherwise);
    } else if (calls->script) {
      otherwise = pw_beam_witness(beam, pw_beam_element(calls->script, 0));
    } else if (calls->shape->result->count &&
               beam->lazy->unused_funs < PW_TUNED(beam_unused_funs)) {
      beam->lazy->unused_funs++;
      otherwise =
          pw_beam_witness(beam, pw_beam_lazy_new(beam, calls->shape->result, PW_BEAM_NO_VALUE));
      beam->lazy->unused_funs--;
    }
    calls->is_being_written = false;
  }
  if (calls && calls->is_told_apart)
    otherwise =
        PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "$pathwise_marked"),
                      pw_beam_small(opened->native.number - PW_BEAM_FIRST_INPUT_HANDLE), otherwise);
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "$pathwise_fun"),
                       pw_beam_small(opened->arity), rows, otherwise);
}
