#include "term/node.h"

#include "base/map.h"
#include "base/tunables.h"
#include "base/vector.h"
#include "term/value.h"

#include <assert.h>
#include <string.h>

enum { LEAST_SLOTS = 1024, FREE_NODE = PW_OP_COUNT };

/* The variables of inputs have small groups and indexes. They are looked up in an array for each
 * group, which a pass over a large input reads in order, where hashing would miss the cache. */
enum { INDEXED_GROUPS = 64, INDEXED_VARIABLES = 1 << 24 };

typedef struct variable_array {
  pw_term *items;
  size_t capacity;
} variable_array;

/* Open addressing, at most half full. */
typedef struct handle_set {
  pw_term *slots;
  size_t count, capacity;
} handle_set;

typedef struct cell_table {
  const uint64_t *cells; /* followed by the sort */
  size_t count;
  pw_table_range range;
} cell_table;

struct pw_terms {
  pw_terms_head head;
  size_t capacity;
  /* Variables have their own set because they are never collected. A sweep need not visit them, and
   * the set of short-lived terms stays small. */
  handle_set variables, others;
  variable_array groups[INDEXED_GROUPS]; /* the variables that are not in the set */
  PW_VECTOR(pw_term) collectable;        /* every live term but the variables */
  PW_VECTOR(pw_term) unused;             /* handles that a sweep has freed */
  PW_VECTOR(pw_term) pending;            /* the mark phase's stack */
  uint8_t *marks;
  size_t keep_calls;
  pw_names table_names;
  pw_arena table_cells;
  PW_VECTOR(cell_table) tables;
};

static inline size_t hash_node(const pw_node *node) {
  uint64_t head =
      (uint64_t)node->words[2] << 32 | (uint64_t)node->sort << 8 | (uint64_t)node->op << 16;
  uint64_t hash = ((uint64_t)node->words[1] << 32 | node->words[0]) * 0x9e3779b97f4a7c15ULL + head;
  return (size_t)(((hash ^ hash >> 32) * 0xff51afd7ed558ccdULL) >> 32);
}

/* Adds a term to the set, which must hold no equal node. */
static void place(const pw_terms *terms, handle_set *set, pw_term term) {
  size_t mask = set->capacity - 1;
  size_t at = hash_node(&terms->head.nodes[term]) & mask;
  for (; set->slots[at]; at = (at + 1) & mask)
    assert(memcmp(&terms->head.nodes[set->slots[at]], &terms->head.nodes[term], sizeof(pw_node)) !=
           0);
  set->slots[at] = term;
}

static void grow_set(const pw_terms *terms, handle_set *set) {
  handle_set old = *set;
  set->capacity = PW_MAX(old.capacity * 2, (size_t)LEAST_SLOTS);
  set->slots = pw_memory_new(set->capacity, sizeof *set->slots);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.slots[i]) place(terms, set, old.slots[i]);
  free(old.slots);
}

static pw_term new_handle(pw_terms *terms) {
  if (terms->unused.count) return PW_POP(terms->unused);
  if (terms->head.limit == terms->capacity) {
    terms->capacity = PW_MAX(terms->capacity * 2, (size_t)LEAST_SLOTS);
    terms->head.nodes = pw_memory_resize(terms->head.nodes, terms->capacity, sizeof(pw_node));
    terms->marks = pw_memory_resize(terms->marks, terms->capacity, 1);
  }
  terms->marks[terms->head.limit] = 0;
  return terms->head.limit++;
}

static uint8_t tree_size(const pw_terms *terms, const pw_node *node) {
  if (node->op == PW_OP_CONSTANT) return 1;
  if (node->op == PW_OP_VARIABLE || node->sort == PW_SORT_BOOL) return 0;
  unsigned size = 1;
  for (unsigned i = node->from == PW_SORT_BOOL; i < pw_term_ops[node->op].arity; i++) {
    unsigned part = terms->head.nodes[node->words[i]].tree_size;
    if (!part) return 0;
    size += part;
  }
  return size <= PW_TUNED(term_tree_nodes) ? (uint8_t)size : 0;
}

bool pw_node_is_well_formed(const pw_terms *terms, const pw_node *node) {
  pw_sort operands[3] = {0};
  for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++) {
    if (!pw_term_is_live(terms, node->words[i])) return false;
    operands[i] = pw_term_sort(terms, node->words[i]);
  }
  if (node->op == PW_OP_CONSTANT && node->words[2] && !pw_term_is_live(terms, node->words[2]))
    return false;
  if (node->op == PW_OP_LOOKUP && node->words[1] >= terms->tables.count) return false;
  if (node->op == PW_OP_EXTRACT && pw_sort_is_bits(operands[0]) &&
      node->words[1] + node->sort > operands[0])
    return false;
  return pw_op_is_well_sorted(node->op, node->sort, operands);
}

/* Where the variable is kept, unless it belongs in the set. The first sort to come has the place.
 */
static pw_term *indexed_place(pw_terms *terms, pw_sort sort, uint32_t group, uint32_t index) {
  if (group >= INDEXED_GROUPS || index >= INDEXED_VARIABLES) return NULL;
  variable_array *array = &terms->groups[group];
  if (index >= array->capacity) {
    size_t known = array->capacity;
    array->items =
        pw_vector_grow(array->items, &array->capacity, (size_t)index + 1, sizeof(pw_term));
    memset(array->items + known, 0, (array->capacity - known) * sizeof(pw_term));
  }
  pw_term *place = &array->items[index];
  return !*place || terms->head.nodes[*place].sort == sort ? place : NULL;
}

pw_term pw_node_intern_variable(pw_terms *terms, pw_sort sort, uint32_t group, uint32_t index) {
  pw_term *place = indexed_place(terms, sort, group, index);
  if (!place) return pw_node_intern(terms, PW_OP_VARIABLE, sort, group, index, 0);
  if (!*place) {
    *place = new_handle(terms);
    terms->head.nodes[*place] =
        (pw_node){.op = PW_OP_VARIABLE, .sort = sort, .words = {group, index}};
  }
  return *place;
}

pw_term pw_node_intern(pw_terms *terms, pw_op op, pw_sort sort, uint32_t first, uint32_t second,
                       uint32_t third) {
  pw_node node = {.op = (uint8_t)op, .sort = sort, .words = {first, second, third}};
  handle_set *set = op == PW_OP_VARIABLE ? &terms->variables : &terms->others;
  size_t mask = set->capacity - 1;
  size_t at = hash_node(&node) & mask;
  for (; set->slots[at]; at = (at + 1) & mask) {
    const pw_node *other = &terms->head.nodes[set->slots[at]];
    if (other->words[0] == first && other->words[1] == second && other->op == op &&
        other->words[2] == third && other->sort == sort)
      return set->slots[at];
  }
  assert(pw_node_is_well_formed(terms, &node));
  if (op > PW_OP_VARIABLE) node.from = terms->head.nodes[first].sort;
  node.tree_size = tree_size(terms, &node);
  pw_term term = new_handle(terms);
  terms->head.nodes[term] = node;
  set->slots[at] = term;
  if (op != PW_OP_VARIABLE) {
    PW_PUSH(terms->collectable, term);
    terms->head.until_sweep--;
  }
  if (++set->count * 2 > set->capacity) grow_set(terms, set);
  return term;
}

pw_terms *pw_terms_new(void) {
  pw_terms *terms = pw_memory_new(1, sizeof *terms);
  grow_set(terms, &terms->variables);
  grow_set(terms, &terms->others);
  pw_term none = new_handle(terms);
  terms->head.nodes[none] = (pw_node){.op = FREE_NODE};
  pw_node_intern(terms, PW_OP_CONSTANT, PW_SORT_BOOL, 0, 0, 0);
  pw_node_intern(terms, PW_OP_CONSTANT, PW_SORT_BOOL, 1, 0, 0);
  terms->head.until_sweep = PW_TUNED(term_sweep_interval);
  return terms;
}

void pw_terms_free(pw_terms *terms) {
  if (!terms) return;
  free(terms->head.nodes);
  free(terms->variables.slots);
  free(terms->others.slots);
  for (size_t group = 0; group < INDEXED_GROUPS; group++) free(terms->groups[group].items);
  free(terms->marks);
  PW_RELEASE(terms->collectable);
  PW_RELEASE(terms->unused);
  PW_RELEASE(terms->pending);
  PW_RELEASE(terms->tables);
  pw_names_free(&terms->table_names);
  pw_arena_free(&terms->table_cells);
  free(terms);
}

static pw_table_range range_of(const uint64_t *cells, size_t count, pw_sort sort) {
  pw_table_range range = {INT64_MAX, INT64_MIN};
  for (size_t i = 0; i < count; i++) {
    int64_t cell = sort ? pw_bits_signed(cells[i], sort) : (int64_t)cells[i];
    range = (pw_table_range){PW_MIN(range.least, cell), PW_MAX(range.greatest, cell)};
  }
  return range;
}

pw_table pw_term_table(pw_terms *terms, pw_sort sort, const uint64_t *cells, size_t count) {
  uint64_t *key = pw_memory_new(count + 1, sizeof *key);
  for (size_t i = 0; i < count; i++) key[i] = cells[i] & pw_sort_mask(sort);
  key[count] = sort;
  size_t size = (count + 1) * sizeof *key;
  pw_table table = pw_names_intern(&terms->table_names, key, size);
  if (table == terms->tables.count) {
    uint64_t *copy = pw_arena_new(&terms->table_cells, count + 1, sizeof *copy);
    memcpy(copy, key, size);
    PW_PUSH(terms->tables, (cell_table){copy, count, range_of(copy, count, sort)});
  }
  free(key);
  return table;
}

const uint64_t *pw_term_cells(const pw_terms *terms, pw_table table, size_t *count) {
  assert(table < terms->tables.count);
  *count = terms->tables.items[table].count;
  return terms->tables.items[table].cells;
}

pw_sort pw_term_table_sort(const pw_terms *terms, pw_table table) {
  return (pw_sort)terms->tables.items[table].cells[terms->tables.items[table].count];
}

pw_table_range pw_term_table_range(const pw_terms *terms, pw_table table) {
  return terms->tables.items[table].range;
}

static inline void mark(pw_terms *terms, pw_term term) {
  unsigned op = terms->head.nodes[term].op;
  if (op == PW_OP_VARIABLE || op == FREE_NODE || terms->marks[term]) return;
  terms->marks[term] = 1;
  PW_PUSH(terms->pending, term);
}

void pw_terms_keep(pw_terms *terms, pw_term term) {
  terms->keep_calls++;
  if (term >= terms->head.limit) return;
  mark(terms, term);
  while (terms->pending.count) {
    pw_node node = terms->head.nodes[PW_POP(terms->pending)];
    if (node.op == PW_OP_CONSTANT) mark(terms, node.words[2]);
    for (unsigned i = 0; i < pw_term_ops[node.op].arity; i++) mark(terms, node.words[i]);
  }
}

/* Empties the set of collectable terms, sized for `expected` of them to arrive without growing it.
 */
static void clear_others(pw_terms *terms, size_t expected) {
  size_t capacity = LEAST_SLOTS;
  while (capacity < expected * 3) capacity *= 2;
  handle_set *set = &terms->others;
  if (capacity != set->capacity)
    set->slots = pw_memory_resize(set->slots, capacity, sizeof *set->slots);
  set->capacity = capacity;
  memset(set->slots, 0, capacity * sizeof *set->slots);
}

void pw_terms_sweep(pw_terms *terms) {
  terms->marks[PW_FALSE] = terms->marks[PW_TRUE] = 1;
  size_t live = 0;
  for (size_t i = 0; i < terms->collectable.count; i++) {
    pw_term term = terms->collectable.items[i];
    if (terms->marks[term]) {
      terms->marks[term] = 0;
      terms->collectable.items[live++] = term;
    } else {
      terms->head.nodes[term].op = FREE_NODE;
      PW_PUSH(terms->unused, term);
    }
  }
  terms->collectable.count = terms->others.count = live;
  /* The next sweep will cost about as much as this one, so it waits until as many terms are built.
   */
  size_t interval = PW_TUNED(term_sweep_interval) + live + terms->keep_calls / 2;
  clear_others(terms, live + interval);
  for (size_t i = 0; i < live; i++) {
    pw_term term = terms->collectable.items[i];
    assert(pw_node_is_well_formed(terms, &terms->head.nodes[term]));
    place(terms, &terms->others, term);
  }
  terms->head.until_sweep = (int64_t)interval;
  terms->head.sweeps++;
  terms->keep_calls = 0;
}
