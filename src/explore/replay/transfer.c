#include "explore/replay/transfer.h"

#include "base/tunables.h"

static bool fits_word(pw_terms *terms, pw_term constant) {
  return pw_term_constant(terms, pw_term_sort(terms, constant), pw_term_bits(terms, constant)) ==
         constant;
}

pw_term pw_replayer_constant(pw_replayer *replayer, const pw_decision *decision, pw_sort sort) {
  pw_terms *terms = replayer->executor->terms;
  if (!decision->is_large) return pw_term_constant(terms, sort, decision->value);
  return pw_constant_pool_get(replayer->constants, terms, (uint32_t)decision->value, sort);
}

pw_decision pw_replayer_decision(pw_replayer *replayer, size_t position, uint32_t answer) {
  const pw_question *question = &replayer->stack.items[position];
  pw_decision decision = {answer, (uint32_t)position, (uint16_t)question->site, answer != 0, false};
  if (question->kind == PW_QUESTION_TURN) {
    decision.value |= (uint64_t)question->depth << 32;
    decision.holds = question->is_charged;
  }
  if (question->kind != PW_QUESTION_VALUE) return decision;
  pw_terms *terms = replayer->executor->terms;
  decision.is_large = !fits_word(terms, question->constant);
  decision.value = decision.is_large
                       ? pw_constant_pool_add(replayer->constants, terms, question->constant)
                       : pw_term_bits(terms, question->constant);
  return decision;
}

void pw_replayer_read_turn(const pw_decision *decision, pw_question *question) {
  question->answer = (uint32_t)decision->value;
  question->depth = (uint32_t)(decision->value >> 32);
  question->is_charged = decision->holds;
}

pw_prefix pw_replayer_prefix(pw_replayer *replayer) {
  pw_decisions *decisions = &replayer->spare_decisions;
  decisions->count = 0;
  for (size_t i = replayer->prefix.length; i < replayer->stack.count; i++)
    if (replayer->stack.items[i].alternatives != PW_ALTERNATIVES_NONE)
      PW_PUSH(*decisions, pw_replayer_decision(replayer, i, replayer->stack.items[i].answer));
  return pw_prefix_extend(&replayer->prefix, decisions, &replayer->hints,
                          (uint32_t)replayer->stack.count);
}

static bool tells_paths_apart(const pw_question *question) {
  return pw_question_may_fork(question) || question->kind == PW_QUESTION_TURN;
}

uint64_t pw_replayer_hash(const pw_replayer *replayer, uint64_t hash, const pw_question *question,
                          uint32_t answer) {
  if (!tells_paths_apart(question)) return hash;
  if (question->kind == PW_QUESTION_VALUE)
    hash = pw_hash_mix(hash, pw_term_bits(replayer->executor->terms, question->constant));
  return pw_hash_mix(pw_hash_mix(hash, question->site), answer);
}

/* The order in which a term's values are refused differs from worker to worker. */
uint64_t pw_replayer_signature(const pw_replayer *replayer, uint32_t *length) {
  uint64_t hash = replayer->executor->entry;
  *length = 0;
  for (size_t i = 0; i < replayer->stack.count; i++) {
    const pw_question *question = &replayer->stack.items[i];
    bool is_value = question->kind == PW_QUESTION_VALUE;
    if (!tells_paths_apart(question) || (is_value && !question->answer)) continue;
    hash = pw_replayer_hash(replayer, hash, question, question->answer);
    ++*length;
  }
  return hash;
}

static void save_value(pw_replayer *replayer, pw_term variable, uint32_t group, uint32_t index) {
  uint64_t bits = pw_solver_bits(replayer->executor->solver, variable);
  if (bits) PW_PUSH(replayer->hints, (pw_hint){group, index, bits});
}

void pw_replayer_save_model(pw_replayer *replayer) {
  pw_executor *executor = replayer->executor;
  const pw_inputs *inputs = replayer->inputs;
  replayer->hints.count = 0;
  if (pw_inputs_elements(inputs) + replayer->seeded.count > PW_TUNED(replay_most_hints)) return;
  for (uint32_t group = 0; group < inputs->count; group++)
    for (uint32_t i = 0; i < inputs->items[group].count; i++)
      save_value(replayer, pw_term_variable(executor->terms, inputs->items[group].sort, group, i),
                 group, i);
  for (uint32_t i = 0; i < replayer->seeded.count; i++)
    save_value(replayer, replayer->seeded.items[i], PW_MAX_INPUTS, i);
}

void pw_replayer_suggest_inputs(pw_replayer *replayer) {
  pw_terms *terms = replayer->executor->terms;
  size_t count;
  const pw_hint *hints = pw_prefix_hints(&replayer->prefix, &count);
  for (; replayer->next_hint < count; replayer->next_hint++) {
    const pw_hint *hint = &hints[replayer->next_hint];
    if (hint->group == PW_MAX_INPUTS) break;
    pw_sort sort = replayer->inputs->items[hint->group].sort;
    pw_executor_move_model(replayer->executor,
                           pw_term_variable(terms, sort, hint->group, hint->index),
                           pw_term_constant(terms, sort, hint->bits));
  }
}

void pw_replayer_suggest(pw_replayer *replayer, pw_term variable, pw_term seed) {
  pw_terms *terms = replayer->executor->terms;
  if (replayer->position < replayer->prefix.length) {
    if (pw_term_open(terms, variable).group < PW_MAX_INPUTS) return;
    size_t count;
    const pw_hint *hints = pw_prefix_hints(&replayer->prefix, &count);
    bool has_hint = replayer->next_hint < count &&
                    hints[replayer->next_hint].index == replayer->seeded.count - 1;
    uint64_t bits = has_hint ? hints[replayer->next_hint++].bits : 0;
    seed = pw_term_constant(terms, pw_term_sort(terms, variable), bits);
  }
  pw_executor_move_model(replayer->executor, variable, seed);
}
