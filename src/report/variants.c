#include "report/variants.h"

#include "base/tunables.h"
#include "base/vector.h"
#include "page/describe.h"

#include <string.h>

typedef struct exporter {
  const pw_page_sources *sources;
  PW_VECTOR(const pw_page_node *) queue; /* by number */
  PW_VECTOR(size_t) deferred;            /* numbers to write once the queue is done */
  pw_map nodes, conditions;              /* address -> number, plus 1 */
  pw_map effects;                        /* by address */
  pw_names file_names;
  json_t *condition_rows;
  size_t used; /* of the room, in nodes; a long text counts as several */
} exporter;

static json_t *node_number(exporter *self, const pw_page_node *node) {
  uint64_t *number = pw_map_at(&self->nodes, (uintptr_t)node);
  if (!*number) {
    PW_PUSH(self->queue, node);
    *number = self->queue.count;
  }
  self->used++;
  return pw_json_unsigned(*number - 1);
}

static json_t *take_text(pw_text *text) {
  json_t *string = pw_json_text(pw_text_string(text));
  pw_text_free(text);
  return string;
}

static json_t *condition_number(exporter *self, const pw_page_condition *condition);

static json_t *condition_row(exporter *self, const pw_page_condition *condition) {
  if (condition->test == PW_TEST_TRUE || condition->test == PW_TEST_FALSE)
    return json_pack("[s]", condition->test == PW_TEST_TRUE ? "true" : "false");
  if (condition->test == PW_TEST_NOT || condition->test == PW_TEST_AND) {
    json_t *left = condition_number(self, condition->left);
    if (condition->test == PW_TEST_NOT) return json_pack("[so]", "not", left);
    return json_pack("[soo]", "and", left, condition_number(self, condition->right));
  }
  pw_text text = {0};
  pw_page_describe_condition(condition, self->sources, &text);
  return json_pack("[so]", "test", take_text(&text));
}

/* A condition that may differ each time that it is tested gets a row for each use. */
static json_t *condition_number(exporter *self, const pw_page_condition *condition) {
  const uint64_t *known = pw_map_find(&self->conditions, (uintptr_t)condition);
  if (known) return pw_json_unsigned(*known - 1);
  json_array_append_new(self->condition_rows, condition_row(self, condition));
  size_t count = json_array_size(self->condition_rows);
  if (condition->test != PW_TEST_MAYBE) *pw_map_at(&self->conditions, (uintptr_t)condition) = count;
  self->used++;
  return pw_json_unsigned(count - 1);
}

static json_t *with_place(exporter *self, json_t *row, pw_place place) {
  if (!place.file) return row;
  uint32_t file = pw_names_intern(&self->file_names, place.file, strlen(place.file));
  json_array_append_new(row, json_integer(file));
  json_array_append_new(row, json_integer(place.line));
  return row;
}

/* The row of a text that spans several source lines ends with the number of the last. */
static json_t *text_row(exporter *self, const pw_page_node *node) {
  self->used += node->size / PW_TUNED(variants_bytes_per_node);
  json_t *row = json_pack("[so]", "text", pw_json_bytes(node->text.bytes, node->size));
  pw_place first = pw_page_place_of(self->sources, node, 0);
  pw_place last = pw_page_place_of(self->sources, node, node->size ? node->size - 1 : 0);
  with_place(self, row, first);
  if (last.line > first.line) json_array_append_new(row, json_integer(last.line));
  return row;
}

/* Flattens a chain of concatenations into one row, as far as the first link that has a number. */
static json_t *sequence_row(exporter *self, const pw_page_node *node) {
  PW_VECTOR(const pw_page_node *) parts = {0};
  do {
    PW_PUSH(parts, node->concat.right);
    node = node->concat.left;
  } while (node->kind == PW_PAGE_CONCAT && !pw_map_find(&self->nodes, (uintptr_t)node) &&
           parts.count < PW_TUNED(variants_most_nodes));
  json_t *row = json_pack("[so]", "all", node_number(self, node));
  while (parts.count) json_array_append_new(row, node_number(self, parts.items[--parts.count]));
  PW_RELEASE(parts);
  return row;
}

static json_t *choice_row(exporter *self, const pw_page_node *node) {
  json_t *then = node_number(self, node->choice.then);
  return json_pack("[sooo]", "if", condition_number(self, node->choice.condition), then,
                   node_number(self, node->choice.otherwise));
}

static json_t *unknown_row(exporter *self, const pw_page_node *node) {
  pw_text text = {0};
  pw_page_describe_value(node, self->sources, &text);
  json_t *row = json_pack("[so]", "unknown", take_text(&text));
  if (node->kind != PW_PAGE_UNKNOWN) return row;
  return with_place(self, row,
                    pw_page_place_at(self->sources, node->unknown.file, node->unknown.line));
}

static json_t *row_of(exporter *self, const pw_page_node *node) {
  switch (node->kind) {
  case PW_PAGE_TEXT: return text_row(self, node);
  case PW_PAGE_CONCAT: return sequence_row(self, node);
  case PW_PAGE_CHOICE: return choice_row(self, node);
  case PW_PAGE_REPEAT: return json_pack("[so]", "repeat", node_number(self, node->group.body));
  case PW_PAGE_SCOPE:
  case PW_PAGE_REFERENCE: return json_pack("[so]", "all", node_number(self, node->group.body));
  case PW_PAGE_PRINT:
    return with_place(self, json_pack("[so]", "print", node_number(self, node->print.body)),
                      pw_page_place_at(self->sources, node->print.file, node->print.line));
  case PW_PAGE_EXIT: return json_pack("[s]", "exit");
  default: return unknown_row(self, node);
  }
}

/* What a node does in its best variant: it ends the page, prints nothing, or prints something. */
typedef enum effect { ENDS_PAGE, PRINTS_NOTHING, PRINTS } effect;

static effect effect_of(exporter *self, const pw_page_node *node);

static bool surely_prints(const pw_page_node *node) {
  return node->size && !(node->flags & PW_PAGE_EXITS);
}

/* Each prefix is remembered, since a string that grows may be printed at every length. */
static effect effect_of_sequence(exporter *self, const pw_page_node *node) {
  PW_VECTOR(const pw_page_node *) spine = {0};
  for (; node->kind == PW_PAGE_CONCAT && !surely_prints(node) &&
         !pw_map_find(&self->effects, (uintptr_t)node);
       node = node->concat.left)
    PW_PUSH(spine, node);
  effect all = effect_of(self, node);
  while (spine.count) {
    node = PW_POP(spine);
    effect part = effect_of(self, node->concat.right);
    all = all == ENDS_PAGE || part == ENDS_PAGE ? ENDS_PAGE : PW_MAX(all, part);
    *pw_map_at(&self->effects, (uintptr_t)node) = all;
  }
  PW_RELEASE(spine);
  return all;
}

static effect compute_effect(exporter *self, const pw_page_node *node) {
  switch (node->kind) {
  case PW_PAGE_CONCAT: return effect_of_sequence(self, node);
  case PW_PAGE_CHOICE: {
    effect then = effect_of(self, node->choice.then);
    effect otherwise = then == PRINTS ? then : effect_of(self, node->choice.otherwise);
    return PW_MAX(then, otherwise);
  }
  case PW_PAGE_REPEAT: return effect_of(self, node->group.body) == PRINTS ? PRINTS : PRINTS_NOTHING;
  case PW_PAGE_SCOPE: return effect_of(self, node->group.body);
  case PW_PAGE_PRINT: return effect_of(self, node->print.body);
  case PW_PAGE_UNKNOWN: return node->unknown.source == PW_SOURCE_WIDENED ? PRINTS_NOTHING : PRINTS;
  default: return PRINTS_NOTHING;
  }
}

/* It recurses as deep as choices nest, and does not follow the references that make cycles. */
static effect effect_of(exporter *self, const pw_page_node *node) {
  if (node->kind == PW_PAGE_EXIT) return ENDS_PAGE;
  if (surely_prints(node)) return PRINTS;
  const uint64_t *known = pw_map_find(&self->effects, (uintptr_t)node);
  if (known) return (effect)*known;
  effect found = compute_effect(self, node);
  *pw_map_at(&self->effects, (uintptr_t)node) = found;
  return found;
}

/* An application may start with hundreds of checks that each end the page with an error. */
static bool is_deferred(exporter *self, const pw_page_node *node) {
  return PW_TUNED(variants_defer_exits) && effect_of(self, node) != PRINTS;
}

/* Writes nodes breadth first until the room is used, and then deferred ones if any is left. Leaves
 * that written nodes refer to may take as much room again, or the table might hold no text. */
static json_t *node_rows(exporter *self, size_t room) {
  json_t *rows = json_array();
  for (size_t next = 0; self->used < 2 * room;) {
    if (next == self->queue.count) {
      if (!self->deferred.count || self->used >= room) break;
      size_t number = self->deferred.items[--self->deferred.count];
      json_array_set_new(rows, number, row_of(self, self->queue.items[number]));
      continue;
    }
    const pw_page_node *node = self->queue.items[next++];
    bool is_leaf = node->kind <= PW_PAGE_UNKNOWN || node->kind == PW_PAGE_EXIT;
    bool waits = !is_leaf && (self->used >= room || is_deferred(self, node));
    if (waits) PW_PUSH(self->deferred, next - 1);
    json_array_append_new(rows, waits ? json_null() : row_of(self, node));
  }
  return rows;
}

json_t *pw_report_variants(const pw_page_model *model, const pw_page_sources *sources,
                           const char *entry, size_t entry_count) {
  if (!(model->root->flags & PW_PAGE_PRINTS)) return NULL;
  size_t room =
      PW_MIN(PW_MAX(PW_TUNED(variants_total_nodes) / entry_count, PW_TUNED(variants_least_nodes)),
             PW_TUNED(variants_most_nodes));
  exporter self = {.sources = sources, .condition_rows = json_array()};
  json_decref(node_number(&self, model->root));
  json_t *rows = node_rows(&self, room), *files = json_array();
  for (uint32_t i = 0; i < self.file_names.count; i++)
    json_array_append_new(
        files, json_pack("{so}", "file", pw_json_text(pw_names_text(&self.file_names, i, NULL))));
  PW_RELEASE(self.queue);
  PW_RELEASE(self.deferred);
  pw_map_free(&self.nodes);
  pw_map_free(&self.effects);
  pw_map_free(&self.conditions);
  pw_names_free(&self.file_names);
  return json_pack("{so so so so}", "file", pw_json_text(entry), "files", files, "conditions",
                   self.condition_rows, "nodes", rows);
}
