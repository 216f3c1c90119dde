/* Built-in functions, and the other C code that can stand in for bytecode. A built-in replaces
 * any bytecode of the same name, so it can also model a library function that needs a running
 * system. */
#ifndef PW_LANG_BEAM_CODE_BIF_H
#define PW_LANG_BEAM_CODE_BIF_H

#include "lang/beam/value/value.h"

typedef struct pw_beam pw_beam;

/* Arguments may be lazy or symbolic, at any depth. */
typedef pw_beam_value pw_beam_bif_function(pw_beam *beam, const pw_beam_value *arguments);
/* A family of built-ins is an array of these that ends with a zeroed one. */
typedef struct pw_beam_bif {
  const char *module, *name;
  unsigned arity;
  pw_beam_bif_function *run;
} pw_beam_bif;

/* Runs before a function, as a built-in would, and returns its result. Or it returns
 * PW_BEAM_NO_VALUE, and the function itself runs, on arguments that the interceptor may have
 * replaced. */
typedef pw_beam_value pw_beam_interceptor(pw_beam *beam, pw_beam_value *arguments, void *data);

#endif
