#include "explore/replay/constant_pool.h"

#include <stdlib.h>
#include <string.h>

enum { HEXADECIMAL = 16 };

void pw_constant_pool_init(pw_constant_pool *pool) {
  *pool = (pw_constant_pool){0};
  pthread_mutex_init(&pool->lock, NULL);
}

void pw_constant_pool_free(pw_constant_pool *pool) {
  pthread_mutex_destroy(&pool->lock);
  pw_names_free(&pool->digits);
}

uint32_t pw_constant_pool_add(pw_constant_pool *pool, pw_terms *terms, pw_term constant) {
  if (pw_term_sort(terms, constant) != PW_SORT_INTEGER)
    constant = pw_term_convert(terms, PW_OP_ZERO_EXTEND, PW_SORT_INTEGER, constant);
  mpz_t value;
  mpz_init(value);
  pw_term_get_integer(terms, constant, value);
  char *digits = pw_memory_new(mpz_sizeinbase(value, HEXADECIMAL) + 2, 1);
  mpz_get_str(digits, HEXADECIMAL, value);
  pthread_mutex_lock(&pool->lock);
  uint32_t number = pw_names_intern(&pool->digits, digits, strlen(digits));
  pthread_mutex_unlock(&pool->lock);
  free(digits);
  mpz_clear(value);
  return number;
}

pw_term pw_constant_pool_get(pw_constant_pool *pool, pw_terms *terms, uint32_t number,
                             pw_sort sort) {
  pthread_mutex_lock(&pool->lock);
  const char *digits = pw_names_text(&pool->digits, number, NULL);
  pthread_mutex_unlock(&pool->lock);
  mpz_t value;
  mpz_init_set_str(value, digits, HEXADECIMAL);
  pw_term constant = pw_term_integer(terms, value);
  mpz_clear(value);
  return sort == PW_SORT_INTEGER ? constant : pw_term_convert(terms, PW_OP_EXTRACT, sort, constant);
}
