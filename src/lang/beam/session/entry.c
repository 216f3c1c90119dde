#include "lang/beam/session/entry.h"

#include "lang/beam/bits/valid_text.h"
#include "lang/beam/input/member.h"
#include "lang/beam/input/seed.h"
#include "lang/beam/input/seed_type.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/funs.h"
#include "lang/beam/lazy/member.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/segment_characters.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"

/* Added to the size of a seed that is outside the spec. Of two inputs that fail alike, the one that
 * the spec allows is then reported. */
enum { CELLS_OUTSIDE_SPEC = 1 << 24 };

enum { CLAUSES, TABLE, STRUCTS }; /* of a request's spec */

typedef struct clause {
  const pw_beam_type **arguments;
  const pw_beam_type *result; /* NULL without a spec */
  const pw_beam_value *seeds; /* for each argument its seed, if that is of its type */
} clause;

typedef struct example {
  const pw_beam_value *arguments;
  uint32_t clause;
} example;

struct pw_beam_entry_inputs {
  uint32_t arity, clause_count;
  uint32_t first_clause; /* the seed's */
  clause *clauses;
  pw_beam_value *seeds; /* all PW_BEAM_NO_VALUE if there are none */
  bool *pinned;
  bool has_seed_outside_spec; /* the seed then has a path of its own */
  bool has_spec, any_term;
  /* The first of each clause is that clause's seed. The others come first in the array, and each
   * has a path of its own. */
  example *examples;
  uint32_t example_count, spare_examples;
};

/* ---- Setting up ---- */

typedef PW_VECTOR(pw_beam_value) form_list;

typedef struct setup {
  pw_arena *arena;
  pw_beam_atoms *atoms;
  const pw_beam_entry_request *request;
  pw_beam_entry_inputs *entry;
  pw_beam_value table; /* the spec's, once each `like` has become a type */
  pw_beam_struct_types structs;
  /* For each clause, the types of the arguments and then that of the result. */
  form_list forms;
} setup;

static const pw_beam_type **read_types(const setup *self, const form_list *forms) {
  return pw_beam_type_read(self->arena, self->atoms, self->table, forms->items, forms->count);
}

static pw_beam_value *realize_example(const setup *self, pw_beam_value written, bool only_usable) {
  pw_beam_value *arguments = pw_arena_new(self->arena, self->entry->arity, sizeof *arguments);
  size_t index = 0;
  PW_BEAM_EACH (argument, written) {
    if (!only_usable || pw_beam_element(argument->head, 1) == PW_BEAM_TRUE)
      arguments[index] =
          pw_beam_seed_realize(self->arena, self->atoms, pw_beam_element(argument->head, 0));
    index++;
  }
  return arguments;
}

static bool repeats_clause(const form_list *forms, size_t width) {
  const pw_beam_value *last = forms->items + forms->count - width;
  for (const pw_beam_value *other = forms->items; other < last; other += width) {
    size_t same = 0;
    while (same < width && pw_beam_same_ground(other[same], last[same])) same++;
    if (same == width) return true;
  }
  return false;
}

static pw_beam_value infer_form(const setup *self, pw_beam_value seed) {
  if (self->request->any_term) return pw_beam_atom_named(self->atoms, "any");
  return seed ? pw_beam_seed_type(self->arena, self->atoms, &self->structs, seed)
              : pw_beam_atom_named(self->atoms, "term");
}

static void infer_clause(setup *self, const pw_beam_value *seeds) {
  size_t arity = self->entry->arity;
  for (size_t i = 0; i < arity; i++) PW_PUSH(self->forms, infer_form(self, seeds[i]));
  PW_PUSH(self->forms, pw_beam_atom_named(self->atoms, "any"));
  if (repeats_clause(&self->forms, arity + 1)) self->forms.count -= arity + 1;
}

/* Without a spec there is a clause for the seed, or one for each sort of example. */
static void infer_clauses(setup *self) {
  const pw_beam_entry_request *request = self->request;
  if (request->examples_give_types)
    PW_BEAM_EACH (written, request->examples)
      infer_clause(self, realize_example(self, written->head, false));
  if (!self->forms.count) infer_clause(self, self->entry->seeds);
}

/* Gives each {like, N} of the table the type of that argument's seed. */
static void resolve_likes(setup *self) {
  form_list table = {0};
  for (uint32_t i = 0; i < pw_beam_as_tuple(self->table)->box.size; i++) {
    pw_beam_value form = pw_beam_element(self->table, i);
    if (pw_beam_is_tuple_of(form, 2) &&
        pw_beam_is_atom_named(self->atoms, pw_beam_element(form, 0), "like")) {
      uint64_t index = (uint64_t)pw_beam_small_number(pw_beam_element(form, 1)) - 1;
      form = infer_form(self,
                        index < self->entry->arity ? self->entry->seeds[index] : PW_BEAM_NO_VALUE);
    }
    PW_PUSH(table, form);
  }
  self->table = pw_beam_new_tuple(self->arena, table.items, table.count);
  PW_RELEASE(table);
}

static void read_clauses(setup *self) {
  pw_beam_entry_inputs *entry = self->entry;
  form_list declared = {0};
  PW_BEAM_EACH (form, pw_beam_element(self->request->spec, STRUCTS)) PW_PUSH(declared, form->head);
  self->table = pw_beam_element(self->request->spec, TABLE);
  self->structs =
      (pw_beam_struct_types){declared.items, read_types(self, &declared), declared.count};
  resolve_likes(self);
  if (!entry->has_spec) infer_clauses(self);
  PW_RELEASE(declared);
  PW_BEAM_EACH (signature, pw_beam_element(self->request->spec, CLAUSES)) {
    PW_BEAM_EACH (argument, pw_beam_element(signature->head, 0))
      PW_PUSH(self->forms, argument->head);
    PW_PUSH(self->forms, pw_beam_element(signature->head, 1));
  }
  const pw_beam_type **types = read_types(self, &self->forms);
  entry->clause_count = (uint32_t)(self->forms.count / (entry->arity + 1));
  PW_RELEASE(self->forms);
  entry->clauses = pw_arena_new(self->arena, entry->clause_count, sizeof *entry->clauses);
  for (uint32_t i = 0; i < entry->clause_count; i++, types += entry->arity + 1)
    entry->clauses[i] =
        (clause){.arguments = types, .result = entry->has_spec ? types[entry->arity] : NULL};
}

static bool admits_example(const pw_beam_entry_inputs *entry, example call) {
  for (uint32_t i = 0; i < entry->arity; i++)
    if (call.arguments[i] &&
        !pw_beam_type_admits_ground(entry->clauses[call.clause].arguments[i], call.arguments[i]))
      return false;
  return true;
}

/* An example outside the spec is passed over. */
static void place_examples(setup *self) {
  pw_beam_entry_inputs *entry = self->entry;
  PW_VECTOR(example) placed = {0};
  bool *is_seeded = pw_arena_new(self->arena, entry->clause_count, sizeof *is_seeded);
  PW_BEAM_EACH (written, self->request->examples) {
    example call = {realize_example(self, written->head, true), 0};
    while (call.clause < entry->clause_count && !admits_example(entry, call)) call.clause++;
    if (call.clause == entry->clause_count) continue;
    PW_PUSH(placed, call);
    if (is_seeded[call.clause]) {
      PW_LAST(placed) = placed.items[entry->spare_examples];
      placed.items[entry->spare_examples++] = call;
    } else {
      is_seeded[call.clause] = true;
      entry->clauses[call.clause].seeds = call.arguments;
    }
  }
  entry->example_count = (uint32_t)placed.count;
  if (placed.count)
    entry->examples = pw_arena_copy(self->arena, placed.items, placed.count * sizeof *placed.items);
  PW_RELEASE(placed);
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
  if (varies && entry->has_spec)
    pw_ledger_assume(ledger, "arguments keep to their function's spec");
  if (!varies || entry->has_spec || request->any_term) return;
  if (request->seeds)
    pw_ledger_assume(ledger, "arguments without a spec keep to their seed's types (--any-term)");
  if (request->examples_give_types)
    pw_ledger_assume(ledger, "arguments without a spec keep to their doctests' types (--any-term)");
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

  entry->has_spec = !pw_beam_is_atom(pw_beam_element(request->spec, CLAUSES));
  entry->any_term = request->any_term;
  setup self = {.arena = arena, .atoms = atoms, .request = request, .entry = entry};
  read_clauses(&self);
  uint32_t misfit = 0;
  entry->has_seed_outside_spec = true;
  for (uint32_t i = entry->clause_count; i--;) {
    misfit = fit_seeds(arena, entry, &entry->clauses[i]);
    if (misfit) continue;
    entry->first_clause = i;
    entry->has_seed_outside_spec = false;
  }
  if (entry->has_seed_outside_spec)
    pw_ledger_warn(ledger,
                   "argument %u of %s is outside the spec or ill-formed; the seed is run, but "
                   "other inputs keep to the spec",
                   misfit, request->name);
  drop_impossible(entry);
  if (request->examples) place_examples(&self);
  state_types(entry, request, ledger);
  return entry;
}

size_t pw_beam_entry_example_count(const pw_beam_entry_inputs *entry) {
  return entry->example_count;
}

const pw_beam_value *pw_beam_entry_example(const pw_beam_entry_inputs *entry, size_t index,
                                           uint32_t *clause) {
  *clause = entry->examples[index].clause;
  return entry->examples[index].arguments;
}

bool pw_beam_entry_has_spec(const pw_beam_entry_inputs *entry) { return entry->has_spec; }

bool pw_beam_entry_has_part(const pw_beam_entry_inputs *entry, uint32_t clause,
                            const pw_beam_value *arguments, pw_beam_part_test *test,
                            const void *context) {
  for (uint32_t i = 0; clause < entry->clause_count && i < entry->arity; i++)
    if (arguments[i] && !entry->pinned[i] &&
        pw_beam_type_has_part(entry->clauses[clause].arguments[i], arguments[i], test, context))
      return true;
  return false;
}

static bool is_same(pw_beam_part part, const void *value) {
  return pw_beam_same_ground(part.value, *(const pw_beam_value *)value);
}

bool pw_beam_entry_seed_has(const pw_beam_entry_inputs *entry, pw_beam_value value) {
  return pw_beam_entry_has_part(entry, entry->first_clause, entry->seeds, is_same, &value);
}

bool pw_beam_entry_example_has(const pw_beam_entry_inputs *entry, pw_beam_value value) {
  for (uint32_t i = 0; i < entry->example_count; i++)
    if (pw_beam_entry_has_part(entry, entry->examples[i].clause, entry->examples[i].arguments,
                               is_same, &value))
      return true;
  return false;
}

/* ---- For mutation ---- */

uint32_t pw_beam_entry_clause_count(const pw_beam_entry_inputs *entry) {
  return entry->clause_count;
}

const pw_beam_type *pw_beam_entry_type(const pw_beam_entry_inputs *entry, uint32_t clause,
                                       uint32_t argument) {
  return entry->pinned[argument] ? NULL : entry->clauses[clause].arguments[argument];
}

const pw_beam_value *pw_beam_entry_seeds(const pw_beam_entry_inputs *entry, uint32_t clause) {
  return entry->clauses[clause].seeds;
}

static bool admits(const pw_beam_type *type, pw_beam_value value);

static bool breaks_its_promise(pw_beam_part part, const void *unused) {
  (void)unused;
  bool is_fun = part.shape && part.shape->kind == PW_BEAM_KIND_FUN;
  pw_beam_value script = is_fun ? pw_beam_fun_script(part.value) : PW_BEAM_NO_VALUE;
  for (uint32_t i = 0; script && i < pw_beam_as_tuple(script)->box.size; i++)
    if (!admits(part.shape->result, pw_beam_element(script, i))) return true;
  return false;
}

/* A type tests only the arity of a fun, but the results of a scripted one are known. */
static bool admits(const pw_beam_type *type, pw_beam_value value) {
  return pw_beam_type_admits_ground(type, value) &&
         !pw_beam_type_has_part(type, value, breaks_its_promise, NULL);
}

bool pw_beam_entry_admits(const pw_beam_entry_inputs *entry, uint32_t clause,
                          const pw_beam_value *arguments) {
  if (clause >= entry->clause_count) return false;
  for (uint32_t i = 0; i < entry->arity; i++) {
    const pw_beam_type *type = pw_beam_entry_type(entry, clause, i);
    if (type && !(arguments[i] && admits(type, arguments[i]))) return false;
  }
  return true;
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
  state->has_real_modules = !entry->any_term;
  uint32_t count = entry->clause_count + entry->has_seed_outside_spec;
  if (count + entry->spare_examples > 1) {
    state->clause = pw_beam_choose(beam, count + entry->spare_examples,
                                   entry->has_seed_outside_spec ? count - 1 : entry->first_clause);
    pw_beam_join(beam);
  }
  const pw_beam_value *fixed = NULL;
  if (state->clause >= count) {
    fixed = pw_beam_entry_example(entry, state->clause - count, &state->clause);
  } else if (state->clause == entry->clause_count) {
    fixed = entry->seeds;
    state->cells = CELLS_OUTSIDE_SPEC;
  }
  for (uint32_t i = 0; i < entry->arity; i++) {
    const clause *signature = &entry->clauses[state->clause];
    arguments[i] = entry->pinned[i] ? entry->seeds[i]
                   : fixed && fixed[i]
                       ? fixed[i]
                       : new_argument(beam, signature->arguments[i], signature->seeds[i]);
  }
  state->arguments = pw_arena_copy(beam->heap, arguments, entry->arity * sizeof *arguments);
}

void pw_beam_entry_follow(pw_beam *beam, const pw_beam_entry_inputs *entry, uint32_t clause,
                          const pw_beam_value *given, pw_beam_value *arguments) {
  pw_beam_lazy_state *state = pw_beam_lazy_state_of(beam);
  state->has_real_modules = !entry->any_term;
  state->clause = clause;
  for (uint32_t i = 0; i < entry->arity; i++) {
    const pw_beam_type *type = pw_beam_entry_type(entry, clause, i);
    arguments[i] = !type                     ? entry->seeds[i]
                   : beam->path->is_concrete ? given[i]
                                             : new_argument(beam, type, given[i]);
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

pw_term pw_beam_entry_text_condition(pw_beam *beam) {
  pw_term all = PW_TRUE;
  PW_BEAM_EACH (cell, beam->sized_inputs) {
    const pw_beam_bits *bits = pw_beam_is_term(cell->head) ? NULL : pw_beam_as_bits(cell->head);
    if (bits && bits->extra && !bits->size && !bits->store->text_size)
      all = pw_term_binary(beam->terms, PW_OP_AND, all,
                           pw_beam_valid_text_condition(beam, bits->store, bits->extra));
  }
  PW_BEAM_EACH (character, pw_beam_lazy_state_of(beam)->characters)
    all = pw_term_binary(beam->terms, PW_OP_AND, all, pw_beam_is_character(beam, character->head));
  return all;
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
