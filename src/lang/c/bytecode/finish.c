#include "lang/c/bytecode/finish.h"

#include "base/tunables.h"

#include <assert.h>

static void skip_jumps(pw_c_program *program) {
  pw_c_instruction *code = program->code.items;
  for (size_t i = 0; i < program->code.count; i++) {
    for (unsigned side = 0; side < pw_c_edge_count(&code[i]); side++) {
      pw_c_edge edge = code[i].edges[side];
      for (int n = 0; n < PW_TUNED(c_threaded_jumps) && code[edge.target].family == PW_C_JUMP;
           n++) {
        pw_c_edge next = code[edge.target].edges[0];
        if (next.cost > UINT16_MAX) break;
        edge = (pw_c_edge){next.target, edge.cost + next.cost};
      }
      code[i].edges[side] = edge;
    }
  }
}

/* A jump to a branch becomes that branch, so that a loop tests its condition at its foot. */
static void copy_branches(pw_c_program *program) {
  pw_c_instruction *code = program->code.items;
  pw_c_origin *origins = program->origins.items;
  for (size_t i = 0; i < program->code.count; i++) {
    pw_c_edge jump = code[i].edges[0];
    if (code[i].family != PW_C_JUMP || code[jump.target].family != PW_C_BRANCH) continue;
    code[i] = code[jump.target];
    for (unsigned side = 0; side < 2; side++) code[i].edges[side].cost += jump.cost;
    origins[i].location = origins[jump.target].location;
    origins[i].place = origins[jump.target].place;
  }
}

static unsigned binary_fast_path(const pw_c_instruction *at) {
  static const struct {
    uint8_t op, detail, sort, flags;
  } fast_paths[] = {
#define X(name, op, sort, flags) {PW_C_OP_##name, PW_OP_##op, sort, flags},
      PW_C_BINARY_FAST_PATHS(X)
#undef X
  };
  for (size_t i = 0; i < PW_COUNT(fast_paths); i++)
    if (fast_paths[i].detail == at->detail && fast_paths[i].flags == (at->flags & PW_C_NO_WRAP) &&
        (!fast_paths[i].sort || fast_paths[i].sort == at->sort))
      return fast_paths[i].op + (at->flags & PW_C_IMMEDIATE);
  return PW_C_OP_GENERAL;
}

static unsigned comparison_fast_path(const pw_c_instruction *at) {
  if (pw_sort_is_float(at->sort)) return PW_C_OP_COMPARE_REAL;
  unsigned variant = (at->family == PW_C_BRANCH ? 2 : 0) + (at->flags & PW_C_IMMEDIATE);
  switch (at->detail) {
#define X(name, relations, ...)                                                                    \
  case relations: return PW_C_OP_IS_##name + variant;
    PW_C_COMPARISON_FAST_PATHS(X)
#undef X
  default: return PW_C_OP_GENERAL;
  }
}

static unsigned memory_fast_path(const pw_c_instruction *at) {
  unsigned variant =
      at->family == PW_C_LOAD ? (at->detail ? 2 : 0) : (at->flags & PW_C_IMMEDIATE ? 6 : 4);
  switch (pw_c_width(at->sort)) {
#define X(width)                                                                                   \
  case width: return PW_C_OP_LOAD_##width + variant + (at->right != 0);
    PW_C_MEMORY_FAST_PATHS(X)
#undef X
  default: return PW_C_OP_GENERAL;
  }
}

static unsigned conversion_fast_path(const pw_c_instruction *at) {
  if (pw_c_is_wide((pw_sort)at->to)) return PW_C_OP_GENERAL;
  switch (at->detail) {
  case PW_OP_ZERO_EXTEND: return PW_C_OP_ZERO_EXTEND;
  case PW_OP_EXTRACT: return PW_C_OP_TRUNCATE;
  case PW_OP_SIGNED_TO_FLOAT:
    return at->to == PW_SORT_DOUBLE ? PW_C_OP_SIGNED_TO_DOUBLE : PW_C_OP_GENERAL;
  default: return PW_C_OP_GENERAL;
  }
}

static unsigned fast_path(const pw_c_program *program, const pw_c_instruction *at) {
  if (pw_c_is_wide(at->sort)) return PW_C_OP_GENERAL;
  switch (at->family) {
  case PW_C_MOVE: return PW_C_OP_MOVE;
  case PW_C_CONSTANT: return at->detail ? PW_C_OP_UNWRITTEN : PW_C_OP_CONSTANT;
  case PW_C_BINARY: return binary_fast_path(at);
  case PW_C_COMPARE:
  case PW_C_BRANCH: return comparison_fast_path(at);
  case PW_C_CONVERT: return conversion_fast_path(at);
  case PW_C_SELECT: return PW_C_OP_SELECT;
  case PW_C_ADDRESS: return PW_C_OP_ADDRESS;
  case PW_C_LOAD:
  case PW_C_STORE: return memory_fast_path(at);
  case PW_C_BOUND: return PW_C_OP_BOUND;
  case PW_C_JUMP: return PW_C_OP_JUMP;
  case PW_C_SWITCH: return PW_C_OP_SWITCH;
  case PW_C_CALL:
    return at->third && program->functions.items[at->third].defined ? PW_C_OP_CALL
                                                                    : PW_C_OP_GENERAL;
  case PW_C_RETURN: return PW_C_OP_RETURN;
  default: return PW_C_OP_GENERAL;
  }
}

static void seal(const pw_c_program *program, pw_c_instruction *code) {
  for (size_t i = 0; i < program->code.count; i++) {
    code[i].op = (uint8_t)fast_path(program, &code[i]);
    for (unsigned side = 0; side < pw_c_edge_count(&code[i]); side++) {
      int32_t *target = &code[i].edges[side].target;
      *target = (*target - (int32_t)i) * (int32_t)sizeof *code;
    }
  }
}

/* Whether control stays within the function, and its lists lie within the program's. */
__attribute__((unused)) static bool is_well_formed(const pw_c_program *program,
                                                   const pw_c_function *function) {
  uint32_t end = function->entry + function->size;
  for (uint32_t i = function->entry; i < end; i++) {
    const pw_c_instruction *at = &program->code.items[i];
    for (unsigned side = 0; side < pw_c_edge_count(at); side++)
      if ((uint32_t)at->edges[side].target - function->entry >= function->size) return false;
    bool passes = at->family == PW_C_CALL || at->family == PW_C_RETURN;
    if (passes && at->first + at->count > program->arguments.count) return false;
    if (at->family == PW_C_SWITCH &&
        (at->first + at->count > program->cases.count || i + at->third >= end))
      return false;
    bool falls_through =
        !pw_c_edge_count(at) && at->family != PW_C_RETURN && at->family != PW_C_END;
    if (falls_through && i + 1 == end) return false;
  }
  return true;
}

void pw_c_finish(pw_c_program *program) {
  _Static_assert(PW_C_OP_COUNT <= 256, "an op is one byte");
  assert(program->origins.count == program->code.count);
  for (size_t i = 0; i < program->functions.count; i++)
    assert(is_well_formed(program, &program->functions.items[i]));
  program->plain_code =
      pw_memory_copy(program->code.items, program->code.count * sizeof(pw_c_instruction));
  skip_jumps(program);
  copy_branches(program);
  seal(program, program->code.items);
  seal(program, program->plain_code);
}
