#include "lang/php/eval/call/activation.h"

#include "base/tunables.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/function.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/generated.h"
#include "lang/php/state/join.h"
#include "lang/php/state/runs/routine.h"
#include "lang/php/summary/admission.h"
#include "lang/php/summary/havoc.h"
#include "lang/php/summary/memo.h"
#include "lang/php/summary/summary.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

#include <assert.h>
#include <string.h>

static void hash_arguments(pw_php *php, const pw_php_callee *callee,
                           const pw_php_arguments *arguments, pw_php_activation *call) {
  uint64_t subject =
      pw_php_key(callee->self ? callee->self->pointer : NULL, (uintptr_t)callee->captured);
  uint64_t key =
      pw_php_key(callee->function, subject + (uintptr_t)callee->called_class +
                                       (php->joins.catchers > 0) + 2 * php->stack.is_ending);
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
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

/* The inner call prints and returns whatever the outer one turns out to. */
static pw_php_value refer_to_outer(pw_php *php, const pw_php_callee *callee,
                                   pw_php_activation *outer, const pw_php_arguments *arguments) {
  pw_php_doubt(php, "a recursion of unknown depth");
  pw_php_value inputs =
      pw_php_havoc_effects(php, &callee->function->history->all, callee, arguments);
  if (!outer->output) {
    outer->output = pw_php_group(php, PW_PAGE_REFERENCE, pw_php_empty_string, 1);
    outer->output->hash = outer->key;
    outer->result = (pw_page_node *)pw_php_any_of(php, inputs, PW_TYPE_DATA);
    outer->result->flags |= PW_PAGE_PLURAL;
    outer->result->newest = 0;
  }
  for (const pw_php_frame *frame = php->frame; frame && frame->activation != outer;
       frame = frame->caller)
    if (frame->activation) frame->activation->refers_outward = true;
  pw_php_set(php, &php->world->output.text,
             pw_php_extend(php, php->world->output.text.value, outer->output));
  return outer->result;
}

/* Makes the references that inner calls were given stand for what this call printed and returned.
 */
static void close_references(pw_php *php, const pw_php_activation *call, pw_php_value printed,
                             pw_php_value result, uint32_t first_local) {
  if (printed->flags & PW_PAGE_PRINTS) call->output->group.body = printed;
  call->output->group.first_local = first_local;
  call->output->group.end_local = php->world->clock.next_id;
  if (result->types != PW_TYPE_STRING) return;
  call->result->kind = PW_PAGE_REFERENCE;
  call->result->types = PW_TYPE_STRING;
  call->result->group = call->output->group;
  call->result->group.body = result;
}

static uint32_t count_forked(const pw_php *php) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < php->joins.count; i++)
    count += php->joins.items[i].arrivals.count + (php->joins.items[i].side != pw_php_always) +
             (php->joins.items[i].untaken != pw_php_always);
  return count;
}

/* Whether nothing has forked since the recursive call that this one is inside. */
static bool is_concrete(const pw_php *php, const pw_php_activation *outer) {
  if (outer->depth >= PW_TUNED(php_concrete_recursion)) return false;
  if (pw_php_is_concrete(php) || outer->forks == php->world->counts.forks) return true;
  return outer->depth && !php->nesting.fixpoints && !pw_php_is_stalled(php) &&
         count_forked(php) == outer->forked;
}

/* NULL if the recursive call should run. */
static pw_php_value stop_recursion(pw_php *php, const pw_php_callee *callee,
                                   pw_php_activation *call, const pw_php_arguments *arguments) {
  pw_php_activation *outer = callee->function->active;
  call->depth = outer->depth + 1;
  call->idle_depth = outer->idle_depth;
  call->forked = pw_php_is_concrete(php) ? outer->forked : count_forked(php);
  if (is_concrete(php, outer)) return NULL;
  call->idle_depth += outer->covered == pw_php_count_covered(php);
  unsigned same_subject = 0;
  call->is_general = true;
  for (; outer; outer = outer->outer) {
    if (outer->key == call->key && outer->is_general)
      return refer_to_outer(php, callee, outer, arguments);
    same_subject += outer->subject == call->subject;
  }

  bool is_deep = call->idle_depth >= pw_php_recursion_limit(php) ||
                 call->depth >= PW_TUNED(php_concrete_recursion);
  return same_subject >= PW_TUNED(php_numeric_recursion) || is_deep
             ? pw_php_havoc_call(php, call->alike, callee, arguments)
             : NULL;
}

/* A merge or a widening of a compiler's state would blur the next template, on any path. */
static bool has_compiled(pw_php *php, const pw_php_function *function, pw_php_value result,
                         uint64_t start) {
  return function->unit->is_library && result->types == PW_TYPE_STRING &&
         php->world->files.has_templates && pw_php_effort(php) - start > PW_TUNED(php_heavy_run) &&
         pw_php_alive(php) && pw_php_starts_as_code(result) && PW_TUNED(php_warm_compilers);
}

static pw_php_value run(pw_php *php, const pw_php_callee *callee, const pw_php_arguments *arguments,
                        pw_php_activation *call, bool is_memoized) {
  pw_php_function *function = callee->function;
  uint32_t first_local = php->world->clock.next_id;
  uint64_t start = pw_php_effort(php);
  pw_php_watch watch = pw_php_watch_run(php, callee);
  function->active = call;
  call->arguments = arguments;
  uint32_t compiler_start = php->stack.compiler_start;
  if (function->is_compiler && !compiler_start) {
    php->stack.compiler_start = first_local;
    php->stack.compiler_limit = pw_php_charged_effort(php) + PW_TUNED(php_compiler_effort);
  }
  pw_php_memo_draft draft;
  is_memoized = is_memoized && pw_php_begin_memo(php, call->key, arguments, &draft);
  pw_php_value result =
      pw_php_run_body(php, callee, is_memoized ? &draft.arguments : arguments, call, NULL);
  if (is_memoized) result = pw_php_end_memo(php, &draft, arguments, result, !call->refers_outward);
  assert(function->active == call);
  function->active = call->outer;
  /* A compiler that overruns its budget and covers nothing works on unknown text. */
  if (!compiler_start && php->stack.compiler_start && !pw_php_is_compiling(php) &&
      pw_php_count_covered(php) == call->covered)
    function->is_compiler = false, function->has_lost_its_way = true;
  php->stack.compiler_start = compiler_start;
  if (call->output) {
    pw_php_value printed = pw_php_suffix(php, php->world->output.text.value, watch.out);
    if (!printed) printed = pw_php_any_of(php, php->world->output.text.value, PW_TYPE_STRING);
    close_references(php, call, printed, result, first_local);
  }
  if (!function->has_lost_its_way && has_compiled(php, function, result, start)) {
    function->is_compiler = true;
    pw_php_forbid_memos(php);
    pw_php_doubt(php, "a compiler whose state all paths share");
    pw_php_commit(php, watch.whole);
  }
  pw_php_note_run(php, &watch, call->alike, callee, arguments, result);
  return result;
}

/* Deeper calls may refer_to_outer to this one, so it must not know more of its arguments than their
 * kind. */
static const pw_php_arguments *abstract_arguments(pw_php *php, const pw_php_arguments *arguments) {
  pw_php_arguments *general =
      memcpy(pw_php_allocate(php, sizeof *general), arguments, sizeof *general);
  general->values = pw_php_allocate(php, (arguments->count + 1) * sizeof *general->values);
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    general->values[i] = pw_php_abstract(php, value);
  }

  return general;
}

/* Widens the arguments of a recursive call against those of the call that it is in. Otherwise a
 * counter, or ever smaller parts of an unknown, would never repeat. */
static const pw_php_arguments *widen_arguments(pw_php *php, const pw_php_arguments *arguments,
                                               const pw_php_arguments *outer,
                                               bool is_same_subject) {
  const pw_php_arguments *widened = abstract_arguments(php, arguments);
  for (uint32_t i = 0; i < widened->count; i++) {
    pw_php_value value = widened->values[i],
                 before = i < outer->count ? outer->values[i] : pw_php_null;
    if (!is_same_subject) before = pw_php_null;
    bool has_moved = value->kind == PW_PAGE_INTEGER && before->types == PW_TYPE_INT &&
                     before->hash != value->hash;
    if (pw_php_is(value, PW_TYPE_NUMBER) && (value->flags & PW_PAGE_VARIES || has_moved))
      widened->values[i] =
          pw_php_abstract(php, pw_php_unknown(php, PW_SOURCE_WIDENED, "a number", value->types));
    else if (value->kind == PW_PAGE_UNKNOWN && before->kind == PW_PAGE_UNKNOWN)
      widened->values[i] = pw_php_widen(php, before, value, 0);
  }
  return widened;
}

pw_php_value pw_php_activate(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments) {
  pw_php_function *function = callee->function;

  /* What a compiler calls is never skipped, so it needs no summary. */
  if (function->unit->is_library && pw_php_is_compiling(php))
    return pw_php_run_body(php, callee, arguments, NULL, NULL);
  pw_php_activation call = {.outer = function->active,
                            .forks = php->world->counts.forks,
                            .covered = pw_php_count_covered(php)};
  hash_arguments(php, callee, arguments, &call);
  /* A replay forgets which unknown is which, and a framework passes the request through many calls.
   */

  bool is_memoized =
      pw_php_is_worth_a_memo(pw_php_history_of(php, function)->cost) && !pw_php_is_concrete(php) &&
      (!function->unit->is_library || pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS));
  pw_php_value result = is_memoized ? pw_php_replay_memo(php, call.key, arguments) : NULL;
  if (result) return result;
  bool is_new;
  call.alike = pw_php_summary_of(php, callee, arguments, &is_new);
  pw_php_errand errand = pw_php_begin_errand(php, callee, arguments);
  if (errand.kind && pw_php_held_markup(callee)) errand.kind = 0;
  if (pw_php_is_routine(php, &errand) ||
      !pw_php_is_worth_running(php, callee, arguments, call.alike, is_new))
    return pw_php_havoc_call(php, call.alike, callee, arguments);
  if (function->active) {
    if (function->active->is_general && !is_concrete(php, function->active))
      hash_arguments(php, callee,
                     arguments = widen_arguments(php, arguments, function->active->arguments,
                                                 call.subject == function->active->subject),
                     &call);
    if ((result = stop_recursion(php, callee, &call, arguments))) return result;
  }
  if (call.is_general) arguments = abstract_arguments(php, arguments);
  result = run(php, callee, arguments, &call, is_memoized);
  pw_php_end_errand(php, &errand);
  return result;
}
