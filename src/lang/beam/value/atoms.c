#include "lang/beam/value/atoms.h"

#include "base/map.h"
#include "base/utf8.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct spelling {
  const char *text;
  size_t size;
  bool is_dynamic; /* guarded by the lock */
} spelling;

enum { FIRST_PAGE_BITS = 10, PAGES = 32 };

/* Spellings are kept a second time in pages that double and never move, to be read with no lock. */
struct pw_beam_atoms {
  pthread_mutex_t lock;
  pw_names names;
  spelling *pages[PAGES];
};

static unsigned page_of(uint64_t number, uint64_t *index) {
  uint64_t shifted = number + (1U << FIRST_PAGE_BITS);
  unsigned bits = 63 - (unsigned)__builtin_clzll(shifted);
  *index = shifted - (UINT64_C(1) << bits);
  return bits - FIRST_PAGE_BITS;
}

static pw_beam_value atom_numbered(uint32_t number) {
  return (pw_beam_value)number << 3 | PW_BEAM_TAG_ATOM;
}

pw_beam_atoms *pw_beam_atoms_new(void) {
  pw_beam_atoms *atoms = pw_memory_new(1, sizeof *atoms);
  pthread_mutex_init(&atoms->lock, NULL);
  pw_beam_atoms_intern(atoms, "false", 5);
  pw_beam_atoms_intern(atoms, "true", 4);
  return atoms;
}

void pw_beam_atoms_free(pw_beam_atoms *atoms) {
  if (!atoms) return;
  for (unsigned page = 0; page < PAGES; page++) free(atoms->pages[page]);
  pw_names_free(&atoms->names);
  pthread_mutex_destroy(&atoms->lock);
  free(atoms);
}

static spelling *spelling_of(const pw_beam_atoms *atoms, uint64_t number) {
  uint64_t index;
  unsigned page = page_of(number, &index);
  return &atoms->pages[page][index];
}

static pw_beam_value intern(pw_beam_atoms *atoms, const char *text, size_t size, bool is_dynamic) {
  pthread_mutex_lock(&atoms->lock);
  size_t known = atoms->names.count;
  uint32_t number = pw_names_intern(&atoms->names, text, size);
  if (number == known) {
    uint64_t index;
    unsigned page = page_of(number, &index);
    if (!index)
      atoms->pages[page] = pw_memory_new((size_t)1 << (page + FIRST_PAGE_BITS), sizeof(spelling));
    atoms->pages[page][index] = (spelling){pw_names_text(&atoms->names, number, NULL), size, true};
  }
  spelling_of(atoms, number)->is_dynamic &= is_dynamic;
  pthread_mutex_unlock(&atoms->lock);
  return atom_numbered(number);
}

pw_beam_value pw_beam_atoms_intern(pw_beam_atoms *atoms, const char *text, size_t size) {
  return intern(atoms, text, size, false);
}

pw_beam_value pw_beam_atoms_intern_dynamic(pw_beam_atoms *atoms, const char *text, size_t size) {
  return intern(atoms, text, size, true);
}

size_t pw_beam_atoms_count(pw_beam_atoms *atoms) {
  pthread_mutex_lock(&atoms->lock);
  size_t count = atoms->names.count;
  pthread_mutex_unlock(&atoms->lock);
  return count;
}

bool pw_beam_atoms_is_dynamic(pw_beam_atoms *atoms, pw_beam_value atom) {
  pthread_mutex_lock(&atoms->lock);
  bool is_dynamic = spelling_of(atoms, atom >> 3)->is_dynamic;
  pthread_mutex_unlock(&atoms->lock);
  return is_dynamic;
}

pw_beam_value pw_beam_atoms_find(pw_beam_atoms *atoms, const char *text, size_t size) {
  pthread_mutex_lock(&atoms->lock);
  uint32_t number = pw_names_find(&atoms->names, text, size);
  pthread_mutex_unlock(&atoms->lock);
  return number == PW_NO_NAME ? PW_BEAM_NO_VALUE : atom_numbered(number);
}

const char *pw_beam_atoms_text(const pw_beam_atoms *atoms, pw_beam_value atom, size_t *size) {
  assert(pw_beam_is_atom(atom));
  const spelling *found = spelling_of(atoms, atom >> 3);
  if (size) *size = found->size;
  return found->text;
}

bool pw_beam_atoms_is_valid(const char *text, size_t size) {
  size_t characters = 0;
  for (size_t at = 0, length; at < size; at += length, characters++) {
    uint32_t code;
    length = pw_utf8_decode(text + at, size - at, &code);
    if (!length) return false;
  }
  return characters <= PW_BEAM_MAX_ATOM_CHARACTERS;
}

const char *pw_beam_without_elixir_prefix(const char *name) {
  static const char prefix[] = "Elixir.";
  return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}
