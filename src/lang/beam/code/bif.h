/* Built-in functions. One replaces any bytecode of the same name, so a table can also model a
 * library function that needs a running system. */
#ifndef PW_LANG_BEAM_CODE_BIF_H
#define PW_LANG_BEAM_CODE_BIF_H

#include "lang/beam/machine/machine.h"

/* Arguments may be lazy or symbolic, at any depth. */
typedef pw_beam_value pw_beam_bif_function(pw_beam *beam, const pw_beam_value *arguments);

typedef struct pw_beam_bif {
  const char *module, *name;
  unsigned arity;
  pw_beam_bif_function *run;
} pw_beam_bif;

/* Each family of built-ins is an array that ends with a zeroed entry, listed in bif/table.c. */
extern const pw_beam_bif *const pw_beam_bif_families[]; /* ends with NULL */
const pw_beam_bif *pw_beam_bif_find(const char *module, const char *name, unsigned arity);

#endif
