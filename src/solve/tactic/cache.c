#include "solve/tactic/cache.h"

#include "base/tunables.h"

#include <assert.h>

pw_text pw_query_cache_key(const pw_query *query) {
  pw_dag *dag = query->dag;
  pw_text key = {0};
  if (dag->nodes.count > PW_TUNED(cache_nodes)) return key;
  size_t size = pw_dag_make_key(dag, query->store->terms);
  pw_text_append(&key, &dag->nodes.count, sizeof dag->nodes.count);
  pw_text_append(&key, dag->nodes.items, size);
  pw_text_append(&key, query->roots.items, query->roots.count * sizeof(uint32_t));
  return key;
}

pw_answer pw_query_cache_find(const pw_query_cache *cache, const pw_text *key, pw_query *query) {
  uint32_t entry = key->size ? pw_names_find(&cache->queries, key->bytes, key->size) : PW_NO_NAME;
  if (entry == PW_NO_NAME) return PW_UNKNOWN;
  uint32_t model = cache->answers.items[entry];
  for (size_t i = 0; model && i < query->dag->variables.count; i++)
    query->values[i] = (pw_value){cache->models.items[model - 1 + i], PW_NO_TERM};
  return model ? PW_SAT : PW_UNSAT;
}

void pw_query_cache_add(pw_query_cache *cache, const pw_text *key, const pw_query *query,
                        pw_answer answer) {
  assert(answer != PW_UNKNOWN);
  if (!key->size) return;
  size_t count = answer == PW_SAT ? query->dag->variables.count : 0;
  /* A large value holds a handle, which a sweep may reuse. */
  for (size_t i = 0; i < count; i++)
    if (query->values[i].high) return;
  if (cache->bytes > PW_TUNED(cache_bytes)) {
    pw_names_free(&cache->queries);
    cache->answers.count = cache->models.count = cache->bytes = 0;
  }
  assert(pw_names_find(&cache->queries, key->bytes, key->size) == PW_NO_NAME);
  pw_names_intern(&cache->queries, key->bytes, key->size);
  PW_PUSH(cache->answers, answer == PW_SAT ? (uint32_t)cache->models.count + 1 : 0);
  for (size_t i = 0; i < count; i++) PW_PUSH(cache->models, query->values[i].bits);
  cache->bytes += key->size + count * sizeof(uint64_t);
}

void pw_query_cache_free(pw_query_cache *cache) {
  pw_names_free(&cache->queries);
  PW_RELEASE(cache->answers);
  PW_RELEASE(cache->models);
}
