/* What a mutation of terms draws on: random numbers, an arena, and values that are known to matter.
 */
#ifndef PW_LANG_BEAM_MUTATION_STOCK_H
#define PW_LANG_BEAM_MUTATION_STOCK_H

#include "base/map.h"
#include "fuzz/mutation/havoc.h"
#include "lang/beam/value/atoms.h"

#include <gmp.h>

typedef enum pw_beam_source {
  PW_BEAM_FROM_CODE, /* its constants, and what it has compared the parent with */
  PW_BEAM_FROM_PARENT,
  PW_BEAM_FROM_DONOR,
  PW_BEAM_SOURCES
} pw_beam_source;

typedef struct pw_beam_stock {
  pw_beam_atoms *atoms;
  pw_havoc *havoc; /* borrowed, with its random numbers and its tokens */
  pw_arena heap;   /* for the values of one mutant */
  PW_VECTOR(pw_beam_value) values[PW_BEAM_SOURCES][PW_BEAM_KIND_INTERNAL]; /* borrowed */
  bool is_modest; /* numbers stay small, as large ones have made runs long */
  int fuel;       /* about how many more parts may be generated */
  size_t names;   /* atoms that have been made up */
  pw_text text;
  mpz_t number, other;
} pw_beam_stock;

void pw_beam_stock_init(pw_beam_stock *stock, pw_beam_atoms *atoms);
void pw_beam_stock_free(pw_beam_stock *stock);

void pw_beam_stock_clear(pw_beam_stock *stock);
/* Adds a value and its parts, but for those that hold a fun or a handle, or are very large. False
 * if the value itself is one of those. */
bool pw_beam_stock_add(pw_beam_stock *stock, pw_beam_source source, pw_beam_value value);
/* A value of this kind, mostly from the code; or PW_BEAM_NO_VALUE if there is none. */
pw_beam_value pw_beam_stock_pick(pw_beam_stock *stock, pw_beam_kind kind);

/* A number below the bound, which is from 1 to 2^32. */
static inline size_t pw_beam_below(pw_beam_stock *stock, size_t bound) {
  return pw_havoc_below(stock->havoc, bound);
}
static inline bool pw_beam_one_in(pw_beam_stock *stock, size_t count) {
  return !pw_beam_below(stock, count);
}
/* From 1 to `most`, and mostly small. */
size_t pw_beam_some(pw_beam_stock *stock, size_t most);

#endif
