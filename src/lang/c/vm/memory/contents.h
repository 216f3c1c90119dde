/* Reads and writes the bytes of objects, which may be concrete or parts of terms. Each access is in
 * bounds and has been concretized (see concrete.h). */
#ifndef PW_LANG_C_VM_MEMORY_CONTENTS_H
#define PW_LANG_C_VM_MEMORY_CONTENTS_H

#include "lang/c/vm/core/machine.h"

void pw_c_read(pw_c_machine *machine, const pw_c_access *access, pw_sort sort, pw_c_slot *value);
/* The bytes at the access's offset, as a bit-vector. */
pw_term pw_c_read_bits(pw_c_machine *machine, const pw_c_access *access);
bool pw_c_write_value(pw_c_machine *machine, const pw_c_access *access, pw_sort sort,
                      const pw_c_slot *value);
bool pw_c_write_bytes(pw_c_machine *machine, const pw_c_access *access, const void *bytes,
                      uint32_t size);
bool pw_c_copy(pw_c_machine *machine, const pw_c_access *to, const pw_c_access *from,
               uint32_t size);
bool pw_c_fill(pw_c_machine *machine, const pw_c_access *access, const pw_c_slot *byte,
               uint32_t size);
/* Whether any of these bytes is part of a term. */
bool pw_c_any_symbolic(const pw_c_object *object, uint32_t offset, uint32_t size);
/* Keeps every term in memory from the collector. */
void pw_c_keep_stored_terms(pw_c_machine *machine);

#endif
