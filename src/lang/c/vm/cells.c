/* Loads and stores at an index that is a term, in the search for faults: whether to make a path for
 * each cell, and the terms that stand for all the cells otherwise. */
#include "lang/c/vm/machine.h"

enum {
  /* How many paths the cells of one path's accesses may multiply to. */
  MOST_SPREAD = 64,
  FEW_STRUCTURES = 8,
  LONGEST_TEXT = 2048,
  MOST_CHOICES = 256,
  MOST_CELLS = 1 << 16,
  MOST_POINTER_CELLS = 4096,
  CURSOR_DEPTH = 6
};

pw_term pw_c_index_is(pw_terms *terms, const pw_c_spot *spot, int64_t cell) {
  pw_sort sort = pw_term_sort(terms, spot->index);
  uint64_t bits = (uint64_t)pw_c_unsigned(sort, spot->first + cell);
  return pw_term_binary(terms, PW_OP_EQUAL, spot->index, pw_term_constant(terms, sort, bits));
}

pw_term pw_c_read_bits(pw_machine *machine, const pw_c_spot *spot) {
  pw_sort sort = (pw_sort)(8 * spot->size);
  pw_c_slot value[2];
  pw_c_read(machine, spot, sort, value);
  return pw_c_term_of(machine, value, sort);
}

/* Whether the term is an input, a length in several bytes of one, or a sum of those. Fixing such a
 * number is cheap, and makes what follows concrete. */
static bool is_cursor(const pw_terms *terms, pw_term term, unsigned depth) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_CONSTANT || node.op == PW_OP_VARIABLE) return true;
  if (depth == CURSOR_DEPTH) return false;
  if (node.op == PW_OP_ZERO_EXTEND || node.op == PW_OP_SIGN_EXTEND)
    return is_cursor(terms, node.words[0], depth + 1);
  bool joins = node.op == PW_OP_ADD || node.op == PW_OP_SUBTRACT || node.op == PW_OP_CONCAT ||
               node.op == PW_OP_OR || node.op == PW_OP_SHIFT_LEFT;
  return joins && is_cursor(terms, node.words[0], depth + 1) &&
         is_cursor(terms, node.words[1], depth + 1);
}

/* `is_textual` says that the access reads a byte of input, or ends a string. */
static bool should_fork(pw_machine *machine, const pw_c_spot *spot, bool is_textual) {
  const pw_c_object *object = &machine->memory.objects.items[spot->object];
  if (object->is_journaled || object->extent) return false;
  /* Like a choice among pointers, which it usually stands for. */
  if (spot->stride > spot->size && spot->count <= FEW_STRUCTURES) return true;
  if (!is_cursor(machine->terms, spot->index, 0)) return false;
  if (is_textual && spot->count <= LONGEST_TEXT) return true;
  if ((uint64_t)machine->spread * spot->count > MOST_SPREAD) return false;
  machine->spread *= spot->count;
  return true;
}

/* A choice among the cells that are not 0; or PW_NO_TERM if there are too many. */
static pw_term choose_cell(pw_machine *machine, const pw_c_spot *spot) {
  pw_terms *terms = machine->terms;
  pw_term zero = pw_term_constant(terms, (pw_sort)(8 * spot->size), 0), value = zero;
  if (spot->count > MOST_CELLS) return PW_NO_TERM;
  pw_c_labour(machine, (uint64_t)spot->count * sizeof(pw_c_spot));
  pw_c_spot cell = *spot;
  for (uint32_t i = spot->count, choices = 0; i--;) {
    cell.offset = spot->offset + i * spot->stride;
    pw_term content = pw_c_read_bits(machine, &cell);
    if (content == zero) continue;
    if (++choices > MOST_CHOICES) return PW_NO_TERM;
    value = pw_term_if(terms, pw_c_index_is(terms, spot, i), content, value);
  }
  return value;
}

/* What the object holds apart from its journal; or PW_NO_TERM if the index is to be fixed. */
static pw_term read_cells(pw_machine *machine, pw_c_spot spot, bool is_pointer) {
  if (!spot.index) return pw_c_read_bits(machine, &spot);
  /* What a block of open size has not grown to is still 0. */
  uint32_t size = machine->memory.objects.items[spot.object].size;
  if (size < spot.offset + spot.size) return pw_term_constant(machine->terms, 8 * spot.size, 0);
  spot.count = PW_MIN(spot.count, (size - spot.offset - spot.size) / spot.stride + 1);
  pw_term value = pw_c_table_term(machine, &spot);
  if (value && (!is_pointer || spot.count <= MOST_POINTER_CELLS)) return value;
  return should_fork(machine, &spot, spot.size == 1) ? PW_NO_TERM : choose_cell(machine, &spot);
}

bool pw_c_load_cells(pw_machine *machine, const pw_c_spot *spot, pw_sort sort, bool is_pointer,
                     pw_c_slot *result) {
  if (pw_c_is_wide(sort)) return false;
  machine->held[0] = spot->index;
  pw_term value = read_cells(machine, *spot, is_pointer);
  if (!value) return false;
  if (machine->memory.objects.items[spot->object].is_journaled)
    value = pw_c_journal_read(machine, spot, value);
  if (pw_c_width(sort) != 8 * spot->size) value = pw_c_coerce(machine->terms, value, sort);
  pw_c_set_term(machine, result, sort, value);
  return true;
}

bool pw_c_store_cells(pw_machine *machine, const pw_c_spot *spot, pw_sort sort,
                      const pw_c_slot *value) {
  if (pw_c_is_wide(sort) || pw_c_width(sort) != 8 * spot->size ||
      machine->memory.objects.items[spot->object].kind == PW_C_READ_ONLY)
    return false;
  machine->held[0] = spot->index;
  bool ends_text = spot->size == 1 && !value->term && !value->bits;
  if (spot->index && should_fork(machine, spot, ends_text)) return false;
  if (spot->index || pw_c_journal_meets(machine, spot))
    pw_c_journal_write(
        machine, (pw_c_entry){*spot, pw_c_term_of(machine, value, 8 * spot->size), PW_NO_TERM});
  else
    pw_c_write_value(machine, spot, sort, value);
  return true;
}

static bool is_case(pw_machine *machine, pw_term condition, bool *has_asked) {
  if (*has_asked && condition != PW_TRUE && condition != PW_FALSE) pw_path_join(machine->path);
  *has_asked = true;
  return pw_c_decide(machine, PW_C_AT_VALUE, condition);
}

/* Past the table's end the value is 0. */
static uint64_t choose_entry(pw_machine *machine, pw_term lookup, bool *has_asked) {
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

void pw_c_choose_pointer(pw_machine *machine, pw_c_slot *pointer) {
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
