#include "lang/beam/fuzz/editor.h"

#include "base/tunables.h"
#include "lang/beam/fuzz/substitution.h"
#include "lang/beam/mutation/edit.h"
#include "lang/beam/mutation/generate.h"
#include "lang/beam/mutation/heft.h"
#include "lang/beam/mutation/shrink.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/fun.h"

#include <string.h>

enum { TRIES = 4, OPERAND_TOKENS = 48, STRAY_LITERALS = 4 };

/* A call that is being made, with the types of its arguments. A pinned one has none. */
typedef struct draft {
  const pw_beam_entry_inputs *inputs;
  pw_beam_given_call call;
  const pw_beam_type **types;
} draft;

static draft start_draft(pw_beam_editor *self, size_t entry, pw_beam_given_call from) {
  pw_arena *heap = &self->stock.heap;
  self->stock.havoc = self->editor.havoc;
  draft made = {self->session->entries.items[entry].inputs, from,
                pw_arena_new(heap, from.arity, sizeof *made.types)};
  made.call.arguments = pw_arena_new(heap, from.arity, sizeof *from.arguments);
  for (uint32_t i = 0; i < from.arity; i++) {
    made.types[i] = pw_beam_entry_type(made.inputs, from.clause, i);
    made.call.arguments[i] = !made.types[i]   ? PW_BEAM_NIL
                             : from.arguments ? from.arguments[i]
                                              : PW_BEAM_NO_VALUE;
  }
  return made;
}

static void fill_gaps(pw_beam_editor *self, draft *made, size_t parts) {
  for (uint32_t i = 0; i < made->call.arity; i++) {
    self->stock.fuel = (int)parts;
    if (!made->call.arguments[i])
      made->call.arguments[i] = pw_beam_generate(&self->stock, made->types[i]);
  }
}

static bool finish_draft(pw_beam_editor *self, const draft *made, pw_text *structure) {
  size_t size = structure->size;
  if (pw_beam_entry_admits(made->inputs, made->call.clause, made->call.arguments) &&
      pw_beam_structure_write(&self->stock.heap, self->session->atoms, &made->call, structure))
    return true;
  pw_havoc_resize(structure, size);
  return false;
}

/* ---- The first cases: the examples, and for each clause its seed and some that are generated ----
 */

static size_t count_first(pw_editor *editor, size_t entry) {
  const pw_beam_entry_inputs *inputs =
      ((pw_beam_editor *)editor)->session->entries.items[entry].inputs;
  return pw_beam_entry_example_count(inputs) +
         pw_beam_entry_clause_count(inputs) * (1 + PW_TUNED(beam_first_cases));
}

static bool first(pw_editor *editor, size_t entry, size_t index, pw_text *structure) {
  pw_beam_editor *self = (pw_beam_editor *)editor;
  const pw_beam_session_entry *called = &self->session->entries.items[entry];
  size_t examples = pw_beam_entry_example_count(called->inputs), parts = 0;
  pw_beam_given_call from = {.arity = called->function.arity};
  if (index < examples) {
    from.arguments = (pw_beam_value *)pw_beam_entry_example(called->inputs, index, &from.clause);
  } else {
    from.clause = (uint32_t)((index - examples) % pw_beam_entry_clause_count(called->inputs));
    parts = (index - examples) / pw_beam_entry_clause_count(called->inputs);
    if (!parts) from.arguments = (pw_beam_value *)pw_beam_entry_seeds(called->inputs, from.clause);
  }
  pw_arena_reset(&self->stock.heap);
  self->stock.is_modest = true;
  draft made = start_draft(self, entry, from);
  fill_gaps(self, &made, parts);
  return finish_draft(self, &made, structure);
}

/* ---- A parent ---- */

static void stock_arguments(pw_beam_editor *self, pw_beam_source source, pw_beam_given_call call) {
  for (uint32_t i = 0; i < call.arity; i++)
    pw_beam_stock_add(&self->stock, source, call.arguments[i]);
}

static void stock_some_literals(pw_beam_editor *self, size_t first, size_t count, size_t most) {
  const pw_beam_value *literals = self->instrumentation->literals.items;
  for (size_t i = 0; i < PW_MIN(count, most); i++)
    pw_beam_stock_add(&self->stock, PW_BEAM_FROM_CODE,
                      literals[first + (count <= most ? i : pw_beam_below(&self->stock, count))]);
}

/* Each function that ran has a say, so that one large table does not drown the rest. */
static void stock_literals(pw_beam_editor *self) {
  const pw_beam_instrumentation *instrumentation = self->instrumentation;
  pw_map seen = {0};
  for (size_t i = 0; i < self->rig.hit_count; i++) {
    if (self->rig.hits[i].counter >= instrumentation->first_waypoint) continue;
    uint32_t function = instrumentation->counted.edges.items[self->rig.hits[i].counter].function;
    const uint32_t *firsts = instrumentation->first_literals.items + function;
    if (!(*pw_map_at(&seen, function))++)
      stock_some_literals(self, firsts[0], firsts[1] - firsts[0], PW_TUNED(fuzz_function_tokens));
  }
  pw_map_free(&seen);
  stock_some_literals(self, 0, instrumentation->literals.count, STRAY_LITERALS);
}

/* Keeps the operands whose wanted value could be an input's. Those of libraries become tokens too.
 */
static void stock_operands(pw_beam_editor *self) {
  pw_beam_operands *log = self->log.items;
  size_t kept = self->users_count = self->open_count = 0;
  for (size_t i = 0; i < self->log.count; i++) {
    pw_beam_operands each = log[i];
    if (!each.is_constant && pw_beam_one_in(&self->stock, 2))
      each.seen = log[i].wanted, each.wanted = log[i].seen;
    if (!pw_beam_stock_add(
            &self->stock, each.is_open && each.is_constant ? PW_BEAM_FROM_CODE : PW_BEAM_FROM_DONOR,
            each.wanted))
      continue;
    log[kept++] = each;
    if (each.is_open) log[kept - 1] = log[self->open_count], log[self->open_count++] = each;
    if (each.is_open && each.is_users)
      log[self->open_count - 1] = log[self->users_count], log[self->users_count++] = each;
  }
  self->log.count = kept;
  for (size_t i = 0; i < PW_MIN(kept, OPERAND_TOKENS); i++) {
    pw_beam_value wanted = log[pw_beam_below(&self->stock, kept)].wanted;
    uint8_t *room = pw_arena_new(&self->arena, PW_MOST_OPERAND_BYTES, 1);
    pw_token token = pw_beam_token_of(self->session->atoms, wanted, room);
    if (token.size && !pw_beam_is_atom(wanted)) PW_PUSH(self->editor.havoc->tokens, token);
  }
}

/* Havoc takes slices from any binary at hand, such as an alphabet or the text of a pattern. */
static void lend_binaries(pw_beam_editor *self) {
  pw_havoc *havoc = self->editor.havoc;
  havoc->donors.count = 0;
  for (size_t source = 0; source < PW_BEAM_SOURCES; source++)
    for (size_t i = 0; i < self->stock.values[source][PW_BEAM_KIND_BITS].count; i++) {
      pw_beam_value bits = self->stock.values[source][PW_BEAM_KIND_BITS].items[i];
      size_t size = (size_t)pw_beam_as_bits(bits)->size / 8;
      if (size) PW_PUSH(havoc->donors, (pw_span){pw_beam_bits_bytes(&self->arena, bits), size});
    }
}

static pw_beam_given_call read_case(pw_beam_editor *self, pw_arena *heap, const pw_case *input) {
  return pw_beam_structure_read(heap, self->session->atoms, pw_case_structure(input));
}

static void adopt(pw_editor *editor, const pw_case *parent, const pw_case *donors,
                  size_t donor_count, const pw_budget *budget) {
  pw_beam_editor *self = (pw_beam_editor *)editor;
  self->stock.havoc = editor->havoc;
  pw_arena_reset(&self->arena);
  pw_beam_stock_clear(&self->stock);
  self->entry = pw_case_entry(parent);
  self->parent = read_case(self, &self->arena, parent);
  stock_arguments(self, PW_BEAM_FROM_PARENT, self->parent);
  for (size_t i = 0; i < donor_count; i++)
    stock_arguments(self, PW_BEAM_FROM_DONOR, read_case(self, &self->arena, &donors[i]));
  self->reductions =
      pw_beam_rig_run(&self->rig, parent, 0, PW_TUNED(beam_seed_reductions), budget, &self->log)
          ->cost;
  if (PW_TUNED(beam_uses_literals)) stock_literals(self);
  if (!PW_TUNED(beam_substitution_percent)) self->log.count = 0;
  stock_operands(self);
  lend_binaries(self);
}

/* ---- Mutants ---- */

static bool substitute(pw_beam_editor *self, draft *made) {
  const size_t counts[] = {self->users_count, self->users_count, self->open_count, self->log.count};
  size_t tier = pw_beam_below(&self->stock, PW_COUNT(counts));
  while (!counts[tier]) tier++;
  size_t count = counts[tier];
  return pw_beam_substitute(&self->stock, self->log.items[pw_beam_below(&self->stock, count)],
                            made->types, made->call.arguments, made->call.arity);
}

/* False if it came to nothing. */
static bool edit_argument(pw_beam_editor *self, draft *made) {
  size_t total = 0, picked = 0;
  for (uint32_t i = 0; i < made->call.arity; i++) {
    size_t weight = made->types[i] && made->call.arguments[i]
                        ? pw_beam_edit_weight(made->call.arguments[i])
                        : 0;
    if (weight && pw_beam_below(&self->stock, total += weight) < weight) picked = i;
  }
  pw_beam_value edited =
      total ? pw_beam_edit(&self->stock, made->types[picked], made->call.arguments[picked])
            : PW_BEAM_NO_VALUE;
  if (edited) made->call.arguments[picked] = edited;
  return edited;
}

/* At times a whole call is generated, for any clause. */
static draft generate_call(pw_beam_editor *self) {
  const pw_beam_entry_inputs *inputs = self->session->entries.items[self->entry].inputs;
  pw_beam_given_call from = self->parent;
  from.clause = (uint32_t)pw_beam_below(&self->stock, pw_beam_entry_clause_count(inputs));
  from.arguments = NULL;
  draft made = start_draft(self, self->entry, from);
  fill_gaps(self, &made, 1 + pw_beam_below(&self->stock, PW_TUNED(beam_generated_parts)));
  return made;
}

static bool try_mutant(pw_beam_editor *self, pw_text *structure, bool *is_substitution) {
  pw_beam_stock *stock = &self->stock;
  size_t percent = pw_beam_below(stock, 100);
  pw_arena_reset(&stock->heap);
  bool is_generated = percent >= 100 - PW_TUNED(beam_generation_percent);
  draft made = is_generated ? generate_call(self) : start_draft(self, self->entry, self->parent);
  *is_substitution = !is_generated && self->log.count &&
                     percent < PW_TUNED(beam_substitution_percent) && substitute(self, &made);
  bool has_changed = is_generated || *is_substitution;
  size_t edits = !has_changed;
  if (pw_beam_one_in(stock, has_changed ? 4 : 2))
    edits += pw_beam_some(stock, (size_t)1 << PW_TUNED(havoc_stack_bits));
  while (edits--) has_changed |= edit_argument(self, &made);
  if (self->session->flags.stubs.count && (!has_changed || pw_beam_one_in(stock, 4))) {
    made.call.choices = (uint32_t)pw_beam_below(stock, UINT16_MAX);
    has_changed = true;
  }
  return has_changed && finish_draft(self, &made, structure);
}

static bool mutate(pw_editor *editor, pw_text *structure, bool *is_substitution) {
  pw_beam_editor *self = (pw_beam_editor *)editor;
  self->stock.is_modest = self->waste[self->entry] > 0;
  for (unsigned i = 0; i < TRIES; i++)
    if (try_mutant(self, structure, is_substitution)) return true;
  return false;
}

void pw_beam_editor_charge(pw_beam_editor *editor, size_t entry, uint64_t cost, bool was_cut) {
  double share = PW_TUNED(beam_cut_share), most = (double)PW_TUNED(beam_seed_reductions);
  double waste = (double)editor->waste[entry] + (double)cost * (was_cut ? 1 - share : -share);
  editor->waste[entry] = (int64_t)PW_MAX(PW_MIN(waste, most), -most);
}

/* ---- Shrinking ---- */

static pw_beam_heft heft_of(pw_beam_editor *self, pw_beam_value value) {
  return pw_beam_heft_of(&self->stock.heap, self->session->atoms, &value, 1);
}

static bool shrink(pw_editor *editor, const pw_case *input, size_t *way, pw_text *structure) {
  pw_beam_editor *self = (pw_beam_editor *)editor;
  for (;; ++*way) {
    pw_arena_reset(&self->stock.heap);
    draft made = start_draft(self, pw_case_entry(input), read_case(self, &self->stock.heap, input));
    pw_beam_value *arguments = made.call.arguments, shrunk;
    size_t skipped = *way, i = 0;
    while (i < made.call.arity &&
           !(made.types[i] &&
             pw_beam_shrink(&self->stock, made.types[i], arguments[i], &skipped, &shrunk)))
      i++;
    if (i == made.call.arity) return false;
    if (!shrunk || !pw_beam_heft_is_less(heft_of(self, shrunk), heft_of(self, arguments[i])))
      continue;
    arguments[i] = shrunk;
    if (finish_draft(self, &made, structure)) return true;
  }
}

void pw_beam_editor_init(pw_beam_editor *editor, const pw_target *target,
                         const pw_beam_session *session,
                         const pw_beam_instrumentation *instrumentation,
                         pw_beam_counters *counters) {
  *editor = (pw_beam_editor){.editor = {.count_first = count_first,
                                        .first = first,
                                        .adopt = adopt,
                                        .mutate = mutate,
                                        .shrink = shrink},
                             .session = session,
                             .instrumentation = instrumentation,
                             .waste = pw_memory_new(session->entries.count, sizeof *editor->waste)};
  pw_beam_rig_init(&editor->rig, target, counters, true);
  pw_beam_stock_init(&editor->stock, session->atoms);
}

void pw_beam_editor_free(pw_beam_editor *editor) {
  pw_beam_rig_free(&editor->rig);
  pw_beam_stock_free(&editor->stock);
  pw_arena_free(&editor->arena);
  PW_RELEASE(editor->log);
  free(editor->waste);
}
