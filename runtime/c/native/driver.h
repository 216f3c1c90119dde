/* What the parts of the driver share with each other and with the instrumented program. */
#ifndef PW_RUNTIME_NATIVE_DRIVER_H
#define PW_RUNTIME_NATIVE_DRIVER_H

#include "../../../src/lang/c/abi/batches.h"
#include "../../../src/lang/c/abi/protocol.h"

#include <stddef.h>

/* Such a variable is not put back between the runs of a fuzzing build. */
#define KEPT __attribute__((section(PW_C_KEPT_SECTION)))

extern pw_c_native_request __pw_request;
/* The last is set just before an allocation that is not the program's own. */
extern uint64_t __pw_cost, __pw_place, __pw_is_harness;

_Noreturn void __pw_native_stop(const char *end, const char *message);
_Noreturn void __pw_native_exit(void);
_Noreturn void __pw_out_of_memory(void);
void *__pw_native_malloc(size_t size);
size_t __pw_block_size(void *block);
void __pw_native___pw_set_family(void *block, int family);
void __pw_native___pw_require_family(void *block, int family, size_t size);

#endif
