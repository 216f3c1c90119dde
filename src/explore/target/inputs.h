/* The declared inputs of a call at one size: their shape and, optionally, their values. */
#ifndef PW_EXPLORE_TARGET_INPUTS_H
#define PW_EXPLORE_TARGET_INPUTS_H

#include "term/term.h"

enum {
  PW_MAX_INPUTS = 32,
  PW_MAX_RANK = 4,
  PW_MAX_ELEMENTS = 16 * 1024 * 1024 /* over all inputs of a call */
};

typedef struct pw_input {
  const char *name; /* owned by the target */
  pw_sort sort;     /* a bit-vector of at most 64 bits, an integer or a float */
  bool is_signed;
  bool is_text;    /* characters, best shown as a string */
  bool terminated; /* a NUL follows the elements, and is not one of them */
  bool bounded; /* elements lie in low..high: a declared range, 1..255 for a string, 0..1 for a bool
                 */
  int64_t low, high;
  unsigned rank; /* 0 for a scalar */
  uint32_t dimensions[PW_MAX_RANK];
  size_t count; /* the product of the dimensions */
  /* Row-major, each as pw_term_constant takes it and pw_term_bits gives it; or NULL. Owned. */
  uint64_t *values;
} pw_input;

/* Element i of items[k] is the variable pw_term_variable(terms, items[k].sort, k, i). */
typedef struct pw_inputs {
  uint64_t size; /* n */
  size_t count;
  pw_input items[PW_MAX_INPUTS];
} pw_inputs;

/* Gives every input zeroed values. */
void pw_inputs_allocate(pw_inputs *inputs);
void pw_inputs_free(pw_inputs *inputs);
size_t pw_inputs_elements(const pw_inputs *inputs);

bool pw_input_is_float(const pw_input *input);
/* An integer element, sign-extended if the input is signed. */
int64_t pw_input_integer(const pw_input *input, size_t index);
double pw_input_real(const pw_input *input, size_t index);
/* The whole number as an element's bits. */
uint64_t pw_input_encode(const pw_input *input, int64_t number);
/* The bits of a float of this sort that is nearest to the value. */
uint64_t pw_input_encode_real(pw_sort sort, double value);
/* The whole numbers that an element can be, as far as int64_t reaches. */
void pw_input_range(const pw_input *input, int64_t *low, int64_t *high);

#endif
