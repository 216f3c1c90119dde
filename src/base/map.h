/* Hashing, and hash tables from integers or strings to 64-bit values. A zeroed table is empty. */
#ifndef PW_BASE_MAP_H
#define PW_BASE_MAP_H

#include "base/memory.h"

#include <stdint.h>

/* Folds `value` into `hash`. */
static inline uint64_t pw_hash_mix(uint64_t hash, uint64_t value) {
  uint64_t mixed = (hash * 0xff51afd7ed558ccdULL + 0x632be59bd9b4e019ULL) ^ value;
  mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15ULL;
  return mixed ^ mixed >> 29;
}

uint64_t pw_hash_bytes(const void *bytes, size_t size);

/* Any key is allowed. */
typedef struct pw_map {
  struct pw_map_slot *slots;
  size_t count, capacity;
} pw_map;

/* The key's value, or NULL. Pointers into a map last until the next insertion. */
uint64_t *pw_map_find(const pw_map *map, uint64_t key);
/* The key's value, inserted as 0 if the key is new. */
uint64_t *pw_map_at(pw_map *map, uint64_t key);
void pw_map_clear(pw_map *map);
void pw_map_free(pw_map *map);

/* Interned byte strings, numbered from 0 in order of arrival. The table owns its copies. */
typedef struct pw_names {
  pw_arena arena;
  struct pw_name *entries;
  uint32_t *slots;
  size_t count, capacity;
  uint64_t salt;
} pw_names;

#define PW_NO_NAME UINT32_MAX

uint32_t pw_names_intern(pw_names *names, const void *bytes, size_t size);
/* The string's number, or PW_NO_NAME. */
uint32_t pw_names_find(const pw_names *names, const void *bytes, size_t size);
/* The NUL-terminated copy, which never moves. `size` may be NULL. */
const char *pw_names_text(const pw_names *names, uint32_t number, size_t *size);
void pw_names_free(pw_names *names);

#endif
