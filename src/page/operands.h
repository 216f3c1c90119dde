/* Reading the operands of unknowns and conditions. */
#ifndef PW_PAGE_OPERANDS_H
#define PW_PAGE_OPERANDS_H

#include "page/model.h"

enum { PW_PAGE_LONGEST_CONSTANT = 512 };

/* A short constant as NUL-terminated text. */
typedef struct pw_page_constant {
  char bytes[PW_PAGE_LONGEST_CONSTANT];
  uint32_t size;
} pw_page_constant;

/* False for NULL, and for all but constant strings and integers that fit. */
bool pw_page_constant_of(const pw_page_node *value, pw_page_constant *text);
/* An unknown's argument, as it was before it was made a string; or NULL. */
const pw_page_node *pw_page_argument(const pw_page_node *value, unsigned position);
/* The argument if it is an integer, else `otherwise`. */
int64_t pw_page_integer_argument(const pw_page_node *value, unsigned position, int64_t otherwise);
/* The same for an unknown and for the copies that an interpreter makes of it. */
const void *pw_page_identity(const pw_page_node *value);

/* The argument as a constant, as in pw_page_constant_of. */
static inline bool pw_page_constant_argument(const pw_page_node *value, unsigned position,
                                             pw_page_constant *text) {
  return pw_page_constant_of(pw_page_argument(value, position), text);
}

/* Whether the value is an unknown that was made by this step. */
static inline bool pw_page_is_step(const pw_page_node *value, pw_page_step step) {
  return value && value->kind == PW_PAGE_UNKNOWN && value->unknown.step == step;
}

#endif
