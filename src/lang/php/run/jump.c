/* Leaving a block early: break, continue, goto and exceptions. */
#include "lang/php/run/evaluate.h"

static pw_php_target *innermost(pw_php *php) { return &php->targets[php->target_count - 1]; }

static void run_finally(pw_php *php, pw_php_target *try) {
  const pw_php_ast *block = try->node;
  pw_php_frame *frame = php->frame;
  try->node = NULL;
  php->frame = try->frame;
  pw_php_execute(php, block);
  php->frame = frame;
  try->node = block;
}

void pw_php_leave_for(pw_php *php, pw_php_target *target, pw_php_value result) {
  for (pw_php_target *inner = innermost(php); inner > target; inner--)
    if (inner->kind == PW_PHP_JOIN_PLAIN && inner->node) run_finally(php, inner);
  pw_php_jump(php, target, result);
}

void pw_php_execute_break(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *count = node->count ? node->children[0] : NULL;
  int64_t levels = count && count->kind == PW_PHP_AST_INTEGER ? count->integer : 1;
  pw_php_target *next_round = NULL;
  for (pw_php_target *target = innermost(php); target != php->frame->returns; target--) {
    if (target->frame != php->frame) continue;
    if (target->kind == PW_PHP_JOIN_CONTINUE) next_round = target;
    if (target->kind != PW_PHP_JOIN_BREAK) continue;
    if (--levels <= 0) {
      pw_php_leave_for(php, node->kind == PW_PHP_AST_CONTINUE && next_round ? next_round : target,
                       NULL);
      return;
    }
    next_round = NULL;
  }
  pw_php_end_page(php);
}

void pw_php_execute_goto(pw_php *php, const pw_php_ast *node) {
  for (pw_php_target *target = innermost(php); target != php->frame->returns; target--) {
    if (target->kind != PW_PHP_JOIN_LABEL || target->frame != php->frame ||
        strcmp(target->node->text.bytes, node->text.bytes) != 0)
      continue;
    pw_php_leave_for(php, target, NULL);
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

/* The rest of a block, as a loop that a jump back to its label goes round. */
typedef struct tail {
  const pw_php_ast *block;
  uint32_t label;
  pw_php_target *end;
} tail;

static void run_tail(pw_php *php, void *context) {
  const tail *loop = context;
  pw_php_target *again = pw_php_open(php, PW_PHP_JOIN_LABEL);
  again->node = loop->block->children[loop->label];
  pw_php_execute_labelled(php, loop->block, loop->label + 1);
  pw_php_jump(php, loop->end, NULL);
  pw_php_close(php, again, NULL);
}

void pw_php_execute_labelled(pw_php *php, const pw_php_ast *block, uint32_t first) {
  uint32_t outer = php->target_count;
  for (uint32_t i = block->count; i-- > first && !php->is_cut;)
    if (block->children[i]->kind == PW_PHP_AST_LABEL)
      pw_php_open(php, PW_PHP_JOIN_LABEL)->node = block->children[i];
  for (uint32_t i = first; i < block->count; i++) {
    const pw_php_ast *statement = block->children[i];
    pw_php_execute(php, statement);
    if (php->target_count == outer || innermost(php)->node != statement) continue;
    pw_php_close(php, innermost(php), NULL);
    bool is_loop = false;
    for (uint32_t j = i; j < block->count && !is_loop; j++)
      is_loop = jumps_to(block->children[j], statement);
    if (!is_loop) continue;
    bool is_last = php->target_count == outer;
    tail loop = {block, i, pw_php_open(php, PW_PHP_JOIN_PLAIN)};
    pw_php_iterate(php, run_tail, &loop);
    /* Paths that went round have run all of the block; those that jumped further on have not. */
    if (!is_last && pw_php_waiting(php))
      pw_php_add_note(php, PW_NOTE_WIDENED, "a goto across a loop that goto makes");
    pw_php_close(php, loop.end, NULL);
    break;
  }
  while (php->target_count > outer) pw_php_close(php, innermost(php), NULL);
}

void pw_php_throw(pw_php *php, pw_php_value exception) {
  if (!pw_php_alive(php)) return;
  for (uint32_t i = php->target_count; php->catchers && i--;) {
    if (php->targets[i].kind != PW_PHP_JOIN_CATCH) continue;
    if (php->targets[i].opened < php->recording) pw_php_spoil(php);
    php->world->throws++;
    pw_php_jump(php, &php->targets[i], exception);
    return;
  }
  pw_php_value handler = pw_php_get(php, &php->world->exception_handler);
  if (handler != pw_php_null && !php->is_ending) {
    pw_php_set(php, &php->world->exception_handler, pw_php_null);
    pw_php_invoke_if(php, pw_php_truth(php, handler), handler, &exception, 1);
  }
  pw_php_exit(php);
}

pw_php_value pw_php_throw_new(pw_php *php, const char *class_name, const char *message) {
  pw_php_value text =
      message ? pw_php_c_string(php, message)
              : pw_php_unknown(php, PW_SOURCE_COMPUTED, "the message of an error", PW_TYPE_STRING);
  pw_php_value class = pw_php_class_of(php, pw_php_c_string(php, class_name));
  pw_php_throw(php, pw_php_construct(php, class, &(pw_php_arguments){.values = &text, .count = 1}));
  return pw_php_null;
}

bool pw_php_catches_errors(const pw_php *php) {
  for (uint32_t i = php->target_count; php->catchers && i--;)
    if (php->targets[i].kind == PW_PHP_JOIN_CATCH && php->targets[i].node) return true;
  return false;
}

void pw_php_throw_if(pw_php *php, pw_php_condition condition, const char *class_name,
                     const char *message) {
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, condition))
    pw_php_leave(php, branch, pw_php_throw_new(php, class_name, message));
  pw_php_close(php, branch, NULL);
}

pw_php_value pw_php_fail(pw_php *php) {
  if (pw_php_catches_errors(php)) return pw_php_throw_new(php, "Error", NULL);
  if (pw_php_get(php, &php->world->shutdown) != pw_php_empty_array ||
      php->world->exception_handler.value != pw_php_null)
    pw_php_print_unknown(php, pw_php_null);
  pw_php_end_page(php);
  return pw_php_null;
}

static bool catches_errors(const pw_php_ast *catches) {
  for (uint32_t i = 0; i < catches->count; i++) {
    const pw_php_ast *names = catches->children[i]->children[0];
    for (uint32_t j = 0; j < names->count; j++)
      if (strcasestr(names->children[j]->text.bytes, "Error") ||
          !strcasecmp(names->children[j]->text.bytes, "Throwable"))
        return true;
  }
  return false;
}

/* Runs `part` and then jumps to `end`; the path that is left is the one that threw, with what. */
static pw_php_value attempt(pw_php *php, const pw_php_ast *node, pw_php_target *end,
                            void (*part)(pw_php *, const pw_php_ast *, pw_php_target *)) {
  pw_php_target *catcher = pw_php_open(php, PW_PHP_JOIN_CATCH);
  catcher->node = catches_errors(node->children[1]) ? node : NULL;
  php->catchers++;
  part(php, node, end);
  php->catchers--;
  pw_php_jump(php, end, NULL);
  return pw_php_close(php, catcher, NULL);
}

static void run_try_block(pw_php *php, const pw_php_ast *node, pw_php_target *end) {
  (void)end;
  pw_php_execute(php, node->children[0]);
}

static void run_with_catches(pw_php *php, const pw_php_ast *node, pw_php_target *end) {
  pw_php_value exception = pw_php_focus(php, attempt(php, node, end, run_try_block));
  const pw_php_ast *catches = node->children[1];
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  for (uint32_t i = 0; i < catches->count; i++) {
    const pw_php_ast *clause = catches->children[i], *names = clause->children[0];
    pw_php_condition any = pw_php_never;
    for (uint32_t j = 0; j < names->count; j++) {
      pw_php_text name = names->children[j]->text;
      any = pw_php_or(
          php, any, pw_php_instance_of(php, exception, pw_php_string(php, name.bytes, name.size)));
    }
    if (!pw_php_enter(php, branch, any)) continue;
    if (clause->children[1]) pw_php_assign(php, clause->children[1], pw_php_refine(php, exception));
    pw_php_execute(php, clause->children[2]);
    pw_php_leave(php, branch, NULL);
  }
  if (pw_php_enter(php, branch, pw_php_always)) pw_php_throw(php, exception);
  pw_php_close(php, branch, NULL);
}

void pw_php_execute_try(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *finally = node->children[2];
  pw_php_target *end = pw_php_open(php, PW_PHP_JOIN_PLAIN);
  end->node = finally;
  if (finally) {
    pw_php_value exception = attempt(php, node, end, run_with_catches);
    run_finally(php, end);
    pw_php_throw(php, exception);
  } else {
    run_with_catches(php, node, end);
  }
  pw_php_close(php, end, NULL);
  pw_php_execute(php, finally);
}

void pw_php_may_throw(pw_php *php, pw_php_value like) {
  if (!php->catchers || !pw_php_alive(php)) return;
  const pw_php_target *catcher = innermost(php);
  while (catcher > php->targets && catcher->kind != PW_PHP_JOIN_CATCH) catcher--;
  /* Deeper calls would all be kept from summaries, for a path that is there already. */
  if (catcher->kind != PW_PHP_JOIN_CATCH ||
      (catcher->arrivals.count && catcher->frame != php->frame))
    return;
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, pw_php_chance(php))) {
    pw_php_throw(php, pw_php_derive(php, "an exception from", &like, 1, PW_TYPE_OBJECT, NULL));
    pw_php_leave(php, branch, NULL);
  }
  pw_php_close(php, branch, NULL);
}
