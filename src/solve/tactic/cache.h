/* The query cache: answers and models of earlier queries.
 *
 * The key is the query's DAG, in which variables are numbered by position. So a query that differs
 * only in its variables is a hit, and entries outlive sweeps of the terms. */
#ifndef PW_SOLVE_TACTIC_CACHE_H
#define PW_SOLVE_TACTIC_CACHE_H

#include "base/text.h"
#include "solve/tactic/query.h"

/* A zeroed cache is empty. It is emptied whenever it is full. */
typedef struct pw_query_cache {
  pw_names queries;
  PW_VECTOR(uint32_t) answers; /* 0 for unsatisfiable; else one more than an index into `models` */
  PW_VECTOR(uint64_t) models;
  size_t bytes;
} pw_query_cache;

/* The caller frees the key. It is empty if the query is too large, and an empty key is never
 * stored. */
pw_text pw_query_cache_key(const pw_query *query);
/* PW_UNKNOWN if the key is new. After PW_SAT the query has the stored values. */
pw_answer pw_query_cache_find(const pw_query_cache *cache, const pw_text *key, pw_query *query);
/* Stores the answer for a key that was not found. */
void pw_query_cache_add(pw_query_cache *cache, const pw_text *key, const pw_query *query,
                        pw_answer answer);
void pw_query_cache_free(pw_query_cache *cache);

#endif
