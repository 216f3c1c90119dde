#include "lang/php/eval/expression/generator.h"

#include "lang/php/domain/arithmetic.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/function.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/call/throw.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/traverse.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/join.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

#include <stdio.h>

enum { NOT_STARTED = 0, ENDED = -1 };

static pw_php_cell *field(pw_php *php, pw_php_value generator, const char *name) {
  pw_php_cell *cell = pw_php_property_cell(php, generator->pointer, pw_php_symbol_of(php, name));
  cell->is_saved = true;
  return cell;
}

pw_php_cell *pw_php_saved_cell(pw_php *php, pw_php_value generator, char kind, uint32_t number) {
  char name[16];
  snprintf(name, sizeof name, "%c%u", kind, number);
  return field(php, generator, name);
}

static bool is_yield(const pw_php_ast *node) {
  return node->kind == PW_PHP_AST_YIELD ||
         (node->kind == PW_PHP_AST_UNARY && node->op == PW_PHP_YIELD_FROM);
}

bool pw_php_holds_yield(const pw_php_ast *node, const pw_php_ast *yield) {
  if (!node || node->kind == PW_PHP_AST_CLOSURE || node->kind >= PW_PHP_AST_FUNCTION) return false;
  if (yield ? node == yield : is_yield(node)) return true;
  for (uint32_t i = 0; i < node->count; i++)
    if (pw_php_holds_yield(node->children[i], yield)) return true;
  return false;
}

static pw_php_value run(pw_php *php, pw_php_value generator, pw_php_consumer *consumer) {
  const pw_php_closure *closure = pw_php_object_of(generator)->closure;
  pw_php_forbid_memos(php);
  pw_php_set(php, field(php, generator, "point"), pw_php_int(php, ENDED));
  pw_php_value result = pw_php_run_body(php, &closure->callee, &closure->arguments, NULL, consumer);
  pw_php_set(php, field(php, generator, "result"), result);
  return result;
}

bool pw_php_run_generator(pw_php *php, pw_php_value generator, pw_php_consumer *consumer) {
  pw_php_value point = pw_php_load(php, field(php, generator, "point"), NULL);
  /* A weak object stands for many generators, some of them new. */
  if (point != pw_php_int(php, NOT_STARTED) && !pw_php_object_of(generator)->is_weak) return false;
  pw_php_consumer own = *consumer;
  own.next_key = pw_php_new_cell(php, pw_php_int(php, 0), php->world->clock.epoch);
  consumer->result = run(php, generator, &own);
  return true;
}

static void suspend(pw_php *php, pw_php_value key, pw_php_value value, void *context) {
  const pw_php_ast *yield = context;
  pw_php_frame *frame = php->frame;
  pw_php_value generator = frame->consumer->generator;
  pw_php_set(php, field(php, generator, "point"), pw_php_int(php, yield->id + 1));
  pw_php_set(php, field(php, generator, "key"), key);
  pw_php_set(php, field(php, generator, "value"), value);
  for (uint32_t i = 0; i < frame->scope->variable_count; i++)
    pw_php_set(php, pw_php_saved_cell(php, generator, '$', i), frame->locals[i].value);
  pw_php_jump(php, frame->returns, NULL);
}

static pw_php_value new_cursor(pw_php *php, const pw_php_ast *node, pw_php_value subject) {
  pw_php_value cursor =
      pw_php_invoke(php, pw_php_c_string(php, "Pathwise\\Cursor::over"), &subject, 1);
  pw_php_set(php, pw_php_saved_cell(php, php->frame->consumer->generator, '@', node->id), cursor);
  return cursor;
}

pw_php_value pw_php_saved_cursor(pw_php *php, const pw_php_ast *node) {
  return pw_php_load(php, pw_php_saved_cell(php, php->frame->consumer->generator, '@', node->id),
                     NULL);
}

pw_php_value pw_php_suspendable(pw_php *php, const pw_php_ast *loop, pw_php_value subject) {
  const pw_php_consumer *consumer = php->frame->consumer;
  bool may_suspend = consumer && consumer->generator && pw_php_holds_yield(loop->children[3], NULL);
  return may_suspend ? new_cursor(php, loop, subject) : subject;
}

static pw_php_value delegate(pw_php *php, const pw_php_ast *node, pw_php_value cursor) {
  pw_php_consumer inner = {.take = suspend, .context = (void *)node, .frame = php->frame};
  pw_php_traverse(php, cursor, &inner);
  return pw_php_send(php, cursor, "result", NULL, 0);
}

pw_php_value pw_php_yield(pw_php *php, const pw_php_ast *node) {
  pw_php_consumer *consumer = php->frame->consumer;
  if (consumer && consumer->resumed == node) {
    consumer->resumed = NULL;
    if (consumer->is_thrown) pw_php_throw(php, consumer->sent);
    return node->kind == PW_PHP_AST_YIELD ? consumer->sent
                                          : delegate(php, node, pw_php_saved_cursor(php, node));
  }
  pw_php_value key =
      node->count > 1 && node->children[1] ? pw_php_value_of(php, node->children[1]) : NULL;
  pw_php_value value = node->children[0] ? pw_php_value_of(php, node->children[0]) : pw_php_null;
  if (!consumer || !pw_php_alive(php)) return pw_php_null;
  if (node->kind != PW_PHP_AST_YIELD) {
    if (consumer->generator) return delegate(php, node, new_cursor(php, node, value));
    pw_php_consumer inner = *consumer;
    inner.result = pw_php_null;
    pw_php_traverse(php, value, &inner);
    return inner.result;
  }
  if (!key) {
    key = consumer->next_key->value;
    pw_php_set(php, consumer->next_key, pw_php_increment(php, key, PW_PHP_ADD));
  } else if (key->types & PW_TYPE_INT) {
    pw_php_value next = consumer->next_key->value;
    pw_php_condition is_later = pw_php_and(php, pw_php_has_type(php, key, PW_TYPE_INT),
                                           pw_php_compare(php, PW_PHP_AT_LEAST, key, next));
    pw_php_value after = pw_php_increment(php, pw_php_to_int(php, key), PW_PHP_ADD);
    pw_php_set(php, consumer->next_key, pw_php_choice(php, is_later, after, next));
  }
  if (consumer->generator)
    suspend(php, key, value, (void *)node);
  else
    pw_php_give(php, consumer, key, value);
  return pw_php_null;
}

typedef struct resumption {
  pw_php_consumer consumer;
  pw_php_join_point *branch;
  pw_php_value point;
} resumption;

static void go_on_from(pw_php *php, const resumption *how, const pw_php_ast *yield) {
  pw_php_value point = pw_php_int(php, yield ? yield->id + 1 : NOT_STARTED);
  if (!pw_php_enter_side(php, how->branch,
                         pw_php_compare(php, PW_PHP_IDENTICAL, how->point, point)))
    return;
  pw_php_consumer consumer = how->consumer;
  consumer.resumed = yield;
  consumer.is_seeking = yield;
  run(php, consumer.generator, &consumer);
  pw_php_leave_side(php, how->branch, NULL);
}

static void try_yields(pw_php *php, const resumption *how, const pw_php_ast *node) {
  if (!pw_php_holds_yield(node, NULL)) return;
  if (is_yield(node)) go_on_from(php, how, node);
  for (uint32_t i = 0; i < node->count; i++) try_yields(php, how, node->children[i]);
}

pw_php_value pw_php_resume(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value generator = call->arguments[0];
  if (generator->kind != PW_PAGE_OBJECT || !pw_php_object_of(generator)->closure) return NULL;
  resumption how = {
      {.generator = generator,
       .next_key = field(php, generator, "next_key"),
       .sent = call->arguments[1],
       .is_thrown = call->arguments[2] == pw_php_true},
      pw_php_open_join(php, PW_PHP_JOIN_BRANCH),
      pw_php_materialize(php, pw_php_load(php, field(php, generator, "point"), NULL))};
  go_on_from(php, &how, NULL);
  try_yields(php, &how, pw_php_object_of(generator)->closure->callee.function->node->children[1]);
  return pw_php_close_join(php, how.branch, NULL);
}
