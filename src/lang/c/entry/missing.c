#include "lang/c/entry/missing.h"

#include "lang/c/abi/primitives.h"
#include "lang/c/ir/ir.h"
#include "lang/c/ir/symbols.h"
#include "lang/c/load/dialect.h"
#include "lang/c/project/catalog.h"
#include "lang/c/project/system_names.h"

#include <dirent.h>
#include <string.h>

enum { MOST_NEIGHBOURS = 2000 };

typedef struct lister {
  const pw_c_units *units;
  const pw_target_request *request;
  pw_arena *arena;
  pw_missing_symbols *missing;
  pw_c_catalog *catalog; /* of files that are not in the program; NULL until it is needed */
  pw_names paths;        /* numbered as its files are; the units' come first */
} lister;

/* ---- Who uses a symbol ---- */

static bool comes_before(const pw_missing_symbol *one, const pw_missing_symbol *other) {
  if (!one->place.file || !other->place.file) {
    if (one->place.file || other->place.file) return one->place.file != NULL;
    return strcmp(one->user, other->user) < 0;
  }
  int order = strcmp(one->place.file, other->place.file);
  return order ? order < 0 : one->place.line < other->place.line;
}

/* Linking adds a number to a name that clashes. */
static const char *source_name(pw_arena *arena, LLVMValueRef global) {
  const char *name = pw_c_ir_name(global);
  return pw_c_symbol_name(arena, pw_arena_copy(arena, name, strcspn(name, ".")));
}

/* Keeps the first use in the user's own code of the value, or of a constant that holds it. */
static void find_user(pw_arena *arena, LLVMValueRef value, pw_missing_symbol *first) {
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef at = LLVMGetUser(use), user = at;
    if (LLVMIsAInstruction(at)) user = pw_c_ir_function_of(at);
    if (!LLVMIsAGlobalValue(user)) {
      find_user(arena, user, first);
      continue;
    }
    if (LLVMIsAFunction(user) && pw_c_ir_is_library(user)) continue;
    pw_missing_symbol found = {first->name, source_name(arena, user), {NULL, 0}, NULL};
    if (!strncmp(found.user, "__pw_", strlen("__pw_"))) found.user = "the call";
    if (!*found.user) found.user = "a constant";
    unsigned size = 0;
    const char *file = LLVMIsAInstruction(at) ? LLVMGetDebugLocFilename(at, &size) : NULL;
    if (size) found.place = (pw_place){pw_arena_copy(arena, file, size), LLVMGetDebugLocLine(at)};
    if (!first->user || comes_before(&found, first)) *first = found;
  }
}

/* ---- What would supply it ---- */

static void add_neighbours(lister *self, const char *path) {
  const char *slash = strrchr(path, '/');
  const char *folder = pw_arena_copy(self->arena, path, slash ? (size_t)(slash + 1 - path) : 0);
  size_t known = self->paths.count;
  if (pw_names_intern(&self->paths, folder, strlen(folder)) < known) return;
  struct dirent **entries;
  int count = scandir(*folder ? folder : ".", &entries, NULL, alphasort);
  for (int i = 0; i < count; i++) {
    const char *other = pw_arena_format(self->arena, "%s%s", folder, entries[i]->d_name);
    free(entries[i]);
    known = self->paths.count;
    if (pw_c_is_source(other) && known < self->units->count + MOST_NEIGHBOURS &&
        pw_budget_left(&self->request->budget) > 0 &&
        pw_names_intern(&self->paths, other, strlen(other)) == known)
      pw_c_catalog_add(self->catalog, self->units->count + known, other, NULL);
  }
  if (count >= 0) free((void *)entries);
}

/* The units that failed, and then the sources that lie beside the named files. */
static void make_catalog(lister *self) {
  const pw_c_units *units = self->units;
  self->catalog = pw_c_catalog_new();
  for (size_t i = 0; i < units->count; i++) {
    const pw_c_unit *unit = &units->items[i];
    pw_names_intern(&self->paths, unit->path, strlen(unit->path));
    if (unit->failure) pw_c_catalog_add(self->catalog, i, unit->path, &unit->flags.kept);
  }
  for (size_t i = 0; i < self->request->file_count; i++) add_neighbours(self, units->items[i].path);
}

static const char *find_static(const lister *self, const char *symbol) {
  for (size_t k = 0; k < self->units->count; k++) {
    const pw_c_symbol_table *table = &self->units->items[k].symbols;
    for (size_t i = 0; i < table->count; i++)
      if (table->symbols[i].linkage == PW_C_INTERNAL &&
          !strcmp(pw_c_symbol_table_name(table, i), symbol))
        return pw_arena_format(self->arena, "static in %s", self->units->items[k].path);
  }
  return NULL;
}

static const char *find_supplier(lister *self, const char *symbol) {
  const char *library = pw_c_system_library_of(symbol);
  if (library)
    return pw_arena_format(self->arena, "in the system's %s library, but not in pathwise's",
                           library);
  if (!self->catalog) make_catalog(self);
  const char *name = pw_c_symbol_name(self->arena, symbol), *colon = strrchr(name, ':');
  pw_c_candidates found = {0};
  pw_c_catalog_search(self->catalog, colon ? colon + 1 : name, PW_C_DEFINITION, &found);
  size_t file = found.count ? found.items[0].file : SIZE_MAX, count = self->units->count;
  PW_RELEASE(found);
  if (file == SIZE_MAX) return find_static(self, symbol);
  if (file < count)
    return pw_arena_format(self->arena, "probably in %s, which does not compile",
                           self->units->items[file].path);
  return pw_arena_format(self->arena, "probably in %s: name that file too",
                         pw_names_text(&self->paths, (uint32_t)(file - count), NULL));
}

/* ---- The list ---- */

/* A weak symbol that nothing defines is a null pointer. Names of our own stand for what is refused.
 */
static void add_if_missing(LLVMValueRef global, void *context) {
  lister *self = context;
  const char *name = pw_c_ir_name(global);
  if (!LLVMIsDeclaration(global) || LLVMGetLinkage(global) == LLVMExternalWeakLinkage ||
      pw_c_is_primitive(name) || strpbrk(name, ". ") || !strncmp(name, "__pw_", strlen("__pw_")))
    return;
  pw_missing_symbol symbol = {
      .name = pw_arena_format(self->arena, "%s", pw_c_symbol_readable(self->arena, name))};
  find_user(self->arena, global, &symbol);
  if (!symbol.user) return;
  symbol.supplier = find_supplier(self, name);
  PW_PUSH(*self->missing, symbol);
}

static int compare_suppliers(const pw_missing_symbol *one, const pw_missing_symbol *other) {
  return strcmp(one->supplier ? one->supplier : "", other->supplier ? other->supplier : "");
}

static int by_supplier(const void *left, const void *right) {
  const pw_missing_symbol *one = left, *other = right;
  int order = compare_suppliers(one, other);
  return order ? order : strcmp(one->name, other->name);
}

static void warn(const lister *self) {
  const pw_missing_symbols *missing = self->missing;
  pw_text text = {0};
  if (missing->count == 1)
    pw_text_add(&text, "the call may reach a name that is not defined: ");
  else
    pw_text_format(&text, "the call may reach %zu names that are not defined: ", missing->count);
  const pw_missing_symbol *end = missing->items + missing->count;
  for (const pw_missing_symbol *at = missing->items; at < end; at++) {
    pw_text_format(&text, "%s (from %s", at->name, at->user);
    if (at->place.file) pw_text_format(&text, " at %s:%u", at->place.file, at->place.line);
    pw_text_add(&text, ")");
    bool ends_group = at + 1 == end || compare_suppliers(at, at + 1) != 0;
    if (ends_group && at->supplier) pw_text_format(&text, ", %s", at->supplier);
    if (at + 1 < end) pw_text_add(&text, ends_group ? "; " : ", ");
  }
  pw_ledger_add(self->request->ledger, (pw_note){.kind = PW_NOTE_WARNING, .text = text.bytes});
  pw_text_free(&text);
}

void pw_c_list_missing(LLVMModuleRef module, const pw_c_units *units,
                       const pw_target_request *request, pw_arena *arena,
                       pw_missing_symbols *missing) {
  lister self = {units, request, arena, missing, .catalog = NULL};
  pw_c_ir_visit_globals(module, add_if_missing, &self);
  pw_c_catalog_free(self.catalog);
  pw_names_free(&self.paths);
  if (!missing->count) return;
  qsort(missing->items, missing->count, sizeof *missing->items, by_supplier);
  warn(&self);
}
