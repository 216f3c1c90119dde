/* A ground value opened into an array of its parts, so that lists, tuples, maps and funs are walked
 * and edited alike. */
#ifndef PW_LANG_BEAM_MUTATION_NODE_H
#define PW_LANG_BEAM_MUTATION_NODE_H

#include "lang/beam/input/type.h"

/* It lives in the arena that it was opened in. */
typedef struct pw_beam_node {
  pw_beam_value value;
  /* A list's elements, a tuple's, each key of a map and then its value, or a scripted fun's
   * results. Any other value has none. */
  pw_beam_value *parts;
  size_t count;
  pw_beam_value tail; /* of a list */
} pw_beam_node;

pw_beam_node pw_beam_node_open(pw_arena *heap, pw_beam_value value);
/* Replaces `removed` parts from `at` on with others, which may be its own. */
void pw_beam_node_splice(pw_arena *heap, pw_beam_node *node, size_t at, size_t removed,
                         const pw_beam_value *added, size_t count);
/* The value with the node's present parts. PW_BEAM_NO_VALUE if that stands for one of them. */
pw_beam_value pw_beam_node_close(pw_arena *heap, const pw_beam_atoms *atoms,
                                 const pw_beam_node *node);

/* How many parts are added or removed at once. */
static inline size_t pw_beam_node_step(const pw_beam_node *node) {
  return pw_beam_kind_of(node->value) == PW_BEAM_KIND_MAP ? 2 : 1;
}

/* The shape that a member of the type has; or NULL, if the value is plainly no member. */
const pw_beam_shape *pw_beam_shape_of(const pw_beam_type *type, pw_beam_value value);
/* The type of one part of a value with this shape, or NULL if that part cannot vary. */
const pw_beam_type *pw_beam_node_type(const pw_beam_node *node, const pw_beam_shape *shape,
                                      size_t index);

#endif
