#include "lang/beam/session/entry.h"

#include "lang/beam/bits/valid_text.h"
#include "lang/beam/input/member.h"
#include "lang/beam/input/seed.h"
#include "lang/beam/input/seed_type.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/member.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/value/list.h"

/* Added to the size of a seed that is outside the spec. Of two inputs that fail alike, the one that
 * the spec allows is then reported. */
enum { CELLS_OUTSIDE_SPEC = 1 << 24 };

typedef struct clause {
  const pw_beam_type **arguments;
  const pw_beam_type *result; /* NULL without a spec */
  const pw_beam_value *seeds; /* for each argument its seed, if that is of its type */
} clause;

struct pw_beam_entry_inputs {
  uint32_t arity, clause_count;
  uint32_t first_clause; /* the seed's */
  clause *clauses;
  pw_beam_value *seeds; /* all PW_BEAM_NO_VALUE if there are none */
  bool *pinned;
  bool has_seed_outside_spec; /* the seed then has a path of its own */
};

/* ---- Setting up ---- */

typedef PW_VECTOR(pw_beam_value) form_list;

/* For each clause, the types of the arguments and then that of the result. */
static void list_forms(pw_arena *arena, pw_beam_atoms *atoms, const pw_beam_entry_request *request,
                       const pw_beam_value *seeds, form_list *forms) {
  pw_beam_value any = pw_beam_atom_named(atoms, "any");
  if (request->spec) {
    PW_BEAM_EACH (signature, pw_beam_element(request->spec, 0)) {
      PW_BEAM_EACH (argument, pw_beam_element(signature->head, 0)) PW_PUSH(*forms, argument->head);
      PW_PUSH(*forms, pw_beam_element(signature->head, 1));
    }
    return;
  }
  for (uint32_t i = 0; i < request->arity; i++)
    PW_PUSH(*forms,
            seeds[i] && !request->any_term ? pw_beam_seed_type(arena, atoms, seeds[i]) : any);
  PW_PUSH(*forms, any);
}

/* Returns the number, from 1, of the first argument that varies and whose seed does not fit. */
static uint32_t fit_seeds(pw_arena *arena, const pw_beam_entry_inputs *entry, clause *signature) {
  pw_beam_value *seeds = pw_arena_new(arena, entry->arity, sizeof *seeds);
  uint32_t misfit = 0;
  for (uint32_t i = entry->arity; i--;) {
    if (!entry->seeds[i] || pw_beam_type_admits_ground(signature->arguments[i], entry->seeds[i]))
      seeds[i] = entry->seeds[i];
    else
      misfit = i + 1;
  }
  signature->seeds = seeds;
  return misfit;
}

/* Whether some call of the clause has the pinned arguments. */
static bool is_possible(const pw_beam_entry_inputs *entry, const clause *signature) {
  for (uint32_t i = 0; i < entry->arity; i++)
    if (entry->pinned[i] ? !signature->seeds[i] : !signature->arguments[i]->count) return false;
  return true;
}

/* Drops the clauses that cannot have the pinned arguments. If that is all of them, they all stay,
 * since the user may pin an argument outside the spec. */
static void drop_impossible(pw_beam_entry_inputs *entry) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < entry->clause_count; i++) {
    if (!is_possible(entry, &entry->clauses[i])) continue;
    if (i == entry->first_clause) entry->first_clause = kept;
    entry->clauses[kept++] = entry->clauses[i];
  }
  if (kept) entry->clause_count = kept;
  if (entry->first_clause >= entry->clause_count) entry->first_clause = 0;
}

static void state_types(const pw_beam_entry_inputs *entry, const pw_beam_entry_request *request,
                        pw_ledger *ledger) {
  bool varies = false;
  for (uint32_t i = 0; i < entry->arity; i++) varies |= !entry->pinned[i];
  if (varies && request->spec) pw_ledger_assume(ledger, "arguments keep to their function's spec");
  if (varies && !request->spec && request->seeds && !request->any_term)
    pw_ledger_assume(ledger, "arguments without a spec keep to their seed's types (--any-term)");
}

const pw_beam_entry_inputs *pw_beam_entry_new(pw_arena *arena, pw_beam_atoms *atoms,
                                              const pw_beam_entry_request *request,
                                              pw_ledger *ledger) {
  uint32_t arity = request->arity;
  pw_beam_entry_inputs *entry = pw_arena_new(arena, 1, sizeof *entry);
  entry->arity = arity;
  entry->seeds = pw_arena_new(arena, arity, sizeof *entry->seeds);
  entry->pinned = pw_arena_new(arena, arity, sizeof *entry->pinned);
  for (uint32_t i = 0; request->seeds && i < arity; i++) {
    entry->seeds[i] = pw_beam_seed_realize(arena, atoms, request->seeds[i]);
    entry->pinned[i] = request->pinned && request->pinned[i];
  }

  form_list forms = {0};
  list_forms(arena, atoms, request, entry->seeds, &forms);
  pw_beam_value table = request->spec ? pw_beam_element(request->spec, 1) : PW_BEAM_NO_VALUE;
  const pw_beam_type **types = pw_beam_type_read(arena, atoms, table, forms.items, forms.count);
  entry->clause_count = (uint32_t)(forms.count / (arity + 1));
  PW_RELEASE(forms);

  entry->clauses = pw_arena_new(arena, entry->clause_count, sizeof *entry->clauses);
  uint32_t misfit = 0;
  entry->has_seed_outside_spec = true;
  for (uint32_t i = entry->clause_count; i--;) {
    clause *signature = &entry->clauses[i];
    signature->arguments = types + i * (arity + 1);
    signature->result = request->spec ? signature->arguments[arity] : NULL;
    misfit = fit_seeds(arena, entry, signature);
    if (misfit) continue;
    entry->first_clause = i;
    entry->has_seed_outside_spec = false;
  }
  if (entry->has_seed_outside_spec)
    pw_ledger_warn(ledger,
                   "argument %u of %s is outside the spec; the seed is run, but other inputs keep "
                   "to the spec",
                   misfit, request->name);
  drop_impossible(entry);
  state_types(entry, request, ledger);
  return entry;
}

/* ---- On a path ---- */

static pw_beam_value new_argument(pw_beam *beam, const pw_beam_type *type, pw_beam_value seed) {
  pw_beam_value argument = pw_beam_lazy_new(beam, type, seed);
  /* Forcing a number asks nothing, and spares the interpreter a look through the lazy value. */
  bool is_number = type->kinds == PW_BEAM_KINDS(INTEGER) || type->kinds == PW_BEAM_KINDS(FLOAT);
  return is_number ? pw_beam_force(beam, argument) : argument;
}

void pw_beam_entry_arguments(pw_beam *beam, const pw_beam_entry_inputs *entry,
                             pw_beam_value *arguments) {
  pw_beam_lazy_state *state = pw_beam_lazy_state_of(beam);
  state->call_back = pw_beam_try;
  uint32_t count = entry->clause_count + entry->has_seed_outside_spec;
  if (count > 1) {
    state->clause =
        pw_beam_choose(beam, count, entry->has_seed_outside_spec ? count - 1 : entry->first_clause);
    pw_beam_join(beam);
  }
  if (state->clause == entry->clause_count) state->cells = CELLS_OUTSIDE_SPEC;
  for (uint32_t i = 0; i < entry->arity; i++) {
    const clause *signature = &entry->clauses[state->clause];
    bool is_fixed = entry->pinned[i] || state->clause == entry->clause_count;
    arguments[i] = is_fixed ? entry->seeds[i]
                            : new_argument(beam, signature->arguments[i], signature->seeds[i]);
  }
  state->arguments = pw_arena_copy(beam->heap, arguments, entry->arity * sizeof *arguments);
}

bool pw_beam_entry_allows(pw_beam *beam, const pw_beam_entry_inputs *entry, pw_beam_value result) {
  const pw_beam_lazy_state *state = beam->lazy;
  if (state->clause == entry->clause_count) return true;
  const pw_beam_type *promised = entry->clauses[state->clause].result;
  if (!promised || pw_beam_type_admits(beam, promised, result)) return true;
  /* Clauses may overlap. The result is allowed by any clause that admits these arguments. */
  for (uint32_t other = 0; other < entry->clause_count; other++) {
    const clause *signature = &entry->clauses[other];
    bool fits = other != state->clause && pw_beam_type_admits(beam, signature->result, result);
    for (uint32_t i = 0; fits && i < entry->arity; i++)
      fits = pw_beam_type_admits(beam, signature->arguments[i], state->arguments[i]);
    if (fits) return true;
  }
  return false;
}

void pw_beam_entry_keep_text_valid(pw_beam *beam) {
  pw_beam_lazy_keep_names_apart(beam);
  PW_BEAM_EACH (cell, beam->sized_inputs) {
    if (!pw_beam_is_term(cell->head) && pw_beam_as_bits(cell->head)->store->text_size)
      pw_beam_valid_text_assume(beam, pw_beam_as_bits(cell->head)->store);
  }
}

/* ---- Once the path has ended ---- */

static uint32_t count_in_model(pw_beam *beam, pw_term count) {
  return count ? (uint32_t)pw_term_bits(beam->terms, pw_path_value(beam->path, count)) : 0;
}

uint32_t pw_beam_entry_cells(pw_beam *beam) {
  const pw_beam_lazy_state *state = pw_beam_lazy_state_of(beam);
  uint32_t cells = state->cells;
  PW_BEAM_EACH (cell, beam->sized_inputs) {
    if (pw_beam_is_term(cell->head)) {
      cells += count_in_model(beam, pw_beam_as_term(cell->head));
      continue;
    }
    const pw_beam_bits *bits = pw_beam_as_bits(cell->head);
    uint32_t bytes = count_in_model(beam, bits->extra) + (uint32_t)(bits->size + 7) / 8;
    for (uint32_t i = 0; i < bytes; i++)
      pw_path_adopt(beam->path, pw_term_variable(beam->terms, 8, bits->store->group, i),
                    bits->extra ? PW_PREFER_TEXT : PW_PREFER_UNSIGNED);
    cells += bytes;
  }
  return cells;
}
