#include "lang/c/native/confirm.h"

#include "lang/c/abi/primitives.h"
#include "lang/c/native/system_libc.h"

#include <llvm-c/Core.h>
#include <string.h>

/* For one run, on the clock. One that is to hang needs its CPU time even on a busy machine. */
static const double RUN_SECONDS = 5, HANG_RUN_SECONDS = 20;

static bool is_memory_fault(pw_end end) {
  return end == PW_END_OUT_OF_BOUNDS || end == PW_END_USE_AFTER_FREE ||
         end == PW_END_NULL_DEREFERENCE || end == PW_END_STACK_OVERFLOW;
}

static bool is_cut(pw_end end) {
  return end == PW_END_TIME || end == PW_END_MEMORY || end == PW_END_UNSUPPORTED;
}

/* A stray access is named by whatever it happens to hit. A stack fills, and time runs out, at no
 * particular line. */
static bool agrees(const pw_witness *witness, const pw_outcome *real) {
  if (witness->end == PW_END_STACK_OVERFLOW || witness->end == PW_END_HANG)
    if (real->end == witness->end) return true;
  bool is_alike =
      real->end == witness->end || (is_memory_fault(real->end) && is_memory_fault(witness->end));
  return is_alike && pw_c_is_same_place(witness->finding.place, real->place);
}

static const char *describe(pw_witness *witness, const pw_outcome *real) {
  if (real->end == PW_END_RETURNED) return "it returned normally";
  if (real->end == PW_END_TIME) return "it did not finish in time";
  if (!real->place.file)
    return pw_arena_format(&witness->arena, "%s: %s", pw_end_name(real->end), real->message);
  return pw_arena_format(&witness->arena, "%s at %s:%u: %s", pw_end_name(real->end),
                         real->place.file, real->place.line, real->message);
}

/* The real run says what a witness that has no path could not. */
static void explain(pw_witness *witness, const pw_outcome *real) {
  witness->end = real->end;
  witness->finding.kind = pw_end_name(real->end);
  witness->finding.place = (pw_place){pw_witness_keep(witness, real->place.file), real->place.line};
  witness->finding.message = pw_arena_format(
      &witness->arena, "%s, in a native run that the interpreter could not follow", real->message);
}

static bool try_witness(const pw_c_native *native, pw_witness *witness, const pw_budget *budget,
                        pw_error *error) {
  pw_budget part =
      pw_budget_part(budget, witness->end == PW_END_HANG ? HANG_RUN_SECONDS : RUN_SECONDS);
  pw_outcome real;
  if (!pw_c_native_replay(native, witness, false, &part, &real, error)) return false;
  if (!agrees(witness, &real) && witness->end == PW_END_OUT_OF_BOUNDS && real.end != PW_END_TIME &&
      !pw_c_native_replay(native, witness, true, &part, &real, error))
    return false;
  if (real.end == PW_END_TIME && pw_budget_left(budget) <= 0) return true;
  if (witness->is_unexplained && pw_end_is_fault(real.end)) explain(witness, &real);
  witness->finding.verdict = agrees(witness, &real) ? PW_VERDICT_CONFIRMED
                             : is_cut(real.end)     ? PW_VERDICT_UNDECIDED
                                                    : PW_VERDICT_REFUTED;
  if (witness->finding.verdict != PW_VERDICT_CONFIRMED)
    witness->finding.observed = describe(witness, &real);
  else if (witness->end == PW_END_HANG && strcmp(witness->reason, PW_C_DEADLOCK) != 0)
    witness->finding.message =
        pw_arena_format(&witness->arena, "%s; a real run was stopped after %d s of CPU time",
                        witness->finding.message, PW_C_HANG_SECONDS);
  return true;
}

/* A sanitizer would make a slow run look endless. */
static pw_c_build build_for(pw_end end) {
  if (end == PW_END_HANG || end == PW_END_LEAK) return PW_C_COUNTED;
  return end == PW_END_UNINITIALISED ? PW_C_MEMORY_SANITIZED : PW_C_ADDRESS_SANITIZED;
}

/* MemorySanitizer has to see every write, and so keeps our libc. */
static pw_c_native *build_to_confirm(LLVMModuleRef module, pw_c_build build,
                                     const pw_budget *budget, pw_error *error) {
  static const pw_cost cheapest = {.kind = PW_COST_BYTES};
  LLVMModuleRef copy = LLVMCloneModule(module);
  if (build != PW_C_MEMORY_SANITIZED) pw_c_use_system_libc(copy);
  pw_c_native *native = pw_c_native_build(copy, build, &cheapest, budget, error);
  LLVMDisposeModule(copy);
  return native;
}

bool pw_c_native_confirm(LLVMModuleRef module, pw_c_native *builds[PW_C_BUILD_COUNT],
                         pw_witness *const *witnesses, size_t count, const pw_budget *budget,
                         pw_error *error) {
  /* Hangs take the longest, and so go last. */
  for (pw_c_build build = PW_C_BUILD_COUNT; build--;)
    for (size_t i = 0; i < count && pw_budget_left(budget) > 0; i++) {
      if (build_for(witnesses[i]->end) != build) continue;
      if (!builds[build]) builds[build] = build_to_confirm(module, build, budget, error);
      if (!builds[build] || !try_witness(builds[build], witnesses[i], budget, error)) return false;
    }
  return true;
}
