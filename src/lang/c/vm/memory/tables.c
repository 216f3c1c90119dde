#include "lang/c/vm/memory/tables.h"

#include "base/tunables.h"
#include "lang/c/vm/core/case_split.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/contents.h"

#include <assert.h>
#include <string.h>

/* Evenly spaced cells of one version of an object, as a table of constants. */
typedef struct cached_table {
  struct table_key {
    uint32_t object, version, start, stride, count, width;
  } key;
  pw_table table;
  uint32_t distinct;
} cached_table;

enum { CACHED_TABLES = 64 };

struct pw_c_table_cache {
  cached_table items[CACHED_TABLES];
};

struct pw_c_table_cache *pw_c_table_cache_new(void) {
  return pw_memory_new(1, sizeof(struct pw_c_table_cache));
}

static uint32_t count_distinct(const uint64_t *cells, uint32_t count) {
  pw_map seen = {0};
  for (uint32_t i = 0; i < count; i++)
    if (!i || cells[i] != cells[i - 1]) pw_map_at(&seen, cells[i]);
  uint32_t distinct = (uint32_t)seen.count;
  pw_map_free(&seen);
  return distinct;
}

static bool build(pw_c_machine *machine, const pw_c_object *object, struct table_key key,
                  cached_table *table) {
  pw_sort sort = (pw_sort)key.width;
  uint32_t size = pw_c_size(sort);
  for (uint32_t i = 0; object->tags && i < key.count; i++)
    if (pw_c_any_symbolic(object, key.start + i * key.stride, size)) return false;
  uint64_t *cells = pw_memory_new(key.count, sizeof *cells);
  for (uint32_t i = 0; i < key.count; i++) {
    memcpy(&cells[i], object->bytes + key.start + (size_t)i * key.stride, size);
    cells[i] = (uint64_t)pw_c_unsigned(sort, cells[i]);
  }
  *table = (cached_table){key, pw_term_table(machine->terms, sort, cells, key.count),
                          count_distinct(cells, key.count)};
  free(cells);
  pw_c_charge_overhead(machine, key.count * sizeof *cells);
  return true;
}

static const cached_table *find_table(pw_c_machine *machine, const pw_c_access *access,
                                      unsigned width) {
  assert(access->index && access->count);
  pw_c_object *object = &machine->memory.objects.items[access->object];
  if (!object->version) {
    object->version = ++machine->memory.last_version;
    object->writable = 0;
  }
  struct table_key key = {access->object, object->version, access->offset,
                          access->stride, access->count,   width};
  uint64_t hash = pw_hash_mix(access->object, (uint64_t)access->offset << 32 | access->count);
  cached_table *table = &machine->tables->items[hash % CACHED_TABLES];
  bool cached = memcmp(&table->key, &key, sizeof key) == 0;
  return cached || build(machine, object, key, table) ? table : NULL;
}

static pw_term look_up(pw_c_machine *machine, const pw_c_access *access,
                       const cached_table *table) {
  pw_terms *terms = machine->terms;
  pw_term first = pw_c_term_of(machine, (pw_c_slot[2]){{.bits = access->first}},
                               pw_term_sort(terms, access->index));
  return pw_term_lookup(terms, table->table,
                        pw_term_binary(terms, PW_OP_SUBTRACT, access->index, first));
}

bool pw_c_look_up(pw_c_machine *machine, const pw_c_access *access, pw_sort sort,
                  pw_c_slot *value) {
  if (pw_c_is_wide(sort) || access->count > PW_TUNED(c_table_cells)) return false;
  if (machine->path->picks_slots &&
      machine->memory.objects.items[access->object].kind != PW_C_READ_ONLY)
    return false;
  const cached_table *table = find_table(machine, access, pw_c_width(sort));
  if (!table) return false;
  if (table->distinct == 1) {
    pw_c_read(machine, access, sort, value);
    return true;
  }
  if (table->distinct <= machine->path->few_values) pw_c_split_cases(machine, access->index, 1);
  pw_c_set_term(machine, value, sort, look_up(machine, access, table));
  pw_c_scalar fixed;
  if (table->distinct <= machine->path->few_values && pw_c_concretize(machine, value, sort, &fixed))
    pw_c_set(value, sort, fixed);
  return true;
}

pw_term pw_c_table_term(pw_c_machine *machine, const pw_c_access *access) {
  const cached_table *table = access->count > PW_TUNED(c_table_cells)
                                  ? NULL
                                  : find_table(machine, access, 8 * access->size);
  if (!table) return PW_NO_TERM;
  if (table->distinct > 1) return look_up(machine, access, table);
  pw_term only = pw_c_read_bits(machine, access);
  bool is_symbolic = machine->memory.objects.items[access->object].symbolic_size;
  return is_symbolic && pw_term_bits(machine->terms, only) ? look_up(machine, access, table) : only;
}
