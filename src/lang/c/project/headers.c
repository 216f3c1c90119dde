#include "lang/c/project/headers.h"

#include "base/os/files.h"

#include <ctype.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FILE_SIZE = 256 << 20 };

/* Stands for our own folder at the start of a recorded path. */
static const char own_mark[] = "\1";

typedef struct file {
  bool exists, is_read;
  bool is_opaque;      /* it cannot be read twice, or there is no telling what it asks for */
  bool computes_names; /* it has an #include of a macro */
  int64_t changed;     /* in nanoseconds */
  uint64_t content;
  size_t first_name, name_count;
} file;

struct pw_c_headers {
  pthread_mutex_t lock;
  const char *own_folder;
  pw_names paths; /* numbered as `files` are */
  PW_VECTOR(file *) files;
  pw_strings names;    /* that files include or ask for */
  pw_map fingerprints; /* by file and search path; and by name and search path */
  int64_t last_change; /* of any file that was found */
  pw_arena arena;
  pw_text path;
};

pw_c_headers *pw_c_headers_new(const char *own_folder) {
  pw_c_headers *self = pw_memory_new(1, sizeof *self);
  pthread_mutex_init(&self->lock, NULL);
  self->own_folder = own_folder;
  return self;
}

void pw_c_headers_free(pw_c_headers *headers) {
  if (!headers) return;
  pthread_mutex_destroy(&headers->lock);
  pw_names_free(&headers->paths);
  PW_RELEASE(headers->files);
  PW_RELEASE(headers->names);
  pw_map_free(&headers->fingerprints);
  pw_arena_free(&headers->arena);
  pw_text_free(&headers->path);
  free(headers);
}

/* ---- Files ---- */

static int64_t nanoseconds(struct timespec time) {
  return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

/* When a regular file last changed, by a clock that no user can set back; else -1. */
static int64_t change_time(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return -1;
#ifdef __APPLE__
  return nanoseconds(status.st_ctimespec);
#else
  return nanoseconds(status.st_ctim);
#endif
}

static bool is_own(const pw_c_headers *self, const char *path) {
  return !strncmp(path, self->own_folder, strlen(self->own_folder));
}

static file *look_at(pw_c_headers *self, const char *path) {
  uint32_t number = pw_names_intern(&self->paths, path, strlen(path));
  if (number < self->files.count) return self->files.items[number];
  file *found = pw_arena_new(&self->arena, 1, sizeof *found);
  found->changed = change_time(path);
  found->exists = found->changed >= 0;
  self->last_change = PW_MAX(self->last_change, found->changed);
  PW_PUSH(self->files, found);
  return found;
}

static const char *skip_blanks(const char *at) { return at + strspn(at, " \t"); }

/* Whether `ending` comes before `at`, with only blanks between. */
static bool follows(const char *text, const char *at, const char *ending) {
  while (at > text && isblank((unsigned char)at[-1])) at--;
  size_t size = strlen(ending);
  return (size_t)(at - text) >= size && !memcmp(at - size, ending, size);
}

/* `word` is at "include". A name in a comment or a skipped branch does no harm. */
static void read_name(pw_c_headers *self, file *header, const char *text, const char *word) {
  bool is_question = follows(text, word, "__has_");
  if (!is_question && !follows(text, word, "#")) return;
  const char *at = word + strlen("include");
  at = skip_blanks(at + (strncmp(at, "_next", strlen("_next")) ? 0 : strlen("_next")));
  if (is_question) {
    if (*at != '(' || follows(text, word - strlen("__has_"), "define")) return;
    at = skip_blanks(at + 1);
  }
  if (*at == '"' || *at == '<') {
    size_t size = strcspn(at + 1, *at == '<' ? ">\n" : "\"\n");
    PW_PUSH(self->names, pw_arena_copy(&self->arena, at + 1, size));
    header->name_count++;
  } else if (is_question) {
    header->is_opaque |= *at != ')';
  } else {
    header->computes_names = true;
  }
}

static file *read_file(pw_c_headers *self, const char *path) {
  file *header = look_at(self, path);
  if (header->is_read) return header;
  header->is_read = true;
  pw_text text = {0};
  pw_error ignored;
  /* Only clang's warning tells that the date was used, and a file can turn that off. */
  header->is_opaque = !header->exists || !pw_files_read(path, MAX_FILE_SIZE, &text, &ignored) ||
                      strstr(text.bytes, "-Wdate-time");
  const char *start = pw_text_string(&text), *end = start + text.size;
  header->content = pw_hash_bytes(start, text.size);
  header->first_name = self->names.count;
  for (const char *at = start; (at = memmem(at, (size_t)(end - at), "include", strlen("include")));)
    read_name(self, header, start, at++);
  pw_text_free(&text);
  return header;
}

/* ---- Fingerprints ---- */

typedef struct search {
  pw_c_headers *headers;
  const pw_strings *folders;
  uint64_t hash; /* of the folders */
} search;

static bool is_in(pw_c_headers *self, const char *folder, size_t size, const char *name) {
  pw_text_clear(&self->path);
  if (*name != '/' && size) pw_text_format(&self->path, "%.*s/", (int)size, folder);
  pw_text_add(&self->path, name);
  return look_at(self, self->path.bytes)->exists;
}

static size_t folder_size(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? PW_MAX((size_t)(slash - path), 1) : 0;
}

/* A hash of which folders have the name. */
static uint64_t find_name(const search *self, const char *name) {
  uint64_t key = pw_hash_mix(self->hash, pw_hash_bytes(name, strlen(name))), hash = 0;
  const uint64_t *known = pw_map_find(&self->headers->fingerprints, key);
  if (known) return *known;
  for (size_t i = 0; i < self->folders->count; i++) {
    const char *folder = self->folders->items[i];
    hash = pw_hash_mix(hash, is_in(self->headers, folder, strlen(folder), name));
  }
  return *pw_map_at(&self->headers->fingerprints, key) = hash;
}

static uint64_t fingerprint_file(const search *self, const char *path, const file *header) {
  pw_c_headers *headers = self->headers;
  uint64_t key = pw_hash_mix(~self->hash, (uintptr_t)header), hash = header->content;
  const uint64_t *known = pw_map_find(&headers->fingerprints, key);
  if (known) return *known;
  for (size_t i = 0; i < header->name_count; i++) {
    const char *name = headers->names.items[header->first_name + i];
    hash = pw_hash_mix(hash, is_in(headers, path, folder_size(path), name));
    hash = pw_hash_mix(hash, find_name(self, name));
  }
  for (size_t i = 0; i < self->folders->count; i++) {
    const char *folder = self->folders->items[i];
    size_t size = strlen(folder);
    if (!strncmp(path, folder, size) && (path[size] == '/' || folder[size - 1] == '/'))
      hash = pw_hash_mix(hash, find_name(self, path + size + strspn(path + size, "/")));
    else if (*path != '/' && !strcmp(folder, "."))
      hash = pw_hash_mix(hash, find_name(self, path));
  }
  return *pw_map_at(&headers->fingerprints, key) = hash;
}

/* False if a file is opaque. */
static bool fingerprint(pw_c_headers *self, const pw_c_dependencies *all, uint64_t *hash) {
  search path = {self, &all->folders, 0};
  for (size_t i = 0; i < all->folders.count; i++) {
    const char *folder = all->folders.items[i];
    path.hash = pw_hash_mix(path.hash, pw_hash_bytes(folder, strlen(folder)));
  }
  *hash = 0;
  for (size_t i = 0; i < all->files.count; i++) {
    const file *header = read_file(self, all->files.items[i]);
    if (header->is_opaque) return false;
    *hash = pw_hash_mix(*hash, fingerprint_file(&path, all->files.items[i], header));
  }
  return true;
}

/* ---- Records: the folders, the files and the fingerprint. An empty string ends each list. ---- */

static void write_list(const pw_c_headers *self, const pw_strings *paths, pw_text *record) {
  for (size_t i = 0; i < paths->count; i++) {
    const char *path = paths->items[i];
    if (is_own(self, path)) {
      pw_text_add(record, own_mark);
      path += strlen(self->own_folder);
    }
    pw_text_append(record, path, strlen(path) + 1);
  }
  pw_text_append(record, "", 1);
}

static const char *read_list(pw_c_headers *self, const char *at, const char *end,
                             pw_strings *paths) {
  for (; at < end && *at; at += strlen(at) + 1)
    PW_PUSH(*paths, *at == *own_mark
                        ? pw_arena_format(&self->arena, "%s%s", self->own_folder, at + 1)
                        : at);
  return at < end ? at + 1 : end;
}

bool pw_c_headers_record(pw_c_headers *headers, const pw_c_dependencies *dependencies,
                         struct timespec start, pw_text *record) {
  pthread_mutex_lock(&headers->lock);
  /* -include looks in the working folder first, and a computed name beside its includer. */
  pw_c_dependencies all = {.files = dependencies->files};
  PW_PUSH(all.folders, ".");
  for (size_t i = 0; i < dependencies->folders.count; i++)
    PW_PUSH(all.folders, dependencies->folders.items[i]);
  bool ok = true;
  for (size_t i = 0; i < all.files.count; i++) {
    const char *path = all.files.items[i];
    const file *header = read_file(headers, path);
    ok &= header->changed == change_time(path);
    if (header->computes_names && folder_size(path))
      PW_PUSH(all.folders, pw_arena_copy(&headers->arena, path, folder_size(path)));
  }
  uint64_t hash = 0;
  ok = ok && fingerprint(headers, &all, &hash) && headers->last_change <= nanoseconds(start);
  write_list(headers, &all.folders, record);
  write_list(headers, &all.files, record);
  pw_text_append(record, &hash, sizeof hash);
  PW_RELEASE(all.folders);
  pthread_mutex_unlock(&headers->lock);
  return ok;
}

size_t pw_c_headers_check(pw_c_headers *headers, const pw_text *text) {
  pthread_mutex_lock(&headers->lock);
  pw_c_dependencies all = {0};
  const char *start = pw_text_string(text), *end = start + text->size;
  const char *at =
      read_list(headers, read_list(headers, start, end, &all.folders), end, &all.files);
  uint64_t hash;
  bool holds = (size_t)(end - at) >= sizeof hash && fingerprint(headers, &all, &hash) &&
               !memcmp(at, &hash, sizeof hash);
  PW_RELEASE(all.folders);
  PW_RELEASE(all.files);
  pthread_mutex_unlock(&headers->lock);
  return holds ? (size_t)(at - start) + sizeof hash : 0;
}
