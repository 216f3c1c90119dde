/* Whether a call is run. In order of preference it is answered from a summary, run, tied to the
 * call of the same function that it is inside, or skipped because it costs much and finds nothing
 * new. */
#include "lang/php/run/evaluate.h"

enum {
  SUMMARIZED_AFTER = 1500, /* effort spent in a function */
  WORTH_A_SUMMARY = 30,    /* and in an average run of it */
  WORTH_SKIPPING = 120,
  FORKS_TO_SKIP = 3,
  IDLE_RUNS = 3,
  IDLE_PATIENCES = 8,
  EXHAUSTING = 800,
  VERY_COSTLY = 5000,
  MAX_NUMERIC_RECURSION = 4,
  MAX_RECURSION = 10,
  MAX_CERTAIN_RECURSION = 250,
  RESULT_ROOM = 4
};

static void describe(pw_php *php, const pw_php_callee *callee, const pw_php_arguments *arguments,
                     pw_php_activation *call) {
  uint64_t subject =
      pw_php_key(callee->self ? callee->self->pointer : NULL, (uintptr_t)callee->captured);
  uint64_t key = pw_php_key(callee->function, subject + (uintptr_t)callee->called_class +
                                                  (php->catchers > 0) + 2 * php->is_ending);
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_value value = arguments->values[i];
    key = pw_hash_mix(key, value->hash);
    if (!(value->flags & PW_PAGE_VARIES) &&
        value->types & (PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_OBJECT))
      subject = pw_hash_mix(subject, value->hash);
    if (value->kind == PW_PAGE_ARRAY && !pw_php_array_rest(value))
      subject = pw_hash_mix(subject, value->hash);
  }
  call->key = arguments->more ? pw_hash_mix(key, ~arguments->more->hash) : key;
  call->subject = subject;
}

static void disturb(pw_php *php, pw_php_cell *cell, pw_value like) {
  pw_value old = pw_php_get(php, cell);
  if (old->kind == PW_PAGE_UNKNOWN && old->unknown.step == PW_STEP_ANY_OF &&
      !(like->flags & PW_PAGE_MARKUP))
    return;
  if (old->types & (PW_TYPE_ALIAS | PW_TYPE_OBJECT)) return;
  pw_value unknown = pw_php_widen(php, like, PW_TYPE_DATA);
  if (old->kind == PW_PAGE_ARRAY)
    pw_php_set(php, cell,
               pw_php_array_add_rest(
                   php, old,
                   pw_php_unknown(php, PW_SOURCE_WIDENED, "a key", PW_TYPE_INT | PW_TYPE_STRING),
                   unknown));
  else
    pw_php_set(php, cell,
               pw_php_widen(php, pw_php_fork(php, pw_php_maybe, old, unknown), PW_TYPE_DATA));
}

/* What the function wrote in earlier runs, and what it takes by reference, become unknown. */
static pw_value assume_effects(pw_php *php, const pw_php_function *function,
                               const pw_php_arguments *arguments) {
  pw_value inputs = pw_php_null;
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_value value = arguments->values[i];
    if (value->flags & (PW_PAGE_MARKUP | PW_PAGE_OPEN))
      inputs = inputs == pw_php_null ? value : pw_php_fork(php, pw_php_maybe, inputs, value);
  }
  for (uint32_t i = 0; i < arguments->count; i++)
    if (arguments->values[i]->kind == PW_PAGE_ALIAS)
      disturb(php, arguments->values[i]->pointer, inputs);
  for (unsigned i = 0; i < function->written_count; i++)
    if (function->written[i]->value->kind != PW_PAGE_ARRAY)
      disturb(php, function->written[i], pw_php_null);
  return inputs;
}

/* Of a function that has yet to return: whether its own text prints. */
static bool may_print(const pw_ast *node) {
  if (!node) return false;
  if (node->kind == PW_AST_ECHO || node->kind == PW_AST_INCLUDE ||
      (node->kind == PW_AST_UNARY && node->op == PW_PHP_PRINT))
    return true;
  for (uint32_t i = 0; i < node->count; i++)
    if (may_print(node->children[i])) return true;
  return false;
}

static pw_value skip(pw_php *php, const pw_php_function *function,
                     const pw_php_arguments *arguments) {
  uint8_t *evidence = &function->unit->evidence.functions[function->node->id];
  if (!(*evidence & PW_PHP_SKIPPED))
    pw_php_add_note(php, PW_NOTE_WIDENED, "a costly call that was reaching no new code");
  *evidence |= PW_PHP_SKIPPED;
  php->world->has_skipped = true;
  php->world->effort += 8;
  pw_value inputs = assume_effects(php, function, arguments), results = function->results;
  if (function->exits) {
    pw_php_target *branch = pw_php_open(php, PW_TARGET_BRANCH);
    if (pw_php_enter(php, branch, results || function->active ? pw_php_maybe : pw_php_always)) {
      pw_php_print_unknown(php, results ? pw_php_null : inputs);
      pw_php_end_page(php);
      pw_php_leave(php, branch, NULL);
    }
    pw_php_close(php, branch, NULL);
  }
  if (function->prints || (function->active && may_print(function->node->children[1])))
    pw_php_print_unknown(php, inputs);
  unsigned types = results ? results->types & PW_TYPE_ANY : PW_TYPE_DATA;
  if (types & PW_TYPE_BOOL) types |= PW_TYPE_BOOL;
  pw_value objects = results && results->flags & PW_PAGE_OBJECTS
                         ? pw_php_only(php, results, PW_TYPE_OBJECT | PW_TYPE_ARRAY)
                         : NULL;
  if (types != PW_TYPE_NULL && types != PW_TYPE_BOOL && types != PW_TYPE_OBJECT)
    types |= PW_TYPE_SCALAR;
  if (objects) types &= ~PW_TYPE_OBJECT;
  if (types == PW_TYPE_NULL || !types) return pw_php_focus(php, results);
  return pw_php_focus(php, pw_php_one_of(php, objects, pw_php_widen(php, inputs, types)));
}

/* The inner call prints and returns whatever the outer one turns out to. */
static pw_value refer(pw_php *php, const pw_php_function *function, pw_php_activation *outer,
                      const pw_php_arguments *arguments) {
  pw_value inputs = assume_effects(php, function, arguments);
  if (!outer->output) {
    outer->output = pw_php_group(php, PW_PAGE_REFERENCE, pw_php_empty_string, 1);
    outer->output->hash = outer->key;
    outer->result = (pw_page_node *)pw_php_widen(php, inputs, PW_TYPE_DATA);
    outer->result->flags |= PW_PAGE_PLURAL;
    outer->result->newest = 0;
  }
  for (const pw_php_frame *frame = php->frame; frame && frame->activation != outer;
       frame = frame->caller)
    if (frame->activation) frame->activation->is_entangled = true;
  pw_php_set(php, &php->world->out, pw_php_extend(php, php->world->out.value, outer->output));
  return outer->result;
}

static void tie(pw_php *php, const pw_php_activation *call, pw_value printed, pw_value result,
                uint32_t first_local) {
  if (printed->flags & PW_PAGE_PRINTS) call->output->group.body = printed;
  call->output->group.first_local = first_local;
  call->output->group.end_local = php->world->next_id;
  if (result->types != PW_TYPE_STRING) return;
  call->result->kind = PW_PAGE_REFERENCE;
  call->result->types = PW_TYPE_STRING;
  call->result->group = call->output->group;
  call->result->group.body = result;
}

static uint32_t count_forked(const pw_php *php) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < php->target_count; i++)
    count += php->targets[i].arrivals.count + (php->targets[i].side != pw_php_always) +
             (php->targets[i].untaken != pw_php_always);
  return count;
}

/* NULL if the recursive call should run. */
static pw_value stop_recursion(pw_php *php, const pw_php_function *function,
                               pw_php_activation *call, const pw_php_arguments *arguments) {
  pw_php_activation *outer = function->active;
  call->depth = outer->depth + 1;
  call->forked = count_forked(php);
  if (outer->depth && call->forked == outer->forked && call->depth < MAX_CERTAIN_RECURSION &&
      !php->trials && !pw_php_is_barren(php))
    return NULL;
  unsigned alike = 0;
  call->is_general = true;
  for (; outer; outer = outer->outer) {
    if (outer->key == call->key && outer->is_general) return refer(php, function, outer, arguments);
    alike += outer->subject == call->subject;
  }
  return alike >= MAX_NUMERIC_RECURSION || call->depth >= MAX_RECURSION
             ? skip(php, function, arguments)
             : NULL;
}

static void note_writes(pw_php *php, pw_php_function *function, size_t mark) {
  for (size_t i = mark;
       i < php->trail.count && function->written_count < PW_MAX_WRITTEN && i < mark + 64; i++) {
    pw_php_write write = php->trail.items[i];
    if (write.cell->kind != PW_CELL_HEAP || write.cell->born || write.cell == &php->world->out ||
        write.cell->is_fixed)
      continue;
    if (pw_php_same(write.value, write.cell->value) ||
        (write.value->flags | write.cell->value->flags) & PW_PAGE_OBJECTS)
      continue;
    bool is_known = false;
    for (unsigned j = 0; j < function->written_count; j++)
      is_known |= function->written[j] == write.cell;
    if (!is_known) function->written[function->written_count++] = write.cell;
  }
}

static pw_value run(pw_php *php, const pw_php_callee *callee, const pw_php_arguments *arguments,
                    pw_php_activation *call, bool is_summarized) {
  pw_php_world *world = php->world;
  pw_php_function *function = callee->function;
  uint64_t effort = world->effort, forks = world->forks;
  uint32_t first_local = world->next_id;
  size_t mark = php->trail.count;
  pw_value start = world->out.value;
  function->active = call;
  pw_value result = is_summarized ? pw_php_summarize(php, callee, arguments, call)
                                  : pw_php_run_body(php, callee, arguments, call, NULL);
  function->active = call->outer;
  function->runs++;
  bool is_idle = world->last_news <= effort;
  function->idle_runs = is_idle ? function->idle_runs + 1 : 0;
  function->idle_effort = is_idle ? function->idle_effort + (world->effort - effort) : 0;
  function->effort += world->effort - effort;
  function->forks += world->forks - forks;
  if (world->out.value != start || call->output) {
    pw_value printed = pw_php_suffix(php, world->out.value, start);
    if (!printed) printed = pw_php_widen(php, world->out.value, PW_TYPE_STRING);
    function->prints |= pw_php_alive(php) && pw_php_prints_and_goes_on(printed);
    function->exits |= printed->flags & PW_PAGE_EXITS;
    if (call->output) tie(php, call, printed, result, first_local);
  }
  if (php->status == PW_DEAD && !function->results) function->results = pw_php_null;
  if (!pw_php_alive(php)) return result;
  if (function->runs > 1) note_writes(php, function, mark);
  pw_value kind = result->flags & PW_PAGE_OBJECTS ? result : NULL;
  if (!kind && (!function->results || result->types & ~function->results->types))
    kind = result == pw_php_null
               ? result
               : pw_php_unknown(php, PW_SOURCE_WIDENED, "a result", result->types);
  if (kind && (!function->results || function->runs < 8 || kind != result))
    function->results =
        pw_php_one_of(php, function->results, pw_php_blur(php, pw_php_resolve(php, kind)));
  return result;
}

/* Deeper calls may refer to this one, so it must not know more of its arguments than their kind. */
static const pw_php_arguments *generalize(pw_php *php, const pw_php_arguments *arguments) {
  pw_php_arguments *general =
      memcpy(pw_php_allocate(php, sizeof *general), arguments, sizeof *general);
  general->values = pw_php_allocate(php, (arguments->count + 1) * sizeof *general->values);
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_value value = arguments->values[i];
    general->values[i] = pw_php_blur(php, value);
  }

  return general;
}

/* Numbers that count a recursion down would never repeat. */
static const pw_php_arguments *loosen_numbers(pw_php *php, const pw_php_arguments *arguments) {
  const pw_php_arguments *loose = generalize(php, arguments);
  for (uint32_t i = 0; i < loose->count; i++) {
    pw_value value = loose->values[i];
    if (pw_php_is(value, PW_TYPE_NUMBER) && value->flags & PW_PAGE_VARIES)
      loose->values[i] =
          pw_php_blur(php, pw_php_unknown(php, PW_SOURCE_WIDENED, "a number", value->types));
  }
  return loose;
}

/* Even from new code: its own runs have long been costly and have found nothing. */
static bool is_exhausted(const pw_php *php, const pw_php_function *function) {
  return function->idle_runs >= IDLE_RUNS &&
         function->idle_effort > IDLE_PATIENCES * php->patience &&
         function->idle_effort > (uint64_t)function->idle_runs * EXHAUSTING;
}

static bool is_costly(const pw_php_function *function) {
  uint64_t effort = function->effort / function->runs;
  return effort > VERY_COSTLY ||
         (effort > WORTH_SKIPPING && function->forks / function->runs >= FORKS_TO_SKIP);
}

pw_value pw_php_activate(pw_php *php, const pw_php_callee *callee,
                         const pw_php_arguments *arguments) {
  pw_php_function *function = callee->function;
  pw_php_activation call = {.outer = function->active};
  describe(php, callee, arguments, &call);
  bool is_summarized = function->effort > SUMMARIZED_AFTER &&
                       function->effort > (uint64_t)function->runs * WORTH_A_SUMMARY;
  pw_value result = is_summarized ? pw_php_recall(php, call.key, arguments) : NULL;
  if (!result && function->active) {
    if (function->active->is_general)
      describe(php, callee, arguments = loosen_numbers(php, arguments), &call);
    result = stop_recursion(php, function, &call, arguments);
  }
  if (result) return result;
  if (is_exhausted(php, function) ||
      (function->runs && is_costly(function) && pw_php_is_barren(php)))
    return skip(php, function, arguments);
  if (call.is_general) arguments = generalize(php, arguments);
  return run(php, callee, arguments, &call, is_summarized);
}
