#include "lang/beam/fuzz/rig.h"

#include "base/tunables.h"
#include "lang/beam/session/harness.h"

/* The executor counts effort only by its polls. Built-ins poll about twice as often as code does,
 * and this leaves room for that. */
enum { EFFORT_PER_REDUCTION = 32, SPARE_EFFORT = 200000 };

void pw_beam_rig_init(pw_beam_rig *rig, const pw_target *target, pw_beam_counters *counters,
                      bool finds_faults) {
  *rig = (pw_beam_rig){.counters = counters};
  pw_executor *executor = pw_executor_new(target, &(pw_solver_options){0});
  pw_replayer_init(&rig->replayer, executor, (pw_replay_settings){.is_concolic = true});
  if (finds_faults) rig->replayer.strategy.wants = PW_ALL_CAPABILITIES;
  rig->replayer.strategy.is_concrete = rig->replayer.strategy.reports_narrowing = finds_faults;
  rig->replayer.inputs = &rig->inputs;
  rig->beam = pw_beam_harness_beam(executor->machine);
  size_t *memory = &pw_beam_vm_of(rig->beam)->meter.memory_limit;
  if (finds_faults) *memory = PW_MIN(*memory, PW_TUNED(beam_run_memory));
}

void pw_beam_rig_free(pw_beam_rig *rig) {
  pw_executor_free(rig->replayer.executor);
  pw_replayer_free(&rig->replayer);
  pw_inputs_free(&rig->inputs);
}

const pw_outcome *pw_beam_rig_run(pw_beam_rig *rig, const pw_case *input, uint64_t size,
                                  uint64_t reductions, const pw_budget *budget,
                                  pw_beam_operand_log *log) {
  pw_executor *executor = rig->replayer.executor;
  pw_inputs_free(&rig->inputs);
  pw_case_to_inputs(input, input->fields->declared, &rig->inputs);
  rig->inputs.size = size;
  executor->entry = pw_case_entry(input);
  executor->guide = input;
  pw_executor_limit(executor, *budget, SPARE_EFFORT + EFFORT_PER_REDUCTION * reductions);
  /* What an earlier run left unpolled must not decide where this one is cut. */
  pw_beam_vm_of(rig->beam)->meter.unpolled = 0;
  rig->replayer.stack.count = 0;
  pw_beam_counters_begin(rig->counters, rig->beam, log);
  uint64_t effort = executor->effort;
  const pw_outcome *outcome = pw_replayer_run(&rig->replayer);
  rig->work = PW_MAX(outcome->cost, (executor->effort - effort) / EFFORT_PER_REDUCTION);
  rig->hits = pw_beam_counters_end(rig->counters, rig->beam, &rig->hit_count);
  return outcome;
}
