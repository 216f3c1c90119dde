/* What the parts of the libc know of the process. It is the same in every run. */
#ifndef PW_RUNTIME_PROCESS_H
#define PW_RUNTIME_PROCESS_H

#include "../libc.h"

enum { PROCESS_ID = 4000, PARENT_ID = 3999, USER_ID = 1000, GROUP_ID = 1000 };

extern char **environ;
extern char *program_invocation_name, *program_invocation_short_name;

_Noreturn void exit(int status);
_Noreturn void _exit(int status);
_Noreturn void abort(void);
/* Has exit call this before any of the program's handlers. */
void __pw_before_exit(void (*function)(void));

#endif
