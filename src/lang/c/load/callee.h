/* Finds the file that defines the function to call, and says what to do if none does. */
#ifndef PW_LANG_C_LOAD_CALLEE_H
#define PW_LANG_C_LOAD_CALLEE_H

#include "lang/c/load/archive.h"

typedef struct pw_c_callee {
  const char *name;
  pw_c_unit *unit;
  pw_c_unit *home; /* the unit, or its `inlined` */
  uint32_t symbol; /* in the home */
} pw_c_callee;

/* Finds the first of these functions that is defined, in the named files if it can. The error gives
 * the likeliest name, or else a few of those there are. */
bool pw_c_find_callee(pw_c_archive *archive, const pw_c_words *names, pw_c_callee *callee);

#endif
