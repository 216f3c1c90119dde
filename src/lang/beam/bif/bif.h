/* Built-in functions. One replaces any bytecode of the same name, so a table can also model a
 * library function that needs a running system. */
#ifndef PW_LANG_BEAM_BIF_BIF_H
#define PW_LANG_BEAM_BIF_BIF_H

#include "lang/beam/vm/machine.h"

/* Arguments may be lazy or symbolic, at any depth. */
typedef pw_value pw_bif_function(pw_beam *beam, const pw_value *arguments);

typedef struct pw_bif {
  const char *module, *name;
  unsigned arity;
  pw_bif_function *run;
} pw_bif;

/* Each family of built-ins is an array that ends with a zeroed entry, listed in bif/table.c. */
extern const pw_bif *const pw_bif_families[]; /* ends with NULL */
const pw_bif *pw_bif_find(const char *module, const char *name, unsigned arity);

#endif
