#include "lang/beam/machine/machine.h"

#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/vm.h"

#include <string.h>

pw_beam_program *pw_beam_program_of(const pw_beam *beam) {
  return ((const pw_beam_vm *)beam)->program;
}

/* ---- Caches of what the program holds under a lock ---- */

pw_beam_value pw_beam_literal_atom(pw_beam *beam, const char *literal) {
  uint64_t *atom = pw_map_at(&pw_beam_vm_of(beam)->literal_atoms, (uintptr_t)literal);
  if (!*atom) *atom = pw_beam_atoms_intern(beam->atoms, literal, strlen(literal));
  return *atom;
}

pw_beam_function *pw_beam_vm_function(pw_beam_vm *vm, pw_beam_mfa name) {
  uint64_t *function = pw_map_at(&vm->functions, pw_beam_mfa_key(name));
  if (!*function) *function = (uintptr_t)pw_beam_program_function(vm->program, name);
  return (pw_beam_function *)(uintptr_t)*function;
}

const pw_beam_module *pw_beam_find_module(pw_beam *beam, pw_beam_value name) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  const uint64_t *known = pw_map_find(&vm->modules, name);
  if (known) return (const pw_beam_module *)(uintptr_t)*known;
  pw_error error;
  const pw_beam_module *module = pw_beam_program_module(vm->program, name, &error);
  if (!module && error.message[0]) pw_beam_stop(beam, PW_END_UNSUPPORTED, "%s", error.message);
  *pw_map_at(&vm->modules, name) = (uintptr_t)module;
  return module;
}
