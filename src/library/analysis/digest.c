#include "library/analysis/digest.h"

#include "report/text/source.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

/* A larger file is data, and is known by its size alone. */
enum { LARGEST_READ = 64 << 20 };

typedef struct digester {
  const pw_strings *flags;
  pw_map visited; /* files and folders, by device and inode */
  pw_arena arena;
} digester;

static uint64_t read_and_hash(const char *path, pw_text *content) {
  struct stat status;
  if (pw_source_read(path, LARGEST_READ, content))
    return pw_hash_bytes(content->bytes, content->size);
  return pw_hash_mix(1, stat(path, &status) == 0 ? (uint64_t)status.st_size : 0);
}

uint64_t pw_digest_file(const char *path) {
  pw_text content = {0};
  uint64_t hash = path ? read_and_hash(path, &content) : 0;
  pw_text_free(&content);
  return hash;
}

static bool is_first_visit(digester *self, const char *path) {
  struct stat status;
  return stat(path, &status) == 0 &&
         !(*pw_map_at(&self->visited, pw_hash_mix(status.st_dev, status.st_ino)))++;
}

/* The name in #include "a.h", #include <a.h> or Erlang's -include("a.hrl"), or NULL. */
static const char *included_name(digester *self, const char *line) {
  line += strspn(line, " \t");
  if (*line != '#' && *line != '-') return NULL;
  line += 1 + strspn(line + 1, " \t");
  if (strncmp(line, "include", strlen("include")) != 0) return NULL;
  line += strcspn(line, "\"<\n");
  if (*line != '"' && *line != '<') return NULL;
  return pw_arena_copy(&self->arena, line + 1, strcspn(line + 1, "\">\n"));
}

/* Hashes the file and, once each, every header that one of its includes could name. Hashes are
 * added, so the order of visits does not matter. */
static uint64_t hash_source(digester *self, const char *path) {
  if (!is_first_visit(self, path)) return 0;
  pw_text content = {0};
  uint64_t hash = read_and_hash(path, &content);
  const char *slash = strrchr(path, '/');
  int folder = slash ? (int)(slash + 1 - path) : 0;
  for (const char *line = content.bytes; line; line = strchr(line, '\n')) {
    const char *name = included_name(self, line += *line == '\n');
    if (!name) continue;
    hash += hash_source(self, pw_arena_format(&self->arena, "%.*s%s", folder, path, name));
    for (size_t i = 0; i < self->flags->count; i++)
      if (strncmp(self->flags->items[i], "-I", 2) == 0)
        hash += hash_source(
            self, pw_arena_format(&self->arena, "%s/%s", self->flags->items[i] + 2, name));
  }
  pw_text_free(&content);
  return hash;
}

static bool is_project_source(const char *name) {
  static const char *const endings[] = {".c",   ".h",   ".ex",  ".exs", ".eex",  ".heex",
                                        ".erl", ".hrl", ".xrl", ".yrl", ".beam", ".lock",
                                        ".cc",  ".cpp", ".cxx", ".hpp"};
  for (size_t i = 0; i < PW_COUNT(endings); i++)
    if (pw_text_ends_with(name, endings[i])) return true;
  return false;
}

/* Build products differ between machines, and the lock file already identifies the dependencies. */
static bool is_project_folder(const char *name) {
  return *name != '.' && strcmp(name, "_build") != 0 && strcmp(name, "deps") != 0;
}

static uint64_t hash_folder(digester *self, const char *path, bool is_project) {
  struct dirent **entries = NULL;
  int count = is_first_visit(self, path) ? scandir(path, &entries, NULL, alphasort) : 0;
  uint64_t hash = 0;
  for (int i = 0; i < count; free(entries[i++])) {
    const char *name = entries[i]->d_name,
               *child = pw_arena_format(&self->arena, "%s/%s", path, name);
    struct stat status;
    if (strcmp(name, "..") == 0 || stat(child, &status) != 0) continue;
    bool is_folder = S_ISDIR(status.st_mode);
    if (is_project && !(is_folder ? is_project_folder(name) : is_project_source(name))) continue;
    uint64_t own = is_folder ? hash_folder(self, child, is_project) : pw_digest_file(child);
    if (own) hash += pw_hash_mix(pw_hash_bytes(name, strlen(name)), own);
  }
  free(entries);
  return hash;
}

static uint64_t finish(digester *self, uint64_t hash) {
  pw_map_free(&self->visited);
  pw_arena_free(&self->arena);
  return hash;
}

uint64_t pw_digest_folder(const char *path) {
  digester self = {0};
  return path ? finish(&self, hash_folder(&self, path, false)) : 0;
}

uint64_t pw_digest_sources(const char *path, const pw_strings *flags) {
  digester self = {.flags = flags};
  struct stat status;
  bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
  return finish(&self, is_folder ? hash_folder(&self, path, true) : hash_source(&self, path));
}

uint64_t pw_digest_build(const char *path) {
  json_t *commands = path ? pw_json_read(path, &(pw_error){0}) : NULL;
  digester self = {.flags = &(pw_strings){0}};
  uint64_t hash = pw_digest_file(path);
  for (size_t i = 0; i < json_array_size(commands); i++) {
    const json_t *command = json_array_get(commands, i);
    const char *file = pw_json_string_at(command, "file");
    hash += hash_source(
        &self, *file == '/' ? file
                            : pw_arena_format(&self.arena, "%s/%s",
                                              pw_json_string_at(command, "directory"), file));
  }
  json_decref(commands);
  return finish(&self, hash);
}
