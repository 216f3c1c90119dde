#include "lang/beam/code/module.h"

#include <string.h>

void pw_beam_module_free(pw_beam_module *module) {
  PW_RELEASE(module->chunks);
  PW_RELEASE(module->code);
  PW_RELEASE(module->origins);
  PW_RELEASE(module->functions);
  pw_arena_free(&module->arena);
  free(module->image);
  free(module);
}

const char *pw_beam_module_file(const pw_beam_module *module) { return module->file; }
bool pw_beam_module_is_users(const pw_beam_module *module) { return module->is_users; }

const pw_beam_mfa *pw_beam_module_exports(const pw_beam_module *module, size_t *count) {
  *count = module->export_count;
  return module->exports;
}

static const pw_beam_function *find_function(const pw_beam_module *module, pw_beam_value name,
                                             unsigned arity) {
  if (arity > PW_BEAM_MAX_ARITY) return NULL;
  const pw_beam_function *function =
      pw_beam_program_function(module->program, (pw_beam_mfa){module->name, name, arity});
  return function->body ? function : NULL;
}

bool pw_beam_module_defines(const pw_beam_module *module, pw_beam_value name, unsigned arity) {
  return find_function(module, name, arity);
}

bool pw_beam_module_is_exported(const pw_beam_module *module, pw_beam_value name, unsigned arity) {
  const pw_beam_function *function = find_function(module, name, arity);
  return function && function->exported;
}

pw_place pw_beam_module_function_place(const pw_beam_module *module, pw_beam_value name,
                                       unsigned arity) {
  const pw_beam_function *function = find_function(module, name, arity);
  for (size_t i = 0; function && i < module->origins.count; i++)
    if (module->origins.items[i]->function == function) return module->origins.items[i]->place;
  return (pw_place){0};
}

const uint8_t *pw_beam_module_chunk(const pw_beam_module *module, const char *name, size_t *size) {
  for (size_t i = 0; i < module->chunks.count; i++) {
    if (strcmp(module->chunks.items[i].name, name) != 0) continue;
    *size = module->chunks.items[i].size;
    return module->chunks.items[i].bytes;
  }
  return NULL;
}
