#include "worst/methods/saved.h"

#include <string.h>

static const char *const leaf_names[] = {[PW_TEMPLATE_CONSTANT] = "hole",
                                         [PW_TEMPLATE_ELEMENT] = "element",
                                         [PW_TEMPLATE_NAME] = "name",
                                         [PW_TEMPLATE_DEFINITION] = "definition"};

static void append_numbers(json_t *array, const int64_t *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) json_array_append_new(array, json_integer(numbers[i]));
}

static json_t *write_piece(const pw_piece *piece) {
  const pw_nest *first = &piece->differences[0];
  json_t *numbers = json_array();
  for (unsigned order = 0; order <= PW_MAX_DEGREE; order++)
    for (unsigned row = 0; row <= first->depth; row++)
      append_numbers(numbers, piece->differences[order].rows[row], first->width + first->depth);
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
  append_numbers(cells, (const int64_t *)shape->cells.items, shape->cells.count);
  for (size_t i = 0; i < predicate->pieces.count; i++)
    json_array_append_new(pieces, write_piece(&predicate->pieces.items[i]));
  return json_pack("{so so so}", "nodes", nodes, "cells", cells, "pieces", pieces);
}

static json_t *write_strand(const pw_input_pattern *strand) {
  json_t *parts = json_array();
  for (const pw_segment *segment = strand->parts; segment < strand->parts + PW_PART_COUNT;
       segment++) {
    json_t *elements = json_array();
    for (size_t i = 0; i < segment->size; i++)
      json_array_append_new(elements, json_integer(segment->elements[i]));
    json_array_append_new(parts, elements);
  }
  return parts;
}

void pw_saved_write(const pw_recipe *recipe, size_t input_count, json_t *learned) {
  if (recipe->method == PW_METHOD_EXHAUSTIVE || recipe->method == PW_METHOD_INPUT) return;
  const char *name = pw_recipe_name(recipe);
  json_t *parts = json_array(), *saved;
  if (recipe->method == PW_METHOD_GENERATOR) {
    const pw_generator *generator = &recipe->generator;
    for (size_t i = 0; i < generator->predicates.count; i++)
      json_array_append_new(parts, write_predicate(&generator->predicates.items[i]));
    saved = json_pack("{ss sI si so}", "kind", name, "origin", (json_int_t)generator->origin,
                      "period", (int)generator->period, "predicates", parts);
  } else if (recipe->method == PW_METHOD_POLICY) {
    const pw_rule *rules = recipe->policy.rules.items;
    for (size_t i = 0; i < recipe->policy.rules.count; i++)
      json_array_append_new(parts, json_pack("[IIi]", (json_int_t)(uint32_t)rules[i].site,
                                             (json_int_t)(rules[i].site >> 32), rules[i].table));
    saved = json_pack("{ss sb si sb so}", "kind", name, "collides", recipe->collides, "usual",
                      recipe->policy.usual, "stubborn", recipe->policy.backtracks, "rules", parts);
  } else if (recipe->method == PW_METHOD_SEARCH) {
    for (size_t i = 0; i < PW_MIN(input_count, PW_MAX_INPUT_PATTERNS); i++)
      json_array_append_new(parts, write_strand(&recipe->pattern->inputs[i]));
    saved = json_pack("{ss so}", "kind", name, "strands", parts);
  } else {
    append_numbers(parts, recipe->baseline.constants, input_count);
    saved = json_pack("{ss so}", "kind", name, "constants", parts);
  }
  json_array_append_new(learned, saved);
}

static bool read_numbers(const json_t *array, size_t first, int64_t *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const json_t *number = json_array_get(array, first + i);
    if (!json_is_integer(number)) return false;
    numbers[i] = json_integer_value(number);
  }
  return true;
}

/* A field in 0..most, or -1. */
static int64_t read_field(const json_t *object, const char *key, int64_t most) {
  const json_t *number = json_object_get(object, key);
  return json_is_integer(number) && json_integer_value(number) >= 0 &&
                 json_integer_value(number) <= most
             ? json_integer_value(number)
             : -1;
}

static bool read_node(const json_t *saved, pw_template_node *node) {
  const char *name = json_string_value(json_array_get(saved, 0));
  int64_t numbers[4];
  if (!name || !read_numbers(saved, 1, numbers, PW_COUNT(numbers))) return false;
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
  return read_numbers(cells, 0, (int64_t *)shape->cells.items, shape->cells.count) &&
         pw_template_valid(shape, inputs);
}

static bool read_piece(const json_t *saved, pw_predicate *predicate) {
  int64_t depth = read_field(saved, "depth", PW_MAX_NEST_DEPTH);
  if (depth < 0) return false;
  pw_piece piece;
  size_t next = 0, columns = predicate->shape.holes + (size_t)depth;
  for (unsigned order = 0; order <= PW_MAX_DEGREE; order++) {
    piece.differences[order] = (pw_nest){.width = predicate->shape.holes, .depth = (unsigned)depth};
    for (int64_t row = 0; row <= depth; row++, next += columns)
      if (!read_numbers(json_object_get(saved, "differences"), next,
                        piece.differences[order].rows[row], columns))
        return false;
  }
  PW_PUSH(predicate->pieces, piece);
  return true;
}

static bool read_generator(const json_t *saved, const pw_inputs *inputs, pw_generator *generator) {
  int64_t origin = read_field(saved, "origin", INT32_MAX),
          period = read_field(saved, "period", PW_MAX_PERIOD);
  const json_t *predicates = json_object_get(saved, "predicates");
  if (origin < 0 || period < 1 || !json_is_array(predicates)) return false;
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

static bool read_policy(const json_t *saved, pw_policy *policy) {
  int64_t usual = read_field(saved, "usual", UINT8_MAX);
  const json_t *rules = json_object_get(saved, "rules");
  policy->usual = (pw_history_table)usual;
  policy->backtracks = json_is_true(json_object_get(saved, "stubborn"));
  for (size_t i = 0; i < json_array_size(rules); i++) {
    int64_t numbers[3];
    if (!read_numbers(json_array_get(rules, i), 0, numbers, PW_COUNT(numbers))) return false;
    PW_PUSH(policy->rules, (pw_rule){pw_site_make((uint32_t)numbers[0], (uint32_t)numbers[1]),
                                     (pw_history_table)numbers[2]});
  }
  return usual >= 0 && json_is_array(rules);
}

static bool read_strand(const json_t *saved, pw_input_pattern *strand) {
  for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++) {
    const json_t *elements = json_array_get(saved, part);
    pw_segment *segment = &strand->parts[part];
    int64_t numbers[PW_MAX_SEGMENT];
    if (json_array_size(elements) > PW_MAX_SEGMENT ||
        !read_numbers(elements, 0, numbers, json_array_size(elements)))
      return false;
    for (; segment->size < json_array_size(elements); segment->size++)
      segment->elements[segment->size] = (int32_t)numbers[segment->size];
  }
  return strand->parts[PW_PART_UNIT].size > 0;
}

static bool read_pattern(const json_t *saved, const pw_inputs *inputs, pw_recipe *recipe) {
  recipe->pattern = pw_memory_new(1, sizeof *recipe->pattern);
  for (size_t i = 0; i < PW_MIN(inputs->count, PW_MAX_INPUT_PATTERNS); i++)
    if (!read_strand(json_array_get(json_object_get(saved, "strands"), i),
                     &recipe->pattern->inputs[i]))
      return false;
  return true;
}

static bool read_recipe(const json_t *saved, const pw_inputs *inputs, pw_recipe *recipe) {
  const char *kind = json_string_value(json_object_get(saved, "kind"));
  if (!kind) return false;
  recipe->method = PW_METHOD_GENERATOR;
  if (strcmp(kind, pw_recipe_name(recipe)) == 0)
    return read_generator(saved, inputs, &recipe->generator);
  recipe->method = PW_METHOD_POLICY;
  recipe->collides = json_is_true(json_object_get(saved, "collides"));
  if (strcmp(kind, pw_recipe_name(recipe)) == 0) return read_policy(saved, &recipe->policy);
  recipe->method = PW_METHOD_SEARCH;
  if (strcmp(kind, pw_recipe_name(recipe)) == 0) return read_pattern(saved, inputs, recipe);
  recipe->method = PW_METHOD_BASELINE;
  for (; recipe->baseline.kind < PW_BASELINE_KINDS; recipe->baseline.kind++)
    if (strcmp(kind, pw_recipe_name(recipe)) == 0)
      return read_numbers(json_object_get(saved, "constants"), 0, recipe->baseline.constants,
                          inputs->count);
  return false;
}

bool pw_saved_read(const json_t *learned, const pw_inputs *inputs, pw_recipes *recipes,
                   pw_error *error) {
  if (!json_is_array(learned))
    return pw_error_set(error, "--from: the result's \"learned\" is not a list");
  for (size_t i = 0; i < json_array_size(learned); i++) {
    PW_PUSH(*recipes, (pw_recipe){0});
    if (!read_recipe(json_array_get(learned, i), inputs, &PW_LAST(*recipes)))
      return pw_error_set(error,
                          "--from: entry %zu of the result's \"learned\" is damaged, or is not "
                          "about this call's inputs",
                          i + 1);
  }
  return true;
}
