/* A probe watches the branches and lines that a machine runs, as a fuzzer needs to. */
#ifndef PW_LANG_BEAM_MACHINE_PROBE_H
#define PW_LANG_BEAM_MACHINE_PROBE_H

#include "lang/beam/code/word.h"

typedef struct pw_beam_probe pw_beam_probe;

/* Its owner embeds this as the first member of its own structure. */
struct pw_beam_probe {
  /* The test or switch at `pc` has chosen `next`, which this returns. The operands are still in
   * their registers. */
  const pw_beam_word *(*branch)(pw_beam_vm *vm, const pw_beam_word *pc, const pw_beam_word *next);
  /* The machine's `line` has begun. This is its number among all of the user's. */
  void (*line)(pw_beam_vm *vm, size_t index);
  /* A built-in has made a step in a program of its own, such as a pattern, which has this hash. */
  void (*step)(pw_beam_vm *vm, uint64_t program, uint32_t step);
  /* Calls `visit` with the memory in which it keeps values of this run, so that they stay. */
  void (*show_values)(pw_beam_vm *vm, pw_arena_visitor *visit, void *context);
};

#endif
