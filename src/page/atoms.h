/* What two tests of one value say about each other, by intersecting the types, the interval of
 * integers and the constant string that each leaves possible. */
#ifndef PW_PAGE_ATOMS_H
#define PW_PAGE_ATOMS_H

#include "page/model.h"

/* An atom, and how it came out. */
typedef struct pw_page_fact {
  const pw_page_condition *atom;
  bool holds;
} pw_page_fact;

/* Whether the atom may come out differently each time that it is met. */
bool pw_page_atom_is_free(const pw_page_condition *atom);
/* True only if no value satisfies both. It knows types, constants and the order of integers. */
bool pw_page_facts_conflict(pw_page_fact a, pw_page_fact b);

#endif
