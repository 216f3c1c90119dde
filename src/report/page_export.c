#include "report/page_export.h"

#include "base/map.h"
#include "page/describe.h"
#include "page/shape.h"
#include "report/text/unicode.h"

#include <inttypes.h>
#include <string.h>

/* XML parsers refuse documents that nest a few hundred deep. */
enum { ROOM = 5000, DEEPEST = 100, DEEPEST_INDENT = 20, LONGEST_REPEATED = 1024 };

typedef struct exporter {
  const pw_page_sources *sources;
  pw_text *text, phrase;
  pw_page_shape shape;
  pw_page_nodes operands, parts; /* the parts that are referred to, numbered from 1 */
  pw_map numbers;
  int depth;
} exporter;

static uint64_t refer(exporter *self, const pw_page_node *node) {
  uint64_t *number = pw_map_at(&self->numbers, (uintptr_t)node);
  if (!*number) {
    PW_PUSH(self->parts, node);
    *number = self->parts.count;
  }
  return *number;
}

static bool is_empty(const pw_page_node *node) {
  return !node || (node->kind == PW_PAGE_TEXT && !node->size) || node->kind > PW_PAGE_EXIT;
}

static const char *condition_of(exporter *self, const pw_page_condition *condition) {
  pw_text_clear(&self->phrase);
  pw_page_describe_condition(condition, self->sources, &self->phrase);
  return pw_text_string(&self->phrase);
}

static const char *origin_of(exporter *self, const pw_page_node *unknown) {
  pw_text_clear(&self->phrase);
  pw_page_describe_value(unknown, self->sources, &self->phrase);
  return pw_text_string(&self->phrase);
}

typedef void node_writer(exporter *self, const pw_page_node *node);

static void write_operands(exporter *self, const pw_page_node *concat, node_writer *write) {
  size_t base = self->operands.count;
  pw_page_shape_push_operands(&self->shape, concat, &self->operands);
  while (self->operands.count > base) {
    const pw_page_node *next = PW_POP(self->operands);
    if (next->kind == PW_PAGE_CONCAT && !pw_page_shape_is_shared(&self->shape, next))
      pw_page_shape_push_operands(&self->shape, next, &self->operands);
    else if (!is_empty(next))
      write(self, next);
  }
}

static exporter start(const pw_page_export *page, pw_text *text) {
  return (exporter){.sources = page->sources,
                    .text = text,
                    .shape = pw_page_shape_measure(page->model, ROOM, false)};
}

static void finish(exporter *self) {
  pw_text_free(&self->phrase);
  pw_page_shape_free(&self->shape);
  PW_RELEASE(self->operands);
  PW_RELEASE(self->parts);
  pw_map_free(&self->numbers);
}

/* Annotated HTML. */

static const char opening[] = "<!-- ";

/* The page's own text must not pass for a directive. */
static void add_html(pw_text *text, const char *bytes, size_t size) {
  const size_t length = sizeof opening - 1;
  for (const char *mark; (mark = memchr(bytes, '#', size)); bytes = mark + 1) {
    pw_text_append(text, bytes, (size_t)(mark - bytes));
    bool mimics =
        text->size >= length && !memcmp(text->bytes + text->size - length, opening, length);
    pw_text_add(text, mimics ? "&#35;" : "#");
    size -= (size_t)(mark + 1 - bytes);
  }
  pw_text_append(text, bytes, size);
}

static void annotate(exporter *self, const pw_page_node *node);

static void annotate_choice(exporter *self, const pw_page_node *node) {
  const pw_page_node *then = node->choice.then, *otherwise = node->choice.otherwise;
  pw_page_condition negation = {.test = PW_TEST_NOT, .left = node->choice.condition};
  bool is_negated = is_empty(then);
  pw_text_format(self->text, "<!-- #if %s -->",
                 condition_of(self, is_negated ? &negation : node->choice.condition));
  annotate(self, then);
  if (!is_negated && !is_empty(otherwise)) pw_text_add(self->text, "<!-- #else -->");
  annotate(self, otherwise);
  pw_text_add(self->text, "<!-- #endif -->");
}

static void annotate_use(exporter *self, const pw_page_node *node) {
  if (!is_empty(node)) pw_text_format(self->text, "<!-- #use %" PRIu64 " -->", refer(self, node));
}

static void annotate_in_place(exporter *self, const pw_page_node *node) {
  switch (node->kind) {
  case PW_PAGE_TEXT: add_html(self->text, node->text.bytes, node->size); break;
  case PW_PAGE_UNKNOWN:
    pw_text_format(self->text, "<!-- #unknown %s: %s -->",
                   pw_page_source_name(node->unknown.source), origin_of(self, node));
    break;
  case PW_PAGE_CONCAT: write_operands(self, node, annotate); break;
  case PW_PAGE_CHOICE: annotate_choice(self, node); break;
  case PW_PAGE_REPEAT:
    pw_text_add(self->text, "<!-- #repeat -->");
    annotate(self, node->group.body);
    pw_text_add(self->text, "<!-- #endrepeat -->");
    break;
  case PW_PAGE_SCOPE: annotate(self, node->group.body); break;
  case PW_PAGE_REFERENCE: annotate_use(self, node->group.body); break;
  case PW_PAGE_PRINT: annotate(self, node->print.body); break;
  default: pw_text_add(self->text, "<!-- #exit -->");
  }
}

static void annotate(exporter *self, const pw_page_node *node) {
  if (is_empty(node)) return;
  bool is_shared = pw_page_shape_is_shared(&self->shape, node) &&
                   (node->flags & PW_PAGE_VARIES || node->size > LONGEST_REPEATED);
  (is_shared ? annotate_use : annotate_in_place)(self, node);
}

void pw_report_page_annotated(const pw_page_export *page, pw_text *text) {
  exporter self = start(page, text);
  if (page->is_one_of_many) {
    pw_text_add(text, "<!-- #entry ");
    pw_page_describe_name(page->entry, text);
    pw_text_add(text, " -->\n");
  }
  annotate(&self, page->model->root);
  for (size_t i = 0; i < self.parts.count; i++) {
    pw_text_format(text, "\n<!-- #define %zu -->", i + 1);
    annotate_in_place(&self, self.parts.items[i]);
    pw_text_add(text, "<!-- #enddefine -->");
  }
  if (page->is_one_of_many || self.parts.count) pw_text_add(text, "\n");
  finish(&self);
}

/* XML. */

/* XML has no way to write most control characters, so each becomes its symbol, from U+2400 on. */
static void add_xml(pw_text *text, const char *bytes, size_t size) {
  static const char *const entities[] = {
      ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;", ['"'] = "&quot;",
      ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;"};
  pw_text escaped = {0};
  for (size_t i = 0; i < size; i++) {
    unsigned char byte = (unsigned char)bytes[i];
    if (byte < PW_COUNT(entities) && entities[byte]) {
      pw_text_add(&escaped, entities[byte]);
    } else if (byte < ' ') {
      pw_text_format(&escaped, "&#x24%02X;", byte);
    } else if (size - i >= 3 && !memcmp(bytes + i, "\xef\xbf", 2) &&
               (bytes[i + 2] & 0xfe) == 0xbe) {
      pw_text_add(&escaped, "&#xFFFD;");
      i += 2;
    } else {
      pw_text_append(&escaped, &byte, 1);
    }
  }
  pw_unicode_decode(text, escaped.bytes, escaped.size);
  pw_text_free(&escaped);
}

static void add_attribute(const exporter *self, const char *name, const char *value, size_t size) {
  pw_text_format(self->text, " %s=\"", name);
  add_xml(self->text, value, size);
  pw_text_add(self->text, "\"");
}

static void add_string(const exporter *self, const char *name, const char *value) {
  add_attribute(self, name, value, strlen(value));
}

static void start_line(const exporter *self, const char *tag) {
  pw_text_format(self->text, "%*s%s", PW_MIN(self->depth, DEEPEST_INDENT), "", tag);
}

static void open_element(exporter *self, const char *tag) {
  start_line(self, tag);
  self->depth++;
}

static void close_element(exporter *self, const char *tag) {
  self->depth--;
  start_line(self, tag);
}

static void end_with_place(const exporter *self, pw_place place) {
  add_string(self, "File", place.file ? place.file : "");
  pw_text_format(self->text, " Line=\"%" PRIu32 "\"/>\n", place.line);
}

static void write_element(exporter *self, const pw_page_node *node);

static void write_reference(exporter *self, const pw_page_node *node) {
  start_line(self, "<Reference");
  pw_text_format(self->text, " Id=\"%" PRIu64 "\"/>\n", refer(self, node));
}

static void write_select(exporter *self, const pw_page_node *node) {
  open_element(self, "<Select>\n");
  start_line(self, "<Condition");
  add_string(self, "text", condition_of(self, node->choice.condition));
  pw_text_add(self->text, "/>\n");
  write_element(self, node->choice.then);
  write_element(self, node->choice.otherwise);
  close_element(self, "</Select>\n");
}

static void write_in_place(exporter *self, const pw_page_node *node) {
  if (is_empty(node)) {
    start_line(self, "<Concat/>\n");
    return;
  }
  switch (node->kind) {
  case PW_PAGE_TEXT:
    start_line(self, "<Literal");
    add_attribute(self, "Text", node->text.bytes, node->size);
    pw_text_format(self->text, " Length=\"%" PRIu32 "\"", node->size);
    end_with_place(self, pw_page_place_of(self->sources, node, 0));
    break;
  case PW_PAGE_UNKNOWN:
    start_line(self, "<Symbolic");
    add_string(self, "Text", origin_of(self, node));
    add_string(self, "Source", pw_page_source_name(node->unknown.source));
    end_with_place(self, pw_page_place_at(self->sources, node->unknown.file, node->unknown.line));
    break;
  case PW_PAGE_CONCAT:
    open_element(self, "<Concat>\n");
    write_operands(self, node, write_element);
    close_element(self, "</Concat>\n");
    break;
  case PW_PAGE_CHOICE: write_select(self, node); break;
  case PW_PAGE_REPEAT:
    open_element(self, "<Repeat>\n");
    write_element(self, node->group.body);
    close_element(self, "</Repeat>\n");
    break;
  case PW_PAGE_SCOPE: write_element(self, node->group.body); break;
  case PW_PAGE_REFERENCE: write_reference(self, node->group.body); break;
  case PW_PAGE_PRINT: write_element(self, node->print.body); break;
  default: start_line(self, "<Exit/>\n");
  }
}

static void write_element(exporter *self, const pw_page_node *node) {
  bool is_apart = !is_empty(node) && node->kind != PW_PAGE_TEXT &&
                  (self->depth > DEEPEST || pw_page_shape_is_shared(&self->shape, node));
  (is_apart ? write_reference : write_in_place)(self, node);
}

void pw_report_page_xml(const pw_page_export *page, pw_text *text) {
  exporter self = start(page, text);
  open_element(&self, "<DataModel");
  add_string(&self, "Entry", page->entry);
  pw_text_add(text, ">\n");
  write_element(&self, page->model->root);
  for (size_t i = 0; i < self.parts.count; i++) {
    open_element(&self, "<Definition");
    pw_text_format(text, " Id=\"%zu\">\n", i + 1);
    write_in_place(&self, self.parts.items[i]);
    close_element(&self, "</Definition>\n");
  }
  close_element(&self, "</DataModel>\n");
  finish(&self);
}
