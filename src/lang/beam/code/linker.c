#include "lang/beam/code/linker.h"

#include "lang/beam/code/operation.h"

#include <stdatomic.h>

static void *find_pointer(const pw_map *map, uint64_t key) {
  const uint64_t *found = pw_map_find(map, key);
  return found ? (void *)(uintptr_t)*found : NULL;
}

void pw_beam_linker_bind(pw_beam_function *function) {
  bool is_replaced = function->builtin || function->interceptions || function->counted;
  bool is_plain = function->body && !is_replaced && !function->native && !function->withheld;
  const pw_beam_word *entry = is_plain ? function->body : &function->enter[1];
  atomic_store_explicit(&function->inside, entry, memory_order_release);
  if (!function->exported && !is_replaced) entry = &function->resolve[1];
  atomic_store_explicit(&function->outside, entry, memory_order_release);
}

pw_beam_function *pw_beam_linker_function(pw_beam_linker *linker, pw_beam_mfa name) {
  uint64_t *slot = pw_map_at(&linker->functions, pw_beam_mfa_key(name));
  if (*slot) return (pw_beam_function *)(uintptr_t)*slot;
  pw_beam_function *function = pw_arena_new(&linker->arena, 1, sizeof *function);
  function->name = name;
  function->enter[1].run = linker->linkage->handlers[PW_BEAM_OP_ENTER];
  function->resolve[1].run = linker->linkage->handlers[PW_BEAM_OP_RESOLVE];
  function->enter[2].function = function->resolve[2].function = function;
  pw_beam_linker_bind(function);
  *slot = (uintptr_t)function;
  return function;
}

static void add_builtin(pw_beam_linker *linker, const pw_beam_bif *bif) {
  pw_beam_mfa name = {pw_beam_atom_named(linker->atoms, bif->module),
                      pw_beam_atom_named(linker->atoms, bif->name), bif->arity};
  pw_beam_function *function = pw_beam_linker_function(linker, name);
  if (!function->builtin) function->builtin = bif;
  pw_beam_linker_bind(function);
}

void pw_beam_linker_init(pw_beam_linker *linker, const pw_beam_linkage *linkage) {
  *linker = (pw_beam_linker){.linkage = linkage, .atoms = pw_beam_atoms_new()};
  for (const pw_beam_bif *const *family = linkage->families; *family; family++)
    for (const pw_beam_bif *bif = *family; bif->name; bif++) add_builtin(linker, bif);
}

void pw_beam_linker_free(pw_beam_linker *linker) {
  pw_map_free(&linker->modules);
  pw_map_free(&linker->sources);
  pw_map_free(&linker->functions);
  pw_arena_free(&linker->arena);
  pw_beam_atoms_free(linker->atoms);
}

pw_beam_module *pw_beam_linker_module(const pw_beam_linker *linker, pw_beam_value name) {
  return find_pointer(&linker->modules, name);
}

const char *pw_beam_linker_source(const pw_beam_linker *linker, pw_beam_value module) {
  return find_pointer(&linker->sources, module);
}
