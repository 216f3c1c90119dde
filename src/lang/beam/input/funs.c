/* Synthesised funs: a table from the arguments that the program has passed to lazy results. */
#include "lang/beam/input/entry.h"
#include "lang/beam/input/state.h"
#include "lang/beam/value/compare.h"

/* How deep funs that were never called may nest: a type can make each return another. */
enum { MOST_UNUSED = 3 };

typedef struct row {
  struct row *next; /* the call before */
  pw_value arguments, result;
} row;

typedef struct table {
  const pw_type *result;
  uint32_t arity;
  row *rows;
  bool is_being_written; /* a fun may have been passed to itself */
} table;

static pw_value run_synthesised(pw_beam *beam, const pw_value *arguments, void *data) {
  table *calls = data;
  pw_beam_rely(beam, PW_PREMISE_PURE_FUNS);
  pw_value list = pw_value_new_list(beam->heap, arguments, calls->arity, PW_NIL);
  for (const row *call = calls->rows; call; call = call->next) {
    pw_beam_charge(beam, 1);
    if (pw_compare_exact(beam, list, call->arguments)) return call->result;
  }
  pw_value result = pw_lazy_new(beam, calls->result, PW_NO_VALUE);
  if (beam->path->is_concrete) result = pw_beam_ground(beam, result, "");
  row *call = pw_value_allocate(beam->heap, sizeof *call);
  *call = (row){calls->rows, list, result};
  calls->rows = call;
  beam->inputs->cells++;
  return result;
}

pw_value pw_force_fun(pw_beam *beam, pw_lazy *lazy) {
  if (lazy->seed && !pw_lazy_ask(beam, lazy, 2, 0)) return lazy->seed;
  lazy->seed = PW_NO_VALUE;
  uint32_t arity = pw_lazy_arity(beam, lazy, PW_KIND_FUN);
  table *calls = pw_value_allocate(beam->heap, sizeof *calls);
  *calls = (table){.result = lazy->type.shapes[0]->result, .arity = arity};
  return pw_fun_new_native(beam->heap, arity, run_synthesised, calls,
                           PW_FIRST_INPUT_HANDLE + beam->inputs->handles++);
}

/* In the order of the calls, of which the last gives the default. */
static pw_value write_rows(pw_beam *beam, const table *calls, pw_value *otherwise) {
  pw_value rows = PW_NIL;
  for (const row *call = calls->rows; call; call = call->next) {
    pw_value result = pw_entry_witness(beam, call->result);
    if (call == calls->rows) *otherwise = result;
    pw_value clause = PW_TUPLE(beam->heap, pw_entry_witness(beam, call->arguments), result);
    rows = pw_value_new_cons(beam->heap, clause, rows);
  }
  return rows;
}

pw_value pw_witness_of_fun(pw_beam *beam, pw_value fun) {
  if (pw_seed_note(fun)) return pw_seed_note(fun);
  const pw_fun *opened = pw_value_fun(fun);
  table *calls = opened->native.run == run_synthesised ? opened->native.data : NULL;
  pw_value rows = PW_NIL, otherwise = PW_ATOM(beam, "ok");
  if (calls && !calls->is_being_written) {
    calls->is_being_written = true;
    if (calls->rows) {
      rows = write_rows(beam, calls, &otherwise);
    } else if (calls->result->count && beam->inputs->unused_funs < MOST_UNUSED) {
      beam->inputs->unused_funs++;
      otherwise = pw_entry_witness(beam, pw_lazy_new(beam, calls->result, PW_NO_VALUE));
      beam->inputs->unused_funs--;
    }
    calls->is_being_written = false;
  }
  return PW_TUPLE(beam->heap, PW_ATOM(beam, "$pathwise_fun"), pw_value_small(opened->arity), rows,
                  otherwise);
}
