#include "support/lang/c_target.h"

#ifdef PW_HAS_C
#include "explore/executor/executor.h"
#include "lang/c/target.h"
#include "support/test.h"

enum { SECONDS = 120 };
static const size_t memory = (size_t)2 << 30;

c_target *c_target_new(const char *source) {
  c_target *self = pw_memory_new(1, sizeof *self);
  self->scratch = scratch_open();
  self->request = (pw_target_request){
      .files = self->files, .budget = pw_budget_start(SECONDS, memory), .ledger = &self->ledger};
  if (source) c_target_add(self, "a.c", source);
  return self;
}

void c_target_add(c_target *self, const char *name, const char *content) {
  assert_true(self->request.file_count < C_TARGET_MAX_FILES);
  self->files[self->request.file_count++] = scratch_write(&self->scratch, name, content);
}

static void close_target(c_target *self) {
  pw_inputs_free(&self->inputs);
  if (self->target) self->target->free(self->target);
  pw_ledger_free(&self->ledger);
}

void c_target_free(c_target *self) {
  close_target(self);
  scratch_close(&self->scratch);
  free(self);
}

static bool try_open(c_target *self, const char *call) {
  close_target(self);
  self->request.call = call;
  self->target = pw_c_open(&self->request, &(pw_c_options){0}, &self->error);
  return self->target != NULL;
}

void c_target_open(c_target *self, const char *call) {
  if (!try_open(self, call)) fail_msg("%s", self->error.message);
}

void c_target_refuses(c_target *self, const char *call, const char *message) {
  if (try_open(self, call)) fail_msg("%s was accepted", self->target->call);
  assert_mentions(self->error.message, message);
}

void c_target_fill(c_target *self, uint64_t size) {
  pw_inputs_free(&self->inputs);
  if (!self->target->describe(self->target, size, &self->inputs, &self->error))
    fail_msg("%s", self->error.message);
  pw_inputs_allocate(&self->inputs);
  for (size_t k = 0; k < self->inputs.count; k++) {
    pw_input *input = &self->inputs.items[k];
    for (size_t i = 0; i < input->count; i++)
      input->values[i] = pw_input_encode(input, (int64_t)i + 1);
  }
}

pw_outcome c_target_run_real(c_target *self, double seconds) {
  pw_outcome outcome = {0};
  if (!self->target->prepare_real(self->target, &self->request.budget, &self->error))
    fail_msg("%s", self->error.message);
  pw_budget budget = pw_budget_part(&self->request.budget, seconds);
  if (!self->target->run_real(self->target, &self->inputs, &budget, &outcome, &self->error))
    fail_msg("%s", self->error.message);
  return outcome;
}

pw_outcome c_target_run_both(c_target *self) {
  pw_outcome real = c_target_run_real(self, SECONDS);
  pw_executor *executor = pw_executor_new(self->target, &(pw_solver_options){0});
  pw_executor_limit(executor, self->request.budget, UINT64_MAX / 2);
  pw_outcome interpreted = pw_executor_run_concrete(executor, &self->inputs, NULL);
  pw_executor_free(executor);
  if (real.end != interpreted.end)
    fail_msg("%s: natively %s (%s), interpreted %s (%s)", self->target->call, pw_end_name(real.end),
             real.message, pw_end_name(interpreted.end), interpreted.message);
  if (real.end == PW_END_RETURNED) assert_int_equal(real.cost, interpreted.cost);
  return real;
}
#endif
