/* Making and reading the concrete values that go to and from the helper. Their shapes are trusted.
 */
#ifndef PW_LANG_BEAM_VALUE_PLAIN_H
#define PW_LANG_BEAM_VALUE_PLAIN_H

#include "lang/beam/value/atoms.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/fun.h"

#include <string.h>

/* Runs the statement for each cell of a list. */
#define PW_BEAM_EACH(cell, list)                                                                   \
  for (const pw_beam_cons *cell = pw_beam_first_cell(list); (cell);                                \
       (cell) = pw_beam_first_cell((cell)->tail))

static inline const pw_beam_cons *pw_beam_first_cell(pw_beam_value list) {
  return pw_beam_is_cons(list) ? pw_beam_as_cons(list) : NULL;
}

static inline pw_beam_value pw_beam_element(pw_beam_value tuple, size_t index) {
  return pw_beam_as_tuple(tuple)->elements[index];
}

static inline pw_beam_value pw_beam_atom_named(pw_beam_atoms *atoms, const char *text) {
  return pw_beam_atoms_intern(atoms, text, strlen(text));
}

static inline bool pw_beam_is_atom_named(const pw_beam_atoms *atoms, pw_beam_value value,
                                         const char *text) {
  return pw_beam_is_atom(value) && strcmp(pw_beam_atoms_text(atoms, value, NULL), text) == 0;
}

static inline pw_beam_value pw_beam_binary_of_string(pw_arena *heap, const char *text) {
  return pw_beam_new_bits(heap, text, 8 * strlen(text));
}

/* Of a binary that was decoded. */
static inline const uint8_t *pw_beam_binary_bytes(pw_beam_value binary, size_t *size) {
  const pw_beam_bits *bits = pw_beam_as_bits(binary);
  *size = (size_t)bits->size / 8;
  return *size ? bits->store->bytes + bits->offset / 8 : (const uint8_t *)"";
}

static inline const char *pw_beam_binary_string(pw_arena *arena, pw_beam_value binary) {
  size_t size;
  const uint8_t *bytes = pw_beam_binary_bytes(binary, &size);
  return pw_arena_copy(arena, bytes, size);
}

/* From {Module, Name, Arity}. */
static inline pw_beam_mfa pw_beam_mfa_of_tuple(pw_beam_value tuple) {
  return (pw_beam_mfa){pw_beam_element(tuple, 0), pw_beam_element(tuple, 1),
                       (uint32_t)pw_beam_small_number(pw_beam_element(tuple, 2))};
}

#endif
