/* Address resolution: from an address to an access within one object, or to the fault that it is.
 *
 * A symbolic address is split into a constant part, which names the object, and an index. Pointers
 * keep their provenance that way, and an access that leaves its object fails however far it goes.
 */
#ifndef PW_LANG_C_VM_MEMORY_RESOLVE_H
#define PW_LANG_C_VM_MEMORY_RESOLVE_H

#include "lang/c/vm/core/machine.h"

/* base + displacement + index * scale. `index` may be NULL. */
typedef struct pw_c_address {
  const pw_c_slot *base, *index;
  int64_t displacement;
  uint32_t scale;
} pw_c_address;

static inline uint64_t pw_c_common_divisor(uint64_t first, uint64_t second) {
  return second ? pw_c_common_divisor(second, first % second) : first;
}

/* Checks an access of `size` bytes. `verb` is "read" or "write", for the message of a fault. */
bool pw_c_resolve(pw_c_machine *machine, const pw_c_address *address, uint64_t size,
                  const char *verb, pw_c_access *access);
/* Checks that `length` bytes, which is a term, lie behind a pointer. Does nothing unless the
 * pointer is concrete and into a live object. `question` is as for pw_c_site. */
bool pw_c_check_length(pw_c_machine *machine, const pw_c_slot *pointer, const pw_c_slot *length,
                       const char *verb, uint32_t question);
/* Whether the pointer is into or just past a live object, which a write too may reach. */
bool pw_c_is_within_reach(const pw_c_machine *machine, uint64_t pointer, bool writes);
/* Concretizes the access's index, if it has one. */
bool pw_c_concretize_index(pw_c_machine *machine, pw_c_access *access);
/* Whether the access falls on this one of its cells. */
pw_term pw_c_index_is(pw_terms *terms, const pw_c_access *access, int64_t cell);

#endif
