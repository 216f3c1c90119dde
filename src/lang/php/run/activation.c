/* Whether a call is run. In order of preference it is answered from a summary, run, tied to the
 * call of the same function that it is inside, or skipped because it costs much and finds nothing
 * new. */
#include "lang/php/run/evaluate.h"

enum {
  SUMMARIZED_AFTER = 1500, /* effort spent in a function */
  WORTH_A_SUMMARY = 30,    /* and in an average run of it */
  MAX_NUMERIC_RECURSION = 4,
  MAX_RECURSION = 10,
  MAX_VARIED_RECURSION = 24,
  MAX_CERTAIN_RECURSION = 250
};

static void describe(pw_php *php, const pw_php_callee *callee, const pw_php_arguments *arguments,
                     pw_php_activation *call) {
  uint64_t subject =
      pw_php_key(callee->self ? callee->self->pointer : NULL, (uintptr_t)callee->captured);
  uint64_t key = pw_php_key(callee->function, subject + (uintptr_t)callee->called_class +
                                                  (php->catchers > 0) + 2 * php->is_ending);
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
static pw_php_value refer(pw_php *php, const pw_php_callee *callee, pw_php_activation *outer,
                          const pw_php_arguments *arguments) {
  pw_php_value inputs = pw_php_assume_effects(php, &callee->function->outline, callee, arguments);
  if (!outer->output) {
    outer->output = pw_php_group(php, PW_PAGE_REFERENCE, pw_php_empty_string, 1);
    outer->output->hash = outer->key;
    outer->result = (pw_page_node *)pw_php_any_of(php, inputs, PW_TYPE_DATA);
    outer->result->flags |= PW_PAGE_PLURAL;
    outer->result->newest = 0;
  }
  for (const pw_php_frame *frame = php->frame; frame && frame->activation != outer;
       frame = frame->caller)
    if (frame->activation) frame->activation->is_entangled = true;
  pw_php_set(php, &php->world->out, pw_php_extend(php, php->world->out.value, outer->output));
  return outer->result;
}

static void tie(pw_php *php, const pw_php_activation *call, pw_php_value printed,
                pw_php_value result, uint32_t first_local) {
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

/* Whether nothing has forked since the recursive call that this one is inside. */
static bool is_certain(const pw_php *php, const pw_php_activation *outer) {
  return outer->depth && outer->depth < MAX_CERTAIN_RECURSION && !php->trials &&
         !pw_php_is_barren(php) && count_forked(php) == outer->forked;
}

/* NULL if the recursive call should run. */
static pw_php_value stop_recursion(pw_php *php, const pw_php_callee *callee,
                                   pw_php_activation *call, const pw_php_arguments *arguments) {
  pw_php_activation *outer = callee->function->active;
  call->depth = outer->depth + 1;
  call->forked = count_forked(php);
  if (is_certain(php, outer)) return NULL;
  unsigned alike = 0;
  call->is_general = true;
  for (; outer; outer = outer->outer) {
    if (outer->key == call->key && outer->is_general) return refer(php, callee, outer, arguments);
    alike += outer->subject == call->subject;
  }
  /* Once calls are skipped for their cost, one that dispatches by name may go deeper. */
  bool is_deep = call->depth >= (php->is_thrifty ? MAX_VARIED_RECURSION : MAX_RECURSION);
  return alike >= MAX_NUMERIC_RECURSION || is_deep
             ? pw_php_skip(php, call->alike, callee, arguments)
             : NULL;
}

static pw_php_value run(pw_php *php, const pw_php_callee *callee, const pw_php_arguments *arguments,
                        pw_php_activation *call, bool is_summarized) {
  pw_php_function *function = callee->function;
  uint32_t first_local = php->world->next_id;
  pw_php_watch watch = pw_php_watch_run(php, function);
  function->active = call;
  call->arguments = arguments;
  pw_php_value result = is_summarized ? pw_php_summarize(php, callee, arguments, call)
                                      : pw_php_run_body(php, callee, arguments, call, NULL);
  function->active = call->outer;
  if (call->output) {
    pw_php_value printed = pw_php_suffix(php, php->world->out.value, watch.out);
    if (!printed) printed = pw_php_any_of(php, php->world->out.value, PW_TYPE_STRING);
    tie(php, call, printed, result, first_local);
  }
  pw_php_note_run(php, &watch, call->alike, callee, arguments, result);
  return result;
}

/* Deeper calls may refer to this one, so it must not know more of its arguments than their kind. */
static const pw_php_arguments *generalize(pw_php *php, const pw_php_arguments *arguments) {
  pw_php_arguments *general =
      memcpy(pw_php_allocate(php, sizeof *general), arguments, sizeof *general);
  general->values = pw_php_allocate(php, (arguments->count + 1) * sizeof *general->values);
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    general->values[i] = pw_php_blur(php, value);
  }

  return general;
}

/* Numbers that count a recursion down, and parts of parts of an unknown, would never repeat. */
static const pw_php_arguments *loosen(pw_php *php, const pw_php_arguments *arguments,
                                      const pw_php_arguments *outer, bool is_same_subject) {
  const pw_php_arguments *loose = generalize(php, arguments);
  for (uint32_t i = 0; i < loose->count; i++) {
    pw_php_value value = loose->values[i],
                 before = i < outer->count ? outer->values[i] : pw_php_null;
    if (!is_same_subject) before = pw_php_null;
    bool has_moved = value->kind == PW_PAGE_INTEGER && before->types == PW_TYPE_INT &&
                     before->hash != value->hash;
    if (pw_php_is(value, PW_TYPE_NUMBER) && (value->flags & PW_PAGE_VARIES || has_moved))
      loose->values[i] =
          pw_php_blur(php, pw_php_unknown(php, PW_SOURCE_WIDENED, "a number", value->types));
    else if (value->kind == PW_PAGE_UNKNOWN && before->kind == PW_PAGE_UNKNOWN)
      loose->values[i] = pw_php_cover(php, before, value, 0);
  }
  return loose;
}

pw_php_value pw_php_activate(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments) {
  pw_php_function *function = callee->function;
  const pw_php_account *account = &function->account;
  pw_php_activation call = {.outer = function->active};
  describe(php, callee, arguments, &call);
  bool is_summarized = account->effort > SUMMARIZED_AFTER &&
                       account->effort > (uint64_t)account->runs * WORTH_A_SUMMARY;
  pw_php_value result = is_summarized ? pw_php_recall(php, call.key, arguments) : NULL;
  if (result) return result;
  bool is_new;
  call.alike = pw_php_outline_of(php, callee, arguments, &is_new);
  if (!pw_php_is_worth_running(php, callee, arguments, call.alike, is_new))
    return pw_php_skip(php, call.alike, callee, arguments);
  if (function->active) {
    if (function->active->is_general && !is_certain(php, function->active))
      describe(php, callee,
               arguments = loosen(php, arguments, function->active->arguments,
                                  call.subject == function->active->subject),
               &call);
    if ((result = stop_recursion(php, callee, &call, arguments))) return result;
  }
  if (call.is_general) arguments = generalize(php, arguments);
  return run(php, callee, arguments, &call, is_summarized);
}
