#include "lang/c/load/callee.h"

#include "lang/c/ir/symbols.h"
#include "lang/c/load/dialect.h"

#include <string.h>

enum { MOST_LISTED = 8 };

/* ---- Among what is compiled ---- */

/* The place of the function in the table, or else the table's count. */
static uint32_t find_function(const pw_c_symbol_table *table, const char *name, bool is_defined) {
  uint32_t found = (uint32_t)table->count;
  for (uint32_t i = 0; i < table->count; i++) {
    const pw_c_symbol *symbol = &table->symbols[i];
    if (!symbol->is_function || (symbol->linkage >= PW_C_INTERNAL) != is_defined) continue;
    if (!strcmp(pw_c_symbol_table_name(table, i), name)) return i;
    if (found == table->count && pw_c_symbol_is(pw_c_symbol_table_name(table, i), name)) found = i;
  }
  return found;
}

typedef struct search {
  pw_c_archive *archive;
  size_t start, end; /* of the units */
  pw_c_callee *callee;
} search;

/* Of the units, the one with an external definition, or else the first with any. */
static bool choose(const search *self, const char *name) {
  const pw_c_unit *rival = NULL;
  pw_c_callee *callee = self->callee;
  *callee = (pw_c_callee){.name = name};
  bool is_external = false;
  for (size_t i = self->start; i < self->end; i++) {
    pw_c_unit *unit = &self->archive->units->items[i], *home = unit;
    uint32_t place = find_function(&home->symbols, name, true);
    if (place == home->symbols.count && unit->inlined)
      place = find_function(&(home = unit->inlined)->symbols, name, true);
    if (place == home->symbols.count) continue;
    bool is_strong = home == unit && home->symbols.symbols[place].linkage == PW_C_STRONG;
    if (!callee->unit || (is_strong && !is_external)) {
      *callee = (pw_c_callee){name, unit, home, place};
      rival = NULL;
      is_external = is_strong;
    } else if (!rival && is_strong == is_external) {
      rival = unit;
    }
  }
  if (rival)
    pw_ledger_assume(self->archive->compiler->request->ledger,
                     "%s has a %s of its own, and the one in %s is meant", rival->path, name,
                     callee->unit->path);
  return callee->unit != NULL;
}

/* ---- Ways to look, from the cheapest. Each is false only on an error. ---- */

static bool look_in_definers(const search *self, const char *name) {
  /* Of several mains the first is run, and the second is named as its rival. */
  size_t most = strcmp(name, "main") ? SIZE_MAX : 2;
  if (self->end > self->archive->compiler->request->file_count)
    pw_c_archive_ask_for(self->archive, name, PW_C_STATIC, most);
  if (!pw_c_archive_load(self->archive)) return false;
  choose(self, name);
  return true;
}

static bool look_in_inline_functions(const search *self, const char *name) {
  for (size_t i = self->start; i < self->end; i++) {
    pw_c_unit *unit = &self->archive->units->items[i];
    if (find_function(&unit->symbols, name, false) < unit->symbols.count)
      pw_c_archive_ask_inlined(self->archive, unit);
  }
  if (!pw_c_archive_load(self->archive)) return false;
  choose(self, name);
  return true;
}

static bool look_in_likely_files(const search *self, const char *name) {
  for (size_t most = 2; !self->callee->unit; most *= 2) {
    if (!pw_c_archive_ask_for(self->archive, name, PW_C_MENTION, most)) break;
    if (!pw_c_archive_load(self->archive)) return false;
    choose(self, name);
  }
  return true;
}

/* A header or a macro may define a static function that nothing uses. */
static bool look_thoroughly(const search *self, const char *name) {
  if (!pw_c_archive_load_thoroughly(self->archive, self->start, self->end)) return false;
  choose(self, name);
  return true;
}

/* In C++ the prelude cannot mention such a function, whose symbol depends on its type. */
static bool look_in_unused_cxx(const search *self, const char *name) {
  if (!self->archive->compiler->request->call) return true;
  for (size_t i = self->start; i < self->end && !self->callee->unit; i++) {
    pw_c_unit *unit = &self->archive->units->items[i];
    if (!pw_c_is_cxx(unit->path)) continue;
    if (!pw_c_archive_load_using(self->archive, unit, name)) return false;
    choose(self, name);
  }
  return true;
}

/* ---- A function that is not there ---- */

static void list_functions(pw_arena *arena, const pw_c_symbol_table *table, pw_c_words *names) {
  for (size_t i = 0; i < table->count; i++) {
    if (!table->symbols[i].is_function || table->symbols[i].linkage < PW_C_INTERNAL) continue;
    const char *name = pw_c_symbol_name(arena, pw_c_symbol_table_name(table, i));
    if (strncmp(name, "__", 2) != 0 && strncmp(name, "_GLOBAL_", strlen("_GLOBAL_")) != 0 &&
        strncmp(name, "std::", strlen("std::")) != 0)
      PW_PUSH(*names, pw_arena_format(arena, "%s", name));
  }
}

/* Unused static functions are missing from the bitcode that we have. A whole project is too much to
 * compile again for them. */
static void list_all(pw_c_archive *archive, pw_c_words *names) {
  pw_c_unit_list full = {0};
  for (size_t i = 0; i < archive->compiler->request->file_count; i++) {
    PW_PUSH(full, pw_c_unit_new_variant(&archive->units->items[i], "-femit-all-decls"));
    pw_c_archive_ask(archive, PW_LAST(full));
  }
  pw_c_archive_load(archive);
  for (size_t i = 0; i < archive->units->count; i++) {
    bool is_full = i < full.count && full.items[i]->symbols.count;
    list_functions(&archive->arena, &(is_full ? full.items[i] : &archive->units->items[i])->symbols,
                   names);
  }
  while (full.count) pw_c_unit_free_variant(PW_POP(full));
  PW_RELEASE(full);
}

static void mention_failure(const pw_c_units *units, pw_text *text) {
  for (size_t i = 0; i < units->count; i++) {
    if (!units->items[i].failure) continue;
    pw_text_format(text, " (not every file compiled: %s)", units->items[i].failure->message);
    return;
  }
}

static bool report_unknown(pw_c_archive *archive, const char *name) {
  const pw_c_units *units = archive->units;
  pw_c_words names = {0};
  list_all(archive, &names);
  pw_text text = {0};
  const char *guess = pw_text_suggest(name, names.items, names.count);
  if (!archive->compiler->request->call)
    pw_text_add(&text, "say which function to run, as in --call 'sort(int a[n], n)'");
  else if (units->count == 1)
    pw_text_format(&text, "%s: no function '%s' is defined here", units->items[0].path, name);
  else
    pw_text_format(&text, "no function '%s' is defined in these files", name);
  if (guess) pw_text_format(&text, "; did you mean '%s'?", guess);
  for (size_t i = 0; !guess && i < names.count && i <= MOST_LISTED; i++)
    pw_text_format(&text, "%s%s",
                   i ? ", " : "; the functions are: ", i < MOST_LISTED ? names.items[i] : "...");
  mention_failure(units, &text);
  pw_error_set(archive->error, "%s", text.bytes);
  pw_text_free(&text);
  PW_RELEASE(names);
  return false;
}

/* A call needs the types of its parameters, which only the files that name it were compiled with.
 */
static bool add_types(pw_c_archive *archive, pw_c_callee *callee) {
  if (callee->unit->has_types || !archive->compiler->request->call) return true;
  size_t place = (size_t)(callee->unit - archive->units->items);
  search only = {archive, place, place + 1, callee};
  const char *name = callee->name;
  return look_thoroughly(&only, name) && (callee->unit || look_in_inline_functions(&only, name)) &&
         (callee->unit || report_unknown(archive, name));
}

bool pw_c_find_callee(pw_c_archive *archive, const pw_c_words *names, pw_c_callee *callee) {
  size_t named = archive->compiler->request->file_count, all = archive->units->count;
  const struct {
    bool (*look)(const search *self, const char *name);
    size_t start, end;
  } ways[] = {{look_in_definers, 0, named},         {look_in_definers, named, all},
              {look_in_inline_functions, 0, all},   {look_thoroughly, 0, named},
              {look_in_inline_functions, 0, named}, {look_in_likely_files, named, all},
              {look_thoroughly, named, all},        {look_in_inline_functions, named, all},
              {look_in_unused_cxx, 0, named}};
  *callee = (pw_c_callee){0};
  for (size_t k = 0; k < PW_COUNT(ways); k++)
    for (size_t i = 0; i < names->count; i++) {
      if (!ways[k].look(&(search){archive, ways[k].start, ways[k].end, callee}, names->items[i]))
        return false;
      if (callee->unit) return add_types(archive, callee);
    }
  return report_unknown(archive, names->items[0]);
}
