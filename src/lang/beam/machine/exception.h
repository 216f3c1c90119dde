/* Raising exceptions. Each function unwinds the running process to its innermost handler, and
 * leaves the C code that called it by longjmp. */
#ifndef PW_LANG_BEAM_MACHINE_EXCEPTION_H
#define PW_LANG_BEAM_MACHINE_EXCEPTION_H

#include "lang/beam/machine/trace.h"

_Noreturn void pw_beam_error(pw_beam *beam, pw_beam_value reason);
_Noreturn void pw_beam_badarg(pw_beam *beam);

_Noreturn void pw_beam_badarith(pw_beam *beam);
/* `class` is error, throw or exit. With PW_BEAM_NO_VALUE for `stack`, the trace starts here. */
_Noreturn void pw_beam_raise(pw_beam *beam, pw_beam_value class, pw_beam_value reason,
                             pw_beam_value stack);

/* Likewise with a trace that is already captured. A guard does not catch this. */
_Noreturn void pw_beam_vm_throw(pw_beam_vm *vm, pw_beam_value reason, pw_beam_trace *trace);
/* Leaves whatever C code is running, and goes on at an instruction. */
_Noreturn void pw_beam_vm_jump(pw_beam_vm *vm, const pw_beam_word *pc);

#endif
