#include "lang/c/load/units.h"

#include "base/os/files.h"
#include "lang/c/load/dialect.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FILE_SIZE = 256 << 20 };

typedef struct reader {
  pw_c_units *units;
  const char *path;
  const char *working_folder; /* the working folder, ending in a slash */
  const char *directory;      /* of the entry in hand */
  pw_names seen;              /* real paths, and in `places` the unit of each */
  PW_VECTOR(size_t) places;
  pw_c_words described; /* by unit: its flags as one string, once an entry has given them */
} reader;

/* ---- Commands ---- */

static const char *real_path(pw_arena *arena, const char *path) {
  return pw_c_resolve_path(arena, ".", path);
}

static bool read_flags(reader *self, const json_t *entry, pw_c_flags *flags) {
  const json_t *arguments = json_object_get(entry, "arguments");
  const char *command = json_string_value(json_object_get(entry, "command"));
  pw_c_words given = {0};
  for (size_t i = 0; i < json_array_size(arguments); i++)
    if (json_is_string(json_array_get(arguments, i)))
      PW_PUSH(given, json_string_value(json_array_get(arguments, i)));
  if (!given.count && command) pw_c_split_command(&self->units->arena, command, &given);
  pw_c_flags_read(&self->units->arena, self->directory, &given, flags);
  bool has_command = given.count != 0;
  PW_RELEASE(given);
  return has_command;
}

/* ---- Units ---- */

static size_t unit_for(reader *self, const char *real) {
  uint32_t number = pw_names_intern(&self->seen, real, strlen(real));
  if (number < self->places.count) return self->places.items[number];
  size_t prefix = strlen(self->working_folder);
  PW_PUSH(self->places, self->units->count);
  PW_PUSH(*self->units,
          (pw_c_unit){.path = strncmp(real, self->working_folder, prefix) ? real : real + prefix,
                      .is_optional = true});
  PW_PUSH(self->described, NULL);
  return self->units->count - 1;
}

static void give_flags(reader *self, size_t place, const pw_c_flags *flags) {
  pw_c_unit *unit = &self->units->items[place];
  pw_text text = {0};
  for (size_t i = 0; i < flags->kept.count; i++)
    pw_text_format(&text, "%s\n", flags->kept.items[i]);
  for (size_t i = 0; i < flags->dropped.count; i++)
    pw_text_format(&text, "%s\n", flags->dropped.items[i]);
  const char **described = &self->described.items[place];
  if (*described) {
    unit->is_repeated |= strcmp(*described, pw_text_string(&text)) != 0;
  } else {
    *described = pw_arena_copy(&self->units->arena, pw_text_string(&text), text.size);
    pw_c_flags_append(&unit->flags, flags);
    pw_c_fit_flags(unit->path, &unit->flags);
  }
  pw_text_free(&text);
}

static bool read_entry(reader *self, const json_t *entry, const char *folder) {
  pw_arena *arena = &self->units->arena;
  const char *file = json_string_value(json_object_get(entry, "file"));
  const char *directory = json_string_value(json_object_get(entry, "directory"));
  self->directory = pw_c_resolve_path(arena, folder, directory ? directory : ".");
  pw_c_flags flags = {0};
  bool ok = file && read_flags(self, entry, &flags);
  if (ok && pw_c_is_source(file))
    give_flags(self, unit_for(self, pw_c_resolve_path(arena, self->directory, file)), &flags);
  pw_c_flags_free(&flags);
  return ok;
}

static json_t *load(const char *path, pw_error *error) {
  pw_text content = {0};
  json_t *document = NULL;
  if (pw_files_read(path, MAX_FILE_SIZE, &content, error)) {
    const char *text = pw_text_string(&content);
    size_t mark = strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3;
    json_error_t fault;
    document = json_loadb(text + mark, content.size - mark, 0, &fault);
    if (!document) pw_error_set(error, "%s:%d: not JSON: %s", path, fault.line, fault.text);
  }
  pw_text_free(&content);
  return document;
}

static bool read_entries(reader *self, const json_t *entries, pw_error *error) {
  const char *folder = real_path(&self->units->arena, self->path), *slash = strrchr(folder, '/');
  folder = pw_arena_copy(&self->units->arena, folder, slash ? (size_t)(slash - folder) : 0);
  if (!json_is_array(entries))
    return pw_error_set(error, "%s: this is not a list of compile commands", self->path);
  for (size_t i = 0; i < json_array_size(entries); i++)
    if (!read_entry(self, json_array_get(entries, i), folder))
      return pw_error_set(error, "%s: entry %zu needs a \"file\", and \"command\" or \"arguments\"",
                          self->path, i + 1);
  return self->units->count || pw_error_set(error, "%s: it compiles no C or C++ file", self->path);
}

static size_t shared_length(const char *left, const char *right) {
  size_t length = 0;
  while (left[length] && left[length] == right[length]) length++;
  return length;
}

/* A harness that the build does not know still needs the project's headers and macros. */
static void borrow_flags(reader *self, size_t place, pw_ledger *ledger) {
  pw_arena *arena = &self->units->arena;
  pw_c_unit *unit = &self->units->items[place], *nearest = NULL;
  const char *real = real_path(arena, unit->path);
  size_t best = 0;
  for (size_t i = 0; i < self->seen.count; i++) {
    size_t other = self->places.items[i];
    size_t length = 1 + shared_length(real, pw_names_text(&self->seen, (uint32_t)i, NULL));
    if (!self->described.items[other] || length <= best) continue;
    best = length;
    nearest = &self->units->items[other];
  }
  if (!nearest || !pw_c_is_source(unit->path)) return;
  pw_c_flags_append(&unit->flags, &nearest->flags);
  pw_c_fit_flags(unit->path, &unit->flags);
  pw_ledger_assume(ledger, "%s, which has no compile command, takes the flags of %s", unit->path,
                   nearest->path);
}

bool pw_c_units_read(const pw_target_request *request, const char *compile_commands,
                     pw_c_units *units, pw_error *error) {
  *units = (pw_c_units){0};
  for (size_t i = 0; i < request->file_count; i++)
    PW_PUSH(*units, (pw_c_unit){.path = request->files[i]});
  if (!compile_commands) return true;
  pw_arena *arena = &units->arena;
  reader self = {.units = units, .path = compile_commands};
  self.working_folder = pw_arena_format(arena, "%s/", real_path(arena, "."));
  struct stat status;
  if (stat(self.path, &status) == 0 && S_ISDIR(status.st_mode))
    self.path = pw_arena_format(arena, "%s/compile_commands.json", self.path);
  for (size_t i = 0; i < request->file_count; i++) {
    const char *real = real_path(arena, request->files[i]);
    if (pw_names_intern(&self.seen, real, strlen(real)) == self.places.count)
      PW_PUSH(self.places, i);
    PW_PUSH(self.described, NULL);
  }
  json_t *entries = load(self.path, error);
  bool ok = entries && read_entries(&self, entries, error);
  for (size_t i = 0; ok && i < request->file_count; i++)
    if (!self.described.items[i]) borrow_flags(&self, i, request->ledger);
  json_decref(entries);
  pw_names_free(&self.seen);
  PW_RELEASE(self.places);
  PW_RELEASE(self.described);
  return ok;
}

void pw_c_unit_forget_bitcode(pw_c_unit *unit) {
  pw_text_free(&unit->bitcode);
  free(unit->failure);
  pw_c_symbol_table_free(&unit->symbols);
  if (unit->inlined) pw_c_unit_free_variant(unit->inlined);
  PW_RELEASE(unit->hidden);
  unit->failure = NULL;
  unit->module = NULL;
  unit->inlined = NULL;
  unit->is_compiled = false;
}

void pw_c_unit_add_to_key(const pw_c_unit *unit, pw_text *key) {
  pw_text_format(key, "%zu %" PRIx64 "\n", unit->bitcode.size,
                 pw_hash_bytes(unit->bitcode.bytes, unit->bitcode.size));
}

pw_c_unit *pw_c_unit_new_variant(const pw_c_unit *unit, const char *flag) {
  pw_c_unit variant = {.path = unit->path,
                       .extra_flag = flag,
                       .is_optional = true,
                       .is_thorough = unit->is_thorough};
  pw_c_flags_append(&variant.flags, &unit->flags);
  return pw_memory_copy(&variant, sizeof variant);
}

void pw_c_unit_free_variant(pw_c_unit *variant) {
  pw_c_unit_forget_bitcode(variant);
  pw_c_flags_free(&variant->flags);
  free(variant);
}

void pw_c_units_free(pw_c_units *units) {
  for (size_t i = 0; i < units->count; i++) {
    pw_c_unit_forget_bitcode(&units->items[i]);
    pw_c_flags_free(&units->items[i].flags);
  }
  PW_RELEASE(*units);
  pw_arena_free(&units->arena);
}
