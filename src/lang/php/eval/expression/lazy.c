#include "lang/php/eval/expression/lazy.h"

#include "lang/php/domain/object.h"
#include "lang/php/machine/frame.h"
#include "lang/php/machine/function.h"
#include "lang/php/machine/unit.h"
#include "lang/php/value/value.h"

#include <string.h>

static bool is_same_text(const pw_php_ast *a, const pw_php_ast *b) {
  if (!a || !b) return a == b;
  if (a->kind != b->kind || a->count != b->count || a->text.size != b->text.size ||
      (a->text.size && memcmp(a->text.bytes, b->text.bytes, a->text.size) != 0))
    return false;
  for (uint32_t i = 0; i < a->count; i++)
    if (!is_same_text(a->children[i], b->children[i])) return false;
  return true;
}

/* Whether the test asks only if the target is set, in one of the usual ways. */
static bool tests_presence(const pw_php_ast *test, const pw_php_ast *target) {
  if (!test || is_same_text(test, target)) return test;
  const pw_php_ast *first = test->count ? test->children[0] : NULL;
  switch (test->kind) {
  case PW_PHP_AST_UNARY:
    return (test->op == PW_PHP_NOT || test->op == PW_PHP_EMPTY) && tests_presence(first, target);
  case PW_PHP_AST_ISSET:
  case PW_PHP_AST_INSTANCEOF: return is_same_text(first, target);
  case PW_PHP_AST_BINARY:
    return test->op >= PW_PHP_EQUAL && test->op <= PW_PHP_NOT_IDENTICAL &&
           (first->kind == PW_PHP_AST_NULL || test->children[1]->kind == PW_PHP_AST_NULL) &&
           is_same_text(test->children[first->kind == PW_PHP_AST_NULL], target);
  case PW_PHP_AST_CALL:
    return test->children[1]->count == 1 &&
           is_same_text(test->children[1]->children[0]->children[0], target);
  default: return false;
  }
}

/* The test must stand at the top of the function, so that no call passes it by. */
static bool is_guarded(const pw_php_ast *body, const pw_php_ast *assignment) {
  if (assignment->op == PW_PHP_COALESCE) return true;
  for (uint32_t i = 0; body->kind == PW_PHP_AST_LIST && i < body->count; i++) {
    const pw_php_ast *statement = body->children[i];
    if (statement && statement->kind == PW_PHP_AST_IF && statement->start < assignment->start &&
        statement->count == 1 &&
        tests_presence(statement->children[0]->children[0], assignment->children[0]))
      return true;
  }
  return false;
}

static pw_php_cell *cell_of(pw_php *php, const pw_php_lvalue *lvalue) {
  if (lvalue->cell)
    return lvalue->cell->value->kind == PW_PAGE_ALIAS ? lvalue->cell->value->pointer : lvalue->cell;
  bool is_own = lvalue->name.symbol && lvalue->holder == php->frame->self &&
                lvalue->holder->kind == PW_PAGE_OBJECT;
  return is_own ? pw_php_property_cell(php, lvalue->holder->pointer, lvalue->name.symbol) : NULL;
}

void pw_php_note_initialization(pw_php *php, const pw_php_ast *assignment,
                                const pw_php_lvalue *lvalue) {
  const pw_php_frame *frame = php->frame;
  /* What a function makes from its arguments may differ from call to call. */
  if (!frame->locals || lvalue->key_count || frame->argument_count) return;
  const void **is_lazy = &frame->unit->sites[assignment->id];
  if (!*is_lazy) *is_lazy = pw_php_bool(is_guarded(frame->function->node->children[1], assignment));
  pw_php_cell *cell = *is_lazy == pw_php_true ? cell_of(php, lvalue) : NULL;
  if (cell && cell->kind == PW_PHP_CELL_HEAP) cell->is_lazy = true;
}
