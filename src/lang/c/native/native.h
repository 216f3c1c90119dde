/* The program built natively, with counters, into a driver that serves every size. */
#ifndef PW_LANG_C_NATIVE_NATIVE_H
#define PW_LANG_C_NATIVE_NATIVE_H

#include "explore/target.h"

#include <llvm-c/Types.h>

typedef struct pw_c_native pw_c_native;

/* Builds a copy of the pruned module in a temporary folder, which lasts until it is freed. With no
 * `cost`, it is built with the sanitizers in place of counters. */
pw_c_native *pw_c_native_build(LLVMModuleRef module, const pw_cost *cost, const pw_budget *budget,
                               pw_error *error);
/* As `run_real` of pw_target. The cost is exact if the call returned or the program exited. The
 * outcome's place points into `native`. Several threads may run at once. */
bool pw_c_native_run(const pw_c_native *native, const pw_inputs *inputs, const pw_budget *budget,
                     pw_outcome *outcome, pw_error *error);
/* Likewise runs a witness's input in a build with the sanitizers. `checks_reach` is slow, and also
 * catches an access that straddles the end of its object, or leads into another. */
bool pw_c_native_replay(const pw_c_native *native, const pw_witness *witness, bool checks_reach,
                        const pw_budget *budget, pw_outcome *outcome, pw_error *error);
/* As `confirm` of pw_target, in a build with the sanitizers. */
bool pw_c_native_confirm(const pw_c_native *native, pw_witness *const *witnesses, size_t count,
                         const pw_budget *budget, pw_error *error);
void pw_c_native_free(pw_c_native *native);

#endif
