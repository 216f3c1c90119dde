/* A page model as XML, in our own vocabulary and in that of Oak. */
#include "report/export/export.h"

#include "base/map.h"
#include "page/describe.h"
#include "page/shape.h"
#include "report/text/unicode.h"

#include <inttypes.h>
#include <string.h>

/* XML parsers refuse documents that nest a few hundred deep. */
enum { ROOM = 5000, OAK_ROOM = 500000, DEEPEST = 100, DEEPEST_INDENT = 20 };

typedef struct exporter {
  const pw_page_sources *sources;
  pw_text *text, phrase;
  pw_page_shape shape;
  pw_page_nodes operands, parts; /* the parts that are referred to, numbered from 1 */
  pw_map numbers;
  int depth;
  bool is_for_oak;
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

static void write_element(exporter *self, const pw_page_node *node);

static void write_operands(exporter *self, const pw_page_node *concat) {
  size_t base = self->operands.count;
  pw_page_shape_push_operands(&self->shape, concat, &self->operands);
  while (self->operands.count > base) {
    const pw_page_node *next = PW_POP(self->operands);
    if (next->kind == PW_PAGE_CONCAT && !pw_page_shape_is_shared(&self->shape, next))
      pw_page_shape_push_operands(&self->shape, next, &self->operands);
    else if (!is_empty(next))
      write_element(self, next);
  }
}

static exporter start(const pw_page_export *page, pw_text *text, bool is_for_oak) {
  return (exporter){.sources = page->sources,
                    .text = text,
                    .is_for_oak = is_for_oak,
                    .shape =
                        pw_page_shape_measure(page->model, is_for_oak ? OAK_ROOM : ROOM, false)};
}

static void finish(exporter *self) {
  pw_text_free(&self->phrase);
  pw_page_shape_free(&self->shape);
  PW_RELEASE(self->operands);
  PW_RELEASE(self->parts);
  pw_map_free(&self->numbers);
}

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

/* Oak has a Condition around each side of a Select. */
static void open_side(exporter *self, const pw_page_condition *condition, bool holds) {
  pw_page_condition negation = {.test = PW_TEST_NOT, .left = condition};
  open_element(self, "<Condition");
  add_string(self, "text",
             !condition ? (holds ? "exited" : "!exited")
                        : condition_of(self, holds ? condition : &negation));
  pw_text_add(self->text, ">\n");
}

static void write_side(exporter *self, const pw_page_condition *condition, bool holds,
                       const pw_page_node *body) {
  open_side(self, condition, holds);
  write_element(self, body);
  close_element(self, "</Condition>\n");
}

static void write_oak_select(exporter *self, const pw_page_node *node) {
  open_element(self, "<Select>\n");
  write_side(self, node->choice.condition, true, node->choice.then);
  write_side(self, node->choice.condition, false, node->choice.otherwise);
  close_element(self, "</Select>\n");
}

/* Whether one side of the choice always ends the page, and the other never does. */
static bool is_guard(const pw_page_node *node) {
  if (node->kind != PW_PAGE_CHOICE) return false;
  const pw_page_node *then = node->choice.then, *otherwise = node->choice.otherwise;
  return then->always_exits ? !(otherwise->flags & PW_PAGE_EXITS)
                            : otherwise->always_exits && !(then->flags & PW_PAGE_EXITS);
}

static void close_guard(exporter *self) {
  close_element(self, "</Concat>\n");
  close_element(self, "</Condition>\n");
  close_element(self, "</Select>\n");
}

/* Oak has no element for an exit. What follows a guard goes into the side that goes on, and what
 * follows any other exit gets a condition of its own. */
static void write_oak_operands(exporter *self, const pw_page_node *concat) {
  size_t base = self->operands.count, guards = 0;
  bool may_have_exited = false, is_in_side = false, has_exited = false;
  pw_page_shape_push_operands(&self->shape, concat, &self->operands);
  while (self->operands.count > base) {
    const pw_page_node *next = PW_POP(self->operands);
    if (has_exited || is_empty(next)) continue;
    if (next->kind == PW_PAGE_CONCAT && !pw_page_shape_is_shared(&self->shape, next)) {
      pw_page_shape_push_operands(&self->shape, next, &self->operands);
      continue;
    }
    has_exited = next->always_exits;
    if (next->kind == PW_PAGE_EXIT) continue;
    bool is_opened = may_have_exited && !is_in_side;
    bool is_moved = !may_have_exited && is_guard(next) && self->depth < DEEPEST &&
                    !pw_page_shape_is_shared(&self->shape, next);
    if (is_opened || is_moved) {
      bool exits_if = is_opened || next->choice.then->always_exits;
      const pw_page_condition *condition = is_opened ? NULL : next->choice.condition;
      open_element(self, "<Select>\n");
      write_side(self, condition, exits_if,
                 is_opened  ? NULL
                 : exits_if ? next->choice.then
                            : next->choice.otherwise);
      open_side(self, condition, !exits_if);
      open_element(self, "<Concat>\n");
      if (is_moved) next = exits_if ? next->choice.otherwise : next->choice.then;
      guards += is_moved;
      is_in_side = is_opened;
    }
    write_element(self, next);
    if (!(next->flags & PW_PAGE_EXITS)) continue;
    if (is_in_side) close_guard(self);
    is_in_side = false;
    may_have_exited = true;
  }
  for (guards += is_in_side; guards; guards--) close_guard(self);
}

/* For a recursion, and for a part that a model too large to write out has had already. */
static void write_stand_in(exporter *self, const char *what) {
  start_line(self, "<Symbolic");
  add_string(self, "Text", what);
  add_string(self, "Source", pw_page_source_name(PW_SOURCE_WIDENED));
  end_with_place(self, (pw_place){0});
}

static void write_in_place(exporter *self, const pw_page_node *node) {
  if (is_empty(node) || (self->is_for_oak && node->kind == PW_PAGE_EXIT)) {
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
    if (self->is_for_oak)
      write_oak_operands(self, node);
    else
      write_operands(self, node);
    close_element(self, "</Concat>\n");
    break;
  case PW_PAGE_CHOICE: (self->is_for_oak ? write_oak_select : write_select)(self, node); break;
  case PW_PAGE_REPEAT:
    open_element(self, "<Repeat>\n");
    write_element(self, node->group.body);
    close_element(self, "</Repeat>\n");
    break;
  case PW_PAGE_SCOPE: write_element(self, node->group.body); break;
  case PW_PAGE_REFERENCE:
    if (self->is_for_oak)
      write_stand_in(self, "a recursive call");
    else
      write_reference(self, node->group.body);
    break;
  case PW_PAGE_PRINT: write_element(self, node->print.body); break;
  default: start_line(self, "<Exit/>\n");
  }
}

static void write_element(exporter *self, const pw_page_node *node) {
  if (self->is_for_oak) {
    bool is_shared = !is_empty(node) && pw_page_shape_is_shared(&self->shape, node);
    if (is_shared && (*pw_map_at(&self->numbers, (uintptr_t)node))++)
      write_stand_in(self, "a part that is written above");
    else
      write_in_place(self, node);
    return;
  }
  bool is_apart = !is_empty(node) && node->kind != PW_PAGE_TEXT &&
                  (self->depth > DEEPEST || pw_page_shape_is_shared(&self->shape, node));
  (is_apart ? write_reference : write_in_place)(self, node);
}

static void write_model(const pw_page_export *page, pw_text *text, bool is_for_oak) {
  exporter self = start(page, text, is_for_oak);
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

void pw_report_page_xml(const pw_page_export *page, pw_text *text) {
  write_model(page, text, false);
}

void pw_report_page_oak(const pw_page_export *page, pw_text *text) {
  write_model(page, text, true);
}
