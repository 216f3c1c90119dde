/* What the libc's threads and timers need of the program (runtime/c/libc/threads/scheduler.h).
 *
 * Where the call can start a thread or a timer, every loop counts its turns, so that one which
 * waits for them lets them run. Where it can start a thread, each thread-local variable is reached
 * through the libc, which keeps the copies. Either way no variable is left thread-local. */
#ifndef PW_LANG_C_PASSES_THREADS_H
#define PW_LANG_C_PASSES_THREADS_H

#include <llvm-c/Types.h>

/* The module must hold only what its entry can reach. */
void pw_c_prepare_threads(LLVMModuleRef module);

#endif
