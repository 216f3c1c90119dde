#include "base/os/cache.h"

#include "base/os/files.h"
#include "base/tunables.h"
#include "base/vector.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
  NAME_SIZE = 16,
  BLOCK_SIZE = 4096,      /* the least room that an entry takes */
  TRIMS_PER_FILLING = 32, /* how often the size is looked at while that much is written */
  SECONDS_BETWEEN_TOUCHES = 60
};

/* An entry is this, the key and the value. Its name is the key's hash. */
typedef struct heading {
  uint64_t key_size, checksum;
} heading;

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

static bool find_root(pw_text *root) {
  const char *chosen = setting("PATHWISE_CACHE"), *caches = setting("XDG_CACHE_HOME");
  if (chosen) {
    pw_text_add(root, chosen);
    return strcmp(chosen, "off") != 0;
  }
  if (caches && *caches == '/')
    pw_text_format(root, "%s/pathwise", caches);
  else if (setting("HOME"))
    pw_text_format(root, "%s/.cache/pathwise", setting("HOME"));
  return *pw_text_string(root) == '/';
}

char *pw_cache_folder(const char *name) {
  pw_text path = {0};
  char *folder = NULL;
  pw_error ignored;
  if (find_root(&path) && pw_files_make_folder(path.bytes, &ignored)) {
    pw_text_format(&path, "/%s", name);
    /* It holds the user's code, and programs that will be run. */
    mkdir(path.bytes, 0700);
    folder = realpath(path.bytes, NULL);
  }
  pw_text_free(&path);
  return folder;
}

/* ---- Keeping to the size ---- */

typedef struct stored {
  const char *name;
  time_t used;
  size_t size;
} stored;

static int latest_first(const void *left, const void *right) {
  time_t one = ((const stored *)left)->used, other = ((const stored *)right)->used;
  return (one < other) - (one > other);
}

/* An entry, or what pw_files_write left of one when it was killed. */
static bool is_ours(const char *name) {
  return (strspn(name, "0123456789abcdef") == NAME_SIZE && !name[NAME_SIZE]) ||
         !strncmp(name, ".pathwise-", strlen(".pathwise-"));
}

static void trim(const char *path) {
  DIR *folder = opendir(path);
  if (!folder) return;
  pw_arena arena = {0};
  PW_VECTOR(stored) all = {0};
  struct stat status;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (is_ours(entry->d_name) && fstatat(dirfd(folder), entry->d_name, &status, 0) == 0)
      PW_PUSH(all, (stored){pw_arena_format(&arena, "%s", entry->d_name), status.st_mtime,
                            PW_MAX((size_t)status.st_size, (size_t)BLOCK_SIZE)});
  if (all.count) qsort(all.items, all.count, sizeof *all.items, latest_first);
  size_t total = 0;
  for (size_t i = 0; i < all.count; i++) {
    total += all.items[i].size;
    if (total > PW_TUNED(cache_size)) unlinkat(dirfd(folder), all.items[i].name, 0);
  }
  PW_RELEASE(all);
  pw_arena_free(&arena);
  closedir(folder);
}

/* Runs share no count of what they wrote, so each entry draws a lot that is weighted by its size.
 */
static bool is_time_to_trim(uint64_t lot, size_t size) {
  return lot % (PW_TUNED(cache_size) / TRIMS_PER_FILLING + 1) < PW_MAX(size, (size_t)BLOCK_SIZE);
}

/* ---- Entries ---- */

/* Gives the folder, which the caller frees, and the entry's path; or NULL. */
static char *locate(const pw_text *key, pw_text *path) {
  char *folder = pw_cache_folder("store");
  if (folder) pw_text_format(path, "%s/%016" PRIx64, folder, pw_hash_bytes(key->bytes, key->size));
  return folder;
}

static bool take_value(const pw_text *entry, const pw_text *key, pw_text *value) {
  heading head;
  size_t start = sizeof head + key->size;
  if (entry->size < start) return false;
  memcpy(&head, entry->bytes, sizeof head);
  if (head.key_size != key->size ||
      memcmp(entry->bytes + sizeof head, pw_text_string(key), key->size) != 0 ||
      head.checksum != pw_hash_bytes(entry->bytes + start, entry->size - start))
    return false;
  pw_text_append(value, entry->bytes + start, entry->size - start);
  return true;
}

bool pw_cache_get(const pw_text *key, pw_text *value) {
  pw_text path = {0}, entry = {0};
  char *folder = locate(key, &path);
  struct stat status;
  pw_error ignored;
  bool found = folder && stat(path.bytes, &status) == 0 && S_ISREG(status.st_mode) &&
               pw_files_read(path.bytes, PW_TUNED(cache_size), &entry, &ignored) &&
               take_value(&entry, key, value);
  if (found && status.st_mtime + SECONDS_BETWEEN_TOUCHES < time(NULL))
    utimensat(AT_FDCWD, path.bytes, NULL, 0);
  pw_text_free(&entry);
  pw_text_free(&path);
  free(folder);
  return found;
}

void pw_cache_put(const pw_text *key, const void *value, size_t size) {
  pw_text path = {0}, entry = {0};
  char *folder = key->size + size < PW_TUNED(cache_size) / 2 ? locate(key, &path) : NULL;
  if (!folder) return;
  heading head = {key->size, pw_hash_bytes(value, size)};
  pw_text_append(&entry, &head, sizeof head);
  pw_text_append(&entry, pw_text_string(key), key->size);
  pw_text_append(&entry, value, size);
  /* A link or a pipe in its place would be written through. */
  unlink(path.bytes);
  pw_error ignored;
  if (pw_files_write(path.bytes, entry.bytes, entry.size, &ignored) &&
      is_time_to_trim(pw_hash_mix(pw_hash_bytes(path.bytes, path.size), head.checksum), entry.size))
    trim(folder);
  pw_text_free(&entry);
  pw_text_free(&path);
  free(folder);
}

void pw_cache_add_program(pw_text *key, const char *path) {
  char *real = realpath(path, NULL);
  struct stat status = {0};
  if (real) stat(real, &status);
  pw_text_format(key, "%s %jd %jd\n", real ? real : path, (intmax_t)status.st_size,
                 (intmax_t)status.st_mtime);
  free(real);
}
