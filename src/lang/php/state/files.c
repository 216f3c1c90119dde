#include "lang/php/state/files.h"

#include "base/tunables.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/project/program.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

#include <fnmatch.h>
#include <string.h>

static void log_relative_path(pw_php *php, const char *path) {
  if (!php->world->files.is_logging) return;
  const pw_php_symbol *name = pw_php_symbol_of(php, path);
  if (pw_php_lookup(php, PW_PHP_NAMES, pw_php_key(name, '/'))) return;
  pw_php_remember(php, PW_PHP_NAMES, pw_php_key(name, '/'), name);
  pw_php_list_variable(php, &php->world->files.relative_paths, name, NULL);
}

const char *pw_php_absolute_path(pw_php *php, const char *path) {
  if (path[0] == '/') return path;
  log_relative_path(php, path);
  pw_php_value folder = pw_php_refine(php, pw_php_get(php, &php->world->files.folder));
  while (folder->kind == PW_PAGE_CHOICE) folder = folder->choice.then;
  if (!pw_php_is_text(folder))
    folder = pw_php_c_string(php, pw_php_program_deployment(php->program)->root);
  return pw_php_bytes(php, pw_php_plain_concat(php, folder,
                                               pw_php_plain_concat(php, pw_php_c_string(php, "/"),
                                                                   pw_php_c_string(php, path))))
      .bytes;
}

static const char *joined_path(pw_php *php, const char *folder, size_t size, const char *path) {
  char *joined = pw_php_allocate(php, size + strlen(path) + 2);
  memcpy(joined, folder, size);
  joined[size] = '/';
  memcpy(joined + size + 1, path, strlen(path) + 1);
  return pw_php_absolute_path(php, joined);
}

/* The include path, with * for what is not known of it. */
static const char *known_folders(pw_php *php) {
  pw_php_value folders = pw_php_refine(php, pw_php_get(php, &php->world->files.include_path));
  while (folders->kind == PW_PAGE_CHOICE) folders = folders->choice.then;
  return pw_php_is_text(folders) ? pw_php_bytes(php, folders).bytes : pw_php_describe(php, folders);
}

size_t pw_php_search_path(pw_php *php, const char *path, const char **locations, size_t room) {
  size_t count = 0;
  bool is_searched = path[0] != '/' && strncmp(path, "./", 2) != 0 && strncmp(path, "../", 3) != 0;
  const char *folders = is_searched ? known_folders(php) : NULL;
  while (folders && *folders && count + 2 < room) {
    size_t size = strcspn(folders, ":");
    if (size && !memchr(folders, '*', size))
      locations[count++] = joined_path(php, folders, size, path);
    folders += size + (folders[size] == ':');
  }
  const pw_php_file *file = php->frame->unit->file;
  if (is_searched && file)
    locations[count++] =
        joined_path(php, file->path, (size_t)(strrchr(file->path, '/') - file->path), path);
  locations[count++] = pw_php_absolute_path(php, path);
  return count;
}

/* Without "." and "..", as the program's paths are, and with only * special. */
static const char *normal_pattern(pw_php *php, const char *path) {
  char *normal = pw_php_allocate(php, 2 * strlen(path) + 2), *end = normal;
  while (*path) {
    size_t size = strcspn(path, "/");
    if (size == 2 && !strncmp(path, "..", 2)) {
      while (end > normal && *--end != '/') continue;
    } else if (size && (size > 1 || path[0] != '.')) {
      if (end > normal || path[0] != '*') *end++ = '/';
      for (size_t i = 0; i < size; i++) {
        if (strchr("?[\\", path[i])) *end++ = '\\';
        *end++ = path[i];
      }
    }
    path += size + (path[size] == '/');
  }
  *end = '\0';
  return normal;
}

/* The pattern with the folder that it starts with as that really is. */
static const char *real_pattern(pw_php *php, const char *pattern) {
  const char *slash = memrchr(pattern, '/', strcspn(pattern, "*\\"));
  if (!slash || slash == pattern || *pattern != '/') return pattern;
  const char *real = pw_php_program_real_path(
      php->program,
      pw_php_bytes(php, pw_php_string(php, pattern, (size_t)(slash + 1 - pattern))).bytes);
  return real && !strpbrk(real, "*?[\\") ? joined_path(php, real, strlen(real), slash + 1)
                                         : pattern;
}

static void match_paths(pw_php *php, const char *pattern, bool is_php, pw_php_file_matches *found) {
  size_t count, fixed = strcspn(pattern, "*\\");
  const char *const *paths =
      (is_php ? pw_php_program_paths : pw_php_program_other_paths)(php->program, &count);
  PW_VECTOR(const char *) matching = {0};
  pw_php_spend(php, count / 4);
  for (size_t i = 0; i < count; i++)
    if (!strncmp(pattern, paths[i], fixed) && !fnmatch(pattern, paths[i], 0))
      PW_PUSH(matching, paths[i]);
  found->paths = pw_php_allocate(php, matching.count * sizeof *found->paths);
  for (found->count = 0; found->count < matching.count; found->count++)
    found->paths[found->count] = matching.items[found->count];
  PW_RELEASE(matching);
}

static const pw_php_file_matches *matching(pw_php *php, pw_php_value path, bool is_php) {
  const char *pattern = pw_php_describe(php, path), *locations[16] = {pattern};
  size_t count =
      pattern[0] == '*' ? 1 : pw_php_search_path(php, pattern, locations, PW_COUNT(locations));
  uint64_t key = pw_hash_mix(pw_hash_bytes(locations[0], strlen(locations[0])),
                             (uintptr_t)php->frame->unit * (count > 1) + is_php);
  pw_php_file_matches *found = pw_php_lookup(php, PW_PHP_DERIVED, key);
  if (found) return found;
  pw_php_remember(php, PW_PHP_DERIVED, key, found = pw_php_allocate(php, sizeof *found));
  const char *tail = strrchr(pattern, '*');
  if (!tail || (pattern[0] == '*' &&
                strcspn(pattern + strspn(pattern, "*/"), "*.") < PW_TUNED(php_known_name_bytes)))
    return found;
  for (size_t i = 0; i < count && !found->count; i++) {
    const char *normal = real_pattern(php, normal_pattern(php, locations[i]));
    match_paths(php, normal, is_php, found);
    found->is_verbatim = !strcmp(normal, pattern);
    found->is_complete = found->count && normal[0] == '/' && pw_text_ends_with(tail, ".php");
  }
  return found;
}

const pw_php_file_matches *pw_php_matching_files(pw_php *php, pw_php_value path) {
  return matching(php, path, true);
}

const pw_php_file_matches *pw_php_matching_texts(pw_php *php, pw_php_value path) {
  return matching(php, path, false);
}
