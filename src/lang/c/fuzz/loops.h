/* Finds where a function's work is repeated, for a build that measures: its loops, its calls of
 * itself, and its calls of the libc, whose loops count as the caller's. */
#ifndef PW_LANG_C_FUZZ_LOOPS_H
#define PW_LANG_C_FUZZ_LOOPS_H

#include "lang/c/fuzz/probes.h"

typedef struct pw_c_loop_probe {
  pw_edge_role role;
  LLVMValueRef before; /* the instruction before which it is counted */
  LLVMValueRef amount; /* NULL for 1 */
  LLVMValueRef named;  /* an instruction on the line to report */
  bool is_bulk;
} pw_c_loop_probe;

typedef PW_VECTOR(pw_c_loop_probe) pw_c_loop_probes;

/* Appends the probes for one of the user's functions, and builds their amounts. */
void pw_c_find_loops(const pw_c_prober *prober, LLVMValueRef function, pw_c_loop_probes *probes);
/* Has a function of the libc add its branches to `work`, for the user's call to take over. */
void pw_c_count_library_work(const pw_c_prober *prober, LLVMValueRef function);

#endif
