#include "support/lang/beam_pinned.h"
#include "lang/beam/machine/machine.h"
#include "lang/beam/session/linkage.h"

#include <string.h>

enum { GROUP = 0, SECONDS = 600 };

typedef struct machine {
  pinned *owner;
  pw_beam *beam;
} machine;

static pinned *owner_of(pw_strategy *strategy) {
  return (pinned *)((char *)strategy - offsetof(pinned, strategy));
}

pinned *pinned_of(const pw_beam *beam) { return owner_of(beam->path->executor->strategy); }

static pw_term evaluate(pinned *self, pw_term term) {
  pw_terms *terms = self->executor->terms;
  if (pw_term_is_constant(terms, term)) return term;
  const uint64_t *known = pw_map_find(&self->values, term);
  if (known) return (pw_term)*known;
  pw_term_view view = pw_term_open(terms, term);
  for (unsigned i = 0; i < pw_term_op_info(view.op)->arity; i++)
    view.operands[i] = evaluate(self, view.operands[i]);
  pw_term value = pw_term_rebuild(terms, &view);
  *pw_map_at(&self->values, term) = value;
  return value;
}

pw_term pinned_value(pw_beam *beam, pw_term term) { return evaluate(pinned_of(beam), term); }

pw_term pinned_variable(pw_beam *beam, pw_term constant) {
  pinned *self = pinned_of(beam);
  pw_term variable =
      pw_term_variable(beam->terms, pw_term_sort(beam->terms, constant), GROUP, self->variables++);
  *pw_map_at(&self->values, variable) = constant;
  return variable;
}

static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  (void)site;
  pinned *self = owner_of(strategy);
  self->decisions += !self->executor->joined;
  self->executor->joined = false;
  return evaluate(self, term);
}

static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  PW_PUSH(owner_of(strategy)->asked, condition);
  return concretize(strategy, site, condition) == PW_TRUE;
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  (void)strategy, (void)site, (void)count;
  return first;
}

static pw_term known(pw_strategy *strategy, pw_term term) {
  (void)strategy;
  return term;
}

static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  return evaluate(owner_of(strategy), condition) == PW_TRUE ? PW_SAT : PW_UNSAT;
}

static void keep_terms(pw_strategy *strategy) {
  pinned *self = owner_of(strategy);
  pw_terms *terms = self->executor->terms;
  for (pw_term term = 0; self->values.count && term < pw_terms_peek(terms)->limit; term++) {
    const uint64_t *value = pw_map_find(&self->values, term);
    if (!value) continue;
    pw_terms_keep(terms, term);
    pw_terms_keep(terms, (pw_term)*value);
  }
  for (size_t i = 0; i < self->asked.count; i++) pw_terms_keep(terms, self->asked.items[i]);
}

static pw_machine *new_machine(const pw_target *target, pw_terms *terms) {
  machine *made = pw_memory_new(1, sizeof *made);
  made->owner = (pinned *)target;
  made->owner->options.terms = terms;
  made->beam = pw_beam_machine_new(&made->owner->options);
  return (pw_machine *)made;
}

static void free_machine(pw_machine *opaque) {
  pw_beam_machine_free(((machine *)opaque)->beam);
  free(opaque);
}

static void run(pw_machine *opaque, pw_path *path, pw_profile *profile) {
  const machine *running = (machine *)opaque;
  running->beam->release = running->owner->options.release;
  pw_beam_run(running->beam, path, profile, running->owner->body, running->owner->data);
}

pinned *pinned_new(pw_beam_program *program, struct pw_beam_helper *helper) {
  pinned *self = pw_memory_new(1, sizeof *self);
  self->target = (pw_target){.new_machine = new_machine,
                             .free_machine = free_machine,
                             .run = run,
                             .collects_between_paths = true};
  self->strategy = (pw_strategy){.branch = branch,
                                 .choose = choose,
                                 .concretize = concretize,
                                 .known = known,
                                 .assume = assume,
                                 .keep_terms = keep_terms};
  self->options = (pw_beam_machine_options){.program = program, .helper = helper};
  self->executor =
      pw_executor_new(&self->target, &(pw_solver_options){.budget = pw_budget_start(SECONDS, 0)});
  return self;
}

void pinned_free(pinned *self) {
  pw_executor_free(self->executor);
  pw_map_free(&self->values);
  PW_RELEASE(self->asked);
  free(self);
}

pw_outcome pinned_run(pinned *self, pw_beam_body *body, void *data) {
  static const pw_inputs none;
  self->body = body;
  self->data = data;
  pw_map_free(&self->values);
  self->asked.count = self->variables = self->decisions = 0;
  return pw_executor_run_path(self->executor, &none, &self->strategy);
}

const pw_beam_bif *pinned_bif(const char *module, const char *name, unsigned arity) {
  for (const pw_beam_bif *const *family = pw_beam_standard_linkage.families; *family; family++)
    for (const pw_beam_bif *bif = *family; bif->name; bif++)
      if (bif->arity == arity && !strcmp(bif->name, name) && !strcmp(bif->module, module))
        return bif;
  abort();
}
