/* Statements: the dispatch on their kinds, blocks, branches and declarations. */
#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/destructor.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/call/parameter.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/assignment.h"
#include "lang/php/eval/expression/expression.h"
#include "lang/php/eval/expression/traverse.h"
#include "lang/php/eval/statement/foreach.h"
#include "lang/php/eval/statement/jump.h"
#include "lang/php/eval/statement/loop.h"
#include "lang/php/eval/statement/resume.h"
#include "lang/php/eval/statement/stop.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/limits.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/constant.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/installed.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/state/runs/checkpoint.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/state/runs/routine.h"
#include "lang/php/state/variable.h"
#include "lang/php/summary/summary.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/value.h"

static void execute_block(pw_php *php, const pw_php_ast *block) {
  const void **has_labels = &php->frame->unit->sites[block->id];
  for (uint32_t i = 0; !*has_labels; i++)
    if (i == block->count || block->children[i]->kind == PW_PHP_AST_LABEL)
      *has_labels = pw_php_bool(i < block->count);
  if (*has_labels == pw_php_true) {
    pw_php_execute_labelled(php, block, 0);
    return;
  }
  const pw_php_prefix *outer = php->stack.prefix;
  pw_php_prefix prefix;
  uint64_t start = pw_php_effort(php);
  uint32_t next = block == php->checkpoint_block ? pw_php_pass_checkpoint(php, pw_php_execute) : 0;
  while (next < block->count && pw_php_alive(php)) {
    uint64_t effort = pw_php_effort(php) - start;
    if (effort > PW_TUNED(php_checkpoint_effort) && (!outer || effort > outer->effort)) {
      prefix = (pw_php_prefix){block, next, php->stack.depth, effort};
      php->stack.prefix = &prefix;
    }
    pw_php_execute(php, block->children[next++]);
  }
  php->stack.prefix = outer;
  if (php->status == PW_PHP_EXITED) pw_php_note_stop_in(php, block, next);
}

static pw_php_condition test_case(pw_php *php, const pw_php_ast *node, uint32_t index) {
  const pw_php_ast *test = node->children[index]->children[0];
  if (!test) return pw_php_always;
  php->line = test->line;
  return pw_php_test(php, test);
}

/* `first` is the outcome of the first test. */
static void execute_cases(pw_php *php, const pw_php_ast *node, pw_php_condition first) {
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  /* A library's script may be a front controller. */
  bool is_script = !php->frame->locals && php->frame->unit->is_library;
  for (uint32_t i = 0; i < node->count && !branch->is_settled; i++) {
    if (!pw_php_enter_side(php, branch, i ? test_case(php, node, i) : first)) continue;
    const pw_php_ast *side = node->children[i]->children[1];
    if (is_script && !branch->is_settled)
      pw_php_run_script_side(php, node, side, pw_php_execute);
    else
      pw_php_execute(php, side);
    pw_php_leave_side(php, branch, NULL);
  }
  if (is_script) pw_php_close_script_branch(php, node);
  pw_php_close_join(php, branch, NULL);
}

/* Whether this outcome of its first test takes an `if` of the entry point to the end of the page,
 * though it need not exit. */
static bool leads_to_end(const pw_php *php, const pw_php_ast *node, pw_php_condition first) {
  const pw_php_ast *root = php->frame->unit->tree->root, *last = node->children[node->count - 1];
  if (php->frame->caller || first->test > PW_TEST_FALSE) return false;
  if (root->children[root->count - 1] == node) return !last->children[0];
  const pw_php_ast *body = (first == pw_php_always ? node->children[0] : last)->children[1];
  while (body && body->kind == PW_PHP_AST_LIST)
    body = body->count ? body->children[body->count - 1] : NULL;
  return (first == pw_php_always || !last->children[0]) && body && body->kind == PW_PHP_AST_RETURN;
}

static void execute_if(pw_php *php, const pw_php_ast *node) {
  pw_php_before_test(php);
  pw_php_condition first = test_case(php, node, 0);
  if (!php->stack.missed_path) {
    execute_cases(php, node, first);
    return;
  }
  if (!leads_to_end(php, node, first) || !pw_php_let_exist(php, php->stack.missed_path)) {
    pw_php_guard guard = pw_php_open_guard(php, first);
    execute_cases(php, node, first);
    if (!pw_php_close_guard(php, guard)) return;
  }
  execute_if(php, node);
}

/* A plain `break` ends the side without a jump, which keeps each case's condition simple. */
static void fall_through(pw_php *php, const pw_php_ast *cases, uint32_t first) {
  for (uint32_t i = first; i < cases->count && pw_php_alive(php); i++) {
    const pw_php_ast *body = cases->children[i]->children[1];
    for (uint32_t j = 0; j < body->count; j++) {
      const pw_php_ast *statement = body->children[j];
      if (statement->kind == PW_PHP_AST_BREAK && (!statement->count || !statement->children[0]))
        return;
      pw_php_execute(php, statement);
    }
  }
}

static void execute_switch(pw_php *php, const pw_php_ast *node) {
  pw_php_value subject = pw_php_materialize(php, pw_php_value_of(php, node->children[0]));
  const pw_php_ast *cases = node->children[1];
  pw_php_join_point *end = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  uint32_t otherwise = cases->count;
  pw_php_condition any = pw_php_never;
  for (uint32_t i = 0; i < cases->count && !branch->is_settled; i++) {
    const pw_php_ast *test = cases->children[i]->children[0];
    if (!test) otherwise = i;
    if (test && any != pw_php_always)
      any = pw_php_or(php, any,
                      pw_php_compare(php, PW_PHP_EQUAL, subject, pw_php_value_of(php, test)));
    if (!cases->children[i]->children[1]->count && i + 1 < cases->count) continue;
    if (pw_php_enter_side(php, branch, any)) {
      fall_through(php, cases, i);
      pw_php_leave_side(php, branch, NULL);
    }
    any = pw_php_never;
  }
  if (pw_php_enter_side(php, branch, pw_php_always)) fall_through(php, cases, otherwise);
  pw_php_close_join(php, branch, NULL);
  pw_php_close_join(php, end, NULL);
}

static void execute_return(pw_php *php, const pw_php_ast *node) {
  const pw_php_frame *frame = php->frame;
  const pw_php_ast *result = node->count ? node->children[0] : NULL;
  bool is_reference = frame->locals && frame->function->node->flags & PW_PHP_AST_BY_REFERENCE;
  pw_php_value value = !result        ? pw_php_null
                       : is_reference ? pw_php_reference(php, result)
                                      : pw_php_value_of(php, result);
  if (frame->locals && frame->function->node->children[2]) value = pw_php_typed_result(php, value);
  pw_php_leave_for(php, frame->returns, value);
}

static pw_php_value bind_global(pw_php *php, pw_php_value name, void *context) {
  (void)context;
  pw_php_text text = pw_php_bytes(php, name);
  if (!text.bytes) return NULL;
  const pw_php_symbol *symbol = pw_php_intern(php, text.bytes, text.size);
  if (!symbol->is_superglobal)
    pw_php_set(php, pw_php_variable_named(php, symbol),
               pw_php_alias_of(php, pw_php_global(php, symbol)));
  return NULL;
}

static void execute_global(pw_php *php, const pw_php_ast *variable) {
  if (variable->kind != PW_PHP_AST_VARIABLE) {
    pw_php_split(php, pw_php_value_of(php, variable->children[0]), bind_global, NULL);
    return;
  }
  pw_php_cell *global = pw_php_global(php, pw_php_site_symbol(php, variable, false));
  pw_php_note_global(php, global);
  pw_php_set(php, pw_php_slot(php, variable->slot), pw_php_alias_of(php, global));
}

static void execute_static(pw_php *php, const pw_php_ast *node) {
  uint64_t key = pw_php_key(node, (uintptr_t)php->frame->class + (uintptr_t)php->frame->captured);
  pw_php_value alias = pw_php_lookup(php, PW_PHP_NAMES, key);
  if (!alias) {
    pw_php_value value = node->children[1] ? pw_php_value_of(php, node->children[1]) : pw_php_null;
    alias = pw_php_handle(php, PW_PAGE_ALIAS, pw_php_new_cell(php, value, 0));
    pw_php_remember(php, PW_PHP_NAMES, key, alias);
    pw_php_list_variable(php, &php->world->globals.statics, NULL, alias->pointer);
  }
  pw_php_set(php, pw_php_slot(php, node->children[0]->slot), alias);
}

/* `file_exists($path) or die` guards the rest as an `if` does. */
static void execute_expression(pw_php *php, const pw_php_ast *node) {
  if (node->kind != PW_PHP_AST_BINARY || (node->op != PW_PHP_AND && node->op != PW_PHP_OR)) {
    pw_php_value_of(php, node);
    return;
  }
  pw_php_guard guard;
  do {
    pw_php_before_test(php);
    pw_php_condition left = pw_php_test(php, node->children[0]);
    guard = pw_php_open_guard(php, left);
    pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
    if (pw_php_enter_side(php, branch, node->op == PW_PHP_AND ? left : pw_php_negate(php, left))) {
      pw_php_value_of(php, node->children[1]);
      pw_php_leave_side(php, branch, NULL);
    }
    pw_php_close_join(php, branch, NULL);
  } while (pw_php_close_guard(php, guard));
}

void pw_php_execute(pw_php *php, const pw_php_ast *node) {
  if (!node || !pw_php_alive(php)) return;
  if (php->frame->consumer && php->frame->consumer->is_seeking) {
    pw_php_seek(php, node);
    return;
  }
  if (node->kind == PW_PHP_AST_LIST) {
    execute_block(php, node);
    return;
  }
  php->line = php->operand_line = node->line;
  php->world->stop.statement = NULL;
  php->world->stop.uncaught = NULL;
  if (!php->frame->unit->is_library && !php->frame->unit->is_prelude && !php->stack.loading.count)
    php->world->counts.own_effort = pw_php_charged_effort(php);
  if (!pw_php_tick(php)) {
    pw_php_give_up(php, "the rest of the page, at the limit of effort, time or memory");
    return;
  }
  if (!php->frame->covered[node->id]) {
    php->frame->covered[node->id] = true;
    pw_php_note_coverage(php);
    pw_php_note_statement(php, node);
  }
  switch (node->kind) {
  case PW_PHP_AST_ECHO:
    for (uint32_t i = 0; i < node->count; i++) {
      pw_php_value value = pw_php_value_of(php, node->children[i]);
      php->line = node->line;
      pw_php_echo(php, value);
    }
    break;
  case PW_PHP_AST_IF: execute_if(php, node); break;
  case PW_PHP_AST_SWITCH: execute_switch(php, node); break;
  case PW_PHP_AST_WHILE:
  case PW_PHP_AST_DO:
  case PW_PHP_AST_FOR: pw_php_execute_loop(php, node); break;
  case PW_PHP_AST_FOREACH: pw_php_execute_foreach(php, node); break;
  case PW_PHP_AST_BREAK:
  case PW_PHP_AST_CONTINUE: pw_php_execute_break(php, node); break;
  case PW_PHP_AST_RETURN: execute_return(php, node); break;
  case PW_PHP_AST_GOTO: pw_php_execute_goto(php, node); break;
  case PW_PHP_AST_LABEL: break;
  case PW_PHP_AST_TRY: pw_php_execute_try(php, node); break;
  case PW_PHP_AST_GLOBAL:
    for (uint32_t i = 0; i < node->count && php->frame->owner; i++)
      execute_global(php, node->children[i]);
    break;
  case PW_PHP_AST_STATIC: execute_static(php, node); break;
  case PW_PHP_AST_UNSET:
    for (uint32_t i = 0; i < node->count; i++) pw_php_bind(php, node->children[i], pw_php_absent);
    break;
  case PW_PHP_AST_DEFINE:
    pw_php_define(php, pw_php_site_symbol(php, node, false),
                  pw_php_value_of(php, node->children[0]));
    break;
  case PW_PHP_AST_FUNCTION: pw_php_declare_function(php, node); break;
  case PW_PHP_AST_CLASS: pw_php_declare_class(php, node); break;
  default: execute_expression(php, node);
  }
  if (php->status == PW_PHP_EXITED) pw_php_note_stop(php, node);
  pw_php_release(php, NULL);
}
