#include "lang/php/eval/statement/loop.h"

#include "base/tunables.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/expression.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/fixpoint.h"
#include "lang/php/state/join.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/value.h"

typedef struct loop {
  const pw_php_ast *condition, *step, *body;
  pw_php_join_point *end;
} loop;

void pw_php_execute_body(pw_php *php, const pw_php_ast *body) {
  if (!pw_php_alive(php)) return;
  pw_php_join_point *next = pw_php_open_join(php, PW_PHP_JOIN_CONTINUE);
  pw_php_execute(php, body);
  pw_php_close_join(php, next, NULL);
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

static void run_iteration(pw_php *php, void *context) {
  const loop *own = context;
  pw_php_condition ends = pw_php_negate(php, test_loop(php, own->condition));
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, ends)) {
    pw_php_jump(php, own->end, NULL);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
  pw_php_execute_body(php, own->body);
  evaluate_all(php, own->step, 0);
}

/* Runs the test, and returns whether it surely holds. If that is unknown, the test is rolled back.
 */
static bool surely_continues(pw_php *php, const loop *own) {
  pw_php_join_point *trial = pw_php_open_join(php, PW_PHP_JOIN_PLAIN);
  pw_php_condition holds = test_loop(php, own->condition);
  if (pw_php_alive(php) && holds != pw_php_always && holds != pw_php_never) {
    pw_php_roll_back(php, trial);
    return false;
  }
  pw_php_close_join(php, trial, NULL);
  if (holds == pw_php_never) pw_php_jump(php, own->end, NULL);
  return pw_php_alive(php);
}

static void unroll(pw_php *php, const loop *own) {
  const pw_php_world *world = php->world;
  uint64_t start = pw_php_charged_effort(php);
  size_t waiting = pw_php_count_waiting(php),
         most_waiting = waiting + (own->step && own->step->count ? PW_TUNED(php_counted_iterations)
                                                                 : PW_TUNED(php_open_loop_exits));
  for (unsigned iteration = 0, forking = 0;
       (iteration < PW_TUNED(php_unrolled_iterations) || pw_php_is_concrete(php)) &&
       forking < PW_TUNED(php_forking_iterations);
       iteration++) {
    uint64_t forks = world->counts.forks;
    if (php->limits.is_cut || !pw_php_affords_unrolling(php, start) ||
        (waiting && waiting >= most_waiting) || !surely_continues(php, own))
      return;
    pw_php_execute_body(php, own->body);
    evaluate_all(php, own->step, 0);
    if (forks == world->counts.forks &&
        (iteration < PW_TUNED(php_counted_iterations) || !pw_php_is_loop_idle(php, start)))
      continue;
    forking++;
    waiting = pw_php_count_waiting(php);
    if (forking > 1 && pw_php_is_stalled(php)) return;
  }
}

void pw_php_execute_loop(pw_php *php, const pw_php_ast *node) {
  loop own = {node->children[0], NULL, node->children[1], NULL};
  if (node->kind == PW_PHP_AST_FOR) {
    evaluate_all(php, node->children[0], 0);
    own = (loop){node->children[1], node->children[2], node->children[3], NULL};
  }
  own.end = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  if (node->kind == PW_PHP_AST_DO) pw_php_execute_body(php, own.body);
  if (pw_php_alive(php)) unroll(php, &own);
  pw_php_iterate(php, run_iteration, &own);
  pw_php_close_join(php, own.end, NULL);
}

void pw_php_continue_loop(pw_php *php, const pw_php_ast *node) {
  pw_php_join_point *end = &php->joins.items[php->joins.count - 1];
  loop own = {node->children[0], NULL, node->children[1], end};
  if (node->kind == PW_PHP_AST_FOR)
    own = (loop){node->children[1], node->children[2], node->children[3], end};
  evaluate_all(php, own.step, 0);
  if (pw_php_alive(php)) unroll(php, &own);
  pw_php_iterate(php, run_iteration, &own);
}
