#include "worst/generator/json.h"

#include "base/memory.h"
#include "worst/core/entry.h"
#include "worst/generator/group.h"

#include <string.h>

static const char *const leaf_names[] = {[PW_TEMPLATE_CONSTANT] = "hole",
                                         [PW_TEMPLATE_ELEMENT] = "element",
                                         [PW_TEMPLATE_NAME] = "name",
                                         [PW_TEMPLATE_DEFINITION] = "definition"};

static json_t *write_piece(const pw_piece *piece) {
  const pw_nest *first = &piece->differences[0];
  json_t *numbers = json_array();
  for (unsigned order = 0; order <= PW_MAX_DEGREE; order++)
    for (unsigned row = 0; row <= first->depth; row++)
      pw_entry_append_numbers(numbers, piece->differences[order].rows[row],
                              first->width + first->depth);
  return json_pack("{si so}", "depth", (int)first->depth, "differences", numbers);
}

static json_t *write_predicate(const pw_predicate *predicate) {
  const pw_template *shape = &predicate->shape;
  json_t *nodes = json_array(), *cells = json_array(), *pieces = json_array();
  for (const pw_template_node *node = shape->nodes; node < shape->nodes + shape->node_count;
       node++) {
    const char *name = node->kind == PW_TEMPLATE_OPERATOR ? pw_term_op_info((pw_op)node->op)->name
                                                          : leaf_names[node->kind];
    json_array_append_new(nodes, json_pack("[siiII]", name, node->sort, node->holes,
                                           (json_int_t)node->detail, (json_int_t)node->length));
  }
  pw_entry_append_numbers(cells, (const int64_t *)shape->cells.items, shape->cells.count);
  for (size_t i = 0; i < predicate->pieces.count; i++)
    json_array_append_new(pieces, write_piece(&predicate->pieces.items[i]));
  return json_pack("{so so so}", "nodes", nodes, "cells", cells, "pieces", pieces);
}

void pw_generator_save(const pw_generator *generator, json_t *entry) {
  json_t *predicates = json_array();
  for (size_t i = 0; i < generator->predicates.count; i++)
    json_array_append_new(predicates, write_predicate(&generator->predicates.items[i]));
  json_object_set_new(entry, "origin", json_integer((json_int_t)generator->origin));
  json_object_set_new(entry, "period", json_integer(generator->period));
  json_object_set_new(entry, "predicates", predicates);
}

static bool read_node(const json_t *saved, pw_template_node *node) {
  const char *name = json_string_value(json_array_get(saved, 0));
  int64_t numbers[4];
  if (!name || !pw_entry_read_numbers(saved, 1, numbers, PW_COUNT(numbers))) return false;
  *node = (pw_template_node){.sort = (pw_sort)numbers[0],
                             .holes = (uint8_t)numbers[1],
                             .detail = (uint32_t)numbers[2],
                             .length = (uint32_t)numbers[3]};
  for (node->kind = PW_TEMPLATE_DEFINITION; node->kind != PW_TEMPLATE_OPERATOR; node->kind--)
    if (strcmp(name, leaf_names[node->kind]) == 0) return true;
  for (; node->op < PW_OP_COUNT; node->op++)
    if (strcmp(name, pw_term_op_info((pw_op)node->op)->name) == 0) return true;
  return false;
}

static bool read_template(const json_t *saved, const pw_inputs *inputs, pw_template *shape) {
  const json_t *nodes = json_object_get(saved, "nodes"), *cells = json_object_get(saved, "cells");
  if (json_array_size(nodes) > PW_MAX_TEMPLATE_NODES) return false;
  for (; shape->node_count < json_array_size(nodes); shape->node_count++) {
    if (!read_node(json_array_get(nodes, shape->node_count), &shape->nodes[shape->node_count]))
      return false;
    shape->holes += shape->nodes[shape->node_count].holes;
  }
  PW_RESERVE(shape->cells, json_array_size(cells));
  shape->cells.count = json_array_size(cells);
  return pw_entry_read_numbers(cells, 0, (int64_t *)shape->cells.items, shape->cells.count) &&
         pw_template_valid(shape, inputs);
}

static bool read_piece(const json_t *saved, pw_predicate *predicate) {
  int64_t depth = pw_entry_read_field(saved, "depth", PW_MAX_NEST_DEPTH);
  if (depth < 0) return false;
  pw_piece piece;
  size_t next = 0, columns = predicate->shape.holes + (size_t)depth;
  for (unsigned order = 0; order <= PW_MAX_DEGREE; order++) {
    piece.differences[order] = (pw_nest){.width = predicate->shape.holes, .depth = (unsigned)depth};
    for (int64_t row = 0; row <= depth; row++, next += columns)
      if (!pw_entry_read_numbers(json_object_get(saved, "differences"), next,
                                 piece.differences[order].rows[row], columns))
        return false;
  }
  PW_PUSH(predicate->pieces, piece);
  return true;
}

bool pw_generator_load(const json_t *saved, const pw_inputs *inputs, pw_generator *generator) {
  int64_t origin = pw_entry_read_field(saved, "origin", INT32_MAX),
          period = pw_entry_read_field(saved, "period", PW_MAX_PERIOD);
  const json_t *predicates = json_object_get(saved, "predicates");
  if (origin < 0 || period < 1 || !json_is_array(predicates) ||
      json_array_size(predicates) > PW_MAX_TEMPLATES)
    return false;
  *generator = (pw_generator){.origin = (uint64_t)origin, .period = (unsigned)period};
  for (size_t i = 0; i < json_array_size(predicates); i++) {
    const json_t *predicate = json_array_get(predicates, i),
                 *pieces = json_object_get(predicate, "pieces");
    PW_PUSH(generator->predicates, (pw_predicate){0});
    if (!read_template(predicate, inputs, &PW_LAST(generator->predicates).shape)) return false;
    for (size_t k = 0; k < json_array_size(pieces); k++)
      if (!read_piece(json_array_get(pieces, k), &PW_LAST(generator->predicates))) return false;
  }
  return true;
}
