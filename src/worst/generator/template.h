/* A template is a constraint with its indexes and constants taken out. Those are its holes, and one
 * constraint is a template and a point: a value for each hole.
 *
 * A running sum would make a new template at every depth. So an intermediate value can be named
 * after the element that went into it last, with a version to tell namesakes apart; templates then
 * refer to the name, and one more template defines it. */
#ifndef PW_WORST_GENERATOR_TEMPLATE_H
#define PW_WORST_GENERATOR_TEMPLATE_H

#include "base/vector.h"
#include "explore/target/inputs.h"

enum { PW_MAX_TEMPLATE_NODES = 64, PW_MAX_HOLES = 24 };

typedef enum pw_template_kind {
  PW_TEMPLATE_OPERATOR,
  PW_TEMPLATE_CONSTANT,  /* one hole */
  PW_TEMPLATE_ELEMENT,   /* a hole for each dimension of input `detail` */
  PW_TEMPLATE_NAME,      /* the same, then one for the version */
  PW_TEMPLATE_DEFINITION /* last in its template: gives this name to the value before it */
} pw_template_kind;

typedef struct pw_template_node {
  uint8_t kind, op;
  pw_sort sort;
  uint8_t holes;
  uint32_t detail; /* an input; the first bit of an extract; or a lookup's first cell */
  uint32_t length; /* a lookup's number of cells */
} pw_template_node;

/* Nodes are in postfix order, and take their holes in that order. */
typedef struct pw_template {
  pw_template_node nodes[PW_MAX_TEMPLATE_NODES];
  unsigned node_count, holes;
  PW_VECTOR(uint64_t) cells;
} pw_template;

static inline unsigned pw_template_arity(const pw_template_node *node) {
  if (node->kind == PW_TEMPLATE_OPERATOR) return pw_term_op_info((pw_op)node->op)->arity;
  return node->kind == PW_TEMPLATE_DEFINITION;
}

static inline bool pw_template_defines(const pw_template *shape) {
  return shape->nodes[shape->node_count - 1].kind == PW_TEMPLATE_DEFINITION;
}

bool pw_template_equal(const pw_template *left, const pw_template *right);
/* Whether the template builds a well-sorted constraint or definition over these inputs. */
bool pw_template_valid(const pw_template *shape, const pw_inputs *inputs);
void pw_template_free(pw_template *shape);

#endif
