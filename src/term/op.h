/* The sorts and operators of terms, and which sorts each operator takes. */
#ifndef PW_TERM_OP_H
#define PW_TERM_OP_H

#include <stdbool.h>
#include <stdint.h>

/* 1..128 is a bit-vector of that width. */
typedef uint8_t pw_sort;
enum { PW_SORT_BOOL = 0, PW_MAX_WIDTH = 128, PW_SORT_INTEGER, PW_SORT_FLOAT, PW_SORT_DOUBLE };

__extension__ typedef unsigned __int128 pw_wide;
__extension__ typedef __int128 pw_signed_wide;

static inline bool pw_sort_is_bits(pw_sort sort) { return sort >= 1 && sort <= PW_MAX_WIDTH; }
static inline bool pw_sort_is_float(pw_sort sort) { return sort >= PW_SORT_FLOAT; }

/* Which of its low 64 bits a value of this sort may use. */
static inline uint64_t pw_sort_mask(pw_sort sort) {
  if (sort >= 64) return sort == PW_SORT_FLOAT ? UINT32_MAX : UINT64_MAX;
  return sort ? ((uint64_t)1 << sort) - 1 : 1;
}

/* Bit-vector operators mean what they do in SMT-LIB, division by zero and long shifts included.
 * Those marked Z also take unbounded integers (x / 0 = 0, x rem 0 = x); those marked B, Booleans.
 * On integers the bitwise operators see two's complement, with the sign repeated without end.
 * Float arithmetic rounds to nearest, ties to even. The functions of libm take only doubles, and
 * give what this machine's library gives. */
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
  PW_OP_FLOAT_EXP,   /* libm, to PW_OP_FLOAT_TAN */
  PW_OP_FLOAT_LOG,
  PW_OP_FLOAT_LOG2,
  PW_OP_FLOAT_LOG10,
  PW_OP_FLOAT_ASIN,
  PW_OP_FLOAT_ATAN,
  PW_OP_FLOAT_SINH,
  PW_OP_FLOAT_TANH,
  PW_OP_FLOAT_ASINH,
  PW_OP_FLOAT_ACOSH,
  PW_OP_FLOAT_ATANH,
  PW_OP_FLOAT_ERF,
  PW_OP_FLOAT_ACOS,
  PW_OP_FLOAT_ERFC,
  PW_OP_FLOAT_COSH,
  PW_OP_FLOAT_SIN,
  PW_OP_FLOAT_COS,
  PW_OP_FLOAT_TAN,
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
  PW_OP_AND, /* B, Z */
  PW_OP_OR,  /* B, Z */
  PW_OP_XOR, /* B, Z */
  PW_OP_SHIFT_LEFT,
  PW_OP_SHIFT_RIGHT,
  PW_OP_SHIFT_RIGHT_SIGNED,
  PW_OP_CONCAT, /* operand 0 is the high part */
  PW_OP_FLOAT_ADD,
  PW_OP_FLOAT_SUBTRACT,
  PW_OP_FLOAT_MULTIPLY,
  PW_OP_FLOAT_DIVIDE,
  PW_OP_FLOAT_POW, /* libm, to PW_OP_FLOAT_FMOD */
  PW_OP_FLOAT_ATAN2,
  PW_OP_FLOAT_FMOD,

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

static inline bool pw_op_is_extension(unsigned op) {
  return op == PW_OP_ZERO_EXTEND || op == PW_OP_SIGN_EXTEND;
}

static inline bool pw_op_is_bitwise(unsigned op) { return op >= PW_OP_AND && op <= PW_OP_XOR; }

/* Whether it is a function of libm, for which SMT-LIB has no theory. */
static inline bool pw_op_is_libm(unsigned op) {
  return (op >= PW_OP_FLOAT_EXP && op <= PW_OP_FLOAT_TAN) ||
         (op >= PW_OP_FLOAT_POW && op <= PW_OP_FLOAT_FMOD);
}

/* Whether the operator takes operands of these sorts, as many as its arity, and then gives the sort
 * `result`. */
bool pw_op_is_well_sorted(pw_op op, pw_sort result, const pw_sort *operands);

#endif
