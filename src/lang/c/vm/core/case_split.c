#include "lang/c/vm/core/case_split.h"

#include "base/tunables.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/known.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "term/bound.h"

enum { MOST_CONDITIONS = 16 };

typedef struct conditions {
  pw_term items[MOST_CONDITIONS];
  unsigned count, steps;
} conditions;

/* Collects the outermost Boolean subterms. False if an input is used outside them, or they are too
 * many. */
static bool gather_conditions(const pw_terms *terms, pw_term term, conditions *found) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_VARIABLE || ++found->steps > PW_TUNED(c_case_split_nodes)) return false;
  if (node.sort == PW_SORT_BOOL) {
    if (found->count == PW_TUNED(c_case_split_conditions)) return false;
    found->items[found->count++] = term;
    return true;
  }
  for (unsigned i = 0; i < pw_term_op_info(node.op)->arity; i++)
    if (!gather_conditions(terms, node.words[i], found)) return false;
  return true;
}

void pw_c_split_cases(pw_c_machine *machine, pw_term term, unsigned fewest) {
  conditions found = {0};
  if (!machine->path->wants.splits_cases || !gather_conditions(machine->terms, term, &found) ||
      found.count < fewest)
    return;
  machine->roots[0] = term;
  for (unsigned i = 0; i < found.count && pw_c_running(machine); i++) {
    if (i) pw_path_join(machine->path);
    pw_c_known_add(machine, found.items[i], pw_c_decide(machine, PW_C_AT_DECISION, found.items[i]));
  }
}

/* Whether the term is computed from one lookup and constants, as a field of a table's entry is. */
static bool is_table_field(const pw_terms *terms, pw_term term) {
  for (unsigned depth = 0; depth < PW_TUNED(c_table_shift_depth); depth++) {
    pw_node node = pw_term_node(terms, term);
    if (node.op == PW_OP_LOOKUP) return true;
    unsigned arity = pw_term_op_info(node.op)->arity;
    if (arity != 1 && (arity != 2 || !pw_term_is_constant(terms, node.words[1]))) return false;
    term = node.words[0];
  }
  return false;
}

void pw_c_split_shift_count(pw_c_machine *machine, pw_c_slot *count, pw_sort sort) {
  pw_c_scalar value;
  pw_term unwritten = count->unwritten;
  if (!count->term || !machine->path->wants.splits_cases || sort > 64 ||
      !is_table_field(machine->terms, count->term) ||
      pw_term_upper_bound(machine->terms, pw_c_term_of(machine, count, sort)) > UINT8_MAX ||
      !pw_c_concretize(machine, count, sort, &value))
    return;
  pw_c_set(count, sort, value);
  count->unwritten = unwritten;
}

/* Decides a condition, as part of the same decision as any before it. */
static bool is_case(pw_c_machine *machine, pw_term condition, bool *has_asked) {
  if (*has_asked && condition != PW_TRUE && condition != PW_FALSE) pw_path_join(machine->path);
  *has_asked = true;
  return pw_c_decide(machine, PW_C_AT_VALUE, condition);
}

/* A path for each distinct value of a lookup. Past the table's end the value is 0. */
static uint64_t choose_entry(pw_c_machine *machine, pw_term lookup, bool *has_asked) {
  pw_terms *terms = machine->terms;
  pw_table table = pw_term_node(terms, lookup).words[1];
  pw_map seen = {0};
  uint64_t chosen = 0;
  size_t count = 0;
  pw_term_cells(terms, table, &count);
  for (size_t i = 0; i < count && !chosen && pw_c_running(machine); i++) {
    uint64_t cell = pw_term_cells(terms, table, &count)[i];
    if (!cell || (*pw_map_at(&seen, cell))++) continue;
    pw_term same = pw_term_binary(terms, PW_OP_EQUAL, lookup, pw_term_constant(terms, 64, cell));
    if (is_case(machine, same, has_asked)) chosen = cell;
  }
  pw_map_free(&seen);
  return chosen;
}

void pw_c_choose_pointer(pw_c_machine *machine, pw_c_slot *pointer) {
  for (bool has_asked = false; pointer->term && pw_c_running(machine);) {
    pw_node node = pw_term_node(machine->terms, pointer->term);
    if (node.op == PW_OP_IF)
      pw_c_set_term(machine, pointer, 64,
                    node.words[is_case(machine, node.words[0], &has_asked) ? 1 : 2]);
    else if (node.op == PW_OP_LOOKUP)
      pw_c_set(pointer, 64, (int64_t)choose_entry(machine, pointer->term, &has_asked));
    else
      return;
  }
}
