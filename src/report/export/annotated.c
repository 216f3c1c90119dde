/* A page model as HTML, with directives in comments. */
#include "page/describe.h"
#include "report/export/export.h"
#include "report/export/fold.h"

#include <inttypes.h>
#include <string.h>

/* In bytes: a page that is written out whole, and in a larger one the parts that are. */
enum { ROOM = 64 << 10, LONGEST_REPEATED = 100, LONGEST_REPEATED_TEXT = 1024 };

typedef struct annotator {
  pw_text *text;
  bool shares;
  pw_page_definitions *definitions;
  PW_VECTOR(pw_fold *) parts; /* those that this model is the first to refer to */
} annotator;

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

/* Returns whether there is so much that parts must be shared. */
static bool count_uses(pw_fold *part) {
  bool is_large = part->weight > ROOM;
  if (part->uses++) return is_large;
  for (size_t i = 0; i < part->count; i++) is_large |= count_uses(part->items[i]);
  return is_large;
}

static void annotate(annotator *self, pw_fold *part);

static void refer(annotator *self, pw_fold *part) {
  uint64_t *number = pw_map_at(&self->definitions->numbers, part->hash);
  if (!*number) {
    PW_PUSH(self->parts, part);
    *number = ++self->definitions->count;
  }
  pw_text_format(self->text, "<!-- #use %" PRIu64 " -->", *number);
}

static void annotate_in_place(annotator *self, pw_fold *part) {
  switch (part->kind) {
  case PW_FOLD_TEXT: add_html(self->text, part->text, part->size); break;
  case PW_FOLD_UNKNOWN: pw_text_format(self->text, "<!-- #unknown %s -->", part->text); break;
  case PW_FOLD_SEQUENCE:
    for (size_t i = 0; i < part->count; i++) annotate(self, part->items[i]);
    break;
  case PW_FOLD_CHOICE:
    pw_text_format(self->text, "<!-- #if %s -->", part->text);
    annotate(self, part->items[0]);
    if (part->items[1]->weight) pw_text_add(self->text, "<!-- #else -->");
    annotate(self, part->items[1]);
    pw_text_add(self->text, "<!-- #endif -->");
    break;
  case PW_FOLD_REPEAT:
    pw_text_add(self->text, "<!-- #repeat -->");
    annotate(self, part->items[0]);
    pw_text_add(self->text, "<!-- #endrepeat -->");
    break;
  case PW_FOLD_RECURSION: refer(self, part->items[0]); break;
  case PW_FOLD_EXIT: pw_text_add(self->text, "<!-- #exit -->");
  }
}

static void annotate(annotator *self, pw_fold *part) {
  bool is_shared = self->shares && part->kind != PW_FOLD_TEXT &&
                   part->weight > (part->varies ? LONGEST_REPEATED : LONGEST_REPEATED_TEXT);
  if (is_shared) {
    uint64_t *is_seen = pw_map_at(&self->definitions->seen, part->hash);
    is_shared = *is_seen || part->uses > 1;
    *is_seen = true;
  }
  (is_shared ? refer : annotate_in_place)(self, part);
}

void pw_page_definitions_free(pw_page_definitions *definitions) {
  pw_map_free(&definitions->numbers);
  pw_map_free(&definitions->seen);
}

void pw_report_page_annotated(const pw_page_export *page, pw_text *text) {
  pw_arena arena = {0};
  pw_fold *root = pw_fold_model(page->model, page->sources, &arena);
  pw_page_definitions own = {0};
  annotator self = {text, count_uses(root), page->definitions ? page->definitions : &own, {0}};
  size_t earlier = self.definitions->count;
  if (page->is_one_of_many) {
    pw_text_add(text, "<!-- #entry ");
    pw_page_describe_name(page->entry, text);
    pw_text_add(text, " -->\n");
  }
  annotate_in_place(&self, root);
  for (size_t i = 0; i < self.parts.count; i++) {
    pw_text_format(text, "\n<!-- #define %zu -->", earlier + i + 1);
    annotate_in_place(&self, self.parts.items[i]);
    pw_text_add(text, "<!-- #enddefine -->");
  }
  if (page->is_one_of_many || self.parts.count) pw_text_add(text, "\n");
  PW_RELEASE(self.parts);
  pw_page_definitions_free(&own);
  pw_arena_free(&arena);
}
