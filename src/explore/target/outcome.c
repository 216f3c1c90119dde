/* The one table of why a path ends. */
#include "explore/target/outcome.h"

static const struct {
  const char *name;
  bool is_fault;
} ends[PW_END_COUNT] = {
    [PW_END_NONE] = {"running", false},
    [PW_END_RETURNED] = {"returned", false},
    [PW_END_INFEASIBLE] = {"infeasible", false},
    [PW_END_OUT_OF_BOUNDS] = {"out-of-bounds", true},
    [PW_END_USE_AFTER_FREE] = {"use-after-free", true},
    [PW_END_INVALID_FREE] = {"invalid-free", true},
    [PW_END_NULL_DEREFERENCE] = {"null-dereference", true},
    [PW_END_DIVISION_BY_ZERO] = {"division-by-zero", true},
    [PW_END_SIGNED_OVERFLOW] = {"signed-overflow", true},
    [PW_END_INVALID_SHIFT] = {"invalid-shift", true},
    [PW_END_ASSERTION] = {"assertion", true},
    [PW_END_ABORT] = {"abort", true},
    [PW_END_STACK_OVERFLOW] = {"stack-overflow", true},
    [PW_END_ERROR] = {"error", true},
    [PW_END_THROW] = {"throw", true},
    [PW_END_EXIT] = {"exit", true},
    [PW_END_DEADLOCK] = {"deadlock", true},
    [PW_END_HANG] = {"hang", true},
    [PW_END_UNINITIALISED] = {"uninitialised", true},
    [PW_END_LEAK] = {"leak", true},
    [PW_END_MISALIGNED] = {"misaligned", true},
    [PW_END_SHIFT_OVERFLOW] = {"shift-overflow", true},
    [PW_END_FLOAT_CONVERSION] = {"float-conversion", true},
    [PW_END_UNSUPPORTED] = {"unsupported", false},
    [PW_END_TIME] = {"time", false},
    [PW_END_MEMORY] = {"memory", false},
    [PW_END_SOLVER] = {"solver", false},
    [PW_END_EFFORT] = {"effort", false},
};

const char *pw_end_name(pw_end end) { return ends[end].name; }

bool pw_end_is_fault(pw_end end) { return ends[end].is_fault; }
