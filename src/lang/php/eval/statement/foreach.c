#include "lang/php/eval/statement/foreach.h"

#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/assignment.h"
#include "lang/php/eval/expression/generator.h"
#include "lang/php/eval/expression/lvalue.h"
#include "lang/php/eval/expression/traverse.h"
#include "lang/php/eval/statement/loop.h"
#include "lang/php/eval/statement/rewrite.h"
#include "lang/php/machine/log.h"
#include "lang/php/state/join.h"
#include "lang/php/syntax/ast.h"
#include "lang/php/value/value.h"

typedef struct each {
  const pw_php_ast *node;
  pw_php_lvalue subject;
  bool writes_back;
  bool is_rewrite;
} each;

/* By reference, the entry is copied in and out: a lasting alias would be shared with every copy of
 * the array, which in PHP it is not once the loop has moved on. */
static void run_each(pw_php *php, pw_php_value key, pw_php_value value, void *context) {
  each *own = context;
  const pw_php_ast *node = own->node;
  if (node->children[2]) pw_php_assign(php, node->children[2], key);
  if (!own->writes_back) {
    pw_php_assign(php, node->children[1], value);
    pw_php_execute_body(php, node->children[3]);
    return;
  }
  pw_php_cell *copy = pw_php_new_cell(php, value, php->world->clock.epoch);
  pw_php_bind(php, node->children[1], pw_php_handle(php, PW_PAGE_ALIAS, copy));
  pw_php_join_point *outer = php->joins.items + php->joins.count - 1;
  while (outer->kind != PW_PHP_JOIN_BREAK || outer->node != node) outer--;
  pw_php_join_point *done = pw_php_open_join(php, PW_PHP_JOIN_PLAIN),
                    *stop = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  outer->kind = PW_PHP_JOIN_PLAIN; /* so that a break comes here first */
  outer->node = NULL;
  pw_php_execute_body(php, node->children[3]);
  pw_php_jump(php, done, pw_php_false);
  pw_php_close_join(php, stop, NULL);
  pw_php_condition has_stopped = pw_php_truth(php, pw_php_close_join(php, done, pw_php_true));
  outer->kind = PW_PHP_JOIN_BREAK;
  outer->node = node;
  own->subject.keys[own->subject.key_count - 1] = key;
  if (copy->value != value || own->is_rewrite)
    pw_php_change_lvalue(php, &own->subject, PW_PHP_CHANGE_ASSIGN,
                         pw_php_resolve(php, copy->value));
  if (node->children[1]->kind == PW_PHP_AST_VARIABLE)
    pw_php_bind(php, node->children[1], copy->value);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, has_stopped)) {
    pw_php_jump(php, outer, NULL);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
}

void pw_php_execute_foreach(pw_php *php, const pw_php_ast *node) {
  each own;
  own.node = node;
  own.writes_back = node->flags & PW_PHP_AST_BY_REFERENCE && pw_php_is_lvalue(node->children[0]);
  if (own.writes_back) pw_php_find_lvalue(php, node->children[0], &own.subject);
  pw_php_value subject = own.writes_back ? pw_php_read_lvalue(php, &own.subject)
                                         : pw_php_value_of(php, node->children[0]);
  own.writes_back = own.writes_back && own.subject.key_count++ < PW_PHP_MAX_KEYS;
  subject = pw_php_suspendable(php, node, subject);
  own.is_rewrite = subject->flags & PW_PAGE_TAINTED && pw_php_is_rewrite(node);
  if (own.is_rewrite) pw_php_start_rewrite(php, node, subject);
  pw_php_join_point *end = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  end->node = node;
  end->held = subject;
  pw_php_traverse(php, subject,
                  &(pw_php_consumer){.take = run_each, .context = &own, .frame = php->frame});
  pw_php_close_join(php, end, NULL);
  if (own.is_rewrite) pw_php_finish_rewrite(php, node);
}

void pw_php_continue_foreach(pw_php *php, const pw_php_ast *node, pw_php_value cursor) {
  each own = {.node = node};
  pw_php_traverse(php, cursor,
                  &(pw_php_consumer){.take = run_each, .context = &own, .frame = php->frame});
}
