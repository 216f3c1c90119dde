/* Finding leaks in a real run, by marking from the program's variables and the harness's blocks.
 * LeakSanitizer would need to trace its own process, which many containers forbid. */
#ifndef PW_RUNTIME_NATIVE_LEAKS_H
#define PW_RUNTIME_NATIVE_LEAKS_H

#include <stdbool.h>
#include <stddef.h>

void __pw_leaks_add(void *block, size_t size, bool can_leak);
void __pw_leaks_remove(void *block);
/* Writes the number of the place of each block that is out of reach to standard output. The stack
 * keeps none, since a pointer may lie on it long after its variable has changed. */
void __pw_leaks_send(void);

#endif
