#include "lang/php/eval/statement/jump.h"

#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/destructor.h"
#include "lang/php/eval/call/throw.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/statement/stop.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/fixpoint.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

#include <string.h>
#include <strings.h>

static void run_finally(pw_php *php, pw_php_join_point *try) {
  const pw_php_ast *block = try->node;
  pw_php_frame *frame = php->frame;
  try->node = NULL;
  php->frame = try->frame;
  pw_php_execute(php, block);
  php->frame = frame;
  try->node = block;
}

/* The path has left the `try` blocks from `inner` outwards, so they catch nothing that the
 * `finally` throws. */
static void run_finally_outside(pw_php *php, pw_php_join_point *try, pw_php_join_point *inner) {
  while (inner > try && inner->kind != PW_PHP_JOIN_CATCH &&
         !(inner->kind == PW_PHP_JOIN_PLAIN && inner->node))
    inner--;
  if (inner == try) {
    run_finally(php, try);
    return;
  }
  const pw_php_ast *node = inner->node;
  pw_php_join_kind kind = inner->kind;
  uint32_t catchers = php->joins.catchers;
  php->joins.catchers -= catchers && kind == PW_PHP_JOIN_CATCH;
  inner->kind = PW_PHP_JOIN_PLAIN;
  inner->node = NULL;
  run_finally_outside(php, try, inner - 1);
  inner->kind = kind;
  inner->node = node;
  php->joins.catchers = catchers;
}

void pw_php_leave_for(pw_php *php, pw_php_join_point *join, pw_php_value result) {
  for (pw_php_join_point *inner = pw_php_innermost_join(php); inner > join; inner--)
    if (inner->kind == PW_PHP_JOIN_PLAIN && inner->node)
      run_finally_outside(php, inner, pw_php_innermost_join(php));
  pw_php_jump(php, join, result);
}

void pw_php_execute_break(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *count = node->count ? node->children[0] : NULL;
  int64_t levels = count && count->kind == PW_PHP_AST_INTEGER ? count->integer : 1;
  pw_php_join_point *next = NULL;
  for (pw_php_join_point *join = pw_php_innermost_join(php); join != php->frame->returns; join--) {
    if (join->frame != php->frame) continue;
    if (join->kind == PW_PHP_JOIN_CONTINUE) next = join;
    if (join->kind != PW_PHP_JOIN_BREAK) continue;
    if (--levels <= 0) {
      pw_php_leave_for(php, node->kind == PW_PHP_AST_CONTINUE && next ? next : join, NULL);
      return;
    }
    next = NULL;
  }
  pw_php_end_page(php);
}

void pw_php_execute_goto(pw_php *php, const pw_php_ast *node) {
  for (pw_php_join_point *join = pw_php_innermost_join(php); join != php->frame->returns; join--) {
    if (join->kind != PW_PHP_JOIN_LABEL || join->frame != php->frame ||
        strcmp(join->node->text.bytes, node->text.bytes) != 0)
      continue;
    pw_php_leave_for(php, join, NULL);
    return;
  }
  pw_php_give_up(php, "the rest of the page, after a goto into a block");
}

static bool jumps_to(const pw_php_ast *node, const pw_php_ast *label) {
  if (!node) return false;
  if (node->kind == PW_PHP_AST_GOTO) return !strcmp(node->text.bytes, label->text.bytes);
  for (uint32_t i = 0; i < node->count; i++)
    if (jumps_to(node->children[i], label)) return true;
  return false;
}

/* The rest of a block, as a loop that a jump back to its label repeats. */
typedef struct labelled_loop {
  const pw_php_ast *block;
  uint32_t label;
  pw_php_join_point *end;
} labelled_loop;

static void run_tail(pw_php *php, void *context) {
  const labelled_loop *loop = context;
  pw_php_join_point *again = pw_php_open_join(php, PW_PHP_JOIN_LABEL);
  again->node = loop->block->children[loop->label];
  pw_php_execute_labelled(php, loop->block, loop->label + 1);
  pw_php_jump(php, loop->end, NULL);
  pw_php_close_join(php, again, NULL);
}

void pw_php_execute_labelled(pw_php *php, const pw_php_ast *block, uint32_t first) {
  uint32_t outer = php->joins.count;
  bool has_stopped = false;
  for (uint32_t i = block->count; i-- > first && !php->limits.is_cut;)
    if (block->children[i]->kind == PW_PHP_AST_LABEL)
      pw_php_open_join(php, PW_PHP_JOIN_LABEL)->node = block->children[i];
  for (uint32_t i = first; i < block->count; i++) {
    const pw_php_ast *statement = block->children[i];
    if (php->status == PW_PHP_EXITED && !has_stopped) pw_php_note_stop_in(php, block, i);
    has_stopped = php->status == PW_PHP_EXITED;
    if (!php->frame->caller && block == php->frame->unit->tree->root) {
      php->world->route.statement = i;
      php->world->route.statement_effort = pw_php_effort(php);
    }
    pw_php_execute(php, statement);
    if (php->joins.count == outer || pw_php_innermost_join(php)->node != statement) continue;
    pw_php_close_join(php, pw_php_innermost_join(php), NULL);
    bool is_loop = false;
    for (uint32_t j = i; j < block->count && !is_loop; j++)
      is_loop = jumps_to(block->children[j], statement);
    if (!is_loop) continue;
    bool is_last = php->joins.count == outer;
    labelled_loop loop = {block, i, pw_php_open_join(php, PW_PHP_JOIN_PLAIN)};
    uint64_t start = pw_php_charged_effort(php), forks = php->world->counts.forks;
    while (pw_php_alive(php) && !php->limits.is_cut && php->world->counts.forks == forks &&
           (pw_php_has_one_path(php) || pw_php_is_concrete(php)) &&
           pw_php_affords_unrolling(php, start))
      run_tail(php, &loop);
    pw_php_iterate(php, run_tail, &loop);
    /* Paths that looped have run all of the block; those that jumped further on have not. */
    if (!is_last && pw_php_count_waiting(php))
      pw_php_add_note(php, PW_PAGE_LOSS_WIDENED, "a goto across a loop that goto makes");
    pw_php_close_join(php, loop.end, NULL);
    break;
  }
  while (php->joins.count > outer) pw_php_close_join(php, pw_php_innermost_join(php), NULL);
}

static bool names_an_error(const pw_php_ast *catches) {
  static const char *const errors[] = {"Throwable",          "Error",
                                       "TypeError",          "ValueError",
                                       "ArithmeticError",    "DivisionByZeroError",
                                       "ArgumentCountError", "UnhandledMatchError"};
  for (uint32_t i = 0; i < catches->count; i++) {
    const pw_php_ast *names = catches->children[i]->children[0];
    for (uint32_t j = 0; j < names->count; j++)
      for (size_t k = 0; k < PW_COUNT(errors); k++)
        if (!strcasecmp(names->children[j]->text.bytes, errors[k])) return true;
  }
  return false;
}

/* Runs `part`, and jumps to `end` if it finishes. The path that goes on is the one that threw;
 * returns its exception. */
static pw_php_value attempt(pw_php *php, const pw_php_ast *node, pw_php_join_point *end,
                            void (*part)(pw_php *, const pw_php_ast *, pw_php_join_point *)) {
  pw_php_join_point *catcher = pw_php_open_join(php, PW_PHP_JOIN_CATCH);
  catcher->node = names_an_error(node->children[1]) ? node : NULL;
  php->joins.catchers++;
  part(php, node, end);
  php->joins.catchers--;
  pw_php_jump(php, end, NULL);
  return pw_php_close_join(php, catcher, NULL);
}

static void run_try_block(pw_php *php, const pw_php_ast *node, pw_php_join_point *end) {
  (void)end;
  pw_php_execute(php, node->children[0]);
}

static pw_php_value is_own_exception(pw_php *php, pw_php_value exception, void *context) {
  (void)context;
  const pw_php_object *object = exception->kind == PW_PAGE_OBJECT ? exception->pointer : NULL;
  uint32_t file = object ? (uint32_t)(object->site >> 32) : PW_PAGE_NOWHERE;
  return pw_php_bool(file != PW_PAGE_NOWHERE &&
                     pw_php_is_own_unit(php, php->units.files.items[file]) &&
                     !pw_php_derives(php, object->class, "error"));
}

/* A framework answers any failure with the same error pages, which cost more than most routes do.
 * The run that picks no route has them, so a target that can succeed follows only its own
 * exceptions. */
static void leave_common_failures(pw_php *php, const pw_php_ast *node, pw_php_value exception) {
  if (!names_an_error(node->children[1]) || !pw_php_is_in_library(php) || !pw_php_is_in_target(php))
    return;
  pw_php_condition is_own =
      pw_php_truth(php, pw_php_map_choice(php, exception, is_own_exception, NULL));
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, pw_php_negate(php, is_own))) {
    pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                    "an error that a library catches within a route gives no new page");
    pw_php_end_page(php);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
}

static pw_php_value seen_or_null(pw_php *php, pw_php_value exception, void *context) {
  (void)php, (void)context;
  return exception->kind == PW_PAGE_UNKNOWN && exception->unknown.step == PW_STEP_CALL ? pw_php_null
                                                                                       : exception;
}

static pw_php_condition is_caught(pw_php *php, const pw_php_ast *names, pw_php_value exception) {
  pw_php_condition any = pw_php_never;
  for (uint32_t i = 0; i < names->count; i++) {
    pw_php_text name = names->children[i]->text;
    /* A library's own exceptions do not come from code that was not seen. */
    bool is_seen_only = strchr(name.bytes, '\\') && pw_php_is_in_library(php);
    pw_php_value thrown =
        is_seen_only ? pw_php_map_choice(php, exception, seen_or_null, NULL) : exception;
    any = pw_php_or(php, any,
                    pw_php_instance_of(php, thrown, pw_php_string(php, name.bytes, name.size)));
  }
  return any;
}

/* The alternatives that a clause can catch, or NULL. */
static pw_php_value caught_by(pw_php *php, const pw_php_ast *names, pw_php_value exception) {
  exception = pw_php_refine(php, exception);
  if (exception->kind == PW_PAGE_CHOICE) {
    pw_php_value then = caught_by(php, names, exception->choice.then),
                 otherwise = caught_by(php, names, exception->choice.otherwise);
    return then && otherwise ? pw_php_choice(php, exception->choice.condition, then, otherwise)
           : then            ? then
                             : otherwise;
  }
  return is_caught(php, names, exception) == pw_php_never ? NULL : exception;
}

static void run_with_catches(pw_php *php, const pw_php_ast *node, pw_php_join_point *end) {
  size_t waiting = pw_php_count_waiting(php);
  pw_php_value exception = pw_php_materialize(php, attempt(php, node, end, run_try_block));
  const pw_php_ast *catches = node->children[1];
  if (pw_php_alive(php) && pw_php_count_waiting(php) > waiting)
    leave_common_failures(php, node, exception);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  for (uint32_t i = 0; i < catches->count; i++) {
    const pw_php_ast *clause = catches->children[i], *names = clause->children[0];
    if (!pw_php_enter_side(php, branch, is_caught(php, names, exception))) continue;
    pw_php_value caught = clause->children[1] ? caught_by(php, names, exception) : NULL;
    if (clause->children[1]) pw_php_assign(php, clause->children[1], caught ? caught : exception);
    pw_php_release(php, NULL);
    pw_php_execute(php, clause->children[2]);
    pw_php_leave_side(php, branch, NULL);
  }
  if (pw_php_enter_side(php, branch, pw_php_always)) pw_php_throw(php, exception);
  pw_php_close_join(php, branch, NULL);
}

/* `done` was opened right after the join point of the `try`. */
static void run_finally_block(pw_php *php, const pw_php_ast *node, pw_php_join_point *done) {
  (void)node;
  run_finally(php, done - 1);
}

/* An exception that the `finally` throws gets the pending one at the end of its chain. */
static void run_finally_after(pw_php *php, const pw_php_ast *node, pw_php_value pending) {
  pw_php_join_point *done = pw_php_open_join(php, PW_PHP_JOIN_PLAIN);
  pw_php_value thrown = attempt(php, node, done, run_finally_block), last = thrown;
  for (unsigned i = 0; i < PW_PHP_MAX_DEPTH && last->kind == PW_PAGE_OBJECT && last != pending;
       i++) {
    pw_php_cell *previous =
        pw_php_property_cell(php, last->pointer, pw_php_symbol_of(php, "previous"));
    last = previous->value;
    if (last == pw_php_null) pw_php_set(php, previous, pending);
  }
  pw_php_throw(php, thrown);
  pw_php_close_join(php, done, NULL);
}

void pw_php_execute_try(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *finally = node->children[2];
  pw_php_join_point *end = pw_php_open_join(php, PW_PHP_JOIN_PLAIN);
  end->node = finally;
  if (finally) {
    pw_php_value exception = attempt(php, node, end, run_with_catches);
    if (exception->kind == PW_PAGE_OBJECT && pw_php_has_one_path(php))
      run_finally_after(php, node, exception);
    else
      run_finally(php, end);
    pw_php_throw(php, exception);
  } else {
    run_with_catches(php, node, end);
  }
  pw_php_close_join(php, end, NULL);
  pw_php_execute(php, finally);
}
