/* The values that one vertex may take: a set for a byte, and otherwise an interval with holes. The
 * bounds of a domain are always in it. Nothing here moves the model. */
#ifndef PW_SOLVE_DOMAIN_H
#define PW_SOLVE_DOMAIN_H

#include "solve/vertex.h"

static inline bool pw_byte_set_has(const pw_byte_set *set, uint64_t pattern) {
  return set->words[pattern >> 6] >> (pattern & 63) & 1;
}

/* Finds the first allowed key at or beyond `from`. */
bool pw_domain_seek(const pw_solver *solver, const pw_vertex *vertex, pw_number from,
                    pw_direction direction, int64_t *key);
bool pw_domain_allows(const pw_solver *solver, const pw_vertex *vertex, pw_number key);
/* The allowed key closest to `wanted` from above, or failing that the greatest. */
int64_t pw_domain_nearest(const pw_solver *solver, const pw_vertex *vertex, pw_number wanted);
/* For a float, a round number at or just beyond the allowed key, if one is allowed; else the key.
 */
int64_t pw_domain_round(const pw_solver *solver, const pw_vertex *vertex, int64_t key,
                        pw_direction direction);
bool pw_domain_is_interval(const pw_solver *solver, const pw_vertex *vertex);
pw_byte_set pw_domain_set(const pw_solver *solver, const pw_vertex *byte);

/* These narrow a domain, and are false if nothing would be left of it. */
bool pw_domain_intersect(pw_solver *solver, pw_vertex_id byte, const pw_byte_set *allowed);
bool pw_domain_exclude_patterns(pw_solver *solver, pw_vertex_id id, uint64_t start, uint64_t span);
bool pw_domain_exclude(pw_solver *solver, pw_vertex_id id, pw_number first, pw_number last);

/* Reads a bit-vector with the other signedness from now on. Its edges are left to the caller. */
void pw_domain_flip(pw_solver *solver, pw_vertex_id id);

/* If pw_variable_of the condition is a byte: its vertex, and the values for which the condition
 * holds. Otherwise 0. */
pw_vertex_id pw_bytes_solve(pw_solver *solver, pw_term condition, pw_term variable,
                            pw_byte_set *allowed);
/* Stores a test of one byte that nothing ties to another, and mends the model. PW_UNKNOWN, having
 * done nothing, unless it is an equation or pw_bytes_solve has seen it. */
pw_answer pw_bytes_add_at_once(pw_solver *solver, pw_term constraint);
/* The bounds that follow from the domains: on a Boolean, an integer, a bit-vector of at most 64
 * bits, or the keys of a float. */
pw_range pw_range_of(pw_solver *solver, pw_term term);
/* The same for each step of the solver's listing, from the bounds of a vertex for each variable. */
void pw_range_run(const pw_solver *solver, const pw_vertex *variables, pw_range *ranges);

#endif
