#include "worst/policy/slot.h"

#include "base/tunables.h"

/* The elements of one input that a term depends on. */
typedef struct support {
  size_t elements; /* 0 unless they are all of one key */
  uint32_t group;
  size_t key;
} support;

typedef struct tracer {
  const pw_terms *terms;
  const pw_inputs *inputs;
  const pw_key_layout *words;
  pw_slot *slot;
  pw_map visited;
  pw_term_list stack;
} tracer;

static pw_key_layout keys_of(const tracer *self, uint32_t group) {
  if (self->words) return *self->words;
  const pw_input *input = &self->inputs->items[group];
  uint64_t n = self->inputs->size;
  size_t size = input->rank > 1                              ? input->count / input->dimensions[0]
                : input->count >= n && input->count % n == 0 ? input->count / n
                                                             : 1;
  return (pw_key_layout){group, 0, size, input->count / size};
}

/* Scalars, such as a seed, are no part of a key. */
static support support_of(tracer *self, pw_term term) {
  support found = {0};
  pw_map_clear(&self->visited);
  self->stack.count = 0;
  for (PW_PUSH(self->stack, term); self->stack.count;) {
    pw_term next = PW_POP(self->stack);
    if ((*pw_map_at(&self->visited, next))++) continue;
    if (self->visited.count > PW_TUNED(worst_slot_terms)) return (support){0};
    pw_term_view view = pw_term_open(self->terms, next);
    for (unsigned i = 0; i < pw_term_op_info(view.op)->arity; i++)
      PW_PUSH(self->stack, view.operands[i]);
    if (view.op != PW_OP_VARIABLE) continue;
    if (view.group >= self->inputs->count) return (support){0};
    if (!self->inputs->items[view.group].rank) continue;
    pw_key_layout keys = keys_of(self, view.group);
    size_t key = (view.index - keys.first) / keys.size;
    if (view.group != keys.group || view.index < keys.first || key >= keys.count ||
        (found.elements && (view.group != found.group || key != found.key)))
      return (support){0};
    found = (support){found.elements + 1, view.group, key};
  }
  return found;
}

/* One letter of a word is an index into a table of classes, and not a hash. */
static bool is_slot(const tracer *self, const pw_question *question, support found) {
  return question->kind == PW_QUESTION_VALUE && found.elements > (self->words ? 1 : 0);
}

static support choose_key(tracer *self, const pw_question *first, const pw_question *end) {
  support chosen = {0};
  for (const pw_question *question = first; question < end; question++) {
    if (question->kind != PW_QUESTION_VALUE) continue;
    support found = support_of(self, question->asked);
    if (is_slot(self, question, found) && (!chosen.elements || found.key > chosen.key))
      chosen = found;
  }
  return chosen;
}

static void gather_conditions(tracer *self, const pw_question *first, const pw_question *end) {
  pw_slot *slot = self->slot;
  pw_map seen = {0};
  for (const pw_question *question = first;
       question < end && seen.count < PW_TUNED(worst_slots_per_key); question++) {
    bool is_value = question->kind == PW_QUESTION_VALUE;
    if (is_value ? pw_map_find(&seen, question->site) != NULL : seen.count > 0) continue;
    support found = support_of(self, question->asked);
    if (!found.elements || found.group != slot->keys.group || found.key != slot->key ||
        is_value != is_slot(self, question, found))
      continue;
    PW_PUSH(slot->conditions,
            pw_replayer_constraint(&slot->concolic.replayer, question, question->answer));
    if (!is_value) continue;
    if (!seen.count) slot->site = question->site;
    pw_map_at(&seen, question->site);
  }
  pw_map_free(&seen);
}

bool pw_slot_trace(pw_worst_context *context, const pw_inputs *inputs, const pw_key_layout *words,
                   pw_slot *slot) {
  pw_executor *executor = context->executor;
  executor->picks_slots = true;
  pw_outcome outcome = pw_concolic_follow(&slot->concolic, executor, inputs);
  executor->picks_slots = false;
  if (outcome.end != PW_END_MEMORY) pw_worst_note_outcome(context, &outcome);
  size_t count = slot->concolic.replayer.stack.count;
  if (outcome.end != PW_END_RETURNED || !count) return false;
  tracer self = {.terms = executor->terms, .inputs = inputs, .words = words, .slot = slot};
  const pw_question *end = slot->concolic.replayer.stack.items + count;
  const pw_question *first = end - PW_MIN(count, PW_TUNED(worst_slot_decisions));
  support chosen = choose_key(&self, first, end);
  if (chosen.elements) {
    slot->keys = keys_of(&self, chosen.group);
    slot->key = chosen.key;
    gather_conditions(&self, first, end);
  }
  pw_map_free(&self.visited);
  PW_RELEASE(self.stack);
  return chosen.elements != 0;
}

void pw_slot_free(pw_slot *slot) {
  pw_concolic_free(&slot->concolic);
  PW_RELEASE(slot->conditions);
}
