/* Growable typed arrays. A zeroed vector is empty; it owns `items`, which move as it grows.
 * The macros evaluate their vector argument more than once. */
#ifndef PW_BASE_VECTOR_H
#define PW_BASE_VECTOR_H

#include <stdlib.h>

#define PW_VECTOR(type)                                                                            \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

/* Returns `items` with room for `wanted` elements, and updates `capacity`. */
void *pw_vector_grow(void *items, size_t *capacity, size_t wanted, size_t size);

#define PW_RESERVE(vector, wanted)                                                                 \
  ((wanted) > (vector).capacity                                                                    \
       ? (void)((vector).items = pw_vector_grow((vector).items, &(vector).capacity, (wanted),      \
                                                sizeof *(vector).items))                           \
       : (void)0)

/* The value must not mention the vector itself. */
#define PW_PUSH(vector, ...)                                                                       \
  (PW_RESERVE(vector, (vector).count + 1), (void)((vector).items[(vector).count++] = (__VA_ARGS__)))
#define PW_POP(vector) ((vector).items[--(vector).count])
#define PW_LAST(vector) ((vector).items[(vector).count - 1])
#define PW_RELEASE(vector)                                                                         \
  (free((vector).items), (vector).items = NULL, (void)((vector).count = (vector).capacity = 0))

#endif
