/* A path's memory as bytes, and back: the objects that it has made, and the parts of global
 * variables that it has written. The update list must be empty. */
#ifndef PW_LANG_C_VM_MEMORY_SNAPSHOT_H
#define PW_LANG_C_VM_MEMORY_SNAPSHOT_H

#include "base/text.h"
#include "lang/c/bytecode/program.h"
#include "lang/c/vm/core/memory.h"

#include <string.h>

/* How much of the program's memory the path has made or changed, in bytes. */
size_t pw_c_memory_size(const pw_c_memory *memory, const pw_c_program *program);
/* Appends all of that. */
void pw_c_memory_save(const pw_c_memory *memory, const pw_c_program *program, pw_text *bytes);
/* Puts it back into the same memory, which has been reset, and moves `bytes` past it. */
void pw_c_memory_restore(pw_c_memory *memory, const pw_c_program *program, const char **bytes);

static inline void pw_c_unpack(const char **bytes, void *to, size_t size) {
  if (size) memcpy(to, *bytes, size);
  *bytes += size;
}

#endif
