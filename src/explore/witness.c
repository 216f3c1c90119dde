#include "explore/witness.h"

#include <string.h>

const char *pw_witness_keep(pw_witness *witness, const char *string) {
  return string ? pw_arena_copy(&witness->arena, string, strlen(string)) : NULL;
}

void pw_witness_add_frame(pw_witness *witness, const char *function, pw_place place) {
  place.file = pw_witness_keep(witness, place.file);
  PW_PUSH(witness->stack, (pw_frame){pw_witness_keep(witness, function), place});
}

void pw_witness_free(pw_witness *witness) {
  if (witness->inputs) pw_inputs_free(witness->inputs);
  free(witness->inputs);
  PW_RELEASE(witness->stack);
  PW_RELEASE(witness->remarks);
  pw_text_free(&witness->encoding);
  pw_text_free(&witness->replay);
  pw_arena_free(&witness->arena);
  *witness = (pw_witness){0};
}
