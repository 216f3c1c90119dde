#include "lang/c/vm/memory/concrete.h"

#include "lang/c/vm/memory/resolve.h"
#include "lang/c/vm/memory/updates.h"

bool pw_c_concretize_access(pw_c_machine *machine, pw_c_access *access) {
  return pw_c_concretize_index(machine, access) &&
         (!machine->memory.updates.count || pw_c_updates_flush(machine, access->object));
}

bool pw_c_resolve_pointer(pw_c_machine *machine, const pw_c_slot *pointer, uint64_t size,
                          const char *verb, pw_c_access *access) {
  return pw_c_resolve(machine, &(pw_c_address){.base = pointer}, size, verb, access) &&
         pw_c_concretize_access(machine, access);
}
