/* The limits on a program's stack and heap, which the interpreter and native runs both enforce. */
#ifndef PW_LANG_C_ABI_LIMITS_H
#define PW_LANG_C_ABI_LIMITS_H

enum {
  PW_C_MAX_DEPTH = 250000,    /* calls in progress; one more is a stack overflow */
  PW_C_MAX_STACK = 256 << 20, /* bytes of locals, and as many of registers; likewise */
  PW_C_USUAL_STACK = 8 << 20, /* what a process gets by default */
  PW_C_MAX_THREADS = 1001,    /* stacks, of which one may be a finished thread's */
  PW_C_MAX_HEAP = 1 << 30     /* bytes in use; asking for more ends the path as PW_END_MEMORY */
};

#endif
