#include "worst/generator/predict.h"

#include "base/tunables.h"
#include "explore/target/variables.h"

#include <inttypes.h>

enum { POINTS_PER_POLL = 4096 };

typedef struct definition {
  const pw_template *shape;
  size_t point; /* where its holes start in `holes` */
  pw_term term; /* once built */
  bool begun;
} definition;

typedef struct predictor {
  const pw_inputs *inputs;
  pw_terms *terms;
  pw_solver *solver;
  const pw_template *shape; /* whose points are being visited */
  PW_VECTOR(definition) definitions;
  PW_VECTOR(int64_t) holes;
  pw_map numbers[PW_MAX_INPUTS]; /* element and version -> index in `definitions` */
  PW_VECTOR(size_t) wanted;      /* definitions that must be built first, latest on top */
  uint64_t points, out_of_range;
  pw_limit limit;
} predictor;

/* The element's row-major index, or -1 if it lies outside the input. */
static int64_t flat_index(const pw_input *input, const int64_t *holes) {
  int64_t index = 0;
  for (unsigned axis = 0; axis < input->rank; axis++) {
    if (holes[axis] < 0 || holes[axis] >= input->dimensions[axis]) return -1;
    index = index * input->dimensions[axis] + holes[axis];
  }
  return index;
}

static uint64_t name_key(const predictor *self, const pw_template_node *node,
                         const int64_t *holes) {
  return (uint64_t)holes[node->holes - 1] << 32 |
         (uint32_t)flat_index(&self->inputs->items[node->detail], holes);
}

/* A name that is not built yet is put on `wanted`. */
static pw_term build_name(predictor *self, const pw_template_node *node, const int64_t *holes) {
  const uint64_t *number = pw_map_find(&self->numbers[node->detail], name_key(self, node, holes));
  if (!number) return PW_NO_TERM;
  const definition *named = &self->definitions.items[*number];
  if (!named->begun) PW_PUSH(self->wanted, *number);
  return named->term && pw_term_sort(self->terms, named->term) == node->sort ? named->term
                                                                             : PW_NO_TERM;
}

static pw_term build_node(predictor *self, const pw_template *shape, const pw_template_node *node,
                          const pw_term *operands, const int64_t *holes) {
  if (node->kind == PW_TEMPLATE_CONSTANT)
    return pw_term_constant(self->terms, node->sort, (uint64_t)holes[0]);
  if (node->kind == PW_TEMPLATE_NAME) return build_name(self, node, holes);
  if (node->kind == PW_TEMPLATE_DEFINITION) return operands[0];
  if (node->kind == PW_TEMPLATE_ELEMENT) {
    int64_t index = flat_index(&self->inputs->items[node->detail], holes);
    return index < 0 ? PW_NO_TERM
                     : pw_term_variable(self->terms, node->sort, node->detail, (uint32_t)index);
  }
  pw_term_view view = {.op = (pw_op)node->op, .sort = node->sort, .detail = node->detail};
  for (unsigned i = 0; i < pw_template_arity(node); i++) view.operands[i] = operands[i];
  if (view.op == PW_OP_LOOKUP)
    view.detail =
        pw_term_table(self->terms, node->sort, shape->cells.items + node->detail, node->length);
  return pw_term_rebuild(self->terms, &view);
}

/* PW_NO_TERM if the point refers to something that is not there, or not yet. */
static pw_term build(predictor *self, const pw_template *shape, const int64_t *holes) {
  pw_term stack[PW_MAX_TEMPLATE_NODES];
  stack[0] = PW_NO_TERM;
  unsigned height = 0;
  for (const pw_template_node *node = shape->nodes; node < shape->nodes + shape->node_count;
       node++) {
    height -= pw_template_arity(node);
    stack[height] = build_node(self, shape, node, &stack[height], holes);
    if (!stack[height++]) return PW_NO_TERM;
    holes += node->holes;
  }
  return stack[0];
}

/* Definitions chain as deep as the input is long, so this keeps its own stack. */
static void build_wanted(predictor *self) {
  while (self->wanted.count) {
    size_t height = self->wanted.count;
    definition *next = &self->definitions.items[PW_LAST(self->wanted)];
    next->begun = true;
    next->term = build(self, next->shape, self->holes.items + next->point);
    if (self->wanted.count == height) self->wanted.count--;
  }
}

static bool within_budget(predictor *self) {
  if (++self->points % POINTS_PER_POLL == 0)
    self->limit = pw_budget_poll(&pw_solver_settings(self->solver)->budget);
  return self->limit == PW_LIMIT_NONE;
}

static bool define(void *context, const int64_t *point) {
  predictor *self = context;
  const pw_template *shape = self->shape;
  const pw_template_node *name = &shape->nodes[shape->node_count - 1];
  *pw_map_at(&self->numbers[name->detail],
             name_key(self, name, point + shape->holes - name->holes)) = self->definitions.count;
  PW_PUSH(self->definitions, (definition){.shape = shape, .point = self->holes.count});
  for (unsigned i = 0; i < shape->holes; i++) PW_PUSH(self->holes, point[i]);
  return within_budget(self);
}

static bool constrain(void *context, const int64_t *point) {
  predictor *self = context;
  pw_term constraint;
  while (!(constraint = build(self, self->shape, point)) && self->wanted.count) build_wanted(self);
  if (constraint)
    pw_solver_defer(self->solver, constraint);
  else
    self->out_of_range++;
  return within_budget(self);
}

static bool stream(predictor *self, const pw_generator *generator, bool definitions) {
  uint64_t turns = PW_TUNED(worst_prediction_iterations);
  for (size_t i = 0; i < generator->predicates.count; i++) {
    const pw_predicate *predicate = &generator->predicates.items[i];
    if (pw_template_defines(&predicate->shape) != definitions) continue;
    self->shape = &predicate->shape;
    for (size_t k = 0; k < predicate->pieces.count; k++) {
      pw_nest nest = pw_generator_nest(generator, &predicate->pieces.items[k], self->inputs->size);
      if (!pw_nest_each(&nest, &turns, definitions ? define : constrain, self)) return false;
    }
  }
  return true;
}

pw_answer pw_generator_predict(const pw_generator *generator, const pw_inputs *inputs,
                               pw_terms *terms, pw_solver *solver, pw_error *why) {
  predictor self = {.inputs = inputs, .terms = terms, .solver = solver};
  self.limit = pw_variables_bound(terms, solver, inputs);
  bool streamed = self.limit == PW_LIMIT_NONE && stream(&self, generator, true) &&
                  stream(&self, generator, false);
  PW_RELEASE(self.definitions);
  PW_RELEASE(self.holes);
  PW_RELEASE(self.wanted);
  for (size_t i = 0; i < inputs->count; i++) pw_map_free(&self.numbers[i]);

  /* Below the sampled sizes a constraint may refer past the end of a short input, and is left out.
   * Above them such a reference means that the model is wrong. */
  bool coherent = !self.out_of_range || inputs->size < generator->origin;
  pw_answer answer = streamed && coherent ? pw_solver_settle(solver) : PW_UNKNOWN;
  const char *cause = self.limit == PW_LIMIT_MEMORY ? "needs more memory than --memory allows"
                      : self.limit == PW_LIMIT_TIME
                          ? "could not be built in the time and effort allowed"
                      : !streamed          ? "has too many constraints"
                      : !coherent          ? "refers to elements outside the input"
                      : answer == PW_UNSAT ? "is unsatisfiable"
                                           : "could not be solved within the limits";
  if (answer != PW_SAT)
    pw_error_set(why, "the path condition predicted for size %" PRIu64 " %s", inputs->size, cause);
  return answer;
}
