#include "page/operands.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool gather(const pw_page_node *value, pw_page_constant *text, unsigned depth) {
  if (value->kind == PW_PAGE_CONCAT && depth < PW_PAGE_LONGEST_CONSTANT)
    return gather(value->concat.left, text, depth + 1) &&
           gather(value->concat.right, text, depth + 1);
  if (value->kind != PW_PAGE_TEXT || value->size >= sizeof text->bytes - text->size) return false;
  if (value->size) memcpy(text->bytes + text->size, value->text.bytes, value->size);
  text->size += value->size;
  text->bytes[text->size] = '\0';
  return true;
}

bool pw_page_constant_of(const pw_page_node *value, pw_page_constant *text) {
  text->size = 0;
  text->bytes[0] = '\0';
  if (!value || value->flags & PW_PAGE_VARIES) return false;
  if (value->kind != PW_PAGE_INTEGER) return gather(value, text, 0);
  text->size = (uint32_t)snprintf(text->bytes, sizeof text->bytes, "%" PRId64, value->integer);
  return true;
}

const pw_page_node *pw_page_argument(const pw_page_node *value, unsigned position) {
  bool has_it = value && value->kind == PW_PAGE_UNKNOWN && position < value->unknown.count;
  const pw_page_node *argument = has_it ? value->unknown.arguments[position] : NULL;
  bool is_converted = argument && argument->kind == PW_PAGE_CONCAT &&
                      argument->concat.left->kind == PW_PAGE_TEXT && !argument->concat.left->size;
  return is_converted ? argument->concat.right : argument;
}

int64_t pw_page_integer_argument(const pw_page_node *value, unsigned position, int64_t otherwise) {
  const pw_page_node *argument = pw_page_argument(value, position);
  return argument && argument->kind == PW_PAGE_INTEGER ? argument->integer : otherwise;
}

const void *pw_page_identity(const pw_page_node *value) {
  if (value->kind == PW_PAGE_UNKNOWN && value->unknown.count) return value->unknown.arguments;
  return value;
}
