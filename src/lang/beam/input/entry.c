#include "lang/beam/input/entry.h"

#include "base/vector.h"
#include "lang/beam/host/plain.h"
#include "lang/beam/input/state.h"
#include "lang/beam/value/valid_text.h"

/* Of two inputs that fail alike, one that the spec allows is the better to show. */
enum { CELLS_OUTSIDE_SPEC = 1 << 24 };

typedef struct clause {
  const pw_type **arguments;
  const pw_type *result; /* NULL without a spec */
  const pw_value *seeds; /* for each argument its seed, if that is of its type */
} clause;

struct pw_entry_inputs {
  uint32_t arity, clause_count;
  uint32_t first_clause; /* the seed's */
  clause *clauses;
  pw_value *seeds; /* all PW_NO_VALUE if there are none */
  bool *pinned;
  bool seed_is_apart; /* no clause allows it, so it has a path of its own */
};

/* ---- Setting up ---- */

typedef PW_VECTOR(pw_value) form_list;

/* For each clause, the types of the arguments and then that of the result. */
static void list_forms(pw_arena *arena, pw_atoms *atoms, const pw_entry_request *request,
                       const pw_value *seeds, form_list *forms) {
  pw_value any = pw_plain_atom(atoms, "any");
  if (request->spec) {
    PW_PLAIN_EACH (signature, pw_plain_at(request->spec, 0)) {
      PW_PLAIN_EACH (argument, pw_plain_at(signature->head, 0)) PW_PUSH(*forms, argument->head);
      PW_PUSH(*forms, pw_plain_at(signature->head, 1));
    }
    return;
  }
  for (uint32_t i = 0; i < request->arity; i++)
    PW_PUSH(*forms, seeds[i] && !request->any_term ? pw_seed_type(arena, atoms, seeds[i]) : any);
  PW_PUSH(*forms, any);
}

/* Returns the number, from 1, of the first argument that varies and whose seed does not fit. */
static uint32_t fit_seeds(pw_arena *arena, const pw_entry_inputs *entry, clause *signature) {
  pw_value *seeds = pw_arena_new(arena, entry->arity, sizeof *seeds);
  uint32_t misfit = 0;
  for (uint32_t i = entry->arity; i--;) {
    if (!entry->seeds[i] || pw_type_admits(NULL, signature->arguments[i], entry->seeds[i]))
      seeds[i] = entry->seeds[i];
    else
      misfit = i + 1;
  }
  signature->seeds = seeds;
  return misfit;
}

/* Whether some call of the clause has the pinned arguments. */
static bool is_possible(const pw_entry_inputs *entry, const clause *signature) {
  for (uint32_t i = 0; i < entry->arity; i++)
    if (entry->pinned[i] ? !signature->seeds[i] : !signature->arguments[i]->count) return false;
  return true;
}

/* If none is possible they all stay: a pinned argument outside the spec is the user's to give. */
static void drop_impossible(pw_entry_inputs *entry) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < entry->clause_count; i++) {
    if (!is_possible(entry, &entry->clauses[i])) continue;
    if (i == entry->first_clause) entry->first_clause = kept;
    entry->clauses[kept++] = entry->clauses[i];
  }
  if (kept) entry->clause_count = kept;
  if (entry->first_clause >= entry->clause_count) entry->first_clause = 0;
}

static void state_types(const pw_entry_inputs *entry, const pw_entry_request *request,
                        pw_ledger *ledger) {
  bool varies = false;
  for (uint32_t i = 0; i < entry->arity; i++) varies |= !entry->pinned[i];
  if (varies && request->spec) pw_ledger_assume(ledger, "arguments keep to their function's spec");
  if (varies && !request->spec && request->seeds && !request->any_term)
    pw_ledger_assume(ledger, "arguments without a spec keep to their seed's types (--any-term)");
}

const pw_entry_inputs *pw_entry_new(pw_arena *arena, pw_atoms *atoms,
                                    const pw_entry_request *request, pw_ledger *ledger) {
  uint32_t arity = request->arity;
  pw_entry_inputs *entry = pw_arena_new(arena, 1, sizeof *entry);
  entry->arity = arity;
  entry->seeds = pw_arena_new(arena, arity, sizeof *entry->seeds);
  entry->pinned = pw_arena_new(arena, arity, sizeof *entry->pinned);
  for (uint32_t i = 0; request->seeds && i < arity; i++) {
    entry->seeds[i] = pw_seed_realize(arena, atoms, request->seeds[i]);
    entry->pinned[i] = request->pinned && request->pinned[i];
  }

  form_list forms = {0};
  list_forms(arena, atoms, request, entry->seeds, &forms);
  pw_value table = request->spec ? pw_plain_at(request->spec, 1) : PW_NO_VALUE;
  const pw_type **types = pw_type_read(arena, atoms, table, forms.items, forms.count);
  entry->clause_count = (uint32_t)(forms.count / (arity + 1));
  PW_RELEASE(forms);

  entry->clauses = pw_arena_new(arena, entry->clause_count, sizeof *entry->clauses);
  uint32_t misfit = 0;
  entry->seed_is_apart = true;
  for (uint32_t i = entry->clause_count; i--;) {
    clause *signature = &entry->clauses[i];
    signature->arguments = types + i * (arity + 1);
    signature->result = request->spec ? signature->arguments[arity] : NULL;
    misfit = fit_seeds(arena, entry, signature);
    if (misfit) continue;
    entry->first_clause = i;
    entry->seed_is_apart = false;
  }
  if (entry->seed_is_apart)
    pw_ledger_warn(ledger,
                   "argument %u of %s is outside the spec; the seed is run, but other inputs keep "
                   "to the spec",
                   misfit, request->name);
  drop_impossible(entry);
  state_types(entry, request, ledger);
  return entry;
}

typedef struct stub {
  pw_value function; /* {Module, Name, Arity} */
  pw_value *values;
  uint32_t count;
} stub;

static bool has_answered(const pw_beam_inputs *inputs, const stub *self) {
  PW_PLAIN_EACH (answer, inputs->answers)
    if (pw_plain_at(answer->head, 0) == self->function) return true;
  return false;
}

static pw_value run_stub(pw_beam *beam, pw_value *arguments, void *data) {
  (void)arguments;
  const stub *self = data;
  pw_beam_inputs *inputs = pw_lazy_inputs(beam);
  pw_beam_rely(beam, PW_PREMISE_STUBS);
  if (self->count == 1 && has_answered(inputs, self)) return self->values[0];
  pw_value value = self->values[pw_beam_choose(beam, self->count, 0)];
  beam->changes++;
  inputs->answers =
      pw_value_new_cons(beam->heap, PW_TUPLE(beam->heap, self->function, value), inputs->answers);
  return value;
}

void pw_entry_stub(pw_arena *arena, pw_program *program, pw_mfa function, pw_value values) {
  stub *self = pw_arena_new(arena, 1, sizeof *self);
  self->function = PW_TUPLE(arena, function.module, function.name, pw_value_small(function.arity));
  PW_PLAIN_EACH (cell, values) self->count++;
  self->values = pw_arena_new(arena, self->count, sizeof *self->values);
  pw_value *next = self->values;
  PW_PLAIN_EACH (cell, values) {
    *next++ = pw_seed_realize(arena, pw_program_atoms(program), cell->head);
  }
  if (self->count) pw_program_intercept(program, function, run_stub, self);
}

typedef struct concrete {
  uint32_t arity;
  const char *cause;
} concrete;

static pw_value run_concrete(pw_beam *beam, pw_value *arguments, void *data) {
  const concrete *self = data;
  for (uint32_t i = 0; i < self->arity; i++)
    arguments[i] = pw_beam_ground(beam, arguments[i], self->cause);
  return PW_NO_VALUE;
}

void pw_entry_concrete(pw_arena *arena, pw_program *program, pw_mfa function) {
  const pw_atoms *atoms = pw_program_atoms(program);
  concrete *self = pw_arena_new(arena, 1, sizeof *self);
  self->arity = function.arity;
  self->cause = pw_arena_format(arena, "%s:%s/%u", pw_atoms_text(atoms, function.module, NULL),
                                pw_atoms_text(atoms, function.name, NULL), function.arity);
  pw_program_intercept(program, function, run_concrete, self);
}

/* ---- On a path ---- */

static pw_value new_argument(pw_beam *beam, const pw_type *type, pw_value seed) {
  pw_value argument = pw_lazy_new(beam, type, seed);
  /* Forcing a number asks nothing, and spares the interpreter a look through the lazy value. */
  bool is_number = type->kinds == PW_KINDS(INTEGER) || type->kinds == PW_KINDS(FLOAT);
  return is_number ? pw_beam_force(beam, argument) : argument;
}

void pw_entry_arguments(pw_beam *beam, const pw_entry_inputs *entry, pw_value *arguments) {
  pw_beam_inputs *inputs = pw_lazy_inputs(beam);
  uint32_t count = entry->clause_count + entry->seed_is_apart;
  if (count > 1) {
    inputs->clause =
        pw_beam_choose(beam, count, entry->seed_is_apart ? count - 1 : entry->first_clause);
    pw_beam_join(beam);
  }
  if (inputs->clause == entry->clause_count) inputs->cells = CELLS_OUTSIDE_SPEC;
  for (uint32_t i = 0; i < entry->arity; i++) {
    const clause *signature = &entry->clauses[inputs->clause];
    bool is_fixed = entry->pinned[i] || inputs->clause == entry->clause_count;
    arguments[i] = is_fixed ? entry->seeds[i]
                            : new_argument(beam, signature->arguments[i], signature->seeds[i]);
  }
  inputs->arguments = pw_arena_copy(beam->heap, arguments, entry->arity * sizeof *arguments);
}

bool pw_entry_allows(pw_beam *beam, const pw_entry_inputs *entry, pw_value result) {
  const pw_beam_inputs *inputs = beam->inputs;
  if (inputs->clause == entry->clause_count) return true;
  const pw_type *promised = entry->clauses[inputs->clause].result;
  if (!promised || pw_type_admits(beam, promised, result)) return true;
  /* Clauses may overlap, and the call then has the promises of them all to choose from. */
  for (uint32_t other = 0; other < entry->clause_count; other++) {
    const clause *signature = &entry->clauses[other];
    bool fits = other != inputs->clause && pw_type_admits(beam, signature->result, result);
    for (uint32_t i = 0; fits && i < entry->arity; i++)
      fits = pw_type_admits(beam, signature->arguments[i], inputs->arguments[i]);
    if (fits) return true;
  }
  return false;
}

void pw_entry_keep_text_valid(pw_beam *beam) {
  PW_PLAIN_EACH (cell, pw_lazy_inputs(beam)->sized) {
    if (!pw_value_is_term(cell->head) && pw_value_bits(cell->head)->store->text_size)
      pw_valid_text_assume(beam, pw_value_bits(cell->head)->store);
  }
}

/* ---- Once the path has ended ---- */

pw_value pw_entry_stub_answers(pw_beam *beam) {
  pw_value answers = PW_NIL;
  PW_PLAIN_EACH (cell, pw_lazy_inputs(beam)->answers) {
    answers = pw_value_new_cons(beam->heap, cell->head, answers);
  }
  return pw_entry_witness(beam, answers);
}

static uint32_t count_in_model(pw_beam *beam, pw_term count) {
  return count ? (uint32_t)pw_term_bits(beam->terms, pw_path_value(beam->path, count)) : 0;
}

uint32_t pw_entry_cells(pw_beam *beam) {
  const pw_beam_inputs *inputs = pw_lazy_inputs(beam);
  uint32_t cells = inputs->cells;
  PW_PLAIN_EACH (cell, inputs->sized) {
    if (pw_value_is_term(cell->head)) {
      cells += count_in_model(beam, pw_value_term(cell->head));
      continue;
    }
    const pw_bits *bits = pw_value_bits(cell->head);
    uint32_t bytes = count_in_model(beam, bits->extra) + (uint32_t)(bits->size + 7) / 8;
    for (uint32_t i = 0; i < bytes; i++)
      pw_path_adopt(beam->path, pw_term_variable(beam->terms, 8, bits->store->group, i),
                    bits->extra ? PW_PREFER_TEXT : PW_PREFER_UNSIGNED);
    cells += bytes;
  }
  return cells;
}
