#include "worst/generator/describe.h"

#include "worst/generator/formula.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct writer {
  const pw_template *shape;
  const pw_inputs *inputs;
  const pw_formula *holes; /* NULL to leave them blank */
  const int64_t *sample;   /* the holes' exact values at one point */
  pw_text *text;
  unsigned first_hole[PW_MAX_TEMPLATE_NODES];
  unsigned operands[PW_MAX_TEMPLATE_NODES][3];
} writer;

static const struct {
  pw_op op;
  const char *symbols[2][2]; /* by negated, then mirrored */
} comparisons[] = {
    {PW_OP_EQUAL, {{"==", "=="}, {"!=", "!="}}},
    {PW_OP_FLOAT_EQUAL, {{"==", "=="}, {"!=", "!="}}},
    {PW_OP_SIGNED_LESS, {{"<", ">"}, {">=", "<="}}},
    {PW_OP_UNSIGNED_LESS, {{"<", ">"}, {">=", "<="}}},
    {PW_OP_FLOAT_LESS, {{"<", ">"}, {">=", "<="}}},
    {PW_OP_FLOAT_AT_MOST, {{"<=", ">="}, {">", "<"}}},
};

static void link_nodes(writer *self) {
  unsigned stack[PW_MAX_TEMPLATE_NODES], height = 0, holes = 0;
  for (unsigned i = 0; i < self->shape->node_count; i++) {
    const pw_template_node *node = &self->shape->nodes[i];
    height -= pw_template_arity(node);
    memcpy(self->operands[i], &stack[height], pw_template_arity(node) * sizeof *stack);
    stack[height++] = i;
    self->first_hole[i] = holes;
    holes += node->holes;
  }
}

static bool is_operator(const writer *self, unsigned at, pw_op op) {
  return self->shape->nodes[at].kind == PW_TEMPLATE_OPERATOR && self->shape->nodes[at].op == op;
}

/* Widening is left unsaid, as in C. */
static unsigned skip_widening(const writer *self, unsigned at) {
  while (is_operator(self, at, PW_OP_ZERO_EXTEND) || is_operator(self, at, PW_OP_SIGN_EXTEND) ||
         is_operator(self, at, PW_OP_FLOAT_RESIZE))
    at = self->operands[at][0];
  return at;
}

static void write_hole(writer *self, unsigned hole) {
  if (self->holes)
    pw_formula_print(&self->holes[hole], self->text);
  else
    pw_text_add(self->text, "_");
}

static void write_character(pw_text *text, unsigned char byte) {
  pw_text_add(text, "'");
  pw_text_escape(text, byte, '\'');
  pw_text_add(text, "'");
}

/* A constant is written in the type of the input that it stands beside, if any. */
static void write_constant(writer *self, unsigned at, const pw_input *beside) {
  unsigned hole = self->first_hole[at];
  if (!self->holes || !pw_formula_is_number(&self->holes[hole])) {
    write_hole(self, hole);
    return;
  }
  pw_sort sort = self->shape->nodes[at].sort;
  uint64_t bits = (uint64_t)self->sample[hole];
  pw_input like = {.sort = sort, .values = &bits};
  if (pw_input_is_float(&like))
    pw_text_format(self->text, "%g", pw_input_real(&like, 0));
  else if (beside && beside->is_text && sort == 8)
    write_character(self->text, (unsigned char)bits);
  else if (beside && !beside->is_signed && sort <= 64)
    pw_text_format(self->text, "%" PRIu64, bits << (64 - sort) >> (64 - sort));
  else
    pw_text_format(self->text, "%" PRId64, self->sample[hole]);
}

static void write_indexed(writer *self, unsigned at) {
  const pw_template_node *node = &self->shape->nodes[at];
  const pw_input *input = &self->inputs->items[node->detail];
  unsigned hole = self->first_hole[at];
  pw_text_format(self->text, "%s%s", node->kind == PW_TEMPLATE_ELEMENT ? "" : "$", input->name);
  for (unsigned axis = 0; axis < input->rank; axis++) {
    pw_text_add(self->text, "[");
    write_hole(self, hole++);
    pw_text_add(self->text, "]");
  }
  if (node->kind == PW_TEMPLATE_ELEMENT || !self->holes) return;
  bool number = pw_formula_is_number(&self->holes[hole]);
  if (number && self->sample[hole] == 0) return;
  pw_text_add(self->text, number ? "#" : "#(");
  write_hole(self, hole);
  pw_text_add(self->text, number ? "" : ")");
}

static void write_node(writer *self, unsigned at, const pw_input *beside, bool nested);

static void write_infix(writer *self, unsigned left, const char *symbol, unsigned right,
                        bool nested) {
  const pw_template_node *first = &self->shape->nodes[skip_widening(self, left)];
  write_node(self, left, NULL, nested);
  pw_text_format(self->text, " %s ", symbol);
  write_node(self, right,
             first->kind == PW_TEMPLATE_ELEMENT ? &self->inputs->items[first->detail] : NULL,
             nested);
}

/* Whether the comparison reads better from right to left: constants last, elements in order. */
static bool is_backward(const writer *self, unsigned left, unsigned right) {
  left = skip_widening(self, left), right = skip_widening(self, right);
  const pw_template_node *first = &self->shape->nodes[left], *second = &self->shape->nodes[right];
  if (first->kind == PW_TEMPLATE_CONSTANT) return true;
  if (first->kind != PW_TEMPLATE_ELEMENT || second->kind != PW_TEMPLATE_ELEMENT || !self->sample)
    return false;
  if (first->detail != second->detail) return first->detail > second->detail;
  const int64_t *from = self->sample + self->first_hole[left],
                *to = self->sample + self->first_hole[right];
  for (unsigned axis = 0; axis < first->holes; axis++)
    if (from[axis] != to[axis]) return from[axis] > to[axis];
  return false;
}

static bool write_comparison(writer *self, unsigned at) {
  bool negated = is_operator(self, at, PW_OP_NOT);
  if (negated) at = self->operands[at][0];
  for (size_t i = 0; i < PW_COUNT(comparisons); i++) {
    if (!is_operator(self, at, comparisons[i].op)) continue;
    const unsigned *sides = self->operands[at];
    bool mirrored = is_backward(self, sides[0], sides[1]);
    write_infix(self, sides[mirrored], comparisons[i].symbols[negated][mirrored], sides[!mirrored],
                false);
    return true;
  }
  return false;
}

static void write_operator(writer *self, unsigned at) {
  const pw_template_node *node = &self->shape->nodes[at];
  const pw_op_info *info = pw_term_op_info((pw_op)node->op);
  const unsigned *operands = self->operands[at];
  if (write_comparison(self, at)) return;
  if (info->symbol && info->arity == 2) {
    write_infix(self, operands[0], info->symbol, operands[1], true);
    return;
  }
  bool negation = node->op == PW_OP_NOT && node->sort == PW_SORT_BOOL;
  pw_text_format(self->text, "%s(", negation ? "!" : info->symbol ? info->symbol : info->name);
  for (unsigned i = 0; i < info->arity; i++) {
    if (i) pw_text_add(self->text, ", ");
    write_node(self, operands[i], NULL, false);
  }
  if (node->op == PW_OP_EXTRACT)
    pw_text_format(self->text, ", %u..%u", node->detail, node->detail + node->sort - 1);
  pw_text_add(self->text, ")");
}

static void write_node(writer *self, unsigned at, const pw_input *beside, bool nested) {
  unsigned widened = at;
  at = skip_widening(self, at);
  const pw_template_node *node = &self->shape->nodes[at];
  if (node->kind == PW_TEMPLATE_CONSTANT) {
    write_constant(self, at, beside);
  } else if (node->kind == PW_TEMPLATE_OPERATOR) {
    bool grouped = node->sort == PW_SORT_BOOL ? nested || widened != at
                                              : nested && pw_term_op_info((pw_op)node->op)->symbol;
    pw_text_add(self->text, grouped ? "(" : "");
    write_operator(self, at);
    pw_text_add(self->text, grouped ? ")" : "");
  } else {
    write_indexed(self, at);
    if (node->kind != PW_TEMPLATE_DEFINITION) return;
    pw_text_add(self->text, " = ");
    write_node(self, self->operands[at][0], NULL, false);
  }
}

static void write_template(writer self) {
  link_nodes(&self);
  write_node(&self, self.shape->node_count - 1, NULL, false);
}

void pw_template_describe(const pw_template *shape, const pw_inputs *inputs, pw_text *text) {
  write_template((writer){.shape = shape, .inputs = inputs, .text = text});
}

/* A hole that the loop moves one at a time and no inner loop moves at all; the lowest such. */
static int counting_hole(const pw_nest *nest, const pw_formula *columns, unsigned loop) {
  int best = -1;
  for (unsigned hole = 0; hole < nest->width; hole++) {
    bool counts = fabs(pw_formula_coefficient(&columns[hole], loop)) == 1;
    for (unsigned inner = loop + 1; inner < nest->depth; inner++)
      counts &= pw_formula_coefficient(&columns[hole], inner) == 0;
    if (counts && (best < 0 || nest->rows[0][hole] < nest->rows[0][best])) best = (int)hole;
  }
  return best;
}

/* Writes the loop's range. Where it can, it makes the counter one of the indexes itself. */
static void write_loop(const pw_nest *nest, pw_formula *columns, unsigned loop, pw_text *text) {
  pw_formula ends[2] = {0}, span = columns[nest->width + loop];
  span.terms[0][0] -= 1;
  double direction = 1;
  int hole = counting_hole(nest, columns, loop);
  if (hole >= 0) {
    direction = pw_formula_coefficient(&columns[hole], loop);
    ends[0] = ends[1] = columns[hole];
    ends[0].terms[1 + loop][0] = ends[1].terms[1 + loop][0] = 0;
    pw_formula turns = {0};
    turns.terms[1 + loop][0] = direction;
    pw_formula_add(&turns, &ends[0], -direction);
    for (unsigned column = 0; column < nest->width + nest->depth; column++)
      pw_formula_substitute(&columns[column], loop, &turns);
  }
  pw_formula_add(&ends[direction > 0], &span, direction);
  pw_text_format(text, "%s %c in ", loop ? "," : " for", pw_formula_counter_name(loop));
  pw_formula_print(&ends[0], text);
  pw_text_add(text, "..");
  pw_formula_print(&ends[1], text);
}

static void write_piece(const pw_generator *generator, const pw_piece *piece, writer style) {
  const pw_nest *nest = &piece->differences[0];
  pw_formula columns[PW_MAX_COLUMNS] = {0};
  for (unsigned column = 0; column < nest->width + nest->depth; column++)
    columns[column] = pw_formula_of_column(generator, piece, column);
  pw_text loops = {0};
  for (unsigned loop = 0; loop < nest->depth; loop++) write_loop(nest, columns, loop, &loops);
  style.holes = columns;
  style.sample = nest->rows[0];
  write_template(style);
  pw_text_format(style.text, "%s\n", pw_text_string(&loops));
  pw_text_free(&loops);
}

/* An innermost loop of two turns reads better as two lines: its values are seldom related. */
static void write_unrolled(const pw_generator *generator, pw_piece piece, writer style) {
  unsigned depth = piece.differences[0].depth, width = piece.differences[0].width;
  pw_formula turns = pw_formula_of_column(generator, &piece, depth ? width + depth - 1 : 0);
  if (depth && pw_formula_is_number(&turns) && turns.terms[0][0] == 2) {
    for (unsigned order = 0; order <= PW_MAX_DEGREE; order++) piece.differences[order].depth--;
    write_piece(generator, &piece, style);
    for (pw_nest *nest = piece.differences; nest <= piece.differences + PW_MAX_DEGREE; nest++)
      for (unsigned hole = 0; hole < width; hole++)
        nest->rows[0][hole] =
            (int64_t)((uint64_t)nest->rows[0][hole] + (uint64_t)nest->rows[depth][hole]);
  }
  write_piece(generator, &piece, style);
}

void pw_generator_describe(const pw_generator *generator, const pw_inputs *inputs, pw_text *text) {
  for (size_t i = 0; i < generator->predicates.count; i++) {
    const pw_predicate *predicate = &generator->predicates.items[i];
    for (size_t k = 0; k < predicate->pieces.count; k++)
      write_unrolled(generator, predicate->pieces.items[k],
                     (writer){.shape = &predicate->shape, .inputs = inputs, .text = text});
  }
  if (generator->period > 1)
    pw_text_format(text, "where n %% %u == %" PRIu64 "\n", generator->period,
                   generator->origin % generator->period);
}
