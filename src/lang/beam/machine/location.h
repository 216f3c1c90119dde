/* Where in the user's code the running process is. */
#ifndef PW_LANG_BEAM_MACHINE_LOCATION_H
#define PW_LANG_BEAM_MACHINE_LOCATION_H

#include "lang/beam/code/module.h"

/* NULL for an instruction that is in no module, or for none. */
static inline const pw_beam_origin *pw_beam_origin_of(const pw_beam_word *pc) {
  return pc ? pc[-1].origin : NULL;
}
/* Whether the origin, which may be NULL, is a line of the user's code. */
static inline bool pw_beam_origin_is_users(const pw_beam_origin *origin) {
  return origin && origin->place.line && origin->function->module->is_users;
}

/* The innermost line of the user's code that is on the stack, or else the last that ran, or NULL.
 */
const pw_beam_origin *pw_beam_innermost_origin(const pw_beam_vm *vm);
/* The same as a place, which has no file if there is none. */
pw_place pw_beam_place(pw_beam *beam);
/* The atoms that the code of that line's module names. */
const pw_beam_value *pw_beam_nearby_atoms(pw_beam *beam, size_t *count);

/* The module whose code called the running built-in, or NULL. */
const pw_beam_module *pw_beam_calling_module(pw_beam *beam);
/* Whether one of the libraries that print any term for people is running. They look at each
 * character, and what they make seldom decides anything. */
bool pw_beam_is_inspecting(pw_beam *beam);

#endif
