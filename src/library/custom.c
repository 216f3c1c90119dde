#include "library/custom.h"

#include "explore/executor/executor.h"

#include <assert.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 64, SPENDINGS_PER_POLL = 4096 };

typedef struct custom {
  pw_target target;
  pw_custom definition;
  atomic_bool is_abandoned;
  pthread_mutex_t lock; /* of the list below */
  pathwise_path *machines;
  char name[];
} custom;

/* This is also the machine. */
struct pathwise_path {
  custom *owner;
  pathwise_path *next;
  pw_path *inner;
  uint64_t spendings;
  /* Its thread is in the caller's function, and not in a part of the engine that could block. */
  atomic_bool is_in_callback;
};

static _Thread_local pathwise_path *running_here;

static void leave_callback(pathwise_path *path) {
  atomic_store_explicit(&path->is_in_callback, false, memory_order_release);
}

_Noreturn void pw_custom_halt_thread(void) {
  if (running_here) leave_callback(running_here);
  for (;;) pause();
}

/* This sets its flag and then reads the other, and pw_custom_abandon does the reverse, so at least
 * one of them sees both. */
static void enter_callback(pathwise_path *path) {
  path->is_in_callback = true;
  if (path->owner->is_abandoned) pw_custom_halt_thread();
}

static bool is_any_in_callback(custom *self) {
  bool found = false;
  pthread_mutex_lock(&self->lock);
  for (const pathwise_path *path = self->machines; path; path = path->next)
    found |= path->is_in_callback;
  pthread_mutex_unlock(&self->lock);
  return found;
}

void pw_custom_abandon(pw_target *target) {
  custom *self = (custom *)target;
  self->is_abandoned = true;
  while (is_any_in_callback(self)) poll(NULL, 0, 1);
}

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
  leave_callback(path);
  bool is_taken = pw_path_branch(path->inner, site, pw_term_not(terms, is_zero));
  enter_callback(path);
  return is_taken;
}

int64_t pathwise_concretize(pathwise_path *path, uint32_t site, pathwise_value value) {
  leave_callback(path);
  pw_term number = pw_path_concretize(path->inner, site, value);
  enter_callback(path);
  return (int64_t)pw_term_bits(path->inner->terms, number);
}

bool pathwise_spend(pathwise_path *path, uint64_t steps) {
  path->inner->outcome.cost += steps;
  if (++path->spendings % SPENDINGS_PER_POLL == 0) {
    leave_callback(path);
    pw_path_poll(path->inner);
    enter_callback(path);
  }
  return !pw_path_ended(path->inner);
}

void pathwise_fail(pathwise_path *path, uint32_t site, const char *message) {
  if (!pw_path_ended(path->inner)) path->inner->outcome.place = (pw_place){path->owner->name, site};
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
  custom *owner = machine->owner = (custom *)target;
  pthread_mutex_lock(&owner->lock);
  machine->next = owner->machines;
  owner->machines = machine;
  pthread_mutex_unlock(&owner->lock);
  return (pw_machine *)machine;
}

static void free_machine(pw_machine *machine) {
  pathwise_path *self = (pathwise_path *)machine, **link = &self->owner->machines;
  pthread_mutex_lock(&self->owner->lock);
  while (*link != self) link = &(*link)->next;
  *link = self->next;
  pthread_mutex_unlock(&self->owner->lock);
  free(self);
}

static void run(pw_machine *machine, pw_path *path, pw_profile *profile) {
  (void)profile;
  pathwise_path *self = (pathwise_path *)machine;
  self->inner = path;
  assert(!running_here);
  running_here = self;
  enter_callback(self);
  self->owner->definition.run(self, path->inputs->size, self->owner->definition.context);
  leave_callback(self);
  running_here = NULL;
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

static void free_target(pw_target *target) {
  pthread_mutex_destroy(&((custom *)target)->lock);
  free(target);
}

pw_target *pw_custom_open(const pw_custom *definition) {
  size_t name_size = strlen(definition->name) + 1;
  custom *self = calloc(1, sizeof *self + name_size);
  if (!self) return NULL;
  self->definition = *definition;
  self->definition.name = memcpy(self->name, definition->name, name_size);
  pthread_mutex_init(&self->lock, NULL);
  self->target = (pw_target){.language = "custom",
                             .call = self->name,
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
