#include "fuzz/tracer.h"

#include "base/tunables.h"
#include "explore/target/variables.h"
#include "fuzz/mutation/mutant.h"

/* A trace claims nothing of the paths that it does not take. */
static void ignore_narrowing(pw_replayer *replayer, pw_question *question, const char *cause) {
  (void)replayer, (void)question, (void)cause;
}

pw_tracer *pw_tracer_new(const pw_target *target, const pw_inputs *shape, pw_campaign *campaign,
                         pw_constant_pool *constants) {
  pw_tracer *self = pw_memory_new(1, sizeof *self);
  self->campaign = campaign;
  self->shape = *shape;
  pw_replayer_init(&self->replayer, pw_executor_new(target, &(pw_solver_options){0}),
                   (pw_replay_settings){.most_values = PW_TUNED(search_most_values),
                                        .on_narrowing = ignore_narrowing});
  self->replayer.constants = constants;
  self->replayer.strategy.wants = PW_ALL_CAPABILITIES;
  self->replayer.strategy.reports_narrowing = true;
  self->replayer.executor->guide = &self->guide;
  return self;
}

void pw_tracer_free(pw_tracer *tracer) {
  if (!tracer) return;
  pw_executor_free(tracer->replayer.executor);
  pw_replayer_free(&tracer->replayer);
  pw_text_free(&tracer->input);
  free(tracer);
}

static void move_model(pw_executor *executor, const pw_inputs *inputs) {
  pw_terms *terms = executor->terms;
  for (uint32_t group = 0; group < inputs->count; group++) {
    const pw_input *input = &inputs->items[group];
    for (uint32_t i = 0; i < input->count; i++)
      pw_executor_move_model(executor, pw_term_variable(terms, input->sort, group, i),
                             pw_term_constant(terms, input->sort, input->values[i]));
  }
}

const pw_outcome *pw_tracer_run(pw_tracer *tracer, pw_span input, bool is_symbolic,
                                const pw_budget *budget, uint64_t effort) {
  pw_replayer *replayer = &tracer->replayer;
  pw_executor *executor = replayer->executor;
  pw_campaign_copy_fields(tracer->campaign, &tracer->fields);
  pw_text_clear(&tracer->input);
  pw_text_append(&tracer->input, input.bytes, input.size);
  pw_case_open(&tracer->guide, &tracer->fields, pw_span_of(&tracer->input));
  pw_case_to_inputs(&tracer->guide, tracer->fields.declared, &tracer->declared);
  executor->entry = pw_case_entry(&tracer->guide);
  pw_executor_limit(executor, *budget, effort);
  pw_solver_settings(executor->solver)->query_seconds = 0;
  replayer->settings.is_concolic = replayer->strategy.is_concrete = !is_symbolic;
  if (pw_replayer_begin(replayer, is_symbolic ? &tracer->shape : &tracer->declared,
                        &(pw_prefix){0})) {
    move_model(executor, &tracer->declared);
    pw_replayer_run(replayer);
  } else {
    executor->path =
        (pw_path){.inputs = &tracer->shape, .outcome.end = PW_END_TIME, .executor = executor};
  }
  /* A witness reads its values from the solver. */
  pw_inputs_free(&tracer->declared);
  return &executor->path.outcome;
}

/* The path may not have read all of a part, and what it left may matter on another. */
static void restore_tails(pw_mutant *mutant, const pw_case *original) {
  for (size_t k = original->fields->declared; k < original->fields->count; k++) {
    pw_span old = original->parts[k];
    pw_text *part = &mutant->parts[k];
    if (old.size <= part->size ||
        (original->fields->items[k].shape.terminated && !mutant->is_absent[k]))
      continue;
    pw_text_append(part, old.bytes + part->size, old.size - part->size);
    mutant->is_absent[k] = false;
  }
}

/* Only the inputs are wanted, however the path has ended. A native runner may have more of them
 * than were declared. */
static pw_witness read_witness(pw_tracer *tracer) {
  pw_executor *executor = tracer->replayer.executor;
  pw_path *path = &executor->path;
  pw_witness witness = {.end = PW_END_RETURNED,
                        .inputs = pw_memory_copy(path->inputs, sizeof *path->inputs)};
  pw_variables_read(executor->terms, executor->solver, witness.inputs);
  pw_outcome outcome = path->outcome;
  path->outcome.end = PW_END_RETURNED;
  if (executor->target->explain && !executor->target->runs_interpreted)
    executor->target->explain(executor->machine, path, &witness);
  path->outcome = outcome;
  pw_campaign_learn_fields(tracer->campaign, witness.inputs);
  return witness;
}

void pw_tracer_learn_fields(pw_tracer *tracer) {
  pw_witness witness = read_witness(tracer);
  pw_witness_free(&witness);
}

bool pw_tracer_read_structured(pw_executor *executor, pw_text *input) {
  pw_text structure = {0};
  bool is_case = executor->target->write_structure(executor->machine, &executor->path, &structure);
  if (is_case) pw_case_add_structured(input, executor->path.entry, pw_span_of(&structure));
  pw_text_free(&structure);
  return is_case;
}

void pw_tracer_read(pw_tracer *tracer, pw_text *input) {
  if (tracer->fields.is_structured) {
    if (!pw_tracer_read_structured(tracer->replayer.executor, input))
      pw_text_append(input, tracer->input.bytes, tracer->input.size);
    return;
  }
  pw_witness witness = read_witness(tracer);
  pw_fields fields;
  pw_campaign_copy_fields(tracer->campaign, &fields);
  pw_text bytes = {0};
  pw_case_from_inputs(&fields, witness.inputs, &bytes);
  pw_case read;
  pw_case_open(&read, &fields, pw_span_of(&bytes));
  pw_mutant mutant = {0};
  pw_mutant_load(&mutant, &read);
  restore_tails(&mutant, &tracer->guide);
  pw_mutant_write(&mutant, input);
  pw_mutant_free(&mutant);
  pw_text_free(&bytes);
  pw_witness_free(&witness);
}
