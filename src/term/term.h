/* Hash-consed symbolic terms.
 *
 * A term is a 32-bit handle into the pw_terms table that owns it; equal handles mean equal terms. A
 * table belongs to one worker. Builders fold constants and simplify, so the result's operator may
 * differ from the one asked for. The shape of a result never depends on handle numbers: constants
 * go to the right of a commutative operator, other operands stay in the order given, and sums are
 * not flattened. Terms may be millions of levels deep: nothing recurses over one without a cap. */
#ifndef PW_TERM_TERM_H
#define PW_TERM_TERM_H

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t pw_term;
enum { PW_NO_TERM, PW_FALSE, PW_TRUE };

/* 1..128 is a bit-vector of that width. */
typedef uint8_t pw_sort;
enum { PW_SORT_BOOL = 0, PW_MAX_WIDTH = 128, PW_SORT_INTEGER, PW_SORT_FLOAT, PW_SORT_DOUBLE };

__extension__ typedef unsigned __int128 pw_wide;
__extension__ typedef __int128 pw_signed_wide;

static inline bool pw_sort_is_bits(pw_sort sort) { return sort >= 1 && sort <= PW_MAX_WIDTH; }
static inline bool pw_sort_is_float(pw_sort sort) { return sort >= PW_SORT_FLOAT; }

/* Bit-vector operators mean what they do in SMT-LIB, division by zero and long shifts included.
 * Those marked Z also take unbounded integers (x / 0 = 0, x rem 0 = x); those marked B, Booleans.
 * Float arithmetic rounds to nearest, ties to even. */
typedef enum pw_op {
  PW_OP_CONSTANT,
  PW_OP_VARIABLE,
  PW_OP_LOOKUP, /* operand 0 indexes a table of constants; past its end the value is 0 */
  PW_OP_IF,

  /* pw_term_unary */
  PW_OP_NOT,    /* B */
  PW_OP_NEGATE, /* Z */
  PW_OP_FLOAT_NEGATE,
  PW_OP_FLOAT_ABS,
  PW_OP_FLOAT_SQRT,
  PW_OP_FLOAT_FLOOR,
  PW_OP_FLOAT_CEILING,
  PW_OP_FLOAT_TRUNCATE,
  PW_OP_FLOAT_ROUND, /* ties away from zero */
  PW_OP_FLOAT_IS_NAN,

  /* pw_term_convert. Between a bit-vector and an integer, the first two read the bit-vector. */
  PW_OP_ZERO_EXTEND,     /* also from a Boolean, giving 0 or 1 */
  PW_OP_SIGN_EXTEND,     /* also from a Boolean, giving 0 or -1 */
  PW_OP_EXTRACT,         /* the low bits, of an integer too; see pw_term_extract for others */
  PW_OP_SIGNED_TO_FLOAT, /* Z */
  PW_OP_UNSIGNED_TO_FLOAT,
  PW_OP_FLOAT_TO_SIGNED, /* Z; toward zero, and see pw_value_conversion for what does not fit */
  PW_OP_FLOAT_TO_UNSIGNED,
  PW_OP_FLOAT_RESIZE,
  PW_OP_REINTERPRET, /* bits as a float, or a float as its bits, with one pattern for all NaNs */

  /* pw_term_binary */
  PW_OP_ADD,              /* Z */
  PW_OP_SUBTRACT,         /* Z */
  PW_OP_MULTIPLY,         /* Z */
  PW_OP_SIGNED_DIVIDE,    /* Z; toward zero */
  PW_OP_SIGNED_REMAINDER, /* Z */
  PW_OP_UNSIGNED_DIVIDE,
  PW_OP_UNSIGNED_REMAINDER,
  PW_OP_AND, /* B */
  PW_OP_OR,  /* B */
  PW_OP_XOR, /* B */
  PW_OP_SHIFT_LEFT,
  PW_OP_SHIFT_RIGHT,
  PW_OP_SHIFT_RIGHT_SIGNED,
  PW_OP_CONCAT, /* operand 0 is the high part */
  PW_OP_FLOAT_ADD,
  PW_OP_FLOAT_SUBTRACT,
  PW_OP_FLOAT_MULTIPLY,
  PW_OP_FLOAT_DIVIDE,

  /* pw_term_binary, giving a Boolean. On integers, a <= b is NOT(b < a). */
  PW_OP_EQUAL,       /* B, Z; and floats, which are equal if their bits are */
  PW_OP_SIGNED_LESS, /* Z */
  PW_OP_UNSIGNED_LESS,
  PW_OP_ADD_FITS, /* the signed result does not overflow */
  PW_OP_SUBTRACT_FITS,
  PW_OP_MULTIPLY_FITS,
  PW_OP_FLOAT_EQUAL, /* as in IEEE 754: false if either side is NaN */
  PW_OP_FLOAT_LESS,
  PW_OP_FLOAT_AT_MOST,

  PW_OP_COUNT
} pw_op;

typedef struct pw_op_info {
  const char *name;   /* stable: saved results hold it */
  const char *symbol; /* as in C, for an infix or prefix operator; otherwise NULL */
  uint8_t arity;
  bool commutative;
} pw_op_info;

extern const pw_op_info pw_term_ops[PW_OP_COUNT];
static inline const pw_op_info *pw_term_op_info(pw_op op) { return &pw_term_ops[op]; }

typedef struct pw_terms pw_terms;
typedef uint32_t pw_table;

/* How a term is stored; in the open only so that reading one needs no call. */
typedef struct pw_node {
  uint8_t op;
  pw_sort sort;
  pw_sort from;      /* the sort of operand 0 */
  uint8_t tree_size; /* if the term only combines constants chosen by conditions; else 0 */
  /* Operands, then any detail. A variable has its group and index; a constant, a pw_value. */
  uint32_t words[3];
} pw_node;

/* The first member of pw_terms. */
typedef struct pw_terms_head {
  pw_node *nodes;
  uint32_t limit;  /* above every handle */
  uint32_t sweeps; /* whatever is cached by handle goes stale when this changes */
  int64_t room;    /* terms that may be built before a sweep pays */
} pw_terms_head;

static inline const pw_terms_head *pw_terms_peek(const pw_terms *terms) {
  return (const pw_terms_head *)terms;
}

pw_terms *pw_terms_new(void);
void pw_terms_free(pw_terms *terms);

/* ---- Building ---- */

static inline pw_term pw_term_bool(bool value) { return value ? PW_TRUE : PW_FALSE; }
/* A constant from 64 bits: cut or zero-extended to a bit-vector, read as int64_t for an integer,
 * and as IEEE bits of the sort's own width for a float. */
pw_term pw_term_constant(pw_terms *terms, pw_sort sort, uint64_t bits);
pw_term pw_term_wide(pw_terms *terms, pw_sort sort, pw_wide bits);
pw_term pw_term_integer(pw_terms *terms, const mpz_t value);
/* The variable of this sort that the pair names. A declared input is a group, and its elements are
 * the indexes. */
pw_term pw_term_variable(pw_terms *terms, pw_sort sort, uint32_t group, uint32_t index);
pw_term pw_term_unary(pw_terms *terms, pw_op op, pw_term operand);
pw_term pw_term_binary(pw_terms *terms, pw_op op, pw_term left, pw_term right);
pw_term pw_term_convert(pw_terms *terms, pw_op op, pw_sort to, pw_term operand);
/* Bits low..low+width-1. Adjacent extracts of one term concatenate back to it. */
pw_term pw_term_extract(pw_terms *terms, pw_term operand, unsigned low, unsigned width);
pw_term pw_term_if(pw_terms *terms, pw_term condition, pw_term then, pw_term otherwise);
/* Interns a copy of the cells, which are bit-vectors of at most 64 bits. Tables are never freed. */
pw_table pw_term_table(pw_terms *terms, pw_sort sort, const uint64_t *cells, size_t count);
/* `index` is an unsigned bit-vector of any width. */
pw_term pw_term_lookup(pw_terms *terms, pw_table table, pw_term index);

static inline pw_term pw_term_not(pw_terms *terms, pw_term condition) {
  return pw_term_unary(terms, PW_OP_NOT, condition);
}

/* ---- Reading ---- */

/* A term taken apart. `detail` is the first bit of an extract, or the table of a lookup. */
typedef struct pw_term_view {
  pw_op op;
  pw_sort sort;
  pw_term operands[3];
  uint32_t detail;
  uint32_t group, index; /* of a variable */
} pw_term_view;

pw_term_view pw_term_open(const pw_terms *terms, pw_term term);
/* Builds what the view describes, whose operands may have been replaced. Not for constants. */
pw_term pw_term_rebuild(pw_terms *terms, const pw_term_view *view);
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
pw_wide pw_term_wide_bits(const pw_terms *terms, pw_term constant);
void pw_term_get_integer(const pw_terms *terms, pw_term constant, mpz_t value);
const uint64_t *pw_term_cells(const pw_terms *terms, pw_table table, size_t *count);
pw_sort pw_term_table_sort(const pw_terms *terms, pw_table table);

static inline bool pw_term_is_constant(const pw_terms *terms, pw_term term) {
  return pw_term_op(terms, term) == PW_OP_CONSTANT;
}

/* ---- Collecting ----
 * Every holder of terms calls pw_terms_keep on each, and then one of them calls pw_terms_sweep.
 * Kept terms, what they contain, and all variables keep their handles; other handles are reused. */

/* Whether enough has been built since the last sweep to pay for another. */
static inline bool pw_terms_crowded(const pw_terms *terms) {
  return pw_terms_peek(terms)->room < 0;
}
/* PW_NO_TERM and stale handles are ignored, so a holder may pass slots that it no longer uses. */
void pw_terms_keep(pw_terms *terms, pw_term term);
void pw_terms_sweep(pw_terms *terms);

#endif
