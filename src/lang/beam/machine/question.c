#include "lang/beam/machine/question.h"

#include "base/tunables.h"
#include "lang/beam/code/module.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/vm.h"

#include <assert.h>

static uint32_t location_of(const pw_beam_word *pc) {
  if (!pc || !pc[-1].origin) return 0;
  const pw_beam_module *module = pc[-1].origin->function->module;
  return module->first_site + (uint32_t)(pc - module->code.items);
}

/* One instruction may ask for a lazy value's shape and then about its number. */
typedef enum question { BRANCH, CHOOSE, CONCRETIZE } question;

static pw_site begin_question(pw_beam_vm *vm, question kind) {
  pw_beam *beam = &vm->beam;
  /* Even a look at what is known of a term tests the limits, and so may have ended the path. */
  pw_beam_leave_if_ended(beam);
  if (beam->joining || beam->questions > vm->decision_from) pw_path_join(beam->path);
  beam->joining = false;
  beam->questions++;
  beam->path->outcome.cost = pw_beam_cost(beam);
  uint64_t context = kind;
  const pw_beam_word **frame = vm->stacks.frame;
  if (frame > vm->stacks.frames && frame[-1] == vm->pc) frame--;
  for (unsigned i = 0; i < PW_TUNED(beam_site_frames) && frame > vm->stacks.frames; i++)
    context = pw_hash_mix(context, location_of(*--frame));
  uint32_t location = location_of(vm->pc) + vm->site_offset;
  const pw_beam_origin *origin = vm->pc ? vm->pc[-1].origin : NULL;
  if (beam->is_deprioritized && origin && !origin->function->module->is_users)
    return pw_site_make(0, kind);
  if (beam->iteration && beam->iteration <= PW_TUNED(beam_counted_iterations))
    location = (uint32_t)pw_hash_mix(location, beam->iteration);
  if (beam->inner_site) location = (uint32_t)pw_hash_mix(location, beam->inner_site);
  return pw_site_make(location, (uint32_t)context);
}

bool pw_beam_branch(pw_beam *beam, pw_term condition) {
  assert(pw_term_sort(beam->terms, condition) == PW_SORT_BOOL);
  if (condition == PW_TRUE || condition == PW_FALSE) return condition == PW_TRUE;
  bool holds = pw_path_branch(beam->path, begin_question(pw_beam_vm_of(beam), BRANCH), condition);
  pw_beam_leave_if_ended(beam);
  return holds;
}

uint32_t pw_beam_choose(pw_beam *beam, uint32_t count, uint32_t seed) {
  assert(seed < count);
  if (count == 1) return 0;
  pw_site site = begin_question(pw_beam_vm_of(beam), CHOOSE);
  uint32_t choice = pw_path_choose_from(beam->path, site, count, seed);
  pw_beam_leave_if_ended(beam);
  return choice;
}

pw_term pw_beam_concretize(pw_beam *beam, pw_term term) {
  if (pw_term_is_constant(beam->terms, term)) return term;
  term = pw_path_concretize(beam->path, begin_question(pw_beam_vm_of(beam), CONCRETIZE), term);
  pw_beam_leave_if_ended(beam);
  return term;
}

pw_term pw_beam_sample(pw_beam *beam, pw_term term) {
  term = pw_path_sample(beam->path, begin_question(pw_beam_vm_of(beam), CONCRETIZE), term);
  pw_beam_leave_if_ended(beam);
  return term;
}

bool pw_beam_prefer(pw_beam *beam, pw_term condition) {
  bool holds = pw_path_prefer(beam->path, condition);
  pw_beam_leave_if_ended(beam);
  return holds;
}

void pw_beam_assume(pw_beam *beam, pw_term condition) {
  if (condition == PW_TRUE) return;
  if (condition == PW_FALSE) pw_beam_stop(beam, PW_END_INFEASIBLE, "an assumption cannot hold");
  pw_path_assume(beam->path, condition);
  pw_beam_leave_if_ended(beam);
}

void pw_beam_deprioritize(pw_beam *beam) {
  if (!PW_TUNED(beam_postpones_tables)) return;
  beam->is_deprioritized = true;
  if (beam->path->wants_state) pw_path_state(beam->path, 0);
  pw_beam_leave_if_ended(beam);
}

void pw_beam_join(pw_beam *beam) { beam->joining = true; }
