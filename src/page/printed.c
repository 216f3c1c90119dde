#include "page/printed.h"

#include "base/memory.h"
#include "base/vector.h"

#include <string.h>

enum { UNSEEN, GOES_ON, ENDS };

typedef struct walk {
  uint8_t *states; /* by id */
  PW_VECTOR(const pw_page_node *) spine;
  pw_page_literal_visitor *visit;
  void (*visit_unknown)(void *context, const pw_page_node *unknown); /* or NULL */
  void *context;
} walk;

static bool walk_node(walk *self, const pw_page_node *node);

static bool walk_concat(walk *self, const pw_page_node *node) {
  size_t base = self->spine.count;
  do {
    PW_PUSH(self->spine, node);
    node = node->concat.left;
  } while (node->kind == PW_PAGE_CONCAT && self->states[node->id] == UNSEEN);
  bool ends = walk_node(self, node);
  while (self->spine.count > base) {
    node = PW_POP(self->spine);
    ends = ends || walk_node(self, node->concat.right);
    self->states[node->id] = ends ? ENDS : GOES_ON;
  }
  return ends;
}

static bool walk_children(walk *self, const pw_page_node *node) {
  switch (node->kind) {
  case PW_PAGE_CONCAT: return walk_concat(self, node);
  case PW_PAGE_CHOICE: {
    bool then_ends = walk_node(self, node->choice.then);
    return walk_node(self, node->choice.otherwise) && then_ends;
  }
  case PW_PAGE_REPEAT: walk_node(self, node->group.body); return false;
  case PW_PAGE_SCOPE:
  case PW_PAGE_REFERENCE: return walk_node(self, node->group.body);
  case PW_PAGE_PRINT: return walk_node(self, node->print.body);
  case PW_PAGE_UNKNOWN:
    if (self->visit_unknown) self->visit_unknown(self->context, node);
    walk_node(self, node->unknown.parts);
    return false;
  default: return false;
  }
}

/* Returns whether the node always ends the page. */
static bool walk_node(walk *self, const pw_page_node *node) {
  if (!node) return false;
  if (node->kind == PW_PAGE_TEXT) {
    if (node->size && node->text.file != PW_PAGE_NOWHERE && node->text.literal != PW_PAGE_NOWHERE)
      self->visit(self->context, node->text.file, node->text.literal);
    return false;
  }
  if (node->kind >= PW_PAGE_EXIT) return node->kind == PW_PAGE_EXIT;
  if (self->states[node->id] == UNSEEN) {
    self->states[node->id] = GOES_ON; /* as a cycle sees it */
    if (walk_children(self, node)) self->states[node->id] = ENDS;
  }
  return self->states[node->id] == ENDS;
}

void pw_page_visit_printed(const pw_page_model *model, pw_page_literal_visitor *visit,
                           void *context) {
  pw_page_visited visited = {0};
  pw_page_visit_all_printed(model, &visited, visit, NULL, context);
  PW_RELEASE(visited);
}

void pw_page_visit_all_printed(const pw_page_model *model, pw_page_visited *visited,
                               pw_page_literal_visitor *visit,
                               void (*visit_unknown)(void *context, const pw_page_node *unknown),
                               void *context) {
  size_t count = (size_t)model->id_count + 1, kept = PW_MIN(visited->count, count);
  PW_RESERVE(*visited, count);
  memset(visited->items + kept, UNSEEN, count - kept);
  visited->count = count;
  walk self = {
      .states = visited->items, .visit = visit, .visit_unknown = visit_unknown, .context = context};
  walk_node(&self, model->root);
  PW_RELEASE(self.spine);
}
