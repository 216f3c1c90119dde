/* The inverse of internalization: stored constraints as terms again. */
#ifndef PW_SOLVE_CONSTRAINT_EXPORT_H
#define PW_SOLVE_CONSTRAINT_EXPORT_H

#include "solve/core/store.h"

/* The arc or the disequality with this index. */
pw_term pw_export_arc(pw_store *store, uint32_t arc);
pw_term pw_export_disequality(pw_store *store, uint32_t disequality);

/* These append to a list, and leave out what is trivially true or is stated elsewhere. */
void pw_export_append_domain(pw_store *store, pw_vertex_id id, pw_term_list *constraints);
void pw_export_append_arc(pw_store *store, uint32_t at, pw_term_list *constraints);
void pw_export_append_all(pw_store *store, pw_term_list *constraints);

static inline void pw_export_append(pw_term_list *constraints, pw_term constraint) {
  if (constraint != PW_TRUE) PW_PUSH(*constraints, constraint);
}

/* For short lists. */
static inline void pw_export_append_once(pw_term_list *constraints, pw_term constraint) {
  for (size_t i = 0; i < constraints->count; i++)
    if (constraints->items[i] == constraint) return;
  PW_PUSH(*constraints, constraint);
}

#endif
