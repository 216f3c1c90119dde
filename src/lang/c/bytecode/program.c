#include "lang/c/bytecode/program.h"

pw_place pw_c_program_locate(const pw_c_program *program, pw_site site) {
  uint32_t location = (uint32_t)site;
  return program->places
      .items[location < program->locations.count ? program->locations.items[location] : 0];
}

void pw_c_program_free(pw_c_program *program) {
  if (!program) return;
  for (size_t i = 0; i < program->globals.count; i++) free(program->globals.items[i].bytes);
  free(program->plain_code);
  PW_RELEASE(program->code);
  PW_RELEASE(program->origins);
  PW_RELEASE(program->arguments);
  PW_RELEASE(program->cases);
  PW_RELEASE(program->charges);
  PW_RELEASE(program->places);
  PW_RELEASE(program->locations);
  PW_RELEASE(program->functions);
  PW_RELEASE(program->globals);
  pw_names_free(&program->names);
  free(program);
}
