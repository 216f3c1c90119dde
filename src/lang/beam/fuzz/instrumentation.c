#include "lang/beam/fuzz/instrumentation.h"

#include "lang/beam/code/module.h"
#include "lang/beam/fuzz/branches.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

#include <string.h>

enum { WAYPOINTS = 1 << 16, WAYPOINTS_TO_MEASURE = 1 << 12, MOST_PARTS = 256 };

typedef struct builder {
  pw_beam_instrumentation *made;
  const pw_beam_atoms *atoms;
  pw_map numbers; /* from a function to its number */
  pw_map listed;  /* the words that the present function has among its literals */
  size_t parts_left;
} builder;

/* ---- Constants ---- */

static pw_token number_token(int64_t number, uint8_t *room) {
  uint32_t size = 1;
  while (size < sizeof number && (uint64_t)number >> 8 * size) size *= 2;
  memcpy(room, &number, size);
  return (pw_token){room, size, true};
}

static pw_token list_token(pw_beam_value list, uint8_t *room) {
  uint32_t size = 0;
  PW_BEAM_EACH (cell, list) {
    if (size == PW_MOST_OPERAND_BYTES || !pw_beam_is_small(cell->head) ||
        cell->head > pw_beam_small(UINT8_MAX))
      return (pw_token){0};
    room[size++] = (uint8_t)pw_beam_small_number(cell->head);
  }
  return (pw_token){room, size, false};
}

pw_token pw_beam_token_of(const pw_beam_atoms *atoms, pw_beam_value value,
                          uint8_t room[PW_MOST_OPERAND_BYTES]) {
  if (pw_beam_is_small(value)) return number_token(pw_beam_small_number(value), room);
  if (pw_beam_is_cons(value)) return list_token(value, room);
  size_t size = 0;
  const void *bytes = NULL;
  if (pw_beam_is_atom(value)) bytes = pw_beam_atoms_text(atoms, value, &size);
  if (pw_beam_is_boxed(value, PW_BEAM_KIND_BITS) && pw_beam_bits_is_concrete(value) &&
      pw_beam_as_bits(value)->offset % 8 == 0)
    bytes = pw_beam_binary_bytes(value, &size);
  return size <= PW_MOST_OPERAND_BYTES ? (pw_token){bytes, (uint32_t)size, false} : (pw_token){0};
}

/* Gives the token's number plus 1, or 0 if the value has none. */
static uint32_t add_token(builder *self, pw_beam_value value) {
  uint8_t room[PW_MOST_OPERAND_BYTES];
  pw_token token = value ? pw_beam_token_of(self->atoms, value, room) : (pw_token){0};
  if (!token.size) return 0;
  token.bytes = pw_arena_copy(&self->made->arena, token.bytes, token.size);
  PW_PUSH(self->made->counted.tokens, token);
  return (uint32_t)self->made->counted.tokens.count;
}

static void add_literal(builder *self, pw_beam_value value) {
  if (!self->parts_left || (*pw_map_at(&self->listed, value))++) return;
  self->parts_left--;
  PW_PUSH(self->made->literals, value);
  add_token(self, value);
  PW_BEAM_EACH (cell, value) add_literal(self, cell->head);
  if (pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE))
    for (uint32_t i = 0; i < pw_beam_as_tuple(value)->box.size; i++)
      add_literal(self, pw_beam_element(value, i));
  if (pw_beam_is_boxed(value, PW_BEAM_KIND_MAP))
    for (uint32_t i = 0; self->parts_left && i < pw_beam_map_size(value); i++) {
      add_literal(self, pw_beam_map_at(value, i).key);
      add_literal(self, pw_beam_map_at(value, i).value);
    }
}

static void add_whole_literal(builder *self, pw_beam_value value) {
  self->parts_left = MOST_PARTS;
  add_literal(self, value);
}

/* ---- Edges ---- */

static uint32_t add_edge(builder *self, pw_counted_edge edge, const pw_beam_origin *origin) {
  pw_instrumentation *counted = &self->made->counted;
  uint32_t number = (uint32_t)counted->edges.count;
  edge.function = (uint32_t)*pw_map_at(&self->numbers, (uintptr_t)origin->function);
  edge.is_auxiliary = edge.role != PW_EDGE_PLAIN;
  if (edge.is_auxiliary) edge.branch = number;
  if (self->made->measures) edge.place = origin->place;
  PW_PUSH(counted->edges, edge);
  PW_PUSH(counted->counters, number);
  return number;
}

static void add_way(builder *self, const pw_beam_word *pc, pw_beam_branch_kind kind,
                    uint32_t branch, const pw_beam_word *next, pw_beam_value wanted) {
  uint64_t key = pw_beam_way_key(pc, kind, next);
  if (pw_map_find(&self->made->ways, key)) return;
  pw_counted_edge edge = {.branch = branch, .token = add_token(self, wanted)};
  uint32_t counter = add_edge(self, edge, pc[-1].origin);
  *pw_map_at(&self->made->ways, key) = counter + 1;
}

/* The constant that a test compares with, if any. */
static pw_beam_value constant_of(builder *self, const pw_beam_word *pc, pw_beam_branch_kind kind) {
  if (kind == PW_BEAM_BRANCH_PREFIX) {
    pw_beam_value bits = pw_beam_new_bits(&self->made->arena, pc[4].bytes, pc[3].number);
    add_whole_literal(self, bits);
    return bits;
  }
  if (kind < PW_BEAM_BRANCH_EQUAL || kind > PW_BEAM_BRANCH_ORDER) return PW_BEAM_NO_VALUE;
  return pw_beam_constant_in(pc[3]) ? pw_beam_constant_in(pc[3]) : pw_beam_constant_in(pc[2]);
}

static void add_branch(builder *self, const pw_beam_word *pc) {
  pw_beam_branch_kind kind = pw_beam_branch_kind_of(pc);
  uint32_t branch = (uint32_t)self->made->counted.edges.count;
  if (!kind || !pc[-1].origin->counts) return;
  if (!pw_beam_branch_is_switch(kind)) {
    pw_beam_value wanted = constant_of(self, pc, kind);
    add_way(self, pc, kind, branch, NULL, wanted);
    add_way(self, pc, kind, branch, pc[1].label,
            kind == PW_BEAM_BRANCH_UNEQUAL || kind == PW_BEAM_BRANCH_ORDER ? wanted
                                                                           : PW_BEAM_NO_VALUE);
    return;
  }
  for (size_t i = 0; i < pw_beam_switch_count(pc); i++) {
    const pw_beam_word *each = pw_beam_switch_case(pc, i);
    add_way(self, pc, kind, branch, each[1].label,
            kind == PW_BEAM_BRANCH_VALUES ? each->value : PW_BEAM_NO_VALUE);
  }
  add_way(self, pc, kind, branch, pc[2].label, PW_BEAM_NO_VALUE);
}

static void start_function(builder *self) {
  pw_beam_instrumentation *made = self->made;
  PW_PUSH(made->counted.first_tokens, (uint32_t)made->counted.tokens.count);
  PW_PUSH(made->first_literals, (uint32_t)made->literals.count);
  pw_map_clear(&self->listed);
}

static void add_module(builder *self, const pw_beam_module *module) {
  size_t literal = 0, jump = 0;
  for (size_t i = 0; i < module->functions.count; i++) {
    const pw_beam_function *function = module->functions.items[i];
    *pw_map_at(&self->numbers, (uintptr_t)function) = self->made->first_literals.count;
    start_function(self);
    for (; literal < module->literals.count && module->literals.items[literal].function == function;
         literal++)
      add_whole_literal(self, module->literals.items[literal].value);
    for (; jump < module->jumps.count; jump++) {
      const pw_beam_word *pc = module->code.items + module->jumps.items[jump];
      if (pc[-1].origin->function != function) break;
      add_branch(self, pc);
    }
  }
}

static void add_loop(builder *self, const pw_beam_origin *origin) {
  add_edge(self, (pw_counted_edge){.role = PW_EDGE_LOOP}, origin);
  add_edge(self, (pw_counted_edge){.role = PW_EDGE_ENTRY}, origin);
}

/* They share one edge, which is in a function of its own with no constants. */
static void add_waypoints(builder *self, uint32_t count, pw_waypoint waypoint) {
  pw_instrumentation *counted = &self->made->counted;
  uint32_t edge = (uint32_t)counted->edges.count;
  PW_PUSH(counted->edges, (pw_counted_edge){.branch = edge,
                                            .function = (uint32_t)self->made->first_literals.count,
                                            .is_auxiliary = true,
                                            .waypoint = waypoint});
  while (count--) PW_PUSH(counted->counters, edge);
}

void pw_beam_instrumentation_build(pw_beam_instrumentation *instrumentation,
                                   pw_beam_program *program, bool measures) {
  builder self = {.made = instrumentation, .atoms = pw_beam_program_atoms(program)};
  const pw_instrumentation *counted = &instrumentation->counted;
  instrumentation->measures = measures;
  PW_VECTOR(const pw_beam_module *) modules = {0};
  for (const pw_beam_module *module;
       (module = pw_beam_program_users_module(program, modules.count));) {
    PW_PUSH(modules, module);
    add_module(&self, module);
  }
  instrumentation->first_line = (uint32_t)counted->edges.count;
  for (size_t m = 0; m < modules.count; m++)
    for (size_t i = 0; i < modules.items[m]->origins.count; i++, instrumentation->line_count++)
      add_loop(&self, modules.items[m]->origins.items[i]);
  instrumentation->first_function = (uint32_t)counted->edges.count;
  for (size_t m = 0; m < modules.count; m++)
    for (size_t i = 0; i < modules.items[m]->functions.count; i++)
      add_loop(&self, modules.items[m]->functions.items[i]->body[-1].origin);
  instrumentation->first_waypoint = (uint32_t)counted->edges.count;
  instrumentation->waypoint_count = measures ? WAYPOINTS_TO_MEASURE : WAYPOINTS;
  add_waypoints(&self, instrumentation->waypoint_count, PW_WAYPOINT_DETAIL);
  if (!measures) add_waypoints(&self, PW_BEAM_PROGRESS_WAYPOINTS, PW_WAYPOINT_PROGRESS);
  start_function(&self);
  start_function(&self);
  PW_RELEASE(modules);
  pw_map_free(&self.numbers);
  pw_map_free(&self.listed);
}

void pw_beam_instrumentation_free(pw_beam_instrumentation *instrumentation) {
  PW_RELEASE(instrumentation->counted.edges);
  PW_RELEASE(instrumentation->counted.counters);
  PW_RELEASE(instrumentation->counted.tokens);
  PW_RELEASE(instrumentation->counted.first_tokens);
  PW_RELEASE(instrumentation->literals);
  PW_RELEASE(instrumentation->first_literals);
  pw_map_free(&instrumentation->ways);
  pw_arena_free(&instrumentation->arena);
}
