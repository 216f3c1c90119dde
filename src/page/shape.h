/* Which parts of a model to write out where they are used, and which to keep once and refer to: the
 * inlining decision for whatever turns the DAG into text or code. */
#ifndef PW_PAGE_SHAPE_H
#define PW_PAGE_SHAPE_H

#include "base/vector.h"
#include "page/model.h"

typedef struct pw_page_shape {
  uint8_t *uses;   /* by id; it saturates */
  uint32_t *sizes; /* by id: nodes when written out; it saturates */
  bool has_parts, shares;
} pw_page_shape;

typedef PW_VECTOR(const pw_page_node *) pw_page_nodes;

/* Nothing is shared if the model, written out, has at most `room` nodes. `with_parts` also follows
 * the parts of unknowns. It recurses as deep as choices nest. */
pw_page_shape pw_page_shape_measure(const pw_page_model *model, uint32_t room, bool with_parts);
void pw_page_shape_free(pw_page_shape *shape);

/* The body of a REFERENCE must be referred to whatever this says. */
bool pw_page_shape_is_shared(const pw_page_shape *shape, const pw_page_node *node);
/* Pushes the operands of a concatenation, last first, without opening those that are shared. */
void pw_page_shape_push_operands(const pw_page_shape *shape, const pw_page_node *concat,
                                 pw_page_nodes *stack);

#endif
