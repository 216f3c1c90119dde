/* Reading the operands of unknowns and conditions. */
#ifndef PW_OUTPUT_TAINT_OPERANDS_H
#define PW_OUTPUT_TAINT_OPERANDS_H

#include "page/model.h"

enum { PW_PAGE_LONGEST_CONSTANT = 512 };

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
/* Whether it is the result of one of these built-ins, which are separated by spaces. */
bool pw_value_is_call(const pw_page_node *value, const char *names);
/* Whether it is at most one byte of its first argument, if that is a string. */
bool pw_page_is_byte(const pw_page_node *value);
/* The same for an unknown and for the copies that an interpreter makes of it. */
const void *pw_page_identity(const pw_page_node *value);

#endif
