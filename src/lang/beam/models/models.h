/* Models of library functions whose own code has a path for each character or bit that they
 * meet. In a search for faults, a model gives the same result for symbolic data in fewer paths.
 * It leaves all other arguments to the library. */
#ifndef PW_LANG_BEAM_MODELS_MODELS_H
#define PW_LANG_BEAM_MODELS_MODELS_H

#include "lang/beam/loader/program.h"

/* Call it once the user's modules are added: a library that is under test runs as it is. */
void pw_beam_models_install(pw_beam_program *program);

#endif
