#include "lang/beam/mutation/generate.h"

#include "lang/beam/input/member.h"
#include "lang/beam/input/seed.h"
#include "lang/beam/lazy/funs.h"
#include "lang/beam/mutation/node.h"
#include "lang/beam/mutation/numbers.h"
#include "lang/beam/mutation/text.h"
#include "lang/beam/value/map.h"

/* Below the first depth everything is the simplest. Only funs that return funs reach the second. */
enum { DEEPEST_RANDOM = 8, DEEPEST = 64, MOST_ARITY = 4, HANDLES = 3 };

static pw_beam_value member(pw_beam_stock *stock, const pw_beam_type *type, unsigned depth);

static bool is_simplest(const pw_beam_stock *stock, unsigned depth) {
  return stock->fuel <= 0 || depth > DEEPEST_RANDOM;
}

/* From 0 to `most`. */
static size_t count_parts(pw_beam_stock *stock, size_t most, unsigned depth) {
  return is_simplest(stock, depth) ? 0
                                   : pw_beam_some(stock, PW_MIN(most, (size_t)stock->fuel) + 1) - 1;
}

static void add_part(pw_beam_stock *stock, pw_beam_node *node, pw_beam_value part) {
  pw_beam_node_splice(&stock->heap, node, node->count, 0, &part, 1);
}

/* ---- By kind ---- */

static pw_beam_value text(pw_beam_stock *stock, const pw_beam_shape *shape, unsigned depth) {
  pw_beam_text_load(stock, PW_BEAM_NIL, &stock->text);
  for (size_t edits = count_parts(stock, SIZE_MAX, depth); edits; edits--) pw_beam_text_edit(stock);
  pw_beam_text_repair(&stock->text);
  return pw_beam_text_store(stock, shape);
}

static pw_beam_value atom(pw_beam_stock *stock, const pw_beam_shape *shape, unsigned depth) {
  static const char *const usual[] = {"a",         "b",  "nil",   "true", "false",
                                      "undefined", "ok", "error", ""};
  if (shape->atom || shape->example) return shape->atom ? shape->atom : shape->example;
  return pw_beam_atom_named(
      stock->atoms, usual[is_simplest(stock, depth) ? 0 : pw_beam_below(stock, PW_COUNT(usual))]);
}

/* The end of a list: [] if it may be, and otherwise anything but a cell. */
static pw_beam_value list_end(pw_beam_stock *stock, const pw_beam_type *tail, unsigned depth) {
  enum { IMPROPER = 16 };
  bool is_proper = tail->kinds & PW_BEAM_KINDS(NIL);
  if (is_proper && (is_simplest(stock, depth) || !pw_beam_one_in(stock, IMPROPER)))
    return PW_BEAM_NIL;
  return member(stock, tail, is_proper ? depth : DEEPEST_RANDOM + depth);
}

static pw_beam_value list(pw_beam_stock *stock, const pw_beam_shape *shape, unsigned depth) {
  if (!is_simplest(stock, depth) && pw_beam_type_is_character(shape->list.head) &&
      pw_beam_one_in(stock, 2)) {
    pw_beam_value made = text(stock, shape, depth);
    if (pw_beam_shape_admits_ground(shape, made)) return made;
  }
  pw_beam_node node = {.value = PW_BEAM_NIL};
  for (size_t left = 1 + count_parts(stock, SIZE_MAX, depth); left; left--)
    add_part(stock, &node, member(stock, shape->list.head, depth));
  node.tail = list_end(stock, shape->list.tail, depth);
  return pw_beam_node_close(&stock->heap, stock->atoms, &node);
}

/* A tuple of any size is often tagged. */
static pw_beam_value tuple(pw_beam_stock *stock, const pw_beam_shape *shape, unsigned depth) {
  bool is_open = shape->arity == PW_BEAM_ANY_ARITY;
  size_t arity = !is_open                    ? shape->arity
                 : is_simplest(stock, depth) ? 0
                 : pw_beam_one_in(stock, 2)  ? 2
                                             : pw_beam_below(stock, MOST_ARITY + 1);
  pw_beam_value made = pw_beam_new_tuple(&stock->heap, NULL, arity);
  for (size_t i = 0; i < arity; i++) {
    pw_beam_value part = is_open && !i && pw_beam_one_in(stock, 2)
                             ? pw_beam_stock_pick(stock, PW_BEAM_KIND_ATOM)
                             : PW_BEAM_NO_VALUE;
    if (!part) part = member(stock, shape->elements[is_open ? 0 : i], depth);
    if (!part) return PW_BEAM_NO_VALUE;
    pw_beam_as_tuple(made)->elements[i] = part;
  }
  return made;
}

/* The key may belong to an earlier field, whose type its value then has. */
static bool entry_of(pw_beam_stock *stock, const pw_beam_shape *shape,
                     const pw_beam_map_field *field, pw_beam_value entry[2], unsigned depth) {
  static const pw_beam_kind usual[] = {PW_BEAM_KIND_ATOM, PW_BEAM_KIND_BITS};
  entry[0] = field->literal;
  if (!entry[0] && !is_simplest(stock, depth) && !pw_beam_one_in(stock, 3)) {
    pw_beam_value known = pw_beam_stock_pick(stock, usual[pw_beam_below(stock, PW_COUNT(usual))]);
    if (known && pw_beam_type_admits_ground(field->key, known)) entry[0] = known;
  }
  if (!entry[0]) entry[0] = member(stock, field->key, depth);
  field = entry[0] ? pw_beam_shape_field_of_ground(shape, entry[0]) : NULL;
  entry[1] = field ? member(stock, field->value, depth) : PW_BEAM_NO_VALUE;
  return entry[1];
}

static bool optional_entry(pw_beam_stock *stock, const pw_beam_shape *shape, pw_beam_value entry[2],
                           unsigned depth) {
  const pw_beam_map_field *picked = NULL;
  for (uint32_t i = 0, seen = 0; i < shape->arity; i++) {
    const pw_beam_map_field *field = &shape->fields[i];
    if (!(field->required && field->literal) && field->value->count &&
        pw_beam_one_in(stock, ++seen))
      picked = field;
  }
  return picked && entry_of(stock, shape, picked, entry, depth);
}

static pw_beam_value map(pw_beam_stock *stock, const pw_beam_shape *shape, unsigned depth) {
  pw_beam_node node = {.value = pw_beam_empty_map()};
  pw_beam_value entry[2];
  for (uint32_t i = 0; i < shape->arity; i++) {
    if (!shape->fields[i].required) continue;
    if (!entry_of(stock, shape, &shape->fields[i], entry, depth)) return PW_BEAM_NO_VALUE;
    pw_beam_node_splice(&stock->heap, &node, node.count, 0, entry, 2);
  }
  for (size_t left = count_parts(stock, SIZE_MAX, depth); left; left--)
    if (optional_entry(stock, shape, entry, depth))
      pw_beam_node_splice(&stock->heap, &node, node.count, 0, entry, 2);
  return pw_beam_node_close(&stock->heap, stock->atoms, &node);
}

static pw_beam_value fun(pw_beam_stock *stock, const pw_beam_shape *shape, unsigned depth) {
  size_t arity =
      shape->arity != PW_BEAM_ANY_ARITY ? shape->arity : count_parts(stock, MOST_ARITY, depth);
  size_t count = 1 + count_parts(stock, SIZE_MAX, depth);
  pw_beam_value script = pw_beam_new_tuple(&stock->heap, NULL, count);
  for (size_t i = 0; i < count; i++)
    if (!(pw_beam_as_tuple(script)->elements[i] = member(stock, shape->result, depth)))
      return PW_BEAM_NO_VALUE;
  return pw_beam_fun_new_scripted(&stock->heap, (uint32_t)arity, script, 0);
}

static pw_beam_value of_shape(pw_beam_stock *stock, const pw_beam_shape *shape, unsigned depth) {
  bool is_plain = is_simplest(stock, depth);
  switch (shape->kind) {
  case PW_BEAM_KIND_INTEGER:
    return is_plain ? pw_beam_least_integer(shape)
                    : pw_beam_draw_integer(stock, shape, PW_BEAM_NO_VALUE);
  case PW_BEAM_KIND_FLOAT:
    return is_plain ? pw_beam_new_float(&stock->heap, 0)
                    : pw_beam_draw_float(stock, PW_BEAM_NO_VALUE);
  case PW_BEAM_KIND_ATOM: return atom(stock, shape, depth);
  case PW_BEAM_KIND_BITS: return text(stock, shape, depth);
  case PW_BEAM_KIND_CONS: return list(stock, shape, depth);
  case PW_BEAM_KIND_TUPLE: return tuple(stock, shape, depth);
  case PW_BEAM_KIND_MAP: return map(stock, shape, depth);
  case PW_BEAM_KIND_FUN: return fun(stock, shape, depth);
  case PW_BEAM_KIND_NIL: return PW_BEAM_NIL;
  case PW_BEAM_KIND_PID: return PW_BEAM_INPUT_PID;
  default:
    return pw_beam_handle(shape->kind, PW_BEAM_FIRST_INPUT_HANDLE +
                                           (is_plain ? 0 : pw_beam_below(stock, HANDLES)));
  }
}

/* ---- By type ---- */

/* First a kind, so that a hundred structs do not crowd out the integers. */
static const pw_beam_shape *pick_shape(pw_beam_stock *stock, const pw_beam_type *type) {
  static const uint8_t weights[PW_BEAM_KIND_INTERNAL] = {
      [PW_BEAM_KIND_INTEGER] = 12,  [PW_BEAM_KIND_FLOAT] = 6,  [PW_BEAM_KIND_ATOM] = 12,
      [PW_BEAM_KIND_REFERENCE] = 1, [PW_BEAM_KIND_FUN] = 2,    [PW_BEAM_KIND_PORT] = 1,
      [PW_BEAM_KIND_PID] = 1,       [PW_BEAM_KIND_TUPLE] = 12, [PW_BEAM_KIND_MAP] = 10,
      [PW_BEAM_KIND_NIL] = 3,       [PW_BEAM_KIND_CONS] = 12,  [PW_BEAM_KIND_BITS] = 12};
  if (type->count == 1) return type->shapes[0];
  pw_beam_kind picked = PW_BEAM_KIND_INTEGER;
  size_t total = 0;
  for (pw_beam_kind kind = 0; kind < PW_BEAM_KIND_INTERNAL; kind++)
    if (type->kinds >> kind & 1 && pw_beam_below(stock, total += weights[kind]) < weights[kind])
      picked = kind;
  bool wants_first = type->is_any && pw_beam_one_in(stock, 2);
  const pw_beam_shape *shape = NULL;
  for (uint32_t i = 0, seen = 0; i < type->count && !(shape && wants_first); i++)
    if (type->shapes[i]->kind == picked && pw_beam_one_in(stock, ++seen)) shape = type->shapes[i];
  return shape;
}

static pw_beam_value member(pw_beam_stock *stock, const pw_beam_type *type, unsigned depth) {
  if (!type->count || depth++ > DEEPEST) return PW_BEAM_NO_VALUE;
  if (is_simplest(stock, depth)) return of_shape(stock, type->shapes[0], depth);
  const pw_beam_shape *shape = pick_shape(stock, type);
  pw_beam_value made = !shape->example && pw_beam_below(stock, 5) < 2
                           ? pw_beam_stock_pick(stock, shape->kind)
                           : PW_BEAM_NO_VALUE;
  if (!made || !pw_beam_shape_admits_ground(shape, made)) made = of_shape(stock, shape, depth);
  stock->fuel--;
  return made;
}

pw_beam_value pw_beam_generate(pw_beam_stock *stock, const pw_beam_type *type) {
  return member(stock, type, 0);
}

pw_beam_value pw_beam_generate_simplest(pw_beam_stock *stock, const pw_beam_type *type) {
  return member(stock, type, DEEPEST_RANDOM);
}

bool pw_beam_generate_entry(pw_beam_stock *stock, const pw_beam_shape *shape,
                            pw_beam_value entry[2]) {
  return optional_entry(stock, shape, entry, 0);
}
