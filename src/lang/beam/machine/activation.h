/* Calls of Erlang from C that are in progress, and how they end. The outermost is the call under
 * analysis. */
#ifndef PW_LANG_BEAM_MACHINE_ACTIVATION_H
#define PW_LANG_BEAM_MACHINE_ACTIVATION_H

#include "lang/beam/machine/trace.h"

#include <setjmp.h>

typedef enum pw_beam_ending {
  PW_BEAM_ENDING_RETURNED,
  PW_BEAM_ENDING_RAISED,
  PW_BEAM_ENDING_KILLED, /* by an exit signal: `class` is exit, and `stack` is where it then was */
  PW_BEAM_ENDING_DEADLOCK, /* it waits forever, at `stack` */
  PW_BEAM_ENDING_HANG /* it, or the only process that could wake it, loops forever at `stack` */
} pw_beam_ending;

typedef struct pw_beam_result {
  pw_beam_ending ending;
  pw_beam_value value; /* what was returned, or the reason; may be lazy or symbolic, at any depth */
  /* The rest are set unless the call returned. */
  pw_beam_value class, stack;
  pw_place place; /* the innermost frame in the user's modules, or else their last line to run */
} pw_beam_result;

/* It lives on the C stack. */
typedef struct pw_beam_activation {
  struct pw_beam_activation *outer;
  pw_beam_coroutine *coroutine; /* NULL once it has died */
  unsigned depth;
  pw_beam_result result;
  jmp_buf resume_point; /* goes on at the machine's `resume` */
} pw_beam_activation;

/* The result that is in the registers after a return or, if `raised`, at the start of a handler. */
pw_beam_result pw_beam_vm_result(pw_beam_vm *vm, bool raised);
/* Ends the call under analysis with a deadlock, or because a signal has killed its process. */
_Noreturn void pw_beam_vm_end_call(pw_beam_vm *vm, pw_beam_ending ending, pw_beam_value reason);
/* Likewise, since the running process will never leave the loop with this trace. */
_Noreturn void pw_beam_vm_hang(pw_beam_vm *vm, pw_beam_trace *trace);

#endif
