#include "lang/beam/session/stubs.h"

#include "lang/beam/input/seed.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/machine.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/process/system.h"
#include "lang/beam/value/list.h"

typedef struct stub {
  pw_beam_value function; /* {Module, Name, Arity} */
  pw_beam_value *values;
  uint32_t count;
} stub;

static bool has_answered(const pw_beam_lazy_state *state, const stub *self) {
  PW_BEAM_EACH (answer, state->answers)
    if (pw_beam_element(answer->head, 0) == self->function) return true;
  return false;
}

static pw_beam_value run_stub(pw_beam *beam, pw_beam_value *arguments, void *data) {
  (void)arguments;
  const stub *self = data;
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_STUBS);
  if (beam->system && beam->system->tree.is_starting) return self->values[0];
  pw_beam_lazy_state *state = pw_beam_lazy_state_of(beam);
  if (self->count == 1 && has_answered(state, self)) return self->values[0];
  uint32_t first = state->choices % self->count;
  if (state->choices) state->choices = (uint32_t)pw_hash_mix(0, state->choices);
  pw_beam_value value = self->values[pw_beam_choose(beam, self->count, first)];
  beam->changes++;
  state->answers = pw_beam_new_cons(beam->heap, PW_BEAM_TUPLE(beam->heap, self->function, value),
                                    state->answers);
  return value;
}

void pw_beam_stub_add(pw_arena *arena, pw_beam_program *program, pw_beam_mfa function,
                      pw_beam_value values) {
  stub *self = pw_arena_new(arena, 1, sizeof *self);
  self->function =
      PW_BEAM_TUPLE(arena, function.module, function.name, pw_beam_small(function.arity));
  PW_BEAM_EACH (cell, values) self->count++;
  self->values = pw_arena_new(arena, self->count, sizeof *self->values);
  pw_beam_value *next = self->values;
  PW_BEAM_EACH (cell, values) {
    *next++ = pw_beam_seed_realize(arena, pw_beam_program_atoms(program), cell->head);
  }
  if (self->count) pw_beam_program_intercept(program, function, run_stub, self);
}

typedef struct concrete {
  uint32_t arity;
  const char *cause;
} concrete;

static pw_beam_value run_concrete(pw_beam *beam, pw_beam_value *arguments, void *data) {
  const concrete *self = data;
  for (uint32_t i = 0; i < self->arity; i++)
    arguments[i] = pw_beam_sample_value(beam, arguments[i], self->cause);
  return PW_BEAM_NO_VALUE;
}

void pw_beam_stub_concretize(pw_arena *arena, pw_beam_program *program, pw_beam_mfa function) {
  const pw_beam_atoms *atoms = pw_beam_program_atoms(program);
  concrete *self = pw_arena_new(arena, 1, sizeof *self);
  self->arity = function.arity;
  self->cause = pw_arena_format(arena, "%s:%s/%u", pw_beam_atoms_text(atoms, function.module, NULL),
                                pw_beam_atoms_text(atoms, function.name, NULL), function.arity);
  pw_beam_program_intercept(program, function, run_concrete, self);
}

pw_beam_value pw_beam_stub_answers(pw_beam *beam) {
  pw_beam_value answers = PW_BEAM_NIL;
  PW_BEAM_EACH (cell, pw_beam_lazy_state_of(beam)->answers) {
    answers = pw_beam_new_cons(beam->heap, cell->head, answers);
  }
  return pw_beam_witness(beam, answers);
}
