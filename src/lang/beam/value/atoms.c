#include "lang/beam/value/atoms.h"

#include "base/map.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct spelling {
  const char *text;
  size_t size;
  bool is_coined; /* guarded by the lock */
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

static pw_beam_value intern(pw_beam_atoms *atoms, const char *text, size_t size, bool coins) {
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
  spelling_of(atoms, number)->is_coined &= coins;
  pthread_mutex_unlock(&atoms->lock);
  return atom_numbered(number);
}

pw_beam_value pw_beam_atoms_intern(pw_beam_atoms *atoms, const char *text, size_t size) {
  return intern(atoms, text, size, false);
}

pw_beam_value pw_beam_atoms_intern_dynamic(pw_beam_atoms *atoms, const char *text, size_t size) {
  return intern(atoms, text, size, true);
}

bool pw_beam_atoms_is_dynamic(pw_beam_atoms *atoms, pw_beam_value atom) {
  pthread_mutex_lock(&atoms->lock);
  bool is_coined = spelling_of(atoms, atom >> 3)->is_coined;
  pthread_mutex_unlock(&atoms->lock);
  return is_coined;
}

pw_beam_value pw_beam_atoms_find(pw_beam_atoms *atoms, const char *text, size_t size) {
  pthread_mutex_lock(&atoms->lock);
  uint32_t number = pw_names_find(&atoms->names, text, size);
  pthread_mutex_unlock(&atoms->lock);
  return number == PW_NO_NAME ? PW_BEAM_NO_VALUE : atom_numbered(number);
}

const char *pw_beam_atoms_text(const pw_beam_atoms *atoms, pw_beam_value atom, size_t *size) {
  const spelling *found = spelling_of(atoms, atom >> 3);
  if (size) *size = found->size;
  return found->text;
}

bool pw_beam_atoms_is_valid(const char *text, size_t size) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  const uint8_t *next = (const uint8_t *)text, *end = next + size;
  size_t characters = 0;
  for (; next < end; characters++) {
    uint32_t code = *next++;
    if (code < 0x80) continue;
    unsigned more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
    if (code < 0xC0 || code > 0xF4 || more > (size_t)(end - next)) return false;
    code &= 0x3FU >> more;
    for (unsigned i = 0; i < more; i++) {
      if ((*next & 0xC0) != 0x80) return false;
      code = code << 6 | (*next++ & 0x3F);
    }
    if (code < least[more] || code > 0x10FFFF || code >> 11 == 0xD800 >> 11) return false;
  }
  return characters <= 255;
}
