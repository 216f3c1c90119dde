#include "lang/beam/code/module.h"

#include <stdlib.h>
#include <string.h>

void pw_beam_module_free(pw_beam_module *module) {
  PW_RELEASE(module->chunks);
  PW_RELEASE(module->code);
  PW_RELEASE(module->origins);
  PW_RELEASE(module->functions);
  PW_RELEASE(module->jumps);
  PW_RELEASE(module->literals);
  pw_arena_free(&module->arena);
  free(module->image);
  free(module);
}

const pw_beam_function *pw_beam_module_function(const pw_beam_module *module, pw_beam_value name,
                                                unsigned arity) {
  for (size_t i = 0; i < module->functions.count; i++) {
    const pw_beam_function *function = module->functions.items[i];
    if (function->name.name == name && function->name.arity == arity) return function;
  }
  return NULL;
}

pw_place pw_beam_module_function_place(const pw_beam_module *module, pw_beam_value name,
                                       unsigned arity) {
  const pw_beam_function *function = pw_beam_module_function(module, name, arity);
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
