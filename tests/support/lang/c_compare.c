#include "support/lang/c_compare.h"

#ifdef PW_HAS_C
#include "base/os/process.h"
#include "explore/executor/executor.h"
#include "lang/c/load/dialect.h"
#include "support/test.h"

#include <inttypes.h>
#include <string.h>

/* Answers every question as the solver's model does, without adding to what the solver knows. */
typedef struct pinned {
  pw_strategy strategy;
  pw_executor *executor;
  unsigned collect_every, questions;
} pinned;

static pw_term pinned_known(pw_strategy *strategy, pw_term term) {
  pinned *self = (pinned *)strategy;
  if (++self->questions % self->collect_every == 0)
    pw_executor_collect(self->executor, term, PW_NO_TERM);
  return term;
}

static pw_term pinned_value(pw_strategy *strategy, pw_site site, pw_term term) {
  (void)site;
  return pw_solver_value(((pinned *)strategy)->executor->solver, pinned_known(strategy, term));
}

static bool pinned_branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  return pinned_value(strategy, site, condition) == PW_TRUE;
}

/* It must not collect: guards are assumed while the executor holds another question's term. */
static pw_answer pinned_assume(pw_strategy *strategy, pw_term condition) {
  pw_solver *solver = ((pinned *)strategy)->executor->solver;
  return pw_solver_value(solver, condition) == PW_TRUE ? PW_SAT : PW_UNSAT;
}

static pw_outcome run_pinned(pw_executor *executor, pw_inputs inputs, unsigned collect_every) {
  pw_terms *terms = executor->terms;
  pw_solver_reset(executor->solver);
  for (uint32_t i = 0; i < C_COMPARE_INPUTS; i++) {
    pw_term value = pw_term_constant(terms, 64, inputs.items[0].values[i]);
    pw_term same = pw_term_binary(terms, PW_OP_EQUAL, pw_term_variable(terms, 64, 0, i), value);
    assert_int_equal(pw_solver_add(executor->solver, same), PW_SAT);
  }
  inputs.items[0].values = NULL;
  pinned answers = {.strategy = {.branch = pinned_branch,
                                 .concretize = pinned_value,
                                 .known = pinned_known,
                                 .assume = pinned_assume},
                    .executor = executor,
                    .collect_every = collect_every};
  return pw_executor_run_path(executor, &inputs, &answers.strategy);
}

static const char *build_native(c_target *program) {
  const char *path = scratch_path(&program->scratch, "native");
  const char *words[16] = {PW_CLANG,          "-w",  "-DNATIVE", "-ffp-contract=off",
                           program->files[0], "-lm", "-o",       path};
  size_t count = 8;
  for (size_t i = 0; i < program->request.flag_count; i++)
    words[count++] = program->request.flags[i];
  if (pw_c_is_cxx(program->files[0])) {
    words[count++] = "--driver-mode=g++";
    words[count++] = "-std=gnu++17";
  }
  pw_completion done;
  assert_true(pw_process_run(&(pw_command){.arguments = words}, &program->request.budget, &done,
                             &program->error));
  if (done.status) fail_msg("%s", pw_text_string(&done.errors));
  pw_process_release(&done);
  return path;
}

/* Fills the program's inputs with one row, and with what the native build sees for it. */
static bool observe(const c_comparison *comparison, const char *native, size_t row) {
  c_target *program = comparison->program;
  pw_command command = {.arguments = (const char *[]){native, NULL},
                        .input = comparison->inputs[row],
                        .input_size = sizeof comparison->inputs[row]};
  pw_budget budget = pw_budget_part(&program->request.budget, comparison->native_seconds);
  pw_completion done;
  assert_true(pw_process_run(&command, &budget, &done, &program->error));
  bool finished = !done.timed_out;
  if (finished) {
    assert_int_equal(done.status, 0);
    assert_true(done.errors.size > 0);
    c_target_fill(program, done.errors.size / sizeof(uint64_t));
    memcpy(program->inputs.items[0].values, command.input, command.input_size);
    memcpy(program->inputs.items[1].values, done.errors.bytes, done.errors.size);
  }
  pw_process_release(&done);
  return finished;
}

static void expect_return(const char *how, const int64_t *in, pw_outcome outcome, uint64_t cost) {
  if (outcome.end != PW_END_RETURNED)
    fail_msg("%s:%u: %s on %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 ": %s: %s",
             outcome.place.file ? outcome.place.file : "?", outcome.place.line, how, in[0], in[1],
             in[2], in[3], pw_end_name(outcome.end), outcome.message);
  assert_int_equal(outcome.cost, cost);
}

bool c_compare(const c_comparison *comparison) {
  c_target *program = comparison->program;
  const char *native = build_native(program);
  c_target_open(program, "check(long in[4], unsigned long expected[n], n)");
  pw_executor *executor =
      pw_executor_new(program->target, &(pw_solver_options){.budget = program->request.budget});
  size_t row = 0;
  for (; row < comparison->count && observe(comparison, native, row); row++) {
    const int64_t *in = comparison->inputs[row];
    pw_outcome counted = c_target_run_real(program, 60);
    uint64_t cost = counted.cost;
    expect_return("with counters", in, counted, cost);
    expect_return("concretely", in, pw_executor_run_concrete(executor, &program->inputs, NULL),
                  cost);
    expect_return("symbolically", in,
                  run_pinned(executor, program->inputs, comparison->collect_every), cost);
  }
  pw_executor_free(executor);
  return row == comparison->count;
}
#endif
