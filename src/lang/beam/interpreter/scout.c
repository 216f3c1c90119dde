#include "lang/beam/interpreter/scout.h"

#include "base/tunables.h"
#include "lang/beam/code/module.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/number/integer.h"
#include "lang/beam/number/relation.h"

/* Recent comparisons are kept by a hash of their instruction. A counter's step is at most this. */
enum { LOOP_BITS = 3, LONGEST_STEP = 64 };

/* A comparison of a symbolic integer with a small one, as one instruction last made it. */
typedef struct loop {
  const pw_beam_word *test;
  pw_beam_value counter, limit;
  int64_t step; /* by which counter - limit changes */
  unsigned iterations;
  bool answer;
} loop;

typedef struct pw_beam_scout {
  loop loops[1 << LOOP_BITS];
  loop left; /* where a scout last could, or did, leave */
} pw_beam_scout;

/* By how much counter - limit has changed since the last iteration; or 0 if that is not known. */
static int64_t step_of(pw_beam *beam, const loop *last, pw_beam_value counter,
                       pw_beam_value limit) {
  int64_t moved = pw_beam_small_number(last->limit) - pw_beam_small_number(limit);
  if (counter == last->counter) return moved >= -LONGEST_STEP && moved <= LONGEST_STEP ? moved : 0;
  /* Terms are shared, so a step is recognised by taking it again. */
  static const int64_t steps[] = {-1, 1, -2, 2, -4, 4, -8};
  for (size_t i = 0; !moved && i < PW_COUNT(steps); i++) {
    pw_op op = steps[i] < 0 ? PW_OP_SUBTRACT : PW_OP_ADD;
    pw_beam_value size = pw_beam_small(steps[i] < 0 ? -steps[i] : steps[i]);
    if (pw_beam_integer_apply(beam, op, last->counter, size) == counter) return steps[i];
  }
  return 0;
}

/* The condition that counter - limit needs more than so many steps to come to 0. */
static pw_term lasts(pw_beam *beam, const loop *at, int64_t iterations) {
  pw_beam_value edge =
      pw_beam_integer_apply(beam, PW_OP_SUBTRACT, at->limit, pw_beam_small(at->step * iterations));
  return at->step < 0 ? pw_beam_number_less(beam, edge, at->counter)
                      : pw_beam_number_less(beam, at->counter, edge);
}

/* The loop's record, brought up to this iteration. */
static loop *observe(pw_beam_vm *vm, pw_beam_value counter, pw_beam_value limit) {
  pw_beam *beam = &vm->beam;
  if (!beam->scout) beam->scout = pw_arena_new(beam->heap, 1, sizeof *beam->scout);
  const pw_beam_word *test = vm->pc + vm->site_offset;
  /* An address differs from run to run, and the place in a module does not. */
  uint64_t place = (uint64_t)(test - vm->pc[-1].origin->function->module->code.items);
  loop *at = &beam->scout->loops[pw_hash_mix(0, place) % PW_COUNT(beam->scout->loops)];
  int64_t step = at->test == test ? step_of(beam, at, counter, limit) : 0;
  bool goes_on = step && (at->iterations == 1 || step == at->step);
  *at = (loop){test, counter, limit, step, goes_on ? at->iterations : 0, at->answer};
  return at;
}

static bool leaves(pw_beam *beam, const loop *at) {
  /* Another loop over the same count has fixed it. */
  const loop *before = &beam->scout->left;
  if (before->counter == at->counter) return false;
  pw_term is_long = lasts(beam, at, PW_TUNED(beam_scout_beyond));
  if (is_long == PW_FALSE) return false;
  beam->scout->left = *at;
  if (!pw_beam_choose(beam, 2, 0)) {
    pw_beam_join(beam);
    return false;
  }
  pw_beam_assume(beam, is_long);
  beam->footing = PW_BEAM_SCOUTING;
  beam->reduction_limit = pw_beam_reductions(beam) + PW_TUNED(beam_scout_reductions);
  return true;
}

bool pw_beam_scout_compare(pw_beam_vm *vm, pw_beam_comparison *holds, pw_beam_value a,
                           pw_beam_value b) {
  pw_beam *beam = &vm->beam;
  pw_beam_value counter = pw_beam_peek(pw_beam_is_small(a) ? b : a),
                limit = pw_beam_is_small(a) ? a : b;
  if (pw_beam_tag_of(counter) != PW_BEAM_TAG_INTEGER_TERM || !pw_beam_is_small(limit) ||
      beam->footing > PW_BEAM_SAMPLING || !beam->path->wants.splits_cases ||
      !PW_TUNED(beam_scout_after))
    return holds(beam, a, b);
  loop *at = observe(vm, counter, limit);
  if (at->iterations == PW_TUNED(beam_scout_after) && leaves(beam, at)) return !at->answer;
  bool answer = holds(beam, a, b);
  beam->joining = false;
  at->iterations = answer == at->answer ? at->iterations + 1 : 1;
  at->answer = answer;
  return answer;
}

void pw_beam_scout_settle(pw_beam *beam, bool has_failed) {
  const loop *left = &beam->scout->left;
  int64_t least = PW_TUNED(beam_scout_beyond);
  for (int64_t most = least + 1; most <= (int64_t)PW_TUNED(beam_scout_reductions); most *= 2) {
    if (!pw_beam_prefer(beam, pw_term_not(beam->terms, lasts(beam, left, most)))) continue;
    if (has_failed || most > least + 1) return;
    break;
  }
  pw_beam_stop(beam, PW_END_INFEASIBLE, "a scout that found nothing to try");
}
