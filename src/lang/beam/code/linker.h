/* The linker's symbol table: a record for every function that has been mentioned, and the
 * modules that are loaded. It takes no lock; the program that owns it does. */
#ifndef PW_LANG_BEAM_CODE_LINKER_H
#define PW_LANG_BEAM_CODE_LINKER_H

#include "base/map.h"
#include "lang/beam/code/function.h"
#include "lang/beam/value/atoms.h"

/* What loaded code is linked against. */
typedef struct pw_beam_linkage {
  pw_beam_instruction *const *handlers; /* by pw_beam_operation */
  const pw_beam_bif *const
      *families; /* ends with NULL; of two entries for one function, the first counts */
  /* Whether an exported function's bytecode must not run. Asked once, as its module is loaded, of
   * each that is not a built-in and not the user's. May be NULL. */
  bool (*is_withheld)(const char *module, const char *name, unsigned arity);
} pw_beam_linkage;

typedef struct pw_beam_linker {
  const pw_beam_linkage *linkage;
  pw_beam_atoms *atoms;
  pw_arena arena;
  pw_map functions;        /* pointers, by pw_beam_mfa_key */
  pw_map modules, sources; /* pointers to modules and to the paths of their sources, by name */
} pw_beam_linker;

/* Borrows the linkage, and makes a record for each of its built-ins. */
void pw_beam_linker_init(pw_beam_linker *linker, const pw_beam_linkage *linkage);
void pw_beam_linker_free(pw_beam_linker *linker);

/* Makes the record if there is none. Loads nothing. */
pw_beam_function *pw_beam_linker_function(pw_beam_linker *linker, pw_beam_mfa name);
/* Points calls straight at the body if nothing else has to happen first, and otherwise at a stub.
 * To be called after any change to the record. */
void pw_beam_linker_bind(pw_beam_function *function);

/* These give NULL if there is none. */
pw_beam_module *pw_beam_linker_module(const pw_beam_linker *linker, pw_beam_value name);
const char *pw_beam_linker_source(const pw_beam_linker *linker, pw_beam_value module);

#endif
