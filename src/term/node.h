/* The table that owns terms: hash-consing, and mark-and-sweep collection.
 *
 * A term is a 32-bit handle to a node. Equal nodes are stored once, so equal handles mean equal
 * terms. A table belongs to one worker. Terms are built with term/term.h. */
#ifndef PW_TERM_NODE_H
#define PW_TERM_NODE_H

#include "term/op.h"

#include <stddef.h>

typedef uint32_t pw_term;
enum { PW_NO_TERM, PW_FALSE, PW_TRUE };

typedef struct pw_terms pw_terms;
/* A table of constants that a lookup indexes. */
typedef uint32_t pw_table;

/* How a term is stored. It is declared here so that reading one needs no call. */
typedef struct pw_node {
  uint8_t op;
  pw_sort sort;
  pw_sort from;      /* the sort of operand 0 */
  uint8_t tree_size; /* its nodes, if it only combines constants that conditions choose; else 0 */
  /* Operands, then any detail. A variable has its group and index; a constant, a pw_value. */
  uint32_t words[3];
} pw_node;

/* The first member of pw_terms. */
typedef struct pw_terms_head {
  pw_node *nodes;
  uint32_t limit;      /* above every handle */
  uint32_t sweeps;     /* whatever is cached by handle goes stale when this changes */
  int64_t until_sweep; /* terms that may be built before the next sweep is due */
} pw_terms_head;

static inline const pw_terms_head *pw_terms_peek(const pw_terms *terms) {
  return (const pw_terms_head *)terms;
}

pw_terms *pw_terms_new(void);
void pw_terms_free(pw_terms *terms);

/* The one term with these contents, unsimplified. The words after the operands hold any detail. */
pw_term pw_node_intern(pw_terms *terms, pw_op op, pw_sort sort, uint32_t first, uint32_t second,
                       uint32_t third);
/* The same for a variable, which must be made by this alone. */
pw_term pw_node_intern_variable(pw_terms *terms, pw_sort sort, uint32_t group, uint32_t index);
/* Whether the node's operands are live, and of the sorts that its operator takes. */
bool pw_node_is_well_formed(const pw_terms *terms, const pw_node *node);

static inline pw_node pw_term_node(const pw_terms *terms, pw_term term) {
  return pw_terms_peek(terms)->nodes[term];
}
static inline pw_op pw_term_op(const pw_terms *terms, pw_term term) {
  return (pw_op)pw_terms_peek(terms)->nodes[term].op;
}
static inline pw_sort pw_term_sort(const pw_terms *terms, pw_term term) {
  return pw_terms_peek(terms)->nodes[term].sort;
}
/* A constant's low 64 bits: the inverse of pw_term_constant. */
static inline uint64_t pw_term_bits(const pw_terms *terms, pw_term constant) {
  const uint32_t *words = pw_terms_peek(terms)->nodes[constant].words;
  return (uint64_t)words[1] << 32 | words[0];
}

static inline bool pw_term_is_constant(const pw_terms *terms, pw_term term) {
  return pw_term_op(terms, term) == PW_OP_CONSTANT;
}

/* Whether the handle names a term that no sweep has freed. */
static inline bool pw_term_is_live(const pw_terms *terms, pw_term term) {
  return term < pw_terms_peek(terms)->limit && pw_term_op(terms, term) < PW_OP_COUNT;
}

/* ---- Tables of constants ---- */

/* Interns a copy of the cells, which are bit-vectors of at most 64 bits. Tables are never freed. */
pw_table pw_term_table(pw_terms *terms, pw_sort sort, const uint64_t *cells, size_t count);
const uint64_t *pw_term_cells(const pw_terms *terms, pw_table table, size_t *count);
pw_sort pw_term_table_sort(const pw_terms *terms, pw_table table);

/* Of a table's cells, read as signed. For no cells, `least` is the greater. */
typedef struct pw_table_range {
  int64_t least, greatest;
} pw_table_range;

pw_table_range pw_term_table_range(const pw_terms *terms, pw_table table);

/* ---- Collecting ----
 * Every holder of terms calls pw_terms_keep on each, and then one of them calls pw_terms_sweep.
 * Kept terms, what they contain, and all variables keep their handles; other handles are reused. */

/* Whether enough has been built since the last sweep to pay for another. */
static inline bool pw_terms_need_sweep(const pw_terms *terms) {
  return pw_terms_peek(terms)->until_sweep < 0;
}
/* PW_NO_TERM and stale handles are ignored, so a holder may pass slots that it no longer uses. */
void pw_terms_keep(pw_terms *terms, pw_term term);
void pw_terms_sweep(pw_terms *terms);

#endif
