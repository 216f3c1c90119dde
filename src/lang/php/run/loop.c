/* while, do and for. A loop is unrolled for as long as its course is known, and then iterated. */
#include "lang/php/run/evaluate.h"

enum {
  MAX_UNROLLED = 20000,
  MAX_UNROLLED_EFFORT = 400000,
  MAX_FORKING = 100,
  MAX_OPEN_ENDED = 2,
  MAX_COUNTED = 24,
  CHEAP_LOOP = 30000
};

typedef struct loop {
  const pw_php_ast *condition, *step, *body;
  pw_php_target *end;
} loop;

void pw_php_execute_body(pw_php *php, const pw_php_ast *body) {
  if (!pw_php_alive(php)) return;
  pw_php_target *next_round = pw_php_open(php, PW_PHP_JOIN_CONTINUE);
  pw_php_execute(php, body);
  pw_php_close(php, next_round, NULL);
}

static void evaluate_all(pw_php *php, const pw_php_ast *list, uint32_t but_last) {
  for (uint32_t i = 0; list && i + but_last < list->count; i++)
    pw_php_value_of(php, list->children[i]);
}

static pw_php_condition test_loop(pw_php *php, const pw_php_ast *condition) {
  if (condition->kind != PW_PHP_AST_LIST) return pw_php_test(php, condition);
  evaluate_all(php, condition, 1);
  return condition->count ? pw_php_test(php, condition->children[condition->count - 1])
                          : pw_php_always;
}

static void run_round(pw_php *php, void *context) {
  const loop *own = context;
  pw_php_condition ends = pw_php_negate(php, test_loop(php, own->condition));
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, ends)) {
    pw_php_jump(php, own->end, NULL);
    pw_php_leave(php, branch, NULL);
  }
  pw_php_close(php, branch, NULL);
  pw_php_execute_body(php, own->body);
  evaluate_all(php, own->step, 0);
}

/* Returns whether the loop surely goes round once more. If that is unknown, the test is taken back.
 */
static bool goes_round(pw_php *php, const loop *own) {
  pw_php_target *trial = pw_php_open(php, PW_PHP_JOIN_PLAIN);
  pw_php_condition holds = test_loop(php, own->condition);
  if (pw_php_alive(php) && holds != pw_php_always && holds != pw_php_never) {
    pw_php_abandon(php, trial);
    return false;
  }
  pw_php_close(php, trial, NULL);
  if (holds == pw_php_never) pw_php_jump(php, own->end, NULL);
  return pw_php_alive(php);
}

static void unroll(pw_php *php, const loop *own) {
  const pw_php_world *world = php->world;
  uint64_t start = world->effort;
  size_t waiting = pw_php_waiting(php),
         most_waiting = waiting + (own->step && own->step->count ? MAX_COUNTED : MAX_OPEN_ENDED);
  for (unsigned round = 0, forking = 0; round < MAX_UNROLLED && forking < MAX_FORKING; round++) {
    uint64_t forks = world->forks;
    if (php->is_cut || world->effort - start > MAX_UNROLLED_EFFORT ||
        (waiting && waiting >= most_waiting) || !goes_round(php, own))
      return;
    pw_php_execute_body(php, own->body);
    evaluate_all(php, own->step, 0);
    if (forks == world->forks &&
        (round < MAX_COUNTED || !pw_php_is_barren(php) || world->effort - start < CHEAP_LOOP))
      continue;
    forking++;
    waiting = pw_php_waiting(php);
    if (forking > 1 && pw_php_is_barren(php)) return;
  }
}

void pw_php_execute_loop(pw_php *php, const pw_php_ast *node) {
  loop own = {node->children[0], NULL, node->children[1], NULL};
  if (node->kind == PW_PHP_AST_FOR) {
    evaluate_all(php, node->children[0], 0);
    own = (loop){node->children[1], node->children[2], node->children[3], NULL};
  }
  own.end = pw_php_open(php, PW_PHP_JOIN_BREAK);
  if (node->kind == PW_PHP_AST_DO) pw_php_execute_body(php, own.body);
  if (pw_php_alive(php)) unroll(php, &own);
  pw_php_iterate(php, run_round, &own);
  pw_php_close(php, own.end, NULL);
}

void pw_php_continue_loop(pw_php *php, const pw_php_ast *node) {
  pw_php_target *end = &php->targets[php->target_count - 1];
  loop own = {node->children[0], NULL, node->children[1], end};
  if (node->kind == PW_PHP_AST_FOR)
    own = (loop){node->children[1], node->children[2], node->children[3], end};
  evaluate_all(php, own.step, 0);
  if (pw_php_alive(php)) unroll(php, &own);
  pw_php_iterate(php, run_round, &own);
}
