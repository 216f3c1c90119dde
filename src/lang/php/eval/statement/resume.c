#include "lang/php/eval/statement/resume.h"

#include "lang/php/domain/heap.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/generator.h"
#include "lang/php/eval/expression/traverse.h"
#include "lang/php/eval/statement/foreach.h"
#include "lang/php/eval/statement/jump.h"
#include "lang/php/eval/statement/loop.h"
#include "lang/php/machine/function.h"
#include "lang/php/state/join.h"

/* The rest of the iteration that was suspended, and then those after it. */
static void resume_loop(pw_php *php, const pw_php_ast *node, const pw_php_ast *body) {
  pw_php_join_point *end = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  pw_php_execute_body(php, body);
  if (node->kind == PW_PHP_AST_FOREACH)
    pw_php_continue_foreach(php, node, pw_php_saved_cursor(php, node));
  else
    pw_php_continue_loop(php, node);
  pw_php_close_join(php, end, NULL);
}

static void resume_cases(pw_php *php, const pw_php_ast *cases, const pw_php_ast *yield) {
  pw_php_join_point *end = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  uint32_t at = 0;
  while (!pw_php_holds_yield(cases->children[at], yield)) at++;
  for (; at < cases->count; at++) pw_php_execute(php, cases->children[at]->children[1]);
  pw_php_close_join(php, end, NULL);
}

/* The block of an `if` or a `try` that pw_php_holds_yield the yield, or NULL. */
static const pw_php_ast *clause_with(const pw_php_ast *clauses, const pw_php_ast *yield) {
  for (uint32_t i = 0; i < clauses->count; i++) {
    const pw_php_ast *body = clauses->children[i]->children[clauses->children[i]->count - 1];
    if (pw_php_holds_yield(body, yield)) return body;
  }
  return NULL;
}

void pw_php_seek(pw_php *php, const pw_php_ast *node) {
  pw_php_frame *frame = php->frame;
  pw_php_consumer *consumer = frame->consumer;
  const pw_php_ast *yield = consumer->resumed, *last = node->children[node->count - 1];
  if (node == frame->function->node->children[1])
    for (uint32_t i = 0; i < frame->scope->variable_count; i++)
      pw_php_set(php, &frame->locals[i],
                 pw_php_saved_cell(php, consumer->generator, '$', i)->value);
  bool is_loop = node->kind >= PW_PHP_AST_WHILE && node->kind <= PW_PHP_AST_FOREACH;
  if (node->kind == PW_PHP_AST_LIST) {
    uint32_t at = 0;
    while (!pw_php_holds_yield(node->children[at], yield)) at++;
    for (; at < node->count; at++) pw_php_execute(php, node->children[at]);
  } else if (is_loop && pw_php_holds_yield(last, yield)) {
    resume_loop(php, node, last);
  } else if (node->kind == PW_PHP_AST_IF && clause_with(node, yield)) {
    pw_php_execute(php, clause_with(node, yield));
  } else if (node->kind == PW_PHP_AST_SWITCH && clause_with(last, yield)) {
    resume_cases(php, last, yield);
  } else if (node->kind == PW_PHP_AST_TRY && pw_php_holds_yield(node->children[0], yield)) {
    pw_php_execute_try(php, node);
  } else if (node->kind == PW_PHP_AST_TRY) {
    pw_php_execute(php, clause_with(node->children[1], yield));
    pw_php_execute(php, last);
  } else {
    /* The statement is evaluated again, and its yield now gives what was sent. */
    consumer->is_seeking = false;
    pw_php_execute(php, node);
  }
}
