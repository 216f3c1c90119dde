#include "lang/php/proof/unprintable.h"

#include "lang/php/builtin/support/names.h"
#include "lang/php/proof/word.h"

#include <string.h>

typedef struct marker {
  const pw_php_tree *tree;
  const pw_names *functions;
  uint8_t *marks;
  bool has_labels; /* so a goto may enter any block */
} marker;

typedef enum truth { FAILS = -1, OPEN, HOLDS } truth;

/* Of an expression that is written with literals alone, or that they decide. */
static truth truth_of(const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_NULL) return FAILS;
  if (node->kind == PW_PHP_AST_BOOLEAN || node->kind == PW_PHP_AST_INTEGER)
    return node->integer ? HOLDS : FAILS;
  if (node->kind == PW_PHP_AST_UNARY && node->op == PW_PHP_NOT) return -truth_of(node->children[0]);
  if (node->kind != PW_PHP_AST_BINARY || (node->op != PW_PHP_AND && node->op != PW_PHP_OR))
    return OPEN;
  truth left = truth_of(node->children[0]), right = truth_of(node->children[1]);
  return node->op == PW_PHP_AND ? PW_MIN(left, right) : PW_MAX(left, right);
}

/* Whether what follows the statement in its block never runs. */
static bool leaves(const pw_php_ast *node) {
  switch (node ? node->kind : PW_PHP_AST_NULL) {
  case PW_PHP_AST_RETURN:
  case PW_PHP_AST_BREAK:
  case PW_PHP_AST_CONTINUE:
  case PW_PHP_AST_EXIT: return true;
  case PW_PHP_AST_UNARY: return node->op == PW_PHP_THROW;
  case PW_PHP_AST_LIST:
    for (uint32_t i = 0; i < node->count; i++)
      if (leaves(node->children[i])) return true;
    return false;
  case PW_PHP_AST_IF:
    for (uint32_t i = 0; i < node->count; i++) {
      const pw_php_ast *test = node->children[i]->children[0];
      truth holds = test ? truth_of(test) : HOLDS;
      if (holds != FAILS && !leaves(node->children[i]->children[1])) return false;
      if (holds == HOLDS) return true;
    }
    return false;
  default: return false;
  }
}

static bool holds_kind(const pw_php_ast *node, pw_php_ast_kind kind) {
  for (uint32_t i = 0; node && i < node->count; i++)
    if (holds_kind(node->children[i], kind)) return true;
  return node && node->kind == kind;
}

/* A file that begins with an exit may be a template that is read as text, so its HTML is left out.
 */
static void mark_all(const marker *self, const pw_php_ast *node, bool with_html) {
  if (!node || node->kind == PW_PHP_AST_STATIC) return; /* reflection reads its value */
  if (node->kind == PW_PHP_AST_STRING && node->literal != PW_PHP_NO_LITERAL)
    self->marks[node->literal] |= with_html || !self->tree->literals.items[node->literal].is_html;
  for (uint32_t i = 0; i < node->count; i++) mark_all(self, node->children[i], with_html);
}

/* The literals that an expression is put together from, where its value is only looked at. */
static void mark_operand(const marker *self, const pw_php_ast *node) {
  if (!node) return;
  if (node->kind == PW_PHP_AST_STRING) mark_all(self, node, true);
  bool is_built = node->kind == PW_PHP_AST_INTERPOLATE || node->kind == PW_PHP_AST_ARRAY ||
                  node->kind == PW_PHP_AST_ITEM || node->kind == PW_PHP_AST_LIST ||
                  (node->kind == PW_PHP_AST_BINARY && node->op == PW_PHP_CONCAT);
  for (uint32_t i = 0; is_built && i < node->count; i++) mark_operand(self, node->children[i]);
}

/* By position, the built-ins that only look at an argument. */
static const char *const lookers[] = {
    "preg_match preg_match_all preg_replace preg_replace_callback preg_split preg_grep str_replace "
    "str_ireplace explode in_array array_key_exists strlen strcmp strcasecmp strncmp strncasecmp",
    "strpos stripos strrpos strripos mb_strpos mb_stripos str_contains str_starts_with "
    "str_ends_with substr_count strspn strcspn trim ltrim rtrim strip_tags in_array strcmp "
    "strcasecmp strncmp strncasecmp",
    "version_compare"};

static void mark_arguments(const marker *self, const pw_php_ast *call) {
  const pw_php_ast *name = call->children[0], *list = call->children[1];
  if (name->kind != PW_PHP_AST_NAME || (!name->other && strchr(name->text.bytes, '\\'))) return;
  for (uint32_t i = 0; list && i < list->count && i < PW_COUNT(lookers); i++) {
    const pw_php_ast *argument = list->children[i];
    if (argument->text.bytes || argument->flags & PW_PHP_AST_SPREAD) return;
    if (argument->children[0]->kind != PW_PHP_AST_VARIABLE &&
        pw_php_listed(lookers[i], pw_php_word_of(name->text).bytes) &&
        !pw_php_has_word(self->functions, name->text))
      mark_operand(self, argument->children[0]);
  }
}

static void mark_block(const marker *self, const pw_php_ast *block) {
  uint32_t at = 0;
  while (at + 1 < block->count && !leaves(block->children[at])) at++;
  for (at++; at < block->count; at++) {
    const pw_php_ast *statement = block->children[at];
    /* PHP declares functions and classes before the file starts to run. */
    if (!holds_kind(statement, PW_PHP_AST_FUNCTION) && !holds_kind(statement, PW_PHP_AST_CLASS))
      mark_all(self, statement, block != self->tree->root);
  }
}

static void mark_branches(const marker *self, const pw_php_ast *node) {
  bool is_taken = false;
  for (uint32_t i = 0; i < node->count; i++) {
    const pw_php_ast *branch = node->children[i];
    truth holds = branch->children[0] ? truth_of(branch->children[0]) : OPEN;
    if (is_taken || holds == FAILS) mark_all(self, is_taken ? branch : branch->children[1], true);
    is_taken |= holds == HOLDS;
  }
}

static void mark_operator(const marker *self, const pw_php_ast *node) {
  if (node->op >= PW_PHP_EQUAL && node->op <= PW_PHP_SPACESHIP) {
    mark_operand(self, node->children[0]);
    mark_operand(self, node->children[1]);
  } else if ((node->op == PW_PHP_AND || node->op == PW_PHP_OR) &&
             truth_of(node->children[0]) == (node->op == PW_PHP_AND ? FAILS : HOLDS)) {
    mark_all(self, node->children[1], true);
  }
}

static void walk(const marker *self, const pw_php_ast *node) {
  if (!node) return;
  if (node->kind == PW_PHP_AST_CALL) mark_arguments(self, node);
  if (node->kind == PW_PHP_AST_BINARY) mark_operator(self, node);
  if (node->kind == PW_PHP_AST_CASE) mark_operand(self, node->children[0]);
  if (node->kind == PW_PHP_AST_CONDITIONAL && truth_of(node->children[0]) != OPEN)
    mark_all(self, node->children[truth_of(node->children[0]) == HOLDS ? 2 : 1], true);
  if (!self->has_labels) {
    if (node->kind == PW_PHP_AST_LIST) mark_block(self, node);
    if (node->kind == PW_PHP_AST_IF) mark_branches(self, node);
    if (node->kind == PW_PHP_AST_WHILE && truth_of(node->children[0]) == FAILS)
      mark_all(self, node->children[1], true);
  }
  for (uint32_t i = 0; i < node->count; i++) walk(self, node->children[i]);
}

void pw_php_mark_unprintable(const pw_php_tree *tree, const pw_names *functions, uint8_t *marks) {
  walk(&(marker){tree, functions, marks, holds_kind(tree->root, PW_PHP_AST_LABEL)}, tree->root);
}
