/* The atoms of one program, shared by its machines and safe to use from several threads. An atom's
 * number may differ from run to run, so nothing that a program can see depends on it. */
#ifndef PW_LANG_BEAM_VALUE_ATOMS_H
#define PW_LANG_BEAM_VALUE_ATOMS_H

#include "lang/beam/value/value.h"

#define PW_ATOM_FALSE ((pw_value)(0 << 3 | PW_TAG_ATOM))
#define PW_ATOM_TRUE ((pw_value)(1 << 3 | PW_TAG_ATOM))

static inline pw_value pw_value_boolean(bool truth) { return truth ? PW_ATOM_TRUE : PW_ATOM_FALSE; }

typedef struct pw_atoms pw_atoms;

pw_atoms *pw_atoms_new(void);
void pw_atoms_free(pw_atoms *atoms);
/* Whether the text is well-formed UTF-8, of at most 255 characters. */
bool pw_atoms_is_valid(const char *text, size_t size);
/* The text is UTF-8. */
pw_value pw_atoms_intern(pw_atoms *atoms, const char *text, size_t size);
/* Likewise for an atom that a path makes from text. Until something else interns it, it is coined:
 * other paths must act as if it did not exist. */
pw_value pw_atoms_coin(pw_atoms *atoms, const char *text, size_t size);
bool pw_atoms_is_coined(pw_atoms *atoms, pw_value atom);
/* The atom, or PW_NO_VALUE if there is none with this text. */
pw_value pw_atoms_find(pw_atoms *atoms, const char *text, size_t size);
/* NUL-terminated, and never moves. `size` may be NULL. Takes no lock. */
const char *pw_atoms_text(const pw_atoms *atoms, pw_value atom, size_t *size);

#endif
