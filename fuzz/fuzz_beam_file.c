/* A .beam file: it loads and can be asked about, or the error names the file. */
#include "fuzz.h"
#include "lang/beam/code/module.h"
#include "lang/beam/code/operation.h"
#include "lang/beam/loader/program.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  /* No code runs, so the loader is given no interpreter. */
  static pw_beam_instruction *const handlers[PW_BEAM_OP_COUNT];
  static const pw_beam_bif *const families[] = {NULL};
  static const pw_beam_linkage linkage = {handlers, families, NULL};
  pw_beam_program *program = pw_beam_program_new(&linkage);
  pw_error error;
  const pw_beam_module *module =
      pw_beam_program_add_module(program, "a.beam", data, size, size % 8, &error);
  if (!module) REQUIRE(strncmp(error.message, "a.beam: ", 8) == 0);
  size_t count = module ? module->export_count : 0;
  const pw_beam_mfa *exports = module ? module->exports : NULL;
  for (size_t i = 0; i < count; i++) {
    REQUIRE(pw_beam_atoms_text(pw_beam_program_atoms(program), exports[i].name, NULL));
    pw_beam_module_function_place(module, exports[i].name, exports[i].arity);
  }
  pw_beam_program_free(program);
  return 0;
}
