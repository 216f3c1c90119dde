/* Records which object and which access a fault was about, for vm/explain.h to put into words. */
#ifndef PW_LANG_C_VM_CORE_DETAIL_H
#define PW_LANG_C_VM_CORE_DETAIL_H

#include "lang/c/vm/core/machine.h"

/* The least that a sanitizer leaves on each side of an object. */
enum { PW_C_RED_ZONE = 16 };

/* Notes the object that the fault concerns, for the places where it was made and freed. */
void pw_c_detail_object(pw_c_machine *machine, uint32_t number);
/* Notes that `size` bytes at `offset` are not all within the object, and asks for an input that
 * misses it narrowly, since a sanitizer sees only those. `verb` is "read" or "write". */
void pw_c_detail_access(pw_c_machine *machine, uint32_t number, const char *verb, pw_c_slot offset,
                        pw_c_slot size);

#endif
