/* Atoms of the input that the program takes for modules. */
#ifndef PW_LANG_BEAM_FOREIGN_MODULES_H
#define PW_LANG_BEAM_FOREIGN_MODULES_H

#include "lang/beam/machine/machine.h"

/* Forces an atom on which the function `name` is about to be called. One that may be any atom
 * becomes its seed, or each in turn of the modules that export that function. */
pw_beam_value pw_beam_force_module(pw_beam *beam, pw_beam_value module, pw_beam_value name,
                                   uint32_t arity);
/* The same where the program only asks about the function, so that any other atom is possible too.
 */
pw_beam_value pw_beam_force_possible_module(pw_beam *beam, pw_beam_value module, pw_beam_value name,
                                            uint32_t arity);

#endif
