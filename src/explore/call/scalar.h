/* The types that a call can declare its inputs to have: C's scalars on this machine, string and
 * file. */
#ifndef PW_EXPLORE_CALL_SCALAR_H
#define PW_EXPLORE_CALL_SCALAR_H

#include "term/term.h"

typedef enum pw_scalar_kind {
  PW_SCALAR_NUMBER,
  PW_SCALAR_BOOL,
  PW_SCALAR_CHARACTER,
  PW_SCALAR_STRING,
  PW_SCALAR_FILE /* its elements are the bytes of a file, whose path is the argument */
} pw_scalar_kind;

typedef struct pw_scalar {
  const char *name; /* the usual spelling: "unsigned long" for `long unsigned int` */
  pw_scalar_kind kind;
  pw_sort sort;
  bool is_signed;
} pw_scalar;

/* The type that these words spell, in any order and with any qualifiers; or NULL. Never freed. */
const pw_scalar *pw_scalar_find(const char *words);
/* The name of a type that `words` may misspell, or NULL. */
const char *pw_scalar_suggest(const char *words);
/* How many bytes an element of this sort takes in memory. */
size_t pw_scalar_size(pw_sort sort);

#endif
