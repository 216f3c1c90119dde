/* The program built natively, with counters, into a driver that serves every size. */
#ifndef PW_LANG_C_NATIVE_NATIVE_H
#define PW_LANG_C_NATIVE_NATIVE_H

#include "explore/target/target.h"
#include "lang/c/abi/protocol.h"

#include <llvm-c/Types.h>

typedef struct pw_c_native pw_c_native;

typedef enum pw_c_build {
  PW_C_COUNTED,           /* with counters, and about as fast as the user's own build */
  PW_C_TIMED,             /* optimised, with the system's libc; its cost is CPU nanoseconds */
  PW_C_DIVERTED,          /* likewise optimised, with its comparisons put to the driver */
  PW_C_MEMORY_SANITIZED,  /* with MemorySanitizer */
  PW_C_ADDRESS_SANITIZED, /* with AddressSanitizer and checks of arithmetic */
  PW_C_BUILD_COUNT
} pw_c_build;

/* The CPU time after which a replay counts as a hang. */
enum { PW_C_HANG_SECONDS = 1 };

/* Builds a copy of the pruned module in a temporary folder, which lasts until it is freed. Only a
 * counted build uses `cost`. */
pw_c_native *pw_c_native_build(LLVMModuleRef module, pw_c_build build, const pw_cost *cost,
                               const pw_budget *budget, pw_error *error);
/* As `run_real` of pw_target. The cost is exact if the call returned or the program exited. The
 * outcome's place points into `native`. Several threads may run at once. */
bool pw_c_native_run(const pw_c_native *native, const pw_inputs *inputs, const pw_budget *budget,
                     pw_outcome *outcome, pw_error *error);
/* Likewise runs a witness's input, looking for its kind of fault. `checks_reach` is slow, and also
 * catches an access that straddles the end of its object, or leads into another. */
bool pw_c_native_replay(const pw_c_native *native, const pw_witness *witness, bool checks_reach,
                        const pw_budget *budget, pw_outcome *outcome, pw_error *error);
/* Runs a diverted build, and appends what follows its reply. `sites` has a byte for each site, or
 * is empty for all of them. False unless the call returned. Either way it gives the cost. */
bool pw_c_native_run_diverted(const pw_c_native *native, const pw_inputs *inputs,
                              pw_c_order_request order, const pw_text *sites,
                              const pw_budget *budget, uint64_t *cost, pw_text *rest);
void pw_c_native_free(pw_c_native *native);

/* A place that is not known agrees with any. */
bool pw_c_is_same_place(pw_place left, pw_place right);

#endif
