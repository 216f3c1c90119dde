#include "library/custom.h"

#include "explore/executor/executor.h"

enum { WIDTH = 64, SPENDINGS_PER_POLL = 4096 };

typedef struct custom {
  pw_target target;
  pw_custom definition;
} custom;

/* This is also the machine. */
struct pathwise_path {
  const pw_custom *definition;
  pw_path *inner;
  uint64_t spendings;
};

pathwise_value pathwise_number(pathwise_path *path, int64_t number) {
  return pw_term_constant(path->inner->terms, WIDTH, (uint64_t)number);
}

pathwise_value pathwise_input(pathwise_path *path, uint64_t index) {
  const pw_input *input = path->inner->inputs->items;
  if (index >= input->count) {
    pw_path_end(path->inner, PW_END_OUT_OF_BOUNDS, "a read past the end of the input");
    return pathwise_number(path, 0);
  }
  if (input->values) return pathwise_number(path, (int64_t)input->values[index]);
  return pw_term_variable(path->inner->terms, WIDTH, 0, (uint32_t)index);
}

pathwise_value pathwise_apply(pathwise_path *path, pathwise_operator op, pathwise_value left,
                              pathwise_value right) {
  static const pw_op ops[] = {PW_OP_ADD, PW_OP_SUBTRACT, PW_OP_MULTIPLY, PW_OP_AND,
                              PW_OP_OR,  PW_OP_XOR,      PW_OP_EQUAL,    PW_OP_SIGNED_LESS};
  pw_terms *terms = path->inner->terms;
  if ((size_t)op >= PW_COUNT(ops)) {
    pw_path_end(path->inner, PW_END_UNSUPPORTED, "operator %d", (int)op);
    return left;
  }
  pw_term result = pw_term_binary(terms, ops[op], left, right);
  return op < PATHWISE_EQUAL ? result : pw_term_convert(terms, PW_OP_ZERO_EXTEND, WIDTH, result);
}

bool pathwise_branch(pathwise_path *path, uint32_t site, pathwise_value value) {
  pw_terms *terms = path->inner->terms;
  pw_term is_zero = pw_term_binary(terms, PW_OP_EQUAL, value, pathwise_number(path, 0));
  return pw_path_branch(path->inner, site, pw_term_not(terms, is_zero));
}

int64_t pathwise_concretize(pathwise_path *path, uint32_t site, pathwise_value value) {
  return (int64_t)pw_term_bits(path->inner->terms, pw_path_concretize(path->inner, site, value));
}

bool pathwise_spend(pathwise_path *path, uint64_t steps) {
  path->inner->outcome.cost += steps;
  if (++path->spendings % SPENDINGS_PER_POLL == 0) pw_path_poll(path->inner);
  return !pw_path_ended(path->inner);
}

void pathwise_fail(pathwise_path *path, uint32_t site, const char *message) {
  if (!pw_path_ended(path->inner))
    path->inner->outcome.place = (pw_place){path->definition->name, site};
  pw_path_end(path->inner, PW_END_ASSERTION, "%s", message);
}

static bool describe(const pw_target *target, uint64_t size, pw_inputs *inputs, pw_error *error) {
  const pw_custom *definition = &((const custom *)target)->definition;
  if (size > PW_MAX_ELEMENTS)
    return pw_error_set(error, "the size is past the limit of %d", PW_MAX_ELEMENTS);
  *inputs = (pw_inputs){.size = size, .count = 1};
  inputs->items[0] = (pw_input){.name = "input",
                                .sort = WIDTH,
                                .is_signed = true,
                                .bounded = true,
                                .low = definition->low,
                                .high = definition->high,
                                .rank = 1,
                                .dimensions = {(uint32_t)size},
                                .count = size};
  return true;
}

static pw_place locate(const pw_target *target, pw_site site) {
  return (pw_place){target->call, (uint32_t)site};
}

static pw_machine *new_machine(const pw_target *target, pw_terms *terms) {
  (void)terms;
  pathwise_path *machine = pw_memory_new(1, sizeof *machine);
  machine->definition = &((const custom *)target)->definition;
  return (pw_machine *)machine;
}

static void free_machine(pw_machine *machine) { free(machine); }

static void run(pw_machine *machine, pw_path *path, pw_profile *profile) {
  (void)profile;
  pathwise_path *self = (pathwise_path *)machine;
  self->inner = path;
  self->definition->run(self, path->inputs->size, self->definition->context);
  if (!pw_path_ended(path)) path->outcome.end = PW_END_RETURNED;
}

static bool prepare_real(pw_target *target, const pw_budget *budget, pw_error *error) {
  (void)target, (void)budget, (void)error;
  return true;
}

static bool run_real(pw_target *target, const pw_inputs *inputs, const pw_budget *budget,
                     pw_outcome *outcome, pw_error *error) {
  (void)error;
  pw_executor *executor = pw_executor_new(target, &(pw_solver_options){.budget = *budget});
  *outcome = pw_executor_run_concrete(executor, inputs, NULL);
  pw_executor_free(executor);
  return true;
}

static void free_target(pw_target *target) { free(target); }

pw_target *pw_custom_open(const pw_custom *definition) {
  custom *self = pw_memory_new(1, sizeof *self);
  self->definition = *definition;
  self->target = (pw_target){.language = "custom",
                             .call = definition->name,
                             .cost_unit = "steps",
                             .describe = describe,
                             .locate = locate,
                             .new_machine = new_machine,
                             .free_machine = free_machine,
                             .run = run,
                             .prepare_real = prepare_real,
                             .run_real = run_real,
                             .free = free_target,
                             .collects_between_paths = true};
  return &self->target;
}
