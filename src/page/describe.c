#include "page/describe.h"

#include "base/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* Past these sizes, a description has "...". */
enum {
  DEEPEST = 5,
  LONGEST_STRING = 40,
  MOST_ARGUMENTS = 3,
  MOST_NODES = 16,
  LONGEST_EXCERPT = 100,
  MOST_ATOMS = 4
};

typedef struct writer {
  const pw_page_sources *sources;
  pw_text *text;
  int nodes_left;        /* for the value at hand */
  pw_page_files *files;  /* NULL unless the source is quoted */
  int atoms_left, depth; /* of such a condition */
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

/* A long path keeps its end, which tells it from its neighbours. */
static void write_string(const writer *self, const pw_page_node *node) {
  const char *bytes = node->text.bytes;
  size_t start = 0, end = PW_MIN(node->size, (uint32_t)LONGEST_STRING);
  if (end < node->size && *bytes == '/' && !memchr(bytes, ' ', node->size))
    start = node->size - end, end = node->size;
  while (start && start < end && pw_utf8_is_continuation(bytes[start])) start++;
  while (end && end < node->size && pw_utf8_is_continuation(bytes[end])) end--;
  add(self, start ? "'..." : "'");
  for (const char *at = bytes + start; at < bytes + end; at++) {
    if (*at == '\'' || *at == '\\') add(self, "\\");
    add_bytes(self->text, at, 1);
  }
  add(self, end < node->size ? "...'" : "'");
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
  self->nodes_left = self->files ? MOST_NODES / 2 : MOST_NODES;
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

/* The source of a test, or NULL. */
static const char *excerpt_of(const writer *self, const pw_page_condition *test) {
  const pw_page_excerpt *excerpt = test->excerpt;
  if (!self->files || !excerpt || test->test == PW_TEST_NOT || !self->sources->read) return NULL;
  while (self->files->count <= excerpt->file) PW_PUSH(*self->files, (pw_text){0});
  pw_text *content = &self->files->items[excerpt->file];
  if (!content->size) self->sources->read(self->sources->context, excerpt->file, content);
  return excerpt->end <= content->size ? content->bytes + excerpt->start : NULL;
}

/* Whether the code has no operator outside brackets and quotes, other than ! at its start. */
static bool is_primary(const char *code, size_t size) {
  int depth = 0;
  for (size_t i = code[0] == '!'; i < size; i++) {
    if (code[i] == '\'' || code[i] == '"')
      for (char quote = code[i++]; i < size && code[i] != quote;) i += 1 + (code[i] == '\\');
    else if (code[i] == '-' && code[i + 1] == '>')
      i++;
    else if (strchr("([{)]}", code[i]))
      depth += strchr("([{", code[i]) ? 1 : -1;
    else if (!depth && strchr(" \t\r\n!=<>&|?+-*/%^.", code[i]))
      return false;
  }
  return true;
}

/* On one line, and cut if it is long. */
static void write_excerpt(writer *self, const char *code, size_t size, bool holds, bool is_alone) {
  bool is_bracketed = !is_primary(code, size) && (!holds || !is_alone);
  if (!holds && !is_bracketed && code[0] == '!') code++, size--, holds = true;
  add(self, holds ? "" : "!");
  add(self, is_bracketed ? "(" : "");
  size_t at = 0;
  for (size_t written = 0;
       at < size && (written < LONGEST_EXCERPT || pw_utf8_is_continuation(code[at])); at++) {
    bool is_space = isspace((unsigned char)code[at]);
    if (is_space && at && isspace((unsigned char)code[at - 1])) continue;
    add_bytes(self->text, is_space ? " " : code + at, 1);
    written++;
  }
  add(self, at < size ? "..." : "");
  add(self, is_bracketed ? ")" : "");
}

static void write_condition(writer *self, const pw_page_condition *test, bool holds,
                            context around) {
  const char *code = excerpt_of(self, test);
  if (self->files && test->test != PW_TEST_NOT && (code || test->test != PW_TEST_AND) &&
      !(!code && test->test == PW_TEST_OPAQUE && test->left))
    self->atoms_left--;
  if (code) {
    write_excerpt(self, code, test->excerpt->end - test->excerpt->start,
                  holds != test->excerpt->is_negated, around == ALONE);
    return;
  }
  if (self->files && test->test == PW_TEST_OPAQUE) {
    if (test->left)
      write_condition(self, test->left, holds, around);
    else
      add(self, "maybe");
    return;
  }
  switch (test->test) {
  case PW_TEST_TRUE:
  case PW_TEST_FALSE: add(self, holds == (test->test == PW_TEST_TRUE) ? "true" : "false"); break;
  case PW_TEST_MAYBE: add(self, "maybe"); break;
  case PW_TEST_NOT: write_condition(self, test->left, !holds, around); break;
  case PW_TEST_AND: {
    context own = holds ? IN_AND : IN_OR;
    bool is_bracketed = around != ALONE && around != own;
    add(self, is_bracketed ? "(" : "");
    if (self->files && self->depth >= MOST_ATOMS) {
      add(self, "...");
    } else {
      self->depth++;
      write_condition(self, test->left, holds, own);
      self->depth--;
    }
    add(self, holds ? " && " : " || ");
    if (self->files && self->atoms_left <= 0)
      add(self, "...");
    else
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

bool pw_page_quote_condition(const pw_page_condition *condition, bool holds,
                             const pw_page_sources *sources, pw_page_files *files, pw_text *text) {
  size_t start = text->size;
  write_condition(&(writer){sources, text, .files = files, .atoms_left = MOST_ATOMS}, condition,
                  holds, ALONE);
  return is_primary(text->bytes + start, text->size - start);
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
