/* Reading the operands of unknowns and conditions. */
#ifndef PW_PAGE_CHECK_VALUES_H
#define PW_PAGE_CHECK_VALUES_H

#include "page/model.h"

enum { PW_VALUE_TEXT_SIZE = 512 };

typedef struct pw_value_text {
  char bytes[PW_VALUE_TEXT_SIZE];
  uint32_t size;
} pw_value_text;

/* False for NULL, and for all but constant strings and integers that fit. */
bool pw_value_text_of(const pw_page_node *value, pw_value_text *text);
/* An unknown's argument, as it was before it was made a string; or NULL. */
const pw_page_node *pw_value_argument(const pw_page_node *value, unsigned position);
/* The argument if it is an integer, else `otherwise`. */
int64_t pw_value_integer(const pw_page_node *value, unsigned position, int64_t otherwise);
/* Whether it is the result of one of these built-ins, which are separated by spaces. */
bool pw_value_is_call(const pw_page_node *value, const char *names);
/* Whether it is at most one byte of its first argument, if that is a string. */
bool pw_value_is_byte(const pw_page_node *value);
/* The same for an unknown and for the copies that an interpreter makes of it. */
const void *pw_value_identity(const pw_page_node *value);

#endif
