#include "lang/c/load/archive.h"

#include "base/os/cache.h"
#include "base/tunables.h"
#include "lang/c/ir/ir.h"
#include "lang/c/ir/symbols.h"
#include "lang/c/load/constructors.h"
#include "lang/c/load/dialect.h"

#include <inttypes.h>
#include <string.h>

uint32_t pw_c_archive_number(pw_c_archive *archive, const char *name) {
  uint32_t number = pw_names_intern(&archive->names, name, strlen(name));
  if (number == archive->definitions.count) PW_PUSH(archive->definitions, NULL);
  return number;
}

/* ---- Symbols ---- */

/* The module of a program's only file is parsed in any case. */
static void read_symbols(pw_c_archive *self, pw_c_unit *unit) {
  bool is_cached = self->units->count > 1;
  pw_text key = {0};
  pw_text_add(&key, "symbols 1\n");
  pw_c_unit_add_to_key(unit, &key);
  pw_error error;
  if (is_cached && pw_cache_get(&key, &unit->symbols.bytes)) {
    pw_c_symbol_table_open(&unit->symbols);
  } else if (pw_c_unit_parse(unit, self->context, &error)) {
    pw_c_symbol_table_make(&unit->symbols, unit->module, pw_c_has_constructors(unit->module));
    if (is_cached) pw_cache_put(&key, unit->symbols.bytes.bytes, unit->symbols.bytes.size);
  } else {
    unit->failure = pw_memory_copy(&error, sizeof error);
  }
  pw_text_free(&key);
}

static void add_definitions(pw_c_archive *self, pw_c_unit *unit) {
  for (uint32_t i = 0; i < unit->symbols.count; i++) {
    if (unit->symbols.symbols[i].linkage <= PW_C_INTERNAL) continue;
    uint32_t number = pw_c_archive_number(self, pw_c_symbol_table_name(&unit->symbols, i));
    pw_c_definition **place = &self->definitions.items[number];
    /* Any copy of a shared definition will do, and a large project has very many. */
    if (unit->symbols.symbols[i].linkage != PW_C_SHARED)
      while (*place && (*place)->unit < unit) place = &(*place)->next;
    pw_c_definition *added = pw_arena_new(&self->arena, 1, sizeof *added);
    *added = (pw_c_definition){unit, i, *place};
    *place = added;
  }
}

static void list_definitions(pw_c_archive *self) {
  for (size_t i = 0; i < self->definitions.count; i++) self->definitions.items[i] = NULL;
  for (size_t i = 0; i < self->units->count; i++) add_definitions(self, &self->units->items[i]);
}

/* ---- Compiling ---- */

void pw_c_archive_ask(pw_c_archive *archive, pw_c_unit *unit) {
  if (unit->is_compiled || unit->is_asked_for) return;
  unit->is_asked_for = true;
  PW_PUSH(archive->asked, unit);
}

size_t pw_c_archive_ask_for(pw_c_archive *archive, const char *symbol, pw_c_evidence least,
                            size_t most) {
  if (!archive->catalog) return 0;
  const char *name = pw_c_symbol_name(&archive->arena, symbol), *colon = strrchr(name, ':');
  pw_c_catalog_search(archive->catalog, colon ? colon + 1 + (colon[1] == '~') : name, least,
                      &archive->candidates);
  size_t count = 0;
  for (size_t i = 0; i < archive->candidates.count && count < most; i++) {
    pw_c_unit *unit = &archive->units->items[archive->candidates.items[i].file];
    count += !unit->is_compiled;
    pw_c_archive_ask(archive, unit);
  }
  return count;
}

/* Such a function has no body in unoptimised code, yet programs rely on its being inlined. */
void pw_c_archive_ask_inlined(pw_c_archive *archive, pw_c_unit *unit) {
  if (unit->inlined || unit->extra_flag || pw_c_is_bitcode(unit->path) || pw_c_is_cxx(unit->path))
    return;
  unit->inlined = pw_c_unit_new_variant(unit, "-fgnu89-inline");
  pw_c_archive_ask(archive, unit->inlined);
}

bool pw_c_archive_load(pw_c_archive *archive) {
  const pw_budget *budget = &archive->compiler->request->budget;
  pw_c_compile_all(archive->compiler, &archive->asked);
  for (size_t i = 0; i < archive->asked.count; i++) {
    pw_c_unit *unit = archive->asked.items[i];
    unit->is_asked_for = false;
    if (!unit->failure && !pw_c_has_time(budget, archive->error)) return false;
    if (!unit->failure) read_symbols(archive, unit);
    if (unit->failure && (!unit->is_optional || pw_budget_left(budget) <= 0)) {
      *archive->error = *unit->failure;
      return false;
    }
    if (!unit->extra_flag) add_definitions(archive, unit);
  }
  archive->asked.count = 0;
  return true;
}

static bool load_again(pw_c_archive *self) {
  if (!self->asked.count) return true;
  list_definitions(self);
  return pw_c_archive_load(self);
}

bool pw_c_archive_load_thoroughly(pw_c_archive *archive, size_t start, size_t end) {
  for (pw_c_unit *unit = archive->units->items + start; unit < archive->units->items + end;
       unit++) {
    if (unit->is_thorough || unit->failure) continue;
    pw_c_unit_forget_bitcode(unit);
    unit->is_thorough = true;
    pw_c_archive_ask(archive, unit);
  }
  return load_again(archive);
}

bool pw_c_archive_load_using(pw_c_archive *archive, pw_c_unit *unit, const char *name) {
  const char *use = pw_arena_format(&archive->arena,
                                    "__attribute__((used)) static auto __pw_kept = &%s;\n", name);
  if (pw_c_compile_with(archive->compiler, unit, use, &(pw_error){0})) {
    read_symbols(archive, unit);
    list_definitions(archive);
    return true;
  }
  pw_c_unit_forget_bitcode(unit);
  pw_c_archive_ask(archive, unit);
  return load_again(archive);
}

static bool make_catalog(pw_c_archive *self) {
  static const char *const signs[] = {"constructor", "__constructor__", "init_array",
                                      "preinit_array", "ctors"};
  self->catalog = pw_c_catalog_new();
  for (size_t i = self->compiler->request->file_count; i < self->units->count; i++) {
    if (!pw_c_has_time(&self->compiler->request->budget, self->error)) return false;
    const pw_c_unit *unit = &self->units->items[i];
    pw_c_catalog_add(self->catalog, i, unit->path, &unit->flags.kept);
  }
  for (size_t k = 0; k < PW_COUNT(signs); k++) {
    pw_c_catalog_find_word(self->catalog, signs[k], &self->candidates);
    for (size_t i = 0; i < self->candidates.count; i++)
      pw_c_archive_ask(self, &self->units->items[self->candidates.items[i].file]);
  }
  return true;
}

bool pw_c_archive_open(pw_c_archive *archive) {
  size_t named = archive->compiler->request->file_count;
  bool is_small = archive->units->count - named <= PW_TUNED(c_small_project);
  for (size_t i = 0; i < archive->units->count; i++) {
    pw_c_unit *unit = &archive->units->items[i];
    /* What is left of an earlier link. Its modules went with their context. */
    unit->module = NULL;
    if (unit->inlined) unit->inlined->module = NULL;
    if (unit->is_compiled && !unit->failure && !unit->symbols.symbols) read_symbols(archive, unit);
    unit->is_thorough |= archive->units->count == 1;
    if (is_small || i < named) pw_c_archive_ask(archive, unit);
  }
  list_definitions(archive);
  return is_small || make_catalog(archive);
}

void pw_c_archive_close(pw_c_archive *archive) {
  pw_c_catalog_free(archive->catalog);
  PW_RELEASE(archive->asked);
  PW_RELEASE(archive->definitions);
  PW_RELEASE(archive->candidates);
  pw_names_free(&archive->names);
  pw_arena_free(&archive->arena);
}
