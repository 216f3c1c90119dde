/* Constants of more than 64 bits, numbered so that one worker can name them to another. */
#ifndef PW_EXPLORE_REPLAY_CONSTANT_POOL_H
#define PW_EXPLORE_REPLAY_CONSTANT_POOL_H

#include "base/map.h"
#include "term/term.h"

#include <pthread.h>

/* Any thread may use it. */
typedef struct pw_constant_pool {
  pthread_mutex_t lock;
  pw_names digits; /* in hexadecimal */
} pw_constant_pool;

void pw_constant_pool_init(pw_constant_pool *pool);
void pw_constant_pool_free(pw_constant_pool *pool);
/* The number of an integer or bit-vector constant. */
uint32_t pw_constant_pool_add(pw_constant_pool *pool, pw_terms *terms, pw_term constant);
pw_term pw_constant_pool_get(pw_constant_pool *pool, pw_terms *terms, uint32_t number,
                             pw_sort sort);

#endif
