#include "support/page_models.h"

#include <string.h>

static const char *name_of(const void *context, uint32_t file) {
  (void)context, (void)file;
  return "page.php";
}

static uint32_t line_of(const void *context, uint32_t file, uint32_t literal, uint32_t offset) {
  (void)context, (void)file, (void)offset;
  return literal + 1;
}

const pw_page_sources page_sources = {.name = name_of, .line = line_of};

pw_page_node *page_node(page_builder *self, pw_page_kind kind) {
  pw_page_node *node = pw_arena_new(&self->arena, 1, sizeof *node);
  node->kind = (uint8_t)kind;
  node->types = kind == PW_PAGE_INTEGER ? PW_TYPE_INT : PW_TYPE_STRING;
  node->id = ++self->last_id;
  return node;
}

page_part page_text(page_builder *self, const char *text) {
  pw_page_node *node = page_node(self, PW_PAGE_TEXT);
  node->size = (uint32_t)strlen(text);
  node->text.bytes = pw_arena_copy(&self->arena, text, node->size);
  node->text.literal = self->literals++;
  return node;
}

page_part page_unknown(page_builder *self, const char *name, uint16_t types) {
  pw_page_node *node = page_node(self, PW_PAGE_UNKNOWN);
  node->types = types;
  node->newest = node->id;
  node->unknown = (pw_page_unknown){.source = PW_SOURCE_REQUEST, .name = name};
  return node;
}

page_part page_join(page_builder *self, const page_part *parts) {
  page_part whole = *parts;
  while (*++parts) {
    pw_page_node *node = page_node(self, PW_PAGE_CONCAT);
    node->concat.left = whole;
    node->concat.right = *parts;
    whole = node;
  }
  return whole;
}

page_part page_choice(page_builder *self, const pw_page_condition *condition, page_part then,
                      page_part otherwise) {
  pw_page_node *node = page_node(self, PW_PAGE_CHOICE);
  node->choice.condition = condition;
  node->choice.then = then;
  node->choice.otherwise = otherwise;
  return node;
}

page_part page_repeat(page_builder *self, page_part body, uint32_t first_local) {
  pw_page_node *node = page_node(self, PW_PAGE_REPEAT);
  node->group.body = body;
  node->group.first_local = first_local + 1;
  node->group.end_local = node->id;
  return node;
}

static pw_page_condition *new_condition(page_builder *self, pw_page_test test) {
  pw_page_condition *condition = pw_arena_new(&self->arena, 1, sizeof *condition);
  *condition = (pw_page_condition){.test = (uint8_t)test, .size = 1, .id = ++self->last_id};
  return condition;
}

pw_page_condition *page_atom(page_builder *self, pw_page_test test, page_part subject,
                             page_part operand) {
  pw_page_condition *atom = new_condition(self, test);
  atom->subject = subject;
  atom->operand = operand;
  atom->newest = subject->newest;
  return atom;
}

const pw_page_condition *page_flag(page_builder *self, const char *name) {
  return page_atom(self, PW_TEST_TRUTHY, page_unknown(self, name, PW_TYPE_DATA), NULL);
}

const pw_page_condition *page_logic(page_builder *self, const pw_page_condition *left,
                                    const pw_page_condition *right) {
  pw_page_condition *condition = new_condition(self, right ? PW_TEST_AND : PW_TEST_NOT);
  condition->left = left;
  condition->right = right;
  return condition;
}

pw_page_model page_model(const page_builder *self, page_part root) {
  return (pw_page_model){root, self->last_id + 1};
}
