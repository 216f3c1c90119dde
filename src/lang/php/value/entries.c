#include "lang/php/value/entries.h"

#include "base/tunables.h"
#include "lang/php/machine/region.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

#include <assert.h>
#include <string.h>

enum { UNINDEXED = 8 };

typedef struct pw_php_shape {
  uint32_t count, capacity;
  pw_php_value *keys;
  uint64_t *hashes;
  uint16_t *index; /* positions plus one, in twice `capacity` slots; NULL while it is small */
} shape;

static const pw_php_entries no_entries = {0};

static const pw_page_node empty = {
    .kind = PW_PAGE_ARRAY, .types = PW_TYPE_ARRAY, .hash = 6, .pointer = (void *)&no_entries};

const pw_php_value pw_php_empty_array = &empty;

static uint64_t hash_of_key(pw_php *php, pw_php_value key) {
  bool is_plain =
      key->kind == PW_PAGE_INTEGER || (key->kind == PW_PAGE_TEXT && !(key->flags & PW_PAGE_MARKUP));
  return is_plain ? key->hash : pw_php_text_hash(php, key);
}

static uint32_t find_in_shape(const shape *keys, uint64_t hash) {
  if (!keys->index) {
    for (uint32_t i = 0; i < keys->count; i++)
      if (keys->hashes[i] == hash) return i;
    return UINT32_MAX;
  }
  for (uint64_t at = hash;; at++) {
    uint32_t position = keys->index[at & (2 * keys->capacity - 1)] - 1U;
    if (position == UINT32_MAX || keys->hashes[position] == hash) return position;
  }
}

static void make_room(pw_php *php, shape *keys, uint32_t wanted) {
  keys->capacity = 4;
  while (keys->capacity < wanted) keys->capacity *= 2;
  keys->count = 0;
  keys->keys = pw_php_region_take(&php->memory.values, keys->capacity * sizeof *keys->keys);
  keys->hashes = pw_php_region_take(&php->memory.values, keys->capacity * sizeof *keys->hashes);
  keys->index = keys->capacity > UNINDEXED
                    ? pw_php_allocate(php, 2 * keys->capacity * sizeof *keys->index)
                    : NULL;
}

static void add_key(pw_php *php, shape *keys, pw_php_value key, uint64_t hash) {
  if (keys->count == keys->capacity) {
    shape old = *keys;
    make_room(php, keys, old.count + 1);
    for (uint32_t i = 0; i < old.count; i++) add_key(php, keys, old.keys[i], old.hashes[i]);
  }
  keys->keys[keys->count] = key;
  keys->hashes[keys->count++] = hash;
  if (!keys->index) return;
  while (keys->index[hash & (2 * keys->capacity - 1)]) hash++;
  keys->index[hash & (2 * keys->capacity - 1)] = (uint16_t)keys->count;
}

pw_php_value pw_php_key_at(pw_php *php, const pw_php_entries *entries, uint32_t position) {
  return entries->shape ? entries->shape->keys[position] : pw_php_int(php, position);
}

uint32_t pw_php_position_of(pw_php *php, const pw_php_entries *entries, pw_php_value key) {
  uint32_t position = UINT32_MAX;
  if (entries->shape)
    position = find_in_shape(entries->shape, hash_of_key(php, key));
  else if (key->kind == PW_PAGE_INTEGER && (uint64_t)key->integer < entries->count)
    position = (uint32_t)key->integer;
  return pw_php_entry_at(entries, position) ? position : UINT32_MAX;
}

static uint32_t chunks_for(uint32_t count) { return (count + PW_PHP_CHUNK - 1) / PW_PHP_CHUNK; }

/* A chunk is only as long as the array needed when it was made. */
static pw_php_value *copy_chunk(pw_php *php, pw_php_entries *entries, uint32_t chunk,
                                uint32_t old_count) {
  uint32_t start = chunk * PW_PHP_CHUNK, size = PW_MIN(entries->count - start, PW_PHP_CHUNK);
  uint32_t kept = old_count > start ? PW_MIN(old_count - start, size) : 0;
  pw_php_value *copy = pw_php_region_take(&php->memory.values, size * sizeof *copy);
  if (kept) memcpy(copy, entries->chunks[chunk], kept * sizeof *copy);
  for (uint32_t i = kept; i < size; i++) copy[i] = NULL;
  entries->chunks[chunk] = copy;
  return copy;
}

pw_page_node *pw_php_copy_array(pw_php *php, pw_php_value array, uint32_t count) {
  const pw_php_entries *old = pw_php_entries_of(array);
  size_t size = sizeof *old + chunks_for(count) * sizeof *old->chunks;
  pw_page_node *node =
      pw_php_new_node(php, PW_PAGE_ARRAY, PW_TYPE_ARRAY, PW_PHP_NODE_SIZE(pointer) + size);
  pw_php_entries *entries = node->pointer = (char *)node + PW_PHP_NODE_SIZE(pointer);
  memcpy(entries, old, sizeof *old + chunks_for(PW_MIN(count, old->count)) * sizeof *old->chunks);
  node->flags = array->flags;
  node->newest = array->newest;
  entries->count = count;
  pw_php_spend(php, 1 + count / 512);
  if (count > old->count)
    for (uint32_t chunk = old->count / PW_PHP_CHUNK; chunk < chunks_for(count); chunk++)
      copy_chunk(php, entries, chunk, old->count);
  return node;
}

static void inherit_flags(pw_page_node *array, pw_php_value value) {
  array->flags |= value->flags;
  array->newest = PW_MAX(array->newest, value->newest);
}

static void count_entry(pw_page_node *array, uint32_t position, pw_php_value value, int sign) {
  if (!value) return;
  pw_php_entries *entries = array->pointer;
  uint64_t key = entries->shape ? entries->shape->keys[position]->hash : 0;
  entries->sum += (uint64_t)sign * pw_hash_mix(key + position, value->hash);
  if (value == pw_php_absent) return;
  entries->size += (uint32_t)sign;
  if (value->types & PW_TYPE_ABSENT && value->kind == PW_PAGE_CHOICE)
    entries->unsure += (uint32_t)sign;
  if (value->flags & PW_PAGE_OBJECTS) entries->with_objects += (uint32_t)sign;
  if (sign > 0) inherit_flags(array, value);
}

void pw_php_put_at(pw_php *php, pw_page_node *array, uint32_t position, pw_php_value value) {
  pw_php_entries *entries = array->pointer;
  assert(position < entries->count);
  pw_php_value *chunk = (pw_php_value *)entries->chunks[position / PW_PHP_CHUNK];
  /* Memory after the node was taken for this copy alone. */
  if ((char *)chunk < (char *)array)
    chunk = copy_chunk(php, entries, position / PW_PHP_CHUNK, entries->count);
  count_entry(array, position, chunk[position % PW_PHP_CHUNK], -1);
  count_entry(array, position, value, 1);
  chunk[position % PW_PHP_CHUNK] = value;
}

pw_php_value pw_php_finish_array(pw_page_node *array) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  assert(entries->unsure <= entries->size && entries->size <= entries->count);
  assert(!entries->rest == !entries->rest_key);
  if (!entries->size && !entries->rest && !entries->next_key) return pw_php_empty_array;
  array->hash = pw_hash_mix(entries->sum + entries->cursor,
                            entries->has_unsure_keys + 2 * entries->is_next_unsure);
  if (!entries->rest && !entries->with_objects) array->flags &= ~PW_PAGE_OBJECTS;
  if (!entries->rest) return array;
  inherit_flags(array, entries->rest);
  inherit_flags(array, entries->rest_key);
  if (entries->base) inherit_flags(array, entries->base);
  array->flags |= PW_PAGE_VARIES | PW_PHP_SYMBOLIC;
  /* Its rest is plural, but the array is as much one value as its base is. */
  if (!entries->stored && !entries->size && !(entries->base->flags & PW_PAGE_PLURAL))
    array->flags &= ~PW_PAGE_PLURAL;
  uint64_t rest = pw_hash_mix(entries->rest->hash,
                              entries->rest_key->hash + (entries->base ? entries->base->hash : 0));
  if (entries->by_pattern) rest += entries->by_pattern->hash;
  array->hash = pw_hash_mix(array->hash + (entries->overwritten > 0), rest);
  return array;
}

static void count_key(pw_page_node *array, pw_php_value key) {
  pw_php_entries *entries = array->pointer;
  array->flags |= key->flags & PW_PAGE_MARKUP;
  if (key->kind != PW_PAGE_INTEGER) return;
  if (key->integer >= entries->next_key || (!entries->has_next_key && !entries->next_key))
    entries->next_key = key->integer + (key->integer < INT64_MAX);
  entries->has_next_key = true;
}

pw_page_node *pw_php_build_array(pw_php *php, pw_php_value model, const pw_php_value *keys,
                                 const pw_php_value *values, uint32_t count) {
  pw_page_node *array = pw_php_copy_array(php, pw_php_empty_array, count);
  pw_php_entries *entries = array->pointer;
  *entries = *(const pw_php_entries *)model->pointer;
  entries->count = count;
  entries->size = entries->unsure = entries->with_objects = 0;
  entries->sum = 0;
  if (keys) {
    uint32_t listed = 0;
    while (listed < count && keys[listed]->kind == PW_PAGE_INTEGER &&
           keys[listed]->integer == listed)
      listed++;
    entries->shape = listed < count ? pw_php_allocate(php, sizeof(shape)) : NULL;
    if (entries->shape) make_room(php, entries->shape, count);
  }
  for (uint32_t i = 0; i < count; i++) {
    if (keys && entries->shape) add_key(php, entries->shape, keys[i], hash_of_key(php, keys[i]));
    if (keys) count_key(array, keys[i]);
    pw_php_put_at(php, array, i, values[i]);
  }
  pw_php_spend(php, count / 2);
  return array;
}

/* Where the key can go without a new shape, or UINT32_MAX. A large array leaves gaps for keys that
 * only other versions have, so that the two sides of a branch still share a shape. */
static uint32_t shared_position(pw_php *php, const pw_php_entries *entries, pw_php_value key) {
  shape *keys = entries->shape;
  if (!keys)
    return key->kind == PW_PAGE_INTEGER && key->integer == entries->count ? entries->count
                                                                          : UINT32_MAX;
  uint64_t hash = hash_of_key(php, key);
  uint32_t position = find_in_shape(keys, hash);
  bool is_new = position == UINT32_MAX;
  if (is_new && (char *)keys < php->memory.frozen) return UINT32_MAX;
  if (is_new) position = keys->count;
  if ((position < entries->count && entries->size < PW_TUNED(php_unordered_entries)) ||
      position >= 2 * PW_PHP_MAX_ENTRIES)
    return UINT32_MAX;
  if (position > entries->count && (entries->size < PW_TUNED(php_gapped_entries) ||
                                    position > PW_TUNED(php_gap_factor) * entries->size))
    return UINT32_MAX;
  if (!is_new && key->flags & PW_PAGE_MARKUP && keys->keys[position] != key) return UINT32_MAX;
  if (is_new) add_key(php, keys, key, hash);
  return position;
}

pw_php_value pw_php_push_entry(pw_php *php, pw_php_value array, pw_php_value key,
                               pw_php_value value) {
  const pw_php_entries *old = pw_php_entries_of(array);
  uint32_t position = shared_position(php, old, key);
  if (position != UINT32_MAX) {
    pw_page_node *copy = pw_php_copy_array(php, array, PW_MAX(position + 1, old->count));
    ((pw_php_entries *)copy->pointer)->is_unordered |= position < old->count;
    pw_php_put_at(php, copy, position, value);
    count_key(copy, key);
    return pw_php_finish_array(copy);
  }
  size_t base = php->memory.scratch.count;
  PW_RESERVE(php->memory.scratch, base + 2 * (old->count + 1));
  pw_php_value *keys = php->memory.scratch.items + base, *values = keys + old->count + 1;
  uint32_t count = 0, rest_at = 0, overwritten = 0, cursor = 0;
  for (uint32_t i = 0; i < old->count; i++) {
    if (!(values[count] = pw_php_entry_at(old, i))) continue;
    keys[count++] = pw_php_key_at(php, old, i);
    rest_at += i < old->rest_at;
    overwritten += i < old->overwritten;
    cursor += i < old->cursor;
  }
  keys[count] = key;
  values[count] = value;
  pw_page_node *built = pw_php_build_array(php, array, keys, values, count + 1);
  pw_php_entries *entries = built->pointer;
  entries->rest_at = rest_at;
  entries->overwritten = overwritten;
  if (old->cursor != PW_PHP_LOST_CURSOR) entries->cursor = cursor;
  return pw_php_finish_array(built);
}

pw_php_value pw_php_array_rest(pw_php_value array) { return pw_php_entries_of(array)->rest; }

pw_php_value pw_php_array_rest_key(pw_php_value array) {
  return pw_php_entries_of(array)->rest_key;
}

size_t pw_php_array_size(pw_php_value array) { return pw_php_entries_of(array)->size; }

uint32_t pw_php_array_cursor(pw_php_value array) { return pw_php_entries_of(array)->cursor; }

bool pw_php_array_is_exact(pw_php_value array) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  return !entries->rest && !entries->unsure && !entries->has_unsure_keys && !entries->is_unordered;
}

pw_php_value pw_php_array_with_cursor(pw_php *php, pw_php_value array, uint32_t cursor) {
  if (pw_php_entries_of(array)->cursor == cursor) return array;
  pw_page_node *copy = pw_php_copy_array(php, array, pw_php_entries_of(array)->count);
  ((pw_php_entries *)copy->pointer)->cursor = cursor;
  return pw_php_finish_array(copy);
}

pw_php_value pw_php_without_last(pw_php *php, pw_php_value array, uint32_t position) {
  pw_page_node *copy = pw_php_copy_array(php, array, pw_php_entries_of(array)->count);
  pw_php_entries *entries = copy->pointer;
  pw_php_value key = pw_php_key_at(php, entries, position);
  pw_php_put_at(php, copy, position, NULL);
  entries->count = position;
  entries->cursor = 0;
  if (key->kind == PW_PAGE_INTEGER && key->integer == entries->next_key - 1) entries->next_key--;
  return pw_php_finish_array(copy);
}
