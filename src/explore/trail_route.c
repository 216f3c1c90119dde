/* Between a trail, whose terms are one worker's, and routes, which any worker can follow. */
#include "explore/trail.h"
#include "explore/variables.h"

#include <string.h>

/* Beyond this many variables, solving a route again is cheaper than storing a model with it. */
enum { MOST_HINTS = 1 << 14, HEXADECIMAL = 16 };

static bool fits_word(pw_terms *terms, pw_term constant) {
  return pw_term_constant(terms, pw_term_sort(terms, constant), pw_term_bits(terms, constant)) ==
         constant;
}

static uint32_t share_constant(pw_trail *trail, pw_term constant) {
  pw_terms *terms = trail->walker->terms;
  mpz_t number;
  mpz_init(number);
  pw_term_get_integer(terms,
                      pw_term_sort(terms, constant) == PW_SORT_INTEGER
                          ? constant
                          : pw_term_convert(terms, PW_OP_ZERO_EXTEND, PW_SORT_INTEGER, constant),
                      number);
  char *digits = pw_memory_new(mpz_sizeinbase(number, HEXADECIMAL) + 2, 1);
  mpz_get_str(digits, HEXADECIMAL, number);
  pthread_mutex_lock(&trail->commons->lock);
  uint32_t name = pw_names_intern(&trail->commons->large_constants, digits, strlen(digits));
  pthread_mutex_unlock(&trail->commons->lock);
  free(digits);
  mpz_clear(number);
  return name;
}

pw_term pw_trail_constant(pw_trail *trail, const pw_turn *turn, pw_sort sort) {
  pw_terms *terms = trail->walker->terms;
  if (!turn->is_large) return pw_term_constant(terms, sort, turn->value);
  pthread_mutex_lock(&trail->commons->lock);
  const char *digits = pw_names_text(&trail->commons->large_constants, (uint32_t)turn->value, NULL);
  pthread_mutex_unlock(&trail->commons->lock);
  mpz_t number;
  mpz_init_set_str(number, digits, HEXADECIMAL);
  pw_term constant = pw_term_integer(terms, number);
  mpz_clear(number);
  return sort == PW_SORT_INTEGER ? constant : pw_term_convert(terms, PW_OP_EXTRACT, sort, constant);
}

pw_turn pw_trail_turn(pw_trail *trail, size_t position, uint32_t answer) {
  const pw_question *question = &trail->questions.items[position];
  pw_turn turn = {answer, (uint32_t)position, (uint16_t)question->site, answer != 0, false};
  if (question->kind != PW_QUESTION_VALUE) return turn;
  pw_terms *terms = trail->walker->terms;
  turn.is_large = !fits_word(terms, question->constant);
  turn.value = turn.is_large ? share_constant(trail, question->constant)
                             : pw_term_bits(terms, question->constant);
  return turn;
}

pw_route pw_trail_route(pw_trail *trail) {
  pw_turns *turns = &trail->spare_turns;
  turns->count = 0;
  for (size_t i = trail->task.route.length; i < trail->questions.count; i++)
    if (trail->questions.items[i].others != PW_OTHERS_NONE)
      PW_PUSH(*turns, pw_trail_turn(trail, i, trail->questions.items[i].answer));
  return pw_route_extend(&trail->task.route, turns, &trail->hints,
                         (uint32_t)trail->questions.count);
}

uint64_t pw_trail_hash(const pw_trail *trail, uint64_t hash, const pw_question *question,
                       uint32_t answer) {
  if (question->kind >= PW_QUESTION_KNOWN) return hash;
  if (question->kind == PW_QUESTION_VALUE)
    hash = pw_hash_mix(hash, pw_term_bits(trail->walker->terms, question->constant));
  return pw_hash_mix(pw_hash_mix(hash, question->site), answer);
}

/* The order in which a term's values are refused differs from worker to worker. */
uint64_t pw_trail_signature(const pw_trail *trail, uint32_t *length) {
  uint64_t hash = trail->task.entry;
  *length = 0;
  for (size_t i = 0; i < trail->questions.count; i++) {
    const pw_question *question = &trail->questions.items[i];
    bool is_value = question->kind == PW_QUESTION_VALUE;
    if (question->kind >= PW_QUESTION_KNOWN || (is_value && !question->answer)) continue;
    hash = pw_trail_hash(trail, hash, question, question->answer);
    ++*length;
  }
  return hash;
}

static void save_value(pw_trail *trail, pw_term variable, uint32_t group, uint32_t index) {
  uint64_t bits = pw_solver_bits(trail->walker->solver, variable);
  if (bits) PW_PUSH(trail->hints, (pw_hint){group, index, bits});
}

void pw_trail_save_model(pw_trail *trail) {
  pw_walker *walker = trail->walker;
  const pw_inputs *inputs = &trail->commons->inputs;
  trail->hints.count = 0;
  if (pw_inputs_elements(inputs) + trail->seeded.count > MOST_HINTS) return;
  for (uint32_t group = 0; group < inputs->count; group++)
    for (uint32_t i = 0; i < inputs->items[group].count; i++)
      save_value(trail, pw_term_variable(walker->terms, inputs->items[group].sort, group, i), group,
                 i);
  for (uint32_t i = 0; i < trail->seeded.count; i++)
    save_value(trail, trail->seeded.items[i], PW_MAX_INPUTS, i);
}

/* The model outlasts the constraint that moved it. */
static void move_model(pw_walker *walker, pw_term variable, pw_term value) {
  if (pw_solver_value(walker->solver, variable) == value) return;
  size_t mark = pw_solver_mark(walker->solver);
  pw_solver_add(walker->solver, pw_variables_same(walker->terms, variable, value));
  pw_solver_undo(walker->solver, mark);
}

void pw_trail_suggest_inputs(pw_trail *trail) {
  pw_terms *terms = trail->walker->terms;
  size_t count;
  const pw_hint *hints = pw_route_hints(&trail->task.route, &count);
  for (; trail->next_hint < count; trail->next_hint++) {
    const pw_hint *hint = &hints[trail->next_hint];
    if (hint->group == PW_MAX_INPUTS) break;
    pw_sort sort = trail->commons->inputs.items[hint->group].sort;
    move_model(trail->walker, pw_term_variable(terms, sort, hint->group, hint->index),
               pw_term_constant(terms, sort, hint->bits));
  }
}

void pw_trail_suggest(pw_trail *trail, pw_term variable, pw_term seed) {
  pw_terms *terms = trail->walker->terms;
  if (trail->position < trail->task.route.length) {
    if (pw_term_open(terms, variable).group < PW_MAX_INPUTS) return;
    size_t count;
    const pw_hint *hints = pw_route_hints(&trail->task.route, &count);
    bool has_hint =
        trail->next_hint < count && hints[trail->next_hint].index == trail->seeded.count - 1;
    uint64_t bits = has_hint ? hints[trail->next_hint++].bits : 0;
    seed = pw_term_constant(terms, pw_term_sort(terms, variable), bits);
  }
  move_model(trail->walker, variable, seed);
}
