/* Emits arithmetic on the lanes of an x86 intrinsic's vectors, one lane at a time.
 *
 * A register holds its lane sign-extended, so a lane can be read at any wider sort as it is. */
#ifndef PW_LANG_C_LOWER_SSE_LANES_H
#define PW_LANG_C_LOWER_SSE_LANES_H

#include "lang/c/lower/emit/lowering.h"

enum { PW_C_MOST_LANE_ARGUMENTS = 5 };

/* One call of an intrinsic, with its row of a table. */
typedef struct pw_c_lanes {
  pw_c_lowering *lowering;
  LLVMValueRef call;
  int detail;
  pw_c_operand arguments[PW_C_MOST_LANE_ARGUMENTS];
  unsigned count, results; /* the lanes of the first argument, and of the result */
  pw_sort from, to;        /* and their sorts */
  pw_sort sort;            /* in which the functions below compute; at first 32 bits */
} pw_c_lanes;

/* A name is what follows "llvm.x86.sse2." and the like, up to a dot. A NULL one ends a table. */
typedef struct pw_c_lanes_row {
  const char *name;
  void (*lower)(pw_c_lanes *at); /* NULL if it does nothing */
  int detail;
} pw_c_lanes_row;

extern const pw_c_lanes_row pw_c_integer_rows[], pw_c_string_rows[], pw_c_float_rows[];

pw_c_operand pw_c_lane(const pw_c_lanes *at, unsigned argument, unsigned index);
pw_c_operand pw_c_unsigned_lane(const pw_c_lanes *at, unsigned argument, unsigned index);
pw_c_operand pw_c_lanes_apply(const pw_c_lanes *at, pw_op op, pw_c_operand left,
                              pw_c_operand right);
pw_c_operand pw_c_lanes_with(const pw_c_lanes *at, pw_op op, pw_c_operand left, int64_t right);
/* All ones or 0. */
pw_c_operand pw_c_lanes_test(const pw_c_lanes *at, unsigned relations, pw_c_operand left,
                             pw_c_operand right);
pw_c_operand pw_c_lanes_pick(const pw_c_lanes *at, pw_c_operand condition, pw_c_operand then,
                             pw_c_operand otherwise);
pw_c_register pw_c_result_lane(const pw_c_lanes *at, unsigned index);
/* Sets a lane of the result to the value's low bits. A scalar is a vector of one lane. */
void pw_c_give_lane(const pw_c_lanes *at, unsigned index, pw_c_operand value);

#endif
