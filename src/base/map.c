#include "base/map.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Both tables probe linearly, have a power of two of slots and stay at most half full. They salt
 * their hashes with an address, which differs from run to run, so that no input can be made whose
 * keys all collide. Neither can be walked in the order of its slots, so results do not vary. */
enum { FIRST_CAPACITY = 16 };

/* Key 0 marks a free slot. The real key 0 has an extra slot past the end, whose key is 1 if used.
 */
struct pw_map_slot {
  uint64_t key, value;
};

struct pw_name {
  const char *text;
  size_t size;
  uint64_t hash;
};

static uint64_t hash_salted(uint64_t salt, const void *bytes, size_t size) {
  const unsigned char *next = bytes;
  uint64_t hash = size ^ salt, word;
  for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
    memcpy(&word, next, sizeof word);
    hash = pw_hash_mix(hash, word);
  }
  for (word = 0; size; size--) word = word << 8 | next[size - 1];
  return pw_hash_mix(hash, word);
}

uint64_t pw_hash_bytes(const void *bytes, size_t size) { return hash_salted(0, bytes, size); }

/* The slot that holds the key, or the free one where it belongs. */
static struct pw_map_slot *map_slot(const pw_map *map, uint64_t key) {
  if (!key) return &map->slots[map->capacity];
  size_t mask = map->capacity - 1, at = pw_hash_mix((uintptr_t)map->slots, key) & mask;
  while (map->slots[at].key && map->slots[at].key != key) at = (at + 1) & mask;
  return &map->slots[at];
}

static void grow_map(pw_map *map) {
  pw_map old = *map;
  map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
  map->slots = pw_memory_new(map->capacity + 1, sizeof *map->slots);
  if (!old.slots) return;
  for (size_t i = 0; i < old.capacity; i++)
    if (old.slots[i].key) *map_slot(map, old.slots[i].key) = old.slots[i];
  map->slots[map->capacity] = old.slots[old.capacity];
  free(old.slots);
}

uint64_t *pw_map_find(const pw_map *map, uint64_t key) {
  if (!map->count) return NULL;
  struct pw_map_slot *slot = map_slot(map, key);
  return slot->key ? &slot->value : NULL;
}

uint64_t *pw_map_at(pw_map *map, uint64_t key) {
  if (!map->slots) grow_map(map);
  struct pw_map_slot *slot = map_slot(map, key);
  if (slot->key) return &slot->value;
  if (2 * ++map->count > map->capacity) {
    grow_map(map);
    slot = map_slot(map, key);
  }
  slot->key = key ? key : 1;
  return &slot->value;
}

void pw_map_clear(pw_map *map) {
  if (!map->count) return;
  /* A table that was once large must not make every later clearing slow. */
  if (map->capacity > 1024 && map->count < map->capacity / 64) {
    pw_map_free(map);
    return;
  }
  memset(map->slots, 0, (map->capacity + 1) * sizeof *map->slots);
  map->count = 0;
}

void pw_map_free(pw_map *map) {
  free(map->slots);
  *map = (pw_map){0};
}

static bool same_name(const struct pw_name *a, const struct pw_name *b) {
  return a->hash == b->hash && a->size == b->size &&
         (!a->size || memcmp(a->text, b->text, a->size) == 0);
}

/* A slot holds an entry's number plus one, or 0 if it is free. */
static uint32_t *name_slot(const pw_names *names, const struct pw_name *name) {
  size_t mask = names->capacity - 1, at = name->hash & mask;
  while (names->slots[at] && !same_name(&names->entries[names->slots[at] - 1], name))
    at = (at + 1) & mask;
  return &names->slots[at];
}

static void grow_names(pw_names *names) {
  names->capacity = names->capacity ? 2 * names->capacity : FIRST_CAPACITY;
  names->entries = pw_memory_resize(names->entries, names->capacity / 2, sizeof *names->entries);
  free(names->slots);
  names->slots = pw_memory_new(names->capacity, sizeof *names->slots);
  if (!names->count) names->salt = (uintptr_t)names->slots;
  for (size_t i = 0; i < names->count; i++) *name_slot(names, &names->entries[i]) = (uint32_t)i + 1;
}

uint32_t pw_names_intern(pw_names *names, const void *bytes, size_t size) {
  if (2 * names->count == names->capacity) grow_names(names);
  struct pw_name name = {bytes, size, hash_salted(names->salt, bytes, size)};
  uint32_t *slot = name_slot(names, &name);
  if (!*slot) {
    name.text = pw_arena_copy(&names->arena, bytes, size);
    names->entries[names->count++] = name;
    *slot = (uint32_t)names->count;
  }
  return *slot - 1;
}

uint32_t pw_names_find(const pw_names *names, const void *bytes, size_t size) {
  if (!names->count) return PW_NO_NAME;
  struct pw_name name = {bytes, size, hash_salted(names->salt, bytes, size)};
  uint32_t slot = *name_slot(names, &name);
  return slot ? slot - 1 : PW_NO_NAME;
}

const char *pw_names_text(const pw_names *names, uint32_t number, size_t *size) {
  if (size) *size = names->entries[number].size;
  return names->entries[number].text;
}

void pw_names_free(pw_names *names) {
  pw_arena_free(&names->arena);
  free(names->entries);
  free(names->slots);
  *names = (pw_names){0};
}
