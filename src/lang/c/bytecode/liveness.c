#include "lang/c/bytecode/liveness.h"

#include "base/tunables.h"

#include <string.h>

enum { WORD_BITS = 64 };

typedef struct flow {
  const pw_c_program *program;
  const pw_c_liveness *liveness;
  uint64_t *set;
} flow;

static void mark(const flow *self, pw_c_register number, bool is_live) {
  size_t bit = number / PW_C_REGISTER_SIZE;
  if (bit / WORD_BITS >= self->liveness->words) return;
  uint64_t *word = &self->set[bit / WORD_BITS], mask = (uint64_t)1 << bit % WORD_BITS;
  *word = is_live ? *word | mask : *word & ~mask;
}

static void join(const flow *self, const pw_c_instruction *next) {
  const uint64_t *set =
      pw_c_liveness_at(self->liveness, (size_t)(next - self->program->code.items));
  for (size_t i = 0; set && i < self->liveness->words; i++) self->set[i] |= set[i];
}

static void join_successors(const flow *self, const pw_c_instruction *at) {
  unsigned edges = pw_c_edge_count(at);
  for (unsigned i = 0; i < edges; i++)
    join(self, (const pw_c_instruction *)((const char *)at + at->edges[i].target));
  if (edges || at->family == PW_C_RETURN || at->family == PW_C_END) return;
  for (uint32_t i = 1; i <= (at->family == PW_C_SWITCH ? at->third : 1); i++) join(self, at + i);
}

/* What each family reads and writes. An operand marked _OR_CONSTANT gives way to an immediate. */
enum {
  RESULT = 1,
  LEFT = 2,
  RIGHT = 4,
  THIRD = 8,
  LIST = 16,
  COMPARED = 32,
  OR_CONSTANT_SHIFT = 6
};
#define OR_CONSTANT(operand) ((operand) << OR_CONSTANT_SHIFT)

static const uint16_t operands_of[PW_C_FAMILY_COUNT] = {
    [PW_C_MOVE] = RESULT | LEFT,
    [PW_C_CONSTANT] = RESULT,
    [PW_C_BINARY] = RESULT | LEFT | OR_CONSTANT(RIGHT),
    [PW_C_COMPARE] = RESULT | LEFT | OR_CONSTANT(RIGHT),
    [PW_C_CONVERT] = RESULT | LEFT,
    [PW_C_BITS] = RESULT | LEFT | RIGHT | THIRD,
    [PW_C_SELECT] = RESULT | LEFT | RIGHT | THIRD,
    [PW_C_ADDRESS] = RESULT | LEFT | RIGHT,
    [PW_C_LOAD] = RESULT | LEFT | RIGHT,
    [PW_C_STORE] = LEFT | RIGHT | OR_CONSTANT(THIRD),
    [PW_C_ALLOCATE] = RESULT | OR_CONSTANT(LEFT),
    [PW_C_MARK] = RESULT,
    [PW_C_RELEASE] = LEFT,
    [PW_C_SCOPE] = LEFT,
    [PW_C_BOUND] = LEFT,
    [PW_C_BRANCH] = LEFT | OR_CONSTANT(COMPARED),
    [PW_C_SWITCH] = LEFT,
    [PW_C_CALL] = LEFT | LIST,
    [PW_C_RETURN] = LIST};

static void mark_scalar(const flow *self, pw_c_register number, pw_sort sort, bool is_live) {
  mark(self, number, is_live);
  if (pw_c_is_wide(sort)) mark(self, number + PW_C_REGISTER_SIZE, is_live);
}

static void mark_results(const flow *self, const pw_c_instruction *at) {
  if (at->family == PW_C_CALL)
    for (uint32_t i = 0; i < at->immediate; i++)
      mark(self, at->result + i * PW_C_REGISTER_SIZE, false);
  if (!(operands_of[at->family] & RESULT)) return;
  bool is_like_operands =
      at->family == PW_C_BINARY || at->family == PW_C_BITS || at->family == PW_C_LOAD;
  pw_sort sort = at->family == PW_C_CONVERT ? (pw_sort)at->to : is_like_operands ? at->sort : 0;
  mark_scalar(self, at->result, sort, false);
}

static void step_back(const flow *self, const pw_c_instruction *at) {
  unsigned operands = operands_of[at->family];
  if (!(at->flags & PW_C_IMMEDIATE)) operands |= operands >> OR_CONSTANT_SHIFT;
  pw_sort sort = at->family == PW_C_LOAD || at->family == PW_C_STORE ? 0 : at->sort;
  mark_results(self, at);
  if (operands & LEFT) mark_scalar(self, at->left, sort, true);
  if (operands & RIGHT) mark_scalar(self, at->right, sort, true);
  if (operands & THIRD) mark_scalar(self, at->third, at->sort, true);
  if (operands & COMPARED) mark(self, (pw_c_register)at->immediate, true);
  for (uint32_t i = 0; operands & LIST && i < at->count; i++)
    mark(self, self->program->arguments.items[at->first + i].source, true);
}

pw_c_liveness *pw_c_liveness_new(const pw_c_program *program, const pw_c_function *function) {
  uint32_t count = function->size;
  size_t words = function->frame_size / PW_C_REGISTER_SIZE / WORD_BITS + 1;
  size_t size = words * sizeof(uint64_t);
  if (count * words > PW_TUNED(c_liveness_words)) count = 0;
  pw_c_liveness *liveness = pw_memory_new(1, sizeof *liveness + count * size);
  *liveness = (pw_c_liveness){function->entry, count, words};
  flow self = {program, liveness, pw_memory_new(1, size)};
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (size_t i = count; i--;) {
      const pw_c_instruction *at = &program->code.items[function->entry + i];
      memset(self.set, 0, size);
      join_successors(&self, at);
      step_back(&self, at);
      has_changed |= memcmp(liveness->sets + i * words, self.set, size) != 0;
      memcpy(liveness->sets + i * words, self.set, size);
    }
  }
  free(self.set);
  return liveness;
}
