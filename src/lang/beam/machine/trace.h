/* Stack traces. One is captured as a few pointers, and becomes a list only if the program asks
 * for that. */
#ifndef PW_LANG_BEAM_MACHINE_TRACE_H
#define PW_LANG_BEAM_MACHINE_TRACE_H

#include "lang/beam/machine/vm.h"

enum { PW_BEAM_TRACE_DEPTH = 8 };

typedef struct pw_beam_trace {
  pw_beam_box box;
  pw_beam_value class, list; /* PW_BEAM_NO_VALUE until the list is made */
  pw_place place;
  const pw_beam_function *builtin; /* a frame above the origins, or NULL */
  pw_beam_value arguments;         /* of the top frame, or PW_BEAM_NO_VALUE */
  pw_beam_value information;       /* the top frame's error_info, or PW_BEAM_NO_VALUE */
  bool is_explained;               /* OTP has a module that words the errors of the built-in */
  size_t count;
  const pw_beam_origin *origins[PW_BEAM_TRACE_DEPTH];
} pw_beam_trace;

/* Of the running process, with any running built-in on top. */
pw_beam_trace *pw_beam_trace_capture(pw_beam_vm *vm, pw_beam_value class);
/* From a list, or from another trace. */
pw_beam_trace *pw_beam_trace_adopt(pw_beam_vm *vm, pw_beam_value class, pw_beam_value stack);
pw_beam_value pw_beam_trace_list(pw_beam_vm *vm, pw_beam_trace *trace);

/* The list that current_stacktrace gives. */
pw_beam_value pw_beam_coroutine_trace(pw_beam *beam, pw_beam_coroutine *coroutine);

/* The first entry of a stack trace that is in the user's modules; no file if there is none. */
pw_place pw_beam_trace_place(pw_beam *beam, pw_beam_value stack);

#endif
