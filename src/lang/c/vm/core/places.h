/* Where the machine is: as a site, which names a question, and as a line of the user's source. */
#ifndef PW_LANG_C_VM_CORE_PLACES_H
#define PW_LANG_C_VM_CORE_PLACES_H

#include "lang/c/vm/core/machine.h"

static inline const pw_c_origin *pw_c_origin_of(const pw_c_machine *machine,
                                                const pw_c_instruction *at) {
  return &machine->program->origins.items[at - machine->code];
}

/* The site of the instruction in hand, for a question such as PW_C_AT_CHECK. */
pw_site pw_c_site(const pw_c_machine *machine, uint32_t question);
/* The place of the innermost frame in the user's code, or 0. */
uint32_t pw_c_user_place(const pw_c_machine *machine);

#endif
