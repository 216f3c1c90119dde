/* Leak detection by conservative marking, as in LeakSanitizer: any aligned word that points into a
 * block keeps it. */
#ifndef PW_LANG_C_VM_MONITOR_LEAKS_H
#define PW_LANG_C_VM_MONITOR_LEAKS_H

#include "lang/c/vm/core/machine.h"

/* For a path that has returned or exited. It ends as a leak instead if a block of the
 * program's cannot be reached from a global, a live local or what the caller holds. */
void pw_c_find_leak(pw_c_machine *machine);

#endif
