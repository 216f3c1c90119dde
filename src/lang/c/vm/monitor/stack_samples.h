/* Finds the loop that an endless path is in, from samples of its stack. */
#ifndef PW_LANG_C_VM_MONITOR_STACK_SAMPLES_H
#define PW_LANG_C_VM_MONITOR_STACK_SAMPLES_H

#include "lang/c/vm/core/machine.h"

typedef struct pw_c_sampled_frame {
  const pw_c_function *function;
  uint32_t instruction;
} pw_c_sampled_frame;

/* The frames that all samples share, outermost first, and the instructions that the last of them
 * was seen at. It has no frames until the first sample. */
typedef struct pw_c_stack_samples {
  PW_VECTOR(pw_c_sampled_frame) frames;
  uint32_t low, high;
} pw_c_stack_samples;

/* Adds the machine's present stack. */
void pw_c_sample_stack(const pw_c_machine *machine, pw_c_stack_samples *samples);
/* For a path that has ended: leaves the machine at the head of the innermost loop of the user's
 * that holds all the samples, if there is one. */
void pw_c_move_to_loop(pw_c_machine *machine, pw_c_stack_samples *samples);

#endif
