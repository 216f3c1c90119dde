/* glob, over the folders in memory. */
#include "../files/linux.h"

enum {
  GLOB_ERR = 1,
  GLOB_MARK = 2,
  GLOB_NOSORT = 4,
  GLOB_DOOFFS = 8,
  GLOB_NOCHECK = 16,
  GLOB_APPEND = 32,
  GLOB_NOESCAPE = 64,
  GLOB_PERIOD = 128,
  GLOB_ALTDIRFUNC = 512,
  GLOB_BRACE = 1024,
  GLOB_NOMAGIC = 2048,
  GLOB_TILDE = 4096,
  GLOB_ONLYDIR = 8192,
  GLOB_TILDE_CHECK = 16384
};
enum { GLOB_NOSPACE = 1, GLOB_ABORTED, GLOB_NOMATCH };
enum { FNM_NOESCAPE = 2, FNM_PERIOD = 4 };

typedef struct paths {
  size_t count;
  char **items;
  size_t offset;
  int flags;
} paths;

typedef struct search {
  paths *found;
  int flags, error;
  int (*on_error)(const char *folder, int number);
} search;

void *opendir(const char *path);
struct dirent *readdir(void *folder);
int closedir(void *folder);
int stat(const char *path, struct stat *status);
int lstat(const char *path, struct stat *status);
int fnmatch(const char *pattern, const char *text, int flags);
size_t strcspn(const char *text, const char *set);
size_t strspn(const char *text, const char *set);
int asprintf(char **bytes, const char *format, ...);
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

static void add(search *self, const char *path, const char *ending) {
  paths *all = self->found;
  size_t used = all->offset + all->count;
  char **items = realloc((void *)all->items, (used + 2) * sizeof *items);
  if (items && !all->items) memset((void *)items, 0, used * sizeof *items);
  if (items) all->items = items;
  if (!items || asprintf(&items[used], "%s%s", path, ending) < 0) {
    self->error = GLOB_NOSPACE;
    return;
  }
  items[used + 1] = NULL;
  all->count++;
}

static void add_if_there(search *self, const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0) return;
  bool is_folder = !stat(path, &status) && (status.mode & S_IFMT) == S_IFDIR;
  if (is_folder || !(self->flags & GLOB_ONLYDIR))
    add(self, path,
        is_folder && self->flags & GLOB_MARK && path[strlen(path) - 1] != '/' ? "/" : "");
}

static void expand(search *self, const char *path, const char *pattern);

/* `rest` is the pattern after the name, and starts with its slashes. */
static void descend(search *self, const char *path, const char *name, const char *rest) {
  size_t slashes = strspn(rest, "/"), size = strlen(path) + strlen(name) + slashes + 1;
  char *longer = __pw_allocate(NULL, size);
  snprintf(longer, size, "%s%s%s", path, name, rest);
  expand(self, longer, rest + slashes);
  free(longer);
}

static void scan_folder(search *self, const char *path, const char *part, const char *rest) {
  void *folder = opendir(*path ? path : ".");
  if (!folder) {
    if (errno != ENOTDIR &&
        ((self->on_error && self->on_error(path, errno)) || self->flags & GLOB_ERR))
      self->error = GLOB_ABORTED;
    return;
  }
  int flags = (self->flags & GLOB_PERIOD && !*rest ? 0 : FNM_PERIOD) |
              (self->flags & GLOB_NOESCAPE ? FNM_NOESCAPE : 0);
  for (const struct dirent *entry; !self->error && (entry = readdir(folder));)
    if (!fnmatch(part, entry->name, flags)) descend(self, path, entry->name, rest);
  closedir(folder);
}

static bool has_magic(const char *pattern) { return pattern[strcspn(pattern, "*?[\\")]; }

static void expand(search *self, const char *path, const char *pattern) {
  if (!*pattern) return add_if_there(self, path);
  size_t size = strcspn(pattern, "/");
  char *part = memcpy(__pw_allocate(NULL, size + 1), pattern, size);
  part[size] = '\0';
  (has_magic(part) ? scan_folder : descend)(self, path, part, pattern + size);
  free(part);
}

static int by_path(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

int glob(const char *pattern, int flags, int (*on_error)(const char *, int), paths *found) {
  if (flags & GLOB_ALTDIRFUNC || (flags & GLOB_BRACE && strchr(pattern, '{')) ||
      (flags & (GLOB_TILDE | GLOB_TILDE_CHECK) && *pattern == '~'))
    __pw_unsupported("call to glob, with braces, a tilde or functions of its own");
  if (!(flags & GLOB_APPEND)) *found = (paths){.offset = flags & GLOB_DOOFFS ? found->offset : 0};
  found->flags = flags;
  size_t before = found->count;
  search self = {found, flags, 0, on_error};
  expand(&self, "", pattern);
  if (found->count == before &&
      (flags & GLOB_NOCHECK || (flags & GLOB_NOMAGIC && !has_magic(pattern))))
    add(&self, pattern, "");
  if (self.error || found->count == before) return self.error ? self.error : GLOB_NOMATCH;
  if (!(flags & GLOB_NOSORT))
    qsort((void *)(found->items + found->offset + before), found->count - before, sizeof(char *),
          by_path);
  return 0;
}

void globfree(paths *found) {
  for (size_t i = 0; found->items && i < found->count; i++) free(found->items[found->offset + i]);
  free((void *)found->items);
  found->items = NULL;
}

int glob64(const char *pattern, int flags, int (*on_error)(const char *, int), paths *found) {
  return glob(pattern, flags, on_error, found);
}

void globfree64(paths *found) { globfree(found); }
