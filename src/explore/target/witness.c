#include "explore/target/witness.h"

#include <string.h>

const char *pw_witness_keep(pw_witness *witness, const char *string) {
  return string ? pw_arena_copy(&witness->arena, string, strlen(string)) : NULL;
}

void pw_witness_add_frame(pw_witness *witness, const char *function, pw_place place) {
  place.file = pw_witness_keep(witness, place.file);
  PW_PUSH(witness->stack, (pw_stack_frame){pw_witness_keep(witness, function), place});
}

void pw_witness_add_remark(pw_witness *witness, const char *text, pw_place place) {
  pw_finding *finding = &witness->finding;
  pw_remark *remarks = pw_arena_new(&witness->arena, finding->remark_count + 1, sizeof *remarks);
  for (size_t i = 0; i < finding->remark_count; i++) remarks[i] = finding->remarks[i];
  remarks[finding->remark_count++] = (pw_remark){text, place};
  finding->remarks = remarks;
}

void pw_witness_free(pw_witness *witness) {
  if (witness->inputs) pw_inputs_free(witness->inputs);
  free(witness->inputs);
  PW_RELEASE(witness->stack);
  PW_RELEASE(witness->schedule);
  pw_text_free(&witness->encoding);
  pw_text_free(&witness->replay);
  pw_arena_free(&witness->arena);
  *witness = (pw_witness){0};
}
