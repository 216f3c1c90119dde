/* Generators. One that a foreach starts runs straight through, and each yield runs the loop's body.
 * One that is stepped by hand is suspended instead: a yield stores the variables in the generator
 * and returns, and the next step descends through the statements to that yield and goes on from it.
 */
#include "lang/php/run/evaluate.h"

#include <stdio.h>

enum { NOT_STARTED = 0, ENDED = -1 };

static pw_php_cell *field(pw_php *php, pw_php_value generator, const char *name) {
  return pw_php_property_cell(php, generator->pointer, pw_php_symbol_of(php, name));
}

/* Of a variable by its slot, or of a loop's cursor by its node. */
static pw_php_cell *saved(pw_php *php, pw_php_value generator, char kind, uint32_t number) {
  char name[16];
  snprintf(name, sizeof name, "%c%u", kind, number);
  return field(php, generator, name);
}

static bool is_yield(const pw_php_ast *node) {
  return node->kind == PW_PHP_AST_YIELD ||
         (node->kind == PW_PHP_AST_UNARY && node->op == PW_PHP_YIELD_FROM);
}

/* Whether this yield, or with NULL any, is in the node. */
static bool holds(const pw_php_ast *node, const pw_php_ast *yield) {
  if (!node || node->kind == PW_PHP_AST_CLOSURE || node->kind >= PW_PHP_AST_FUNCTION) return false;
  if (yield ? node == yield : is_yield(node)) return true;
  for (uint32_t i = 0; i < node->count; i++)
    if (holds(node->children[i], yield)) return true;
  return false;
}

static pw_php_value run(pw_php *php, pw_php_value generator, pw_php_consumer *consumer) {
  const pw_php_closure *closure = pw_php_object_of(generator)->closure;
  pw_php_spoil(php);
  pw_php_set(php, field(php, generator, "point"), pw_php_int(php, ENDED));
  pw_php_value result = pw_php_run_body(php, &closure->callee, &closure->arguments, NULL, consumer);
  pw_php_set(php, field(php, generator, "result"), result);
  return result;
}

bool pw_php_run_generator(pw_php *php, pw_php_value generator, pw_php_consumer *consumer) {
  pw_php_value point = pw_php_load(php, field(php, generator, "point"), NULL);
  /* A shared one stands for many, some of them new. */
  if (point != pw_php_int(php, NOT_STARTED) && !pw_php_object_of(generator)->is_shared)
    return false;
  pw_php_consumer own = *consumer;
  own.next_key = pw_php_new_cell(php, pw_php_int(php, 0), php->world->epoch);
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
    pw_php_set(php, saved(php, generator, '$', i), frame->locals[i].value);
  pw_php_jump(php, frame->returns, NULL);
}

static pw_php_value new_cursor(pw_php *php, const pw_php_ast *node, pw_php_value subject) {
  pw_php_value cursor =
      pw_php_invoke(php, pw_php_c_string(php, "Pathwise\\Cursor::over"), &subject, 1);
  pw_php_set(php, saved(php, php->frame->consumer->generator, '@', node->id), cursor);
  return cursor;
}

static pw_php_value old_cursor(pw_php *php, const pw_php_ast *node) {
  return pw_php_load(php, saved(php, php->frame->consumer->generator, '@', node->id), NULL);
}

pw_php_value pw_php_suspendable(pw_php *php, const pw_php_ast *loop, pw_php_value subject) {
  const pw_php_consumer *consumer = php->frame->consumer;
  bool may_suspend = consumer && consumer->generator && holds(loop->children[3], NULL);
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
                                          : delegate(php, node, old_cursor(php, node));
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
    pw_php_set(php, consumer->next_key, pw_php_step(php, key, PW_PHP_ADD));
  }
  if (consumer->generator)
    suspend(php, key, value, (void *)node);
  else
    pw_php_give(php, consumer, key, value);
  return pw_php_null;
}

/* The rest of the round that was suspended, and then the rounds after it. */
static void resume_loop(pw_php *php, const pw_php_ast *node, const pw_php_ast *body) {
  pw_php_target *end = pw_php_open(php, PW_PHP_JOIN_BREAK);
  pw_php_execute_body(php, body);
  if (node->kind == PW_PHP_AST_FOREACH)
    pw_php_continue_foreach(php, node, old_cursor(php, node));
  else
    pw_php_continue_loop(php, node);
  pw_php_close(php, end, NULL);
}

static void resume_cases(pw_php *php, const pw_php_ast *cases, const pw_php_ast *yield) {
  pw_php_target *end = pw_php_open(php, PW_PHP_JOIN_BREAK);
  uint32_t at = 0;
  while (!holds(cases->children[at], yield)) at++;
  for (; at < cases->count; at++) pw_php_execute(php, cases->children[at]->children[1]);
  pw_php_close(php, end, NULL);
}

/* The block of an `if` or a `try` that holds the yield, or NULL. */
static const pw_php_ast *clause_with(const pw_php_ast *clauses, const pw_php_ast *yield) {
  for (uint32_t i = 0; i < clauses->count; i++) {
    const pw_php_ast *body = clauses->children[i]->children[clauses->children[i]->count - 1];
    if (holds(body, yield)) return body;
  }
  return NULL;
}

void pw_php_seek(pw_php *php, const pw_php_ast *node) {
  pw_php_frame *frame = php->frame;
  pw_php_consumer *consumer = frame->consumer;
  const pw_php_ast *yield = consumer->resumed, *last = node->children[node->count - 1];
  if (node == frame->function->node->children[1])
    for (uint32_t i = 0; i < frame->scope->variable_count; i++)
      pw_php_set(php, &frame->locals[i], saved(php, consumer->generator, '$', i)->value);
  bool is_loop = node->kind >= PW_PHP_AST_WHILE && node->kind <= PW_PHP_AST_FOREACH;
  if (node->kind == PW_PHP_AST_LIST) {
    uint32_t at = 0;
    while (!holds(node->children[at], yield)) at++;
    for (; at < node->count; at++) pw_php_execute(php, node->children[at]);
  } else if (is_loop && holds(last, yield)) {
    resume_loop(php, node, last);
  } else if (node->kind == PW_PHP_AST_IF && clause_with(node, yield)) {
    pw_php_execute(php, clause_with(node, yield));
  } else if (node->kind == PW_PHP_AST_SWITCH && clause_with(last, yield)) {
    resume_cases(php, last, yield);
  } else if (node->kind == PW_PHP_AST_TRY && holds(node->children[0], yield)) {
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

typedef struct step {
  pw_php_consumer consumer;
  pw_php_target *branch;
  pw_php_value point;
} step;

static void go_on_from(pw_php *php, const step *how, const pw_php_ast *yield) {
  pw_php_value point = pw_php_int(php, yield ? yield->id + 1 : NOT_STARTED);
  if (!pw_php_enter(php, how->branch, pw_php_compare(php, PW_PHP_IDENTICAL, how->point, point)))
    return;
  pw_php_consumer consumer = how->consumer;
  consumer.resumed = yield;
  consumer.is_seeking = yield;
  run(php, consumer.generator, &consumer);
  pw_php_leave(php, how->branch, NULL);
}

static void try_yields(pw_php *php, const step *how, const pw_php_ast *node) {
  if (!holds(node, NULL)) return;
  if (is_yield(node)) go_on_from(php, how, node);
  for (uint32_t i = 0; i < node->count; i++) try_yields(php, how, node->children[i]);
}

pw_php_value pw_php_resume(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value generator = call->arguments[0];
  if (generator->kind != PW_PAGE_OBJECT || !pw_php_object_of(generator)->closure) return NULL;
  step how = {{.generator = generator,
               .next_key = field(php, generator, "next_key"),
               .sent = call->arguments[1],
               .is_thrown = call->arguments[2] == pw_php_true},
              pw_php_open(php, PW_PHP_JOIN_BRANCH),
              pw_php_focus(php, pw_php_load(php, field(php, generator, "point"), NULL))};
  go_on_from(php, &how, NULL);
  try_yields(php, &how, pw_php_object_of(generator)->closure->callee.function->node->children[1]);
  return pw_php_close(php, how.branch, NULL);
}
