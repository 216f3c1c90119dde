/* The register bytecode.
 *
 * A register holds a scalar of up to 64 bits (see scalar.h) or a term. A wider scalar fills two
 * registers, and an aggregate or a vector a run of them. Register 0 of every frame is zero, and the
 * parameters follow it. A pointer is an object's number in its high half and an offset in its low.
 *
 * An instruction's `family` says what it means. Its `op` is only a fast path: a handler for the
 * common concrete case, which leaves every other case to the family's general one. */
#ifndef PW_LANG_C_BYTECODE_BYTECODE_H
#define PW_LANG_C_BYTECODE_BYTECODE_H

#include "lang/c/bytecode/scalar.h"

/* A register, as its distance in bytes from the start of the frame. */
typedef uint32_t pw_c_register;
enum { PW_C_REGISTER_SIZE = 16 };

/* Below, RIGHT is `immediate` if PW_C_IMMEDIATE is set and otherwise the register `right`, and
 * ADDRESS is left + immediate + right * scale, which belongs to the object of left + immediate. */
typedef enum pw_c_family {
  PW_C_MOVE,     /* result = left */
  PW_C_CONSTANT, /* result = immediate; or, if `detail` is set, a value that was never written */
  PW_C_BINARY,   /* result = left `detail` RIGHT, for a pw_op */
  PW_C_COMPARE,  /* result = whether left and RIGHT are in one of the relations `detail` */
  PW_C_CONVERT,  /* result = left, taken by the pw_op `detail` to the sort `to` */
  PW_C_BITS,     /* result = the pw_c_bits `detail` of left, right and third */
  PW_C_SELECT,  /* result = left ? right : third, for one register; `sort` is 0 unless a number, and
                   `detail` says whether the source has a branch */
  PW_C_ADDRESS, /* result = ADDRESS */
  PW_C_LOAD,    /* result = *ADDRESS, zero-extended to the sort `detail` unless that is 0 */
  PW_C_STORE,   /* *ADDRESS = third, which is a signed number itself if PW_C_IMMEDIATE is set */
  PW_C_ALLOCATE,  /* result = a new local of `immediate` bytes, times left unless PW_C_IMMEDIATE;
                     it counts as written unless `detail` is set */
  PW_C_MARK,      /* result = a mark of the locals that exist now */
  PW_C_RELEASE,   /* ends the locals made since the mark `left` */
  PW_C_SCOPE,     /* the scope of the local at `left` begins if `detail` is set, or else ends */
  PW_C_BOUND,     /* fails unless left, as an unsigned number, is less than `immediate` */
  PW_C_JUMP,      /* takes edges[0] */
  PW_C_BRANCH,    /* compares, with the right register in `immediate`; edges[0] if true */
  PW_C_SWITCH,    /* matches left with the list of cases; `third` jumps follow, the default first */
  PW_C_CALL,      /* passes the list to function `third`, or if that is 0 to the one at `left`;
                     `immediate` registers from `result` on take what it returns */
  PW_C_RETURN,    /* returns the list */
  PW_C_COUNT,     /* costs one call */
  PW_C_END,       /* ends the path as the pw_end `detail`, with message number `immediate` */
  PW_C_UNCOVERED, /* only in a machine's own copy: stands for an instruction that has not run yet */
  PW_C_FAMILY_COUNT
} pw_c_family;

enum {
  PW_C_IMMEDIATE = 1,
  PW_C_NO_WRAP = 2,  /* of arithmetic: signed overflow is undefined */
  PW_C_POINTER = 2,  /* of a load: the value is a pointer */
  PW_C_UNCOUNTED = 2 /* of a call to a primitive: it costs nothing */
};

typedef enum pw_c_bits {
  PW_C_SWAP_BYTES,
  PW_C_REVERSE_BITS,
  PW_C_COUNT_ONES,
  PW_C_LEADING_ZEROS,
  PW_C_TRAILING_ZEROS,
  PW_C_FUNNEL_LEFT,
  PW_C_FUNNEL_RIGHT,
  PW_C_PRODUCT_OVERFLOWS /* as unsigned numbers; all ones or 0 */
} pw_c_bits;

// clang-format off
/* X(name, pw_op, sort or 0 for any integer, flags) */
#define PW_C_BINARY_FAST_PATHS(X)                                                                   \
  X(AND, AND, 0, 0) X(OR, OR, 0, 0) X(XOR, XOR, 0, 0)                                              \
  PW_C_SIZED_FAST_PATHS(X, 32) PW_C_SIZED_FAST_PATHS(X, 64)                                          \
  X(ADD_8, ADD, 8, 0) X(ADD_16, ADD, 16, 0)                                                        \
  PW_C_REAL_FAST_PATHS(X, FLOAT) PW_C_REAL_FAST_PATHS(X, DOUBLE)
#define PW_C_SIZED_FAST_PATHS(X, width)                                                             \
  X(ADD_##width, ADD, width, 0) X(CHECKED_ADD_##width, ADD, width, PW_C_NO_WRAP)                   \
  X(SUBTRACT_##width, SUBTRACT, width, 0)                                                          \
  X(CHECKED_SUBTRACT_##width, SUBTRACT, width, PW_C_NO_WRAP)                                       \
  X(MULTIPLY_##width, MULTIPLY, width, 0)                                                          \
  X(CHECKED_MULTIPLY_##width, MULTIPLY, width, PW_C_NO_WRAP)                                       \
  X(SIGNED_DIVIDE_##width, SIGNED_DIVIDE, width, 0)                                                \
  X(SIGNED_REMAINDER_##width, SIGNED_REMAINDER, width, 0)                                          \
  X(UNSIGNED_DIVIDE_##width, UNSIGNED_DIVIDE, width, 0)                                            \
  X(UNSIGNED_REMAINDER_##width, UNSIGNED_REMAINDER, width, 0)                                      \
  X(SHIFT_LEFT_##width, SHIFT_LEFT, width, 0) X(SHIFT_RIGHT_##width, SHIFT_RIGHT, width, 0)        \
  X(SHIFT_RIGHT_SIGNED_##width, SHIFT_RIGHT_SIGNED, width, 0)
#define PW_C_REAL_FAST_PATHS(X, type)                                                               \
  X(ADD_##type, FLOAT_ADD, PW_SORT_##type, 0) X(SUBTRACT_##type, FLOAT_SUBTRACT, PW_SORT_##type, 0)\
  X(MULTIPLY_##type, FLOAT_MULTIPLY, PW_SORT_##type, 0)                                            \
  X(DIVIDE_##type, FLOAT_DIVIDE, PW_SORT_##type, 0)

/* X(name, relations, type, operator) */
#define PW_C_COMPARISON_FAST_PATHS(X)                                                               \
  X(EQUAL, PW_C_EQUAL, int64_t, ==) X(UNEQUAL, PW_C_LESS | PW_C_GREATER, int64_t, !=)              \
  X(LESS, PW_C_SIGNED | PW_C_LESS, int64_t, <)                                                     \
  X(AT_MOST, PW_C_SIGNED | PW_C_LESS | PW_C_EQUAL, int64_t, <=)                                    \
  X(GREATER, PW_C_SIGNED | PW_C_GREATER, int64_t, >)                                               \
  X(AT_LEAST, PW_C_SIGNED | PW_C_GREATER | PW_C_EQUAL, int64_t, >=)                                \
  X(BELOW, PW_C_LESS, uint64_t, <) X(NOT_ABOVE, PW_C_LESS | PW_C_EQUAL, uint64_t, <=)              \
  X(ABOVE, PW_C_GREATER, uint64_t, >) X(NOT_BELOW, PW_C_GREATER | PW_C_EQUAL, uint64_t, >=)

/* X(width) */
#define PW_C_MEMORY_FAST_PATHS(X) X(8) X(16) X(32) X(64)

/* X(name) */
#define PW_C_PLAIN_FAST_PATHS(X)                                                                    \
  X(GENERAL) X(MOVE) X(CONSTANT) X(ZERO_EXTEND) X(TRUNCATE) X(SIGNED_TO_DOUBLE) X(COMPARE_REAL)    \
  X(SELECT) X(ADDRESS) X(BOUND) X(JUMP) X(SWITCH) X(CALL) X(RETURN) X(UNWRITTEN) X(CYCLE_TRAP)

/* Each variant directly follows the op that it varies: _I has an immediate, and _X an index. */
typedef enum pw_c_op {
#define X(name) PW_C_OP_##name,
  PW_C_PLAIN_FAST_PATHS(X)
#undef X
#define X(name, ...) PW_C_OP_##name, PW_C_OP_##name##_I,
  PW_C_BINARY_FAST_PATHS(X)
#undef X
#define X(name, ...)                                                                               \
  PW_C_OP_IS_##name, PW_C_OP_IS_##name##_I, PW_C_OP_IF_##name, PW_C_OP_IF_##name##_I,
  PW_C_COMPARISON_FAST_PATHS(X)
#undef X
#define X(width)                                                                                   \
  PW_C_OP_LOAD_##width, PW_C_OP_LOAD_##width##_X,                                                  \
  PW_C_OP_LOAD_UNSIGNED_##width, PW_C_OP_LOAD_UNSIGNED_##width##_X,                                \
  PW_C_OP_STORE_##width, PW_C_OP_STORE_##width##_X,                                                \
  PW_C_OP_STORE_##width##_I, PW_C_OP_STORE_##width##_I_X,
  PW_C_MEMORY_FAST_PATHS(X)
#undef X
  PW_C_OP_COUNT
} pw_c_op;
// clang-format on

typedef struct pw_c_edge {
  int32_t target; /* in a finished program, the distance in bytes from this instruction */
  uint32_t cost;  /* of the blocks that it enters */
} pw_c_edge;

typedef struct pw_c_instruction {
  uint8_t op;
  uint8_t family : 5, flags : 3;
  pw_sort sort; /* of the operands, or of the value in memory */
  uint8_t detail;
  pw_c_register left;
  int64_t immediate;
  union {
    pw_c_edge edges[2];
    struct {
      pw_c_register result, third;
      union {
        struct {
          pw_c_register right;
          union {
            uint32_t scale, to;
          };
        };
        struct {
          uint32_t first, count; /* the list: a run of the program's arguments or cases */
        };
      };
    };
  };
} pw_c_instruction;

_Static_assert(sizeof(pw_c_instruction) == 32, "two instructions fill a cache line");

/* The sum of a register and a constant, one of which is zero. */
typedef struct pw_c_argument {
  int64_t constant;
  pw_c_register source;
} pw_c_argument;

/* A switch's cases are in rising order. */
typedef struct pw_c_case {
  int64_t value;
  uint32_t jump;
} pw_c_case;

static inline int64_t pw_c_pointer_to(uint32_t object) { return (int64_t)((uint64_t)object << 32); }

/* How many of `edges` the instruction has. */
static inline unsigned pw_c_edge_count(const pw_c_instruction *instruction) {
  return instruction->family == PW_C_BRANCH ? 2 : instruction->family == PW_C_JUMP;
}

#endif
