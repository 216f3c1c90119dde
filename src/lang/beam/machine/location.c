#include "lang/beam/machine/location.h"

#include "base/tunables.h"
#include "lang/beam/machine/vm.h"

#include <string.h>

const pw_beam_origin *pw_beam_innermost_origin(const pw_beam_vm *vm) {
  const pw_beam_origin *origin = pw_beam_origin_of(vm->pc);
  const pw_beam_word **frame = vm->stacks.frame;
  for (int i = 0; !pw_beam_origin_is_users(origin) && i < PW_TUNED(beam_searched_frames) &&
                  frame > vm->stacks.frames;
       i++)
    origin = pw_beam_origin_of(*--frame);
  return pw_beam_origin_is_users(origin) ? origin : vm->line;
}

pw_place pw_beam_place(pw_beam *beam) {
  const pw_beam_origin *origin = pw_beam_innermost_origin(pw_beam_vm_of(beam));
  return origin ? origin->place : (pw_place){0};
}

const pw_beam_value *pw_beam_nearby_atoms(pw_beam *beam, size_t *count) {
  const pw_beam_origin *origin = pw_beam_innermost_origin(pw_beam_vm_of(beam));
  *count = origin ? origin->function->module->atom_count : 0;
  return origin ? origin->function->module->atoms : NULL;
}

const pw_beam_module *pw_beam_calling_module(pw_beam *beam) {
  const pw_beam_word *pc = pw_beam_vm_of(beam)->pc;
  return pc && pc[-1].origin ? pc[-1].origin->function->module : NULL;
}

static bool is_inspector(const pw_beam *beam, const pw_beam_module *module) {
  static const char *const prefixes[] = {"Elixir.Inspect.", "Elixir.Macro", "Elixir.Code.",
                                         "io_lib"};
  const char *name = pw_beam_atom_text(beam, module->name);
  /* Float.to_string/1 is a call of this one. */
  if (!strcmp(name, "io_lib_format")) return false;
  for (size_t i = 0; i < PW_COUNT(prefixes); i++)
    if (!strncmp(name, prefixes[i], strlen(prefixes[i]))) return true;
  return false;
}

bool pw_beam_is_inspecting(pw_beam *beam) {
  const pw_beam_vm *vm = pw_beam_vm_of(beam);
  const pw_beam_word **frame = vm->stacks.frame;
  const pw_beam_origin *origin = pw_beam_origin_of(vm->pc);
  for (int i = 0; i < PW_TUNED(beam_searched_frames); i++) {
    if (origin && origin->function->module->is_users) break;
    if (origin && is_inspector(beam, origin->function->module)) return true;
    if (frame == vm->stacks.frames) break;
    origin = pw_beam_origin_of(*--frame);
  }
  return false;
}
