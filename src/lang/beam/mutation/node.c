#include "lang/beam/mutation/node.h"

#include "lang/beam/input/member.h"
#include "lang/beam/lazy/funs.h"
#include "lang/beam/value/fun.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

#include <string.h>

static pw_beam_value *new_parts(pw_arena *heap, size_t count) {
  return pw_beam_allocate(heap, (count + 1) * sizeof(pw_beam_value));
}

pw_beam_node pw_beam_node_open(pw_arena *heap, pw_beam_value value) {
  pw_beam_node node = {.value = value, .tail = value};
  pw_beam_kind kind = pw_beam_kind_of(value);
  if (kind == PW_BEAM_KIND_FUN && pw_beam_fun_script(value)) value = pw_beam_fun_script(value);
  if (pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE)) {
    pw_beam_node_splice(heap, &node, 0, 0, pw_beam_as_tuple(value)->elements,
                        pw_beam_as_tuple(value)->box.size);
  } else if (kind == PW_BEAM_KIND_MAP) {
    node.parts = new_parts(heap, node.count = 2 * (size_t)pw_beam_map_size(value));
    for (size_t i = 0; i < node.count; i += 2) {
      pw_beam_map_entry entry = pw_beam_map_at(value, i / 2);
      node.parts[i] = entry.key, node.parts[i + 1] = entry.value;
    }
  } else if (kind == PW_BEAM_KIND_CONS) {
    PW_BEAM_EACH (cell, value) node.count++;
    pw_beam_value *next = node.parts = new_parts(heap, node.count);
    PW_BEAM_EACH (cell, value) *next++ = cell->head, node.tail = cell->tail;
  }
  return node;
}

void pw_beam_node_splice(pw_arena *heap, pw_beam_node *node, size_t at, size_t removed,
                         const pw_beam_value *added, size_t count) {
  assert(at + removed <= node->count);
  size_t rest = node->count - at - removed;
  pw_beam_value *parts = new_parts(heap, at + count + rest);
  if (at) memcpy(parts, node->parts, at * sizeof *parts);
  if (count) memcpy(parts + at, added, count * sizeof *parts);
  if (rest) memcpy(parts + at + count, node->parts + at + removed, rest * sizeof *parts);
  node->parts = parts;
  node->count = at + count + rest;
}

static pw_beam_value close_map(pw_arena *heap, const pw_beam_atoms *atoms,
                               const pw_beam_node *node) {
  pw_beam_map_entry *entries = pw_arena_new(heap, node->count / 2, sizeof *entries);
  for (size_t i = 0; i < node->count; i += 2)
    entries[i / 2] = (pw_beam_map_entry){node->parts[i], node->parts[i + 1]};
  return pw_beam_new_map(heap, atoms, entries, node->count / 2);
}

pw_beam_value pw_beam_node_close(pw_arena *heap, const pw_beam_atoms *atoms,
                                 const pw_beam_node *node) {
  for (size_t i = 0; i < node->count; i++)
    if (!node->parts[i]) return PW_BEAM_NO_VALUE;
  switch (pw_beam_kind_of(node->value)) {
  case PW_BEAM_KIND_TUPLE: return pw_beam_new_tuple(heap, node->parts, node->count);
  case PW_BEAM_KIND_MAP: return close_map(heap, atoms, node);
  case PW_BEAM_KIND_NIL:
  case PW_BEAM_KIND_CONS:
    return node->tail ? pw_beam_new_list(heap, node->parts, node->count, node->tail)
                      : PW_BEAM_NO_VALUE;
  case PW_BEAM_KIND_FUN:
    if (!node->count) return PW_BEAM_NO_VALUE;
    return pw_beam_fun_new_scripted(heap, pw_beam_as_fun(node->value)->arity,
                                    pw_beam_new_tuple(heap, node->parts, node->count), 0);
  default: return node->value;
  }
}

const pw_beam_shape *pw_beam_shape_of(const pw_beam_type *type, pw_beam_value value) {
  const pw_beam_shape *found = NULL;
  for (uint32_t i = 0; i < type->count; i++) {
    if (type->shapes[i]->kind != pw_beam_kind_of(value)) continue;
    if (found && pw_beam_shape_admits_ground(found, value)) break;
    found = type->shapes[i];
  }
  return found;
}

static bool can_vary(const pw_beam_type *type) {
  if (type->count != 1) return type->count;
  const pw_beam_shape *shape = type->shapes[0];
  return shape->kind != PW_BEAM_KIND_NIL && (shape->kind != PW_BEAM_KIND_ATOM || !shape->atom);
}

const pw_beam_type *pw_beam_node_type(const pw_beam_node *node, const pw_beam_shape *shape,
                                      size_t index) {
  const pw_beam_type *type = NULL;
  if (shape->kind == PW_BEAM_KIND_CONS) type = shape->list.head;
  if (shape->kind == PW_BEAM_KIND_FUN) type = shape->result;
  if (shape->kind == PW_BEAM_KIND_TUPLE && index < shape->arity)
    type = shape->elements[shape->arity == PW_BEAM_ANY_ARITY ? 0 : index];
  if (shape->kind == PW_BEAM_KIND_MAP) {
    const pw_beam_map_field *field =
        pw_beam_shape_field_of_ground(shape, node->parts[index / 2 * 2]);
    if (field && (index % 2 || !field->literal)) type = index % 2 ? field->value : field->key;
  }
  return type && can_vary(type) ? type : NULL;
}
