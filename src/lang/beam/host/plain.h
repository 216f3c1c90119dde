/* Making and reading the concrete values that go to and from the helper. Their shapes are trusted.
 */
#ifndef PW_LANG_BEAM_HOST_PLAIN_H
#define PW_LANG_BEAM_HOST_PLAIN_H

#include "lang/beam/value/atoms.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/fun.h"

#include <string.h>

/* Runs the statement for each cell of a list. */
#define PW_PLAIN_EACH(cell, list)                                                                  \
  for (const pw_cons *cell = pw_plain_cell(list); (cell); (cell) = pw_plain_cell((cell)->tail))

static inline const pw_cons *pw_plain_cell(pw_value list) {
  return pw_value_is_cons(list) ? pw_value_cons(list) : NULL;
}

static inline pw_value pw_plain_at(pw_value tuple, size_t index) {
  return pw_value_tuple(tuple)->elements[index];
}

static inline pw_value pw_plain_atom(pw_atoms *atoms, const char *text) {
  return pw_atoms_intern(atoms, text, strlen(text));
}

static inline bool pw_plain_is(const pw_atoms *atoms, pw_value value, const char *text) {
  return pw_value_is_atom(value) && strcmp(pw_atoms_text(atoms, value, NULL), text) == 0;
}

static inline pw_value pw_plain_binary(pw_arena *heap, const char *text) {
  return pw_value_new_bits(heap, text, 8 * strlen(text));
}

/* Of a binary that was decoded. */
static inline const uint8_t *pw_plain_bytes(pw_value binary, size_t *size) {
  const pw_bits *bits = pw_value_bits(binary);
  *size = (size_t)bits->size / 8;
  return *size ? bits->store->bytes + bits->offset / 8 : (const uint8_t *)"";
}

static inline const char *pw_plain_string(pw_arena *arena, pw_value binary) {
  size_t size;
  const uint8_t *bytes = pw_plain_bytes(binary, &size);
  return pw_arena_copy(arena, bytes, size);
}

/* From {Module, Name, Arity}. */
static inline pw_mfa pw_plain_mfa(pw_value tuple) {
  return (pw_mfa){pw_plain_at(tuple, 0), pw_plain_at(tuple, 1),
                  (uint32_t)pw_value_small_number(pw_plain_at(tuple, 2))};
}

#endif
