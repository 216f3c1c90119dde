/* The atom table of one program, shared by its machines and safe to use from several threads. An
 * atom's number may differ from run to run, so nothing that a program can see depends on it. */
#ifndef PW_LANG_BEAM_VALUE_ATOMS_H
#define PW_LANG_BEAM_VALUE_ATOMS_H

#include "lang/beam/value/value.h"

#include <string.h>

#define PW_BEAM_FALSE ((pw_beam_value)(0 << 3 | PW_BEAM_TAG_ATOM))
#define PW_BEAM_TRUE ((pw_beam_value)(1 << 3 | PW_BEAM_TAG_ATOM))

static inline pw_beam_value pw_beam_boolean(bool truth) {
  return truth ? PW_BEAM_TRUE : PW_BEAM_FALSE;
}

enum { PW_BEAM_MAX_ATOM_CHARACTERS = 255 };

typedef struct pw_beam_atoms pw_beam_atoms;

pw_beam_atoms *pw_beam_atoms_new(void);
void pw_beam_atoms_free(pw_beam_atoms *atoms);
size_t pw_beam_atoms_count(pw_beam_atoms *atoms);

/* Whether the text can be an atom's name: well-formed UTF-8 that is not too long. */
bool pw_beam_atoms_is_valid(const char *text, size_t size);
/* The text is UTF-8. */
pw_beam_value pw_beam_atoms_intern(pw_beam_atoms *atoms, const char *text, size_t size);
/* Likewise for an atom that a path makes from text. It counts as dynamic until something interns
 * it in the ordinary way, and other paths must act as if it did not exist. */
pw_beam_value pw_beam_atoms_intern_dynamic(pw_beam_atoms *atoms, const char *text, size_t size);
bool pw_beam_atoms_is_dynamic(pw_beam_atoms *atoms, pw_beam_value atom);
/* The atom, or PW_BEAM_NO_VALUE if there is none with this text. */
pw_beam_value pw_beam_atoms_find(pw_beam_atoms *atoms, const char *text, size_t size);
/* NUL-terminated, and never moves. `size` may be NULL. Takes no lock. */
const char *pw_beam_atoms_text(const pw_beam_atoms *atoms, pw_beam_value atom, size_t *size);

static inline pw_beam_value pw_beam_atom_named(pw_beam_atoms *atoms, const char *text) {
  return pw_beam_atoms_intern(atoms, text, strlen(text));
}

static inline bool pw_beam_is_atom_named(const pw_beam_atoms *atoms, pw_beam_value value,
                                         const char *text) {
  return pw_beam_is_atom(value) && strcmp(pw_beam_atoms_text(atoms, value, NULL), text) == 0;
}

/* The name of a module or struct as Elixir prints it: without the prefix "Elixir.". */
const char *pw_beam_without_elixir_prefix(const char *name);

#endif
