#include "worst/generator/predict.h"

#include "base/tunables.h"
#include "explore/target/variables.h"
#include "worst/generator/definitions.h"

#include <inttypes.h>

enum { POINTS_PER_POLL = 4096 };

/* The order in which predicates stream. A bound may make a sum cheaper for the solver, and a
 * comparison of a sum relies on the check that it does not overflow. */
typedef enum phase { DEFINITIONS, WITHOUT_SUMS, OVERFLOW_CHECKS, WITH_SUMS, PHASES } phase;

typedef struct predictor {
  const pw_generator *generator;
  const pw_inputs *inputs;
  pw_terms *terms;
  pw_solver *solver;
  bool is_bounded_on_use[PW_MAX_INPUTS];
  size_t predicate; /* whose points are being visited */
  pw_definitions definitions;
  PW_VECTOR(pw_definition *) wanted; /* those that must be built first, latest on top */
  pw_term stack[PW_MAX_TEMPLATE_NODES];
  uint64_t points, out_of_range;
  pw_limit limit;
} predictor;

static const pw_template *shape_of(const predictor *self, size_t predicate) {
  return &self->generator->predicates.items[predicate].shape;
}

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
  pw_definition *named =
      pw_definitions_find(&self->definitions, node->detail, name_key(self, node, holes));
  if (!named) return PW_NO_TERM;
  if (!named->is_begun) PW_PUSH(self->wanted, named);
  return named->term && pw_term_sort(self->terms, named->term) == node->sort ? named->term
                                                                             : PW_NO_TERM;
}

static pw_term build_element(predictor *self, const pw_template_node *node, const int64_t *holes) {
  const pw_input *input = &self->inputs->items[node->detail];
  int64_t index = flat_index(input, holes);
  if (index < 0) return PW_NO_TERM;
  pw_term element = pw_term_variable(self->terms, node->sort, node->detail, (uint32_t)index);
  if (self->is_bounded_on_use[node->detail])
    pw_solver_defer_range(self->solver, element, !input->is_signed, input->low, input->high);
  return element;
}

static pw_term build_node(predictor *self, const pw_template *shape, const pw_template_node *node,
                          const pw_term *operands, const int64_t *holes) {
  if (node->kind == PW_TEMPLATE_CONSTANT)
    return pw_term_constant(self->terms, node->sort, (uint64_t)holes[0]);
  if (node->kind == PW_TEMPLATE_NAME) return build_name(self, node, holes);
  if (node->kind == PW_TEMPLATE_DEFINITION) return operands[0];
  if (node->kind == PW_TEMPLATE_ELEMENT) return build_element(self, node, holes);
  pw_term_view view = {.op = (pw_op)node->op, .sort = node->sort, .detail = node->detail};
  for (unsigned i = 0; i < pw_template_arity(node); i++) view.operands[i] = operands[i];
  if (view.op == PW_OP_LOOKUP)
    view.detail =
        pw_term_table(self->terms, node->sort, shape->cells.items + node->detail, node->length);
  return pw_term_rebuild(self->terms, &view);
}

/* Leaves the values of the first `count` nodes on the stack. False if the point refers to something
 * that is not there, or not yet. */
static bool build(predictor *self, const pw_template *shape, unsigned count, const int64_t *holes,
                  pw_term *stack) {
  unsigned height = 0;
  for (const pw_template_node *node = shape->nodes; node < shape->nodes + count; node++) {
    height -= pw_template_arity(node);
    stack[height] = build_node(self, shape, node, &stack[height], holes);
    if (!stack[height++]) return false;
    holes += node->holes;
  }
  return true;
}

/* Definitions chain as deep as the input is long, so this keeps its own stack. */
static void build_wanted(predictor *self) {
  pw_term stack[PW_MAX_TEMPLATE_NODES] = {0};
  int64_t holes[PW_MAX_HOLES] = {0};
  while (self->wanted.count) {
    size_t height = self->wanted.count;
    pw_definition *next = PW_LAST(self->wanted);
    const pw_template *shape = shape_of(self, next->predicate);
    next->is_begun = true;
    pw_definitions_read_point(&self->definitions, next, holes, shape->holes);
    next->term = build(self, shape, shape->node_count, holes, stack) ? stack[0] : PW_NO_TERM;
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
  const pw_template *shape = shape_of(self, self->predicate);
  const pw_template_node *name = &shape->nodes[shape->node_count - 1];
  pw_definitions_add(&self->definitions, name->detail,
                     name_key(self, name, point + shape->holes - name->holes), self->predicate,
                     point, shape->holes);
  return within_budget(self);
}

static bool is_operator(const pw_template_node *node, pw_op first, pw_op last) {
  return node->kind == PW_TEMPLATE_OPERATOR && node->op >= first && node->op <= last;
}

/* A comparison goes to the solver as its two sides, which spares millions of terms. */
static bool constrain(void *context, const int64_t *point) {
  predictor *self = context;
  const pw_template *shape = shape_of(self, self->predicate);
  const pw_template_node *root = &shape->nodes[shape->node_count - 1];
  bool is_negated = is_operator(root, PW_OP_NOT, PW_OP_NOT);
  root -= is_negated;
  bool compares = is_operator(root, PW_OP_EQUAL, PW_OP_UNSIGNED_LESS), is_built;
  unsigned count = compares ? (unsigned)(root - shape->nodes) : shape->node_count;
  pw_term *stack = self->stack;
  while (!(is_built = build(self, shape, count, point, stack)) && self->wanted.count)
    build_wanted(self);
  if (!is_built)
    self->out_of_range++;
  else if (compares)
    pw_solver_defer_comparison(self->solver, root->op, stack[0], stack[1], !is_negated);
  else
    pw_solver_defer(self->solver, stack[0]);
  return within_budget(self);
}

static phase phase_of(const pw_template *shape) {
  if (pw_template_defines(shape)) return DEFINITIONS;
  const pw_template_node *root = &shape->nodes[shape->node_count - 1];
  if (is_operator(root, PW_OP_ADD_FITS, PW_OP_ADD_FITS) && root[-1].kind != PW_TEMPLATE_CONSTANT)
    return OVERFLOW_CHECKS;
  for (const pw_template_node *node = shape->nodes; node <= root; node++)
    if (node->kind == PW_TEMPLATE_NAME ||
        (is_operator(node, PW_OP_ADD, PW_OP_ADD) && node[-1].kind != PW_TEMPLATE_CONSTANT))
      return WITH_SUMS;
  return WITHOUT_SUMS;
}

static bool stream(predictor *self, phase wanted, uint64_t *turns) {
  const pw_generator *generator = self->generator;
  for (self->predicate = 0; self->predicate < generator->predicates.count; self->predicate++) {
    const pw_predicate *predicate = &generator->predicates.items[self->predicate];
    if (phase_of(&predicate->shape) != wanted) continue;
    if (wanted > WITHOUT_SUMS) pw_solver_defer_in_order(self->solver);
    for (size_t k = 0; k < predicate->pieces.count; k++) {
      pw_nest nest = pw_generator_nest(generator, &predicate->pieces.items[k], self->inputs->size);
      if (!pw_nest_each(&nest, turns, wanted == DEFINITIONS ? define : constrain, self))
        return false;
    }
  }
  return true;
}

pw_answer pw_generator_predict(const pw_generator *generator, const pw_inputs *inputs,
                               bool bounds_all, pw_terms *terms, pw_solver *solver, pw_error *why) {
  predictor self = {.generator = generator, .inputs = inputs, .terms = terms, .solver = solver};
  for (size_t i = 0; i < inputs->count; i++)
    self.is_bounded_on_use[i] = !bounds_all && pw_variables_has_plain_range(&inputs->items[i]);
  self.limit = (bounds_all ? pw_variables_bound : pw_variables_bound_others)(terms, solver, inputs);
  bool streamed = self.limit == PW_LIMIT_NONE;
  uint64_t turns = PW_TUNED(worst_prediction_iterations);
  for (phase next = DEFINITIONS; streamed && next < PHASES; next++)
    streamed = stream(&self, next, &turns);
  pw_definitions_free(&self.definitions);
  PW_RELEASE(self.wanted);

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
