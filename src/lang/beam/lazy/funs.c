#include "lang/beam/lazy/funs.h"

#include "base/tunables.h"
#include "lang/beam/input/seed.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"

#include <assert.h>

typedef struct row {
  struct row *next; /* the call before */
  pw_beam_value arguments, result;
} row;

typedef struct table {
  const pw_beam_type *result;
  uint32_t arity;
  row *rows;
  bool is_being_written; /* a fun may have been passed to itself */
} table;

static pw_beam_value run_synthesised(pw_beam *beam, const pw_beam_value *arguments, void *data) {
  table *calls = data;
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_PURE_FUNS);
  pw_beam_value list = pw_beam_new_list(beam->heap, arguments, calls->arity, PW_BEAM_NIL);
  for (const row *call = calls->rows; call; call = call->next) {
    pw_beam_charge(beam, 1);
    if (pw_beam_compare_exact(beam, list, call->arguments)) return call->result;
  }
  pw_beam_value result = pw_beam_lazy_new(beam, calls->result, PW_BEAM_NO_VALUE);
  if (beam->path->is_concrete) result = pw_beam_concretize_value(beam, result, "");
  row *call = pw_beam_allocate(beam->heap, sizeof *call);
  *call = (row){calls->rows, list, result};
  calls->rows = call;
  beam->lazy->cells++;
  return result;
}

pw_beam_value pw_beam_force_fun(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.kinds == PW_BEAM_KINDS(FUN));
  if (lazy->seed && !pw_beam_lazy_ask(beam, lazy, 2, 0)) return lazy->seed;
  lazy->seed = PW_BEAM_NO_VALUE;
  uint32_t arity = pw_beam_lazy_arity(beam, lazy, PW_BEAM_KIND_FUN);
  table *calls = pw_beam_allocate(beam->heap, sizeof *calls);
  *calls = (table){.result = lazy->type.shapes[0]->result, .arity = arity};
  return pw_beam_fun_new_native(beam->heap, arity, run_synthesised, calls,
                                PW_BEAM_FIRST_INPUT_HANDLE + beam->lazy->handles++);
}

/* In the order of the calls, of which the last gives the default. */
static pw_beam_value write_rows(pw_beam *beam, const table *calls, pw_beam_value *otherwise) {
  pw_beam_value rows = PW_BEAM_NIL;
  for (const row *call = calls->rows; call; call = call->next) {
    pw_beam_value result = pw_beam_witness(beam, call->result);
    if (call == calls->rows) *otherwise = result;
    pw_beam_value clause =
        PW_BEAM_TUPLE(beam->heap, pw_beam_witness(beam, call->arguments), result);
    rows = pw_beam_new_cons(beam->heap, clause, rows);
  }
  return rows;
}

pw_beam_value pw_beam_witness_of_fun(pw_beam *beam, pw_beam_value fun) {
  if (pw_beam_seed_note(fun)) return pw_beam_seed_note(fun);
  const pw_beam_fun *opened = pw_beam_as_fun(fun);
  table *calls = opened->native.run == run_synthesised ? opened->native.data : NULL;
  pw_beam_value rows = PW_BEAM_NIL, otherwise = PW_BEAM_ATOM(beam, "ok");
  if (calls && !calls->is_being_written) {
    calls->is_being_written = true;
    if (calls->rows) {
      rows = write_rows(beam, calls, &otherwise);
    } else if (calls->result->count && beam->lazy->unused_funs < PW_TUNED(beam_unused_funs)) {
      beam->lazy->unused_funs++;
      otherwise = pw_beam_witness(beam, pw_beam_lazy_new(beam, calls->result, PW_BEAM_NO_VALUE));
      beam->lazy->unused_funs--;
    }
    calls->is_being_written = false;
  }
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "$pathwise_fun"),
                       pw_beam_small(opened->arity), rows, otherwise);
}
