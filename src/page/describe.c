#include "page/describe.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <string.h>

/* Past these sizes, a description has "...". */
enum { DEEPEST = 5, LONGEST_STRING = 40, MOST_ARGUMENTS = 3, MOST_NODES = 16 };

typedef struct writer {
  const pw_page_sources *sources;
  pw_text *text;
  int nodes_left; /* for the value at hand */
} writer;

static void add_bytes(pw_text *text, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) {
    unsigned char byte = (unsigned char)bytes[i];
    bool doubles = byte == '-' && text->size && text->bytes[text->size - 1] == '-';
    if (byte == '\n')
      pw_text_add(text, "\\n");
    else if (byte < ' ' || byte == 0x7f || doubles)
      pw_text_format(text, "\\x%02x", byte);
    else
      pw_text_append(text, &byte, 1);
  }
}

static void add(const writer *self, const char *string) {
  add_bytes(self->text, string, strlen(string));
}

static void write_string(const writer *self, const pw_page_node *node) {
  size_t size = PW_MIN(node->size, (uint32_t)LONGEST_STRING);
  while (size && size < node->size && pw_utf8_is_continuation(node->text.bytes[size])) size--;
  add(self, "'");
  for (const char *at = node->text.bytes; at < node->text.bytes + size; at++) {
    if (*at == '\'' || *at == '\\') add(self, "\\");
    add_bytes(self->text, at, 1);
  }
  add(self, size < node->size ? "...'" : "'");
}

static void write_value(writer *self, const pw_page_node *node, int depth);

static void write_call(writer *self, const pw_page_unknown *call, int depth) {
  const char *name = call->name ? call->name : "unknown";
  if (call->count == 1 && *name == '(') {
    add(self, name);
    write_value(self, call->arguments[0], depth);
    return;
  }
  bool is_operator = call->count == 2 && !name[strspn(name, "+-*/%.&|^<>=!?")];
  if (!is_operator) add(self, name);
  add(self, "(");
  for (size_t i = 0; i < PW_MIN(call->count, (size_t)MOST_ARGUMENTS); i++) {
    if (i && is_operator) pw_text_format(self->text, " %s ", name);
    if (i && !is_operator) add(self, ", ");
    write_value(self, call->arguments[i], depth);
  }
  add(self, call->count > MOST_ARGUMENTS ? ", ...)" : ")");
}

static void write_unknown(writer *self, const pw_page_unknown *unknown, int depth) {
  bool has_base = unknown->count > 0;
  if (unknown->step == PW_STEP_ELEMENT && has_base) {
    write_value(self, unknown->arguments[0], depth);
    add(self, "[");
    write_value(self, unknown->count > 1 ? unknown->arguments[1] : NULL, depth);
    add(self, "]");
  } else if (unknown->step == PW_STEP_KEY && has_base) {
    add(self, "key(");
    write_value(self, unknown->arguments[0], depth);
    add(self, ")");
  } else if (unknown->step == PW_STEP_CALL || unknown->step == PW_STEP_UNDEFINED) {
    write_call(self, unknown, depth);
  } else {
    add(self, unknown->step == PW_STEP_ANY_OF || !unknown->name ? "unknown" : unknown->name);
  }
}

static void write_pair(writer *self, const pw_page_node *left, const char *between,
                       const pw_page_node *right, int depth) {
  write_value(self, left, depth);
  add(self, between);
  write_value(self, right, depth);
}

static void write_value(writer *self, const pw_page_node *node, int depth) {
  if (!node || depth++ > DEEPEST || self->nodes_left-- <= 0) {
    add(self, "...");
    return;
  }
  switch (node->kind) {
  case PW_PAGE_TEXT: write_string(self, node); break;
  case PW_PAGE_UNKNOWN: write_unknown(self, &node->unknown, depth); break;
  case PW_PAGE_CONCAT: write_pair(self, node->concat.left, " . ", node->concat.right, depth); break;
  case PW_PAGE_CHOICE:
    add(self, "either(");
    write_pair(self, node->choice.then, ", ", node->choice.otherwise, depth);
    add(self, ")");
    break;
  case PW_PAGE_PRINT: write_value(self, node->print.body, depth); break;
  case PW_PAGE_ABSENT:
  case PW_PAGE_NULL: add(self, "null"); break;
  case PW_PAGE_BOOLEAN: add(self, node->integer ? "true" : "false"); break;
  case PW_PAGE_INTEGER: pw_text_format(self->text, "%" PRId64, node->integer); break;
  case PW_PAGE_FLOAT: pw_text_format(self->text, "%.14g", node->real); break;
  case PW_PAGE_ARRAY: add(self, "[...]"); break;
  case PW_PAGE_OBJECT: add(self, "object"); break;
  default: add(self, "...");
  }
}

static void write_operand(writer *self, const pw_page_node *node) {
  self->nodes_left = MOST_NODES;
  write_value(self, node, 0);
}

static void write_type_test(writer *self, const pw_page_condition *test, bool holds) {
  static const struct {
    uint16_t types;
    bool holds;
    const char *name;
  } names[] = {{PW_TYPE_NOTHING, false, "isset("},   {PW_TYPE_ABSENT, false, "exists("},
               {PW_TYPE_NULL, true, "is_null("},     {PW_TYPE_BOOL, true, "is_bool("},
               {PW_TYPE_FALSE, true, "is_false("},   {PW_TYPE_TRUE, true, "is_true("},
               {PW_TYPE_INT, true, "is_int("},       {PW_TYPE_FLOAT, true, "is_float("},
               {PW_TYPE_NUMBER, true, "is_number("}, {PW_TYPE_STRING, true, "is_string("},
               {PW_TYPE_SCALAR, true, "is_scalar("}, {PW_TYPE_ARRAY, true, "is_array("},
               {PW_TYPE_OBJECT, true, "is_object("}};
  /* Types that the subject cannot have make no difference. */
  unsigned possible = test->subject->types, asked = test->types & possible;
  const char *name = "has_type(";
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    unsigned named = names[i].types & possible;
    if (named != asked && named != (possible & ~asked)) continue;
    holds ^= (named == asked) != names[i].holds;
    name = names[i].name;
    break;
  }
  add(self, holds ? "" : "!");
  add(self, name);
  write_operand(self, test->subject);
  add(self, ")");
}

static void write_opaque(const writer *self, const pw_page_condition *test, bool holds) {
  pw_place place = pw_page_place_at(self->sources, test->file, test->line);
  add(self, holds ? "test(" : "!test(");
  if (place.file && place.line) {
    add(self, place.file);
    pw_text_format(self->text, ":%" PRIu32, place.line);
  }
  add(self, ")");
}

static void write_comparison(writer *self, const pw_page_condition *test, const char *sign) {
  write_operand(self, test->subject);
  add(self, sign);
  write_operand(self, test->operand);
}

typedef enum context { ALONE, IN_AND, IN_OR } context;

static void write_condition(writer *self, const pw_page_condition *test, bool holds,
                            context around) {
  switch (test->test) {
  case PW_TEST_TRUE:
  case PW_TEST_FALSE: add(self, holds == (test->test == PW_TEST_TRUE) ? "true" : "false"); break;
  case PW_TEST_MAYBE: add(self, "maybe"); break;
  case PW_TEST_NOT: write_condition(self, test->left, !holds, around); break;
  case PW_TEST_AND: {
    context own = holds ? IN_AND : IN_OR;
    bool is_bracketed = around != ALONE && around != own;
    add(self, is_bracketed ? "(" : "");
    write_condition(self, test->left, holds, own);
    add(self, holds ? " && " : " || ");
    write_condition(self, test->right, holds, own);
    add(self, is_bracketed ? ")" : "");
    break;
  }
  case PW_TEST_TRUTHY:
    add(self, holds ? "" : "!");
    write_operand(self, test->subject);
    break;
  case PW_TEST_TYPE: write_type_test(self, test, holds); break;
  case PW_TEST_IDENTICAL: write_comparison(self, test, holds ? " === " : " !== "); break;
  case PW_TEST_EQUAL: write_comparison(self, test, holds ? " == " : " != "); break;
  case PW_TEST_LESS: write_comparison(self, test, holds ? " < " : " >= "); break;
  case PW_TEST_INSTANCE:
    add(self, holds ? "" : "!");
    write_comparison(self, test, " instanceof ");
    break;
  default: write_opaque(self, test, holds);
  }
}

void pw_page_describe_condition(const pw_page_condition *condition, const pw_page_sources *sources,
                                pw_text *text) {
  write_condition(&(writer){.sources = sources, .text = text}, condition, true, ALONE);
}

void pw_page_describe_value(const pw_page_node *value, const pw_page_sources *sources,
                            pw_text *text) {
  write_operand(&(writer){.sources = sources, .text = text}, value);
}

const char *pw_page_source_name(pw_page_source source) {
  static const char *const names[] = {"computed", "environment", "widened", "undefined",
                                      "file",     "database",    "session", "request"};
  return names[source];
}

void pw_page_describe_name(const char *name, pw_text *text) { add_bytes(text, name, strlen(name)); }
