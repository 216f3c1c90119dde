#include "lang/c/vm/primitives/dispatch.h"

#include "lang/c/vm/core/values.h"
#include "lang/c/vm/primitives/copy.h"
#include "lang/c/vm/primitives/float_text.h"
#include "lang/c/vm/primitives/heap.h"
#include "lang/c/vm/primitives/jumps.h"
#include "lang/c/vm/primitives/math.h"
#include "lang/c/vm/primitives/messages.h"
#include "lang/c/vm/primitives/requirements.h"
#include "lang/c/vm/primitives/streams.h"
#include "lang/c/vm/primitives/ubsan.h"

#include <assert.h>
#include <errno.h>

static void assume(pw_c_machine *machine, const pw_c_slot *argument) {
  pw_term condition = pw_c_term_of(machine, argument, PW_SORT_BOOL);
  if (condition == PW_FALSE)
    pw_path_end(machine->path, PW_END_INFEASIBLE, "an assumption does not hold");
  else if (condition != PW_TRUE)
    pw_path_assume(machine->path, condition);
}

/* It is no question, so a result that depends on the input makes no further path. */
static void reject(pw_c_machine *machine, const pw_c_slot *argument) {
  machine->path->is_rejected =
      pw_path_value(machine->path, pw_c_term_of(machine, argument, PW_SORT_BOOL)) == PW_TRUE;
}

void pw_c_run_primitive(pw_c_machine *machine, pw_c_builtin builtin, const pw_c_slot *arguments,
                        pw_c_slot *result) {
  assert(builtin.primitive != PW_C_NO_PRIMITIVE && pw_c_running(machine));
  switch ((pw_c_primitive)builtin.primitive) {
  case PW_C_PRIMITIVE_MALLOC: pw_c_run_malloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_CALLOC: pw_c_run_calloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_REALLOC: pw_c_run_realloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_ALIGNED_ALLOC: pw_c_run_aligned_alloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_FREE: pw_c_run_free(machine, arguments); break;
  case PW_C_PRIMITIVE_SET_FAMILY: pw_c_set_family(machine, arguments); break;
  case PW_C_PRIMITIVE_REQUIRE_FAMILY: pw_c_require_family(machine, arguments); break;
  case PW_C_PRIMITIVE_TERMINATE: pw_c_terminate(machine, arguments); break;
  case PW_C_PRIMITIVE_USABLE_SIZE: pw_c_run_usable_size(machine, arguments, result); break;
  case PW_C_PRIMITIVE_MEMCPY: pw_c_run_copy(machine, arguments, result, false); break;
  case PW_C_PRIMITIVE_MEMMOVE: pw_c_run_copy(machine, arguments, result, true); break;
  case PW_C_PRIMITIVE_MEMSET: pw_c_run_memset(machine, arguments, result); break;
  case PW_C_PRIMITIVE_ABORT: pw_path_end(machine->path, PW_END_ABORT, "call to abort"); break;
  case PW_C_PRIMITIVE_EXIT_NOW:
  case PW_C_PRIMITIVE_EXIT_NOW_ISO: machine->path->outcome.end = PW_END_RETURNED; break;
  case PW_C_PRIMITIVE_ASSERT_FAIL:
    pw_c_end_with_message(machine, PW_END_ASSERTION, "assertion failed: ", arguments);
    break;
  case PW_C_PRIMITIVE_UNSUPPORTED:
    pw_c_end_with_message(machine, PW_END_UNSUPPORTED, "", arguments);
    break;
  case PW_C_PRIMITIVE_DEADLOCK:
    pw_c_end_with_message(machine, PW_END_HANG, "", arguments);
    machine->path->outcome.reason = PW_C_DEADLOCK;
    break;
  case PW_C_PRIMITIVE_SETJMP:
  case PW_C_PRIMITIVE_SETJMP_ISO:
  case PW_C_PRIMITIVE_SETJMP_MASK: pw_c_run_setjmp(machine, arguments); break;
  case PW_C_PRIMITIVE_LONGJMP:
  case PW_C_PRIMITIVE_LONGJMP_ISO:
  case PW_C_PRIMITIVE_LONGJMP_CHECKED: pw_c_run_longjmp(machine, arguments); break;
  case PW_C_PRIMITIVE_FORMAT_FLOAT: pw_c_run_format_float(machine, arguments, result); break;
  case PW_C_PRIMITIVE_PARSE_FLOAT: pw_c_run_parse_float(machine, arguments, result); break;
  case PW_C_PRIMITIVE_INPUT: pw_c_run_input(machine, arguments, result); break;
  case PW_C_PRIMITIVE_ATTACH: break;
  case PW_C_PRIMITIVE_LEAVE_OUT: reject(machine, arguments); break;
  case PW_C_PRIMITIVE_ASSUME: assume(machine, arguments); break;
  case PW_C_PRIMITIVE_NOTE_ASSUMPTION: pw_c_run_note_assumption(machine, arguments); break;
  case PW_C_PRIMITIVE_NOTE_MISSING: pw_c_run_note_missing(machine, arguments); break;
  case PW_C_PRIMITIVE_REQUIRE_READABLE: pw_c_require_range(machine, arguments, false); break;
  case PW_C_PRIMITIVE_REQUIRE_WRITABLE: pw_c_require_range(machine, arguments, true); break;
  case PW_C_PRIMITIVE_REQUIRE_APART: pw_c_require_apart(machine, arguments); break;
  case PW_C_PRIMITIVE_REQUIRE_CHARACTER: pw_c_require_character(machine, arguments); break;
  case PW_C_PRIMITIVE_MISALIGNED: pw_c_fail_check(machine, PW_END_MISALIGNED, arguments); break;
  case PW_C_PRIMITIVE_SHIFT_OVERFLOW:
    pw_c_fail_check(machine, PW_END_SHIFT_OVERFLOW, arguments);
    break;
  case PW_C_PRIMITIVE_FLOAT_CONVERSION:
    pw_c_fail_check(machine, PW_END_FLOAT_CONVERSION, arguments);
    break;
  case PW_C_PRIMITIVE_POISONED: pw_c_check_poison(machine, arguments); break;
  case PW_C_PRIMITIVE_MATH: pw_c_run_math(machine, builtin, arguments, result); break;
  case PW_C_PRIMITIVE_SWITCH_THREAD: /* it enters frames, and so is in instructions/calls.c */
  case PW_C_NO_PRIMITIVE: break;
  }
}
