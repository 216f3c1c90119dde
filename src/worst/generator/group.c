#include "worst/generator/group.h"

typedef struct name {
  pw_term term;
  pw_term anchor; /* the element that it is named after */
  uint32_t version;
} name;

typedef struct gatherer {
  const pw_terms *terms;
  const pw_inputs *inputs;
  bool naming;
  PW_VECTOR(name) names;
  pw_map numbers;  /* named term -> its index in `names`, plus 1 */
  pw_map versions; /* anchor -> how many names it has */
  pw_template shape;
  int64_t point[PW_MAX_HOLES];
} gatherer;

static int64_t *add_node(gatherer *self, pw_template_node node) {
  pw_template *shape = &self->shape;
  if (shape->node_count == PW_MAX_TEMPLATE_NODES || shape->holes + node.holes > PW_MAX_HOLES)
    return NULL;
  shape->nodes[shape->node_count++] = node;
  shape->holes += node.holes;
  return &self->point[shape->holes - node.holes];
}

/* A node of any kind that has an element's indexes as its first holes. */
static bool add_indexed(gatherer *self, pw_template_kind kind, pw_sort sort, pw_term element,
                        uint32_t version) {
  pw_term_view view = pw_term_open(self->terms, element);
  if (view.group >= self->inputs->count) return false;
  const pw_input *input = &self->inputs->items[view.group];
  bool versioned = kind != PW_TEMPLATE_ELEMENT;
  int64_t *holes = add_node(self, (pw_template_node){.kind = kind,
                                                     .sort = sort,
                                                     .holes = input->rank + versioned,
                                                     .detail = view.group});
  if (!holes) return false;
  for (unsigned axis = input->rank; axis-- > 0; view.index /= input->dimensions[axis])
    holes[axis] = view.index % input->dimensions[axis];
  if (versioned) holes[input->rank] = version;
  return true;
}

/* Bit-vectors are read as signed, so that a constant that counts down through 0 stays in line. */
static bool add_constant(gatherer *self, pw_term term, pw_sort sort) {
  uint64_t bits = pw_term_bits(self->terms, term);
  if (sort > 64 && sort <= PW_MAX_WIDTH && pw_term_wide_bits(self->terms, term) != bits)
    return false;
  if (sort == PW_SORT_INTEGER) {
    mpz_t value;
    mpz_init(value);
    pw_term_get_integer(self->terms, term, value);
    bool fits = mpz_sizeinbase(value, 2) < 64;
    mpz_clear(value);
    if (!fits) return false;
  }
  int64_t *hole =
      add_node(self, (pw_template_node){.kind = PW_TEMPLATE_CONSTANT, .sort = sort, .holes = 1});
  if (hole)
    *hole = sort >= 8 && sort < 64 ? (int64_t)(bits << (64 - sort)) >> (64 - sort) : (int64_t)bits;
  return hole != NULL;
}

static bool deserves_name(const gatherer *self, const pw_term_view *view) {
  if (!self->naming || view->sort == PW_SORT_BOOL) return false;
  unsigned varying = 0;
  for (unsigned i = 0; i < pw_term_op_info(view->op)->arity; i++)
    varying += !pw_term_is_constant(self->terms, view->operands[i]);
  return varying > 1;
}

/* The element that a running value took in last: a breadth-first search finds the nearest, and
 * among those the rightmost. */
static pw_term find_anchor(const gatherer *self, pw_term term) {
  pw_term_list queue = {0};
  PW_PUSH(queue, term);
  for (size_t next = 0; pw_term_op(self->terms, term) != PW_OP_VARIABLE;
       term = queue.items[++next]) {
    pw_term_view view = pw_term_open(self->terms, term);
    /* Past a point, follow one operand only: a shared term may unfold exponentially. */
    for (unsigned i = pw_term_op_info(view.op)->arity; i-- > 0;)
      if (!pw_term_is_constant(self->terms, view.operands[i]) &&
          queue.count - next <= PW_MAX_TEMPLATE_NODES)
        PW_PUSH(queue, view.operands[i]);
  }
  PW_RELEASE(queue);
  return term;
}

static bool add_name(gatherer *self, pw_template_kind kind, pw_term term) {
  uint64_t *number = pw_map_at(&self->numbers, term);
  if (!*number) {
    pw_term anchor = find_anchor(self, term);
    uint32_t version = (uint32_t)(*pw_map_at(&self->versions, anchor))++;
    PW_PUSH(self->names, (name){term, anchor, version});
    *number = self->names.count;
  }
  name known = self->names.items[*number - 1];
  return add_indexed(self, kind, pw_term_sort(self->terms, term), known.anchor, known.version);
}

/* At depth 0 a term is written out even if it has a name. */
static bool add_term(gatherer *self, pw_term term, unsigned depth) {
  pw_term_view view = pw_term_open(self->terms, term);
  if (view.op == PW_OP_CONSTANT) return add_constant(self, term, view.sort);
  if (view.op == PW_OP_VARIABLE) return add_indexed(self, PW_TEMPLATE_ELEMENT, view.sort, term, 0);
  if (depth && deserves_name(self, &view)) return add_name(self, PW_TEMPLATE_NAME, term);
  if (depth == PW_MAX_TEMPLATE_NODES) return false;
  for (unsigned i = 0; i < pw_term_op_info(view.op)->arity; i++)
    if (!add_term(self, view.operands[i], depth + 1)) return false;
  pw_template_node node = {.kind = PW_TEMPLATE_OPERATOR, .op = view.op, .sort = view.sort};
  if (view.op == PW_OP_EXTRACT) node.detail = view.detail;
  if (view.op == PW_OP_LOOKUP) {
    size_t count;
    const uint64_t *cells = pw_term_cells(self->terms, view.detail, &count);
    node.detail = (uint32_t)self->shape.cells.count;
    node.length = (uint32_t)count;
    for (size_t i = 0; i < count; i++) PW_PUSH(self->shape.cells, cells[i]);
  }
  return add_node(self, node) != NULL;
}

static bool add_constraint(gatherer *self, pw_term term, bool defining, pw_template_list *templates,
                           pw_template_points *groups, pw_error *why) {
  pw_template *shape = &self->shape;
  shape->node_count = shape->holes = 0;
  shape->cells.count = 0;
  if (!add_term(self, term, 0) || (defining && !add_name(self, PW_TEMPLATE_DEFINITION, term)))
    return pw_error_set(why, "its constraints grow with the input, or hold very large numbers");
  size_t number = 0;
  while (number < templates->count && !pw_template_equal(&templates->items[number], shape))
    number++;
  if (number == PW_MAX_TEMPLATES)
    return pw_error_set(why, "it has more than %d kinds of constraint", PW_MAX_TEMPLATES);
  groups->points[number].width = shape->holes;
  pw_points_add(&groups->points[number], self->point);
  if (number == templates->count) {
    PW_PUSH(*templates, *shape);
    *shape = (pw_template){0};
  }
  return true;
}

bool pw_group_constraints(const pw_terms *terms, const pw_worst_sample *sample, bool naming,
                          pw_template_list *templates, pw_template_points *groups, pw_error *why) {
  gatherer self = {.terms = terms, .inputs = &sample->inputs, .naming = naming};
  bool is_added = true;
  size_t defined = 0;
  for (size_t i = 0; is_added && i < sample->constraints.count; i++) {
    is_added = add_constraint(&self, sample->constraints.items[i], false, templates, groups, why);
    for (; is_added && defined < self.names.count; defined++)
      is_added =
          add_constraint(&self, self.names.items[defined].term, true, templates, groups, why);
  }
  for (size_t i = 0; i < templates->count; i++) pw_points_sort(&groups->points[i]);
  pw_template_free(&self.shape);
  PW_RELEASE(self.names);
  pw_map_free(&self.numbers);
  pw_map_free(&self.versions);
  return is_added;
}

void pw_group_free(pw_template_points *groups) {
  for (size_t i = 0; i < PW_MAX_TEMPLATES; i++) pw_points_free(&groups->points[i]);
}
