#include "fuzz/corpus/folder.h"

#include "base/os/files.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_BYTES = 8 * PW_MAX_ELEMENTS };

uint64_t pw_corpus_folder_hash(pw_span input) { return pw_hash_bytes(input.bytes, input.size) | 1; }

static bool is_known(const pw_corpus_folder *self, const char *name) {
  return pw_names_find(&self->known, name, strlen(name)) != PW_NO_NAME;
}

static void remember(pw_corpus_folder *self, const char *name, uint64_t content) {
  if (pw_names_intern(&self->known, name, strlen(name)) == self->contents.count)
    PW_PUSH(self->contents, content);
}

/* ---- Reading ---- */

static bool read_part(const char *path, pw_mutant *mutant, size_t k) {
  struct stat status;
  mutant->is_absent[k] = stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
                         !pw_files_read(path, MOST_BYTES, &mutant->parts[k], &(pw_error){0});
  return !mutant->is_absent[k];
}

static bool read_parts(const char *path, pw_mutant *mutant) {
  const pw_fields *fields = mutant->fields;
  if (fields->raw && read_part(path, mutant, fields->raw - 1)) return true;
  bool has_any = false;
  pw_text part = {0};
  for (size_t k = 0; k < fields->count; k++) {
    pw_text_clear(&part);
    pw_text_format(&part, "%s/%s.bin", path, fields->items[k].shape.name);
    has_any |= read_part(part.bytes, mutant, k);
  }
  pw_text_free(&part);
  return has_any;
}

static size_t total_size(const pw_mutant *mutant) {
  size_t size = 0;
  for (size_t k = 0; k < mutant->fields->count; k++) size += mutant->parts[k].size;
  return size;
}

void pw_corpus_folder_read(pw_corpus_folder *folder, const pw_fields *fields,
                           void (*take)(void *context, pw_span input), void *context) {
  struct dirent **entries = NULL;
  int count = scandir(folder->path, &entries, NULL, alphasort);
  pw_mutant mutant = {0};
  pw_text path = {0}, input = {0};
  for (int i = 0; i < count; free(entries[i++])) {
    const char *name = entries[i]->d_name;
    if (*name == '.' || is_known(folder, name)) continue;
    pw_text_clear(&path);
    pw_text_format(&path, "%s/%s", folder->path, name);
    pw_mutant_load(&mutant, &(pw_case){.fields = fields});
    if (!read_parts(path.bytes, &mutant)) continue;
    size_t size = total_size(&mutant);
    pw_text_clear(&input);
    pw_mutant_write(&mutant, &input);
    remember(folder, name,
             total_size(&mutant) == size ? pw_corpus_folder_hash(pw_span_of(&input)) : 0);
    take(context, pw_span_of(&input));
  }
  free((void *)entries);
  pw_mutant_free(&mutant);
  pw_text_free(&path);
  pw_text_free(&input);
}

/* ---- Writing ---- */

/* Readers pass over a name that starts with a dot. */
static bool write_parts(const char *folder, const char *name, const pw_case *opened,
                        pw_arena *arena, pw_error *error) {
  const char *hidden = pw_arena_format(arena, "%s/.%s-%ld", folder, name, (long)getpid());
  bool ok = pw_files_make_folder(hidden, error);
  for (size_t k = 0; ok && k < opened->fields->count; k++)
    ok = !opened->parts[k].bytes ||
         pw_files_write(
             pw_arena_format(arena, "%s/%s.bin", hidden, opened->fields->items[k].shape.name),
             opened->parts[k].bytes, opened->parts[k].size, error);
  /* It fails if another campaign has written the same case. */
  if (!ok || rename(hidden, pw_arena_format(arena, "%s/%s", folder, name)) != 0)
    pw_files_remove_tree(hidden);
  return ok;
}

bool pw_corpus_folder_write(pw_corpus_folder *folder, const pw_fields *fields, pw_span input,
                            pw_error *error) {
  pw_arena arena = {0};
  pw_case opened;
  pw_case_open(&opened, fields, input);
  uint64_t hash = pw_corpus_folder_hash(input);
  bool is_plain = fields->raw && fields->count == 1;
  const char *name = pw_arena_format(&arena, "case%016" PRIx64 "%s", hash, is_plain ? ".bin" : "");
  const char *path = pw_arena_format(&arena, "%s/%s", folder->path, name);
  bool ok = access(path, F_OK) == 0 ||
            (is_plain ? pw_files_write(path, opened.parts[0].bytes, opened.parts[0].size, error)
                      : write_parts(folder->path, name, &opened, &arena, error));
  if (ok) remember(folder, name, hash);
  pw_arena_free(&arena);
  return ok;
}

/* Such as case0123456789abcdef.bin, or test000001 from --out. */
static bool is_ours(const char *name) {
  size_t digits = !strncmp(name, "case", 4) ? 16 : !strncmp(name, "test", 4) ? 6 : 0;
  if (!digits || strspn(name + 4, "0123456789abcdef") != digits) return false;
  return !name[4 + digits] || !strcmp(name + 4 + digits, ".bin");
}

void pw_corpus_folder_prune(const pw_corpus_folder *folder, const pw_map *kept) {
  pw_text path = {0};
  for (uint32_t i = 0; i < folder->contents.count; i++) {
    const char *name = pw_names_text(&folder->known, i, NULL);
    uint64_t content = folder->contents.items[i];
    /* What is kept has been written under its hash. */
    if (!content || !is_ours(name) || (*name == 'c' && pw_map_find(kept, content))) continue;
    pw_text_clear(&path);
    pw_text_format(&path, "%s/%s", folder->path, name);
    if (unlink(path.bytes) != 0) pw_files_remove_tree(path.bytes);
  }
  pw_text_free(&path);
}

void pw_corpus_folder_free(pw_corpus_folder *folder) {
  pw_names_free(&folder->known);
  PW_RELEASE(folder->contents);
}
