#include "paths.h"

enum { MOST_LINKS = 40 };

/* A primitive: states that no file has this path, and names it if it is concrete. */
void __pw_note_missing(const char *path);

const pw_c_given_file *__pw_given_files;
static node *root, *working;
static unsigned creation_mask = 022;

/* ---- Folders ---- */

static long read_folder(UNUSED node *file, UNUSED void *to, UNUSED size_t size, UNUSED int flags) {
  return FAIL(EISDIR);
}

static node *new_node(unsigned mode) {
  static const device folder = {.read = read_folder};
  node *file = __pw_new_node(mode);
  if (is_kind(file, S_IFDIR)) file->device = &folder;
  return file;
}

static char *given_at(uint32_t offset) { return (char *)__pw_given_files + offset; }

static node *take_given(const pw_c_given_file *given) {
  static const unsigned kinds[] = {S_IFDIR, S_IFREG, S_IFREG, S_IFLNK};
  bool is_device = given->kind >= PW_C_GIVEN_NULL;
  node *file = new_node((is_device ? S_IFCHR : kinds[given->kind]) | given->permissions);
  file->accessed = file->modified = file->changed = (struct timespec){START_TIME, 0};
  if (is_device) {
    file->device = __pw_given_device(given->kind);
  } else if (given->kind == PW_C_GIVEN_CONTENT) {
    file->bytes = given_at(given->start);
    file->size = file->stored = given->size;
  } else if (given->kind == PW_C_GIVEN_INPUT) {
    file->input = given_at(given->start);
  } else {
    file->given = given;
  }
  return file;
}

static entry *new_entry(node *folder, const char *name, size_t size, node *file) {
  entry *made = __pw_allocate(NULL, sizeof *made + size + 1);
  memcpy(made->name, name, size);
  made->file = file;
  file->links++;
  if (is_kind(file, S_IFDIR)) file->parent = folder;
  return made;
}

entry *__pw_entries_of(node *folder) {
  if (!folder->given) return folder->entries;
  const pw_c_given_file *given = (const pw_c_given_file *)given_at(folder->given->start);
  entry **end = &folder->entries;
  for (uint32_t i = 0; i < folder->given->size; i++, end = &(*end)->next) {
    const char *name = given_at(given[i].name);
    *end = new_entry(folder, name, strlen(name), take_given(&given[i]));
  }
  folder->given = NULL;
  return folder->entries;
}

void __pw_add_entry(const place *where, node *file) {
  entry **end = &where->folder->entries;
  while (*end) end = &(*end)->next;
  *end = new_entry(where->folder, where->name, where->size, file);
  __pw_touch_node(where->folder);
}

void __pw_remove_entry(const place *where) {
  entry **link = &where->folder->entries;
  while (*link != where->entry) link = &(*link)->next;
  *link = where->entry->next;
  where->entry->file->links--;
  free(where->entry);
  __pw_touch_node(where->folder);
}

bool __pw_permits(const node *file, unsigned wanted) {
  return (file->mode >> 6 & wanted) == wanted || !FAIL(EACCES);
}

node *__pw_make_node(const place *where, unsigned mode) {
  if (!where->folder->links) return FAIL_NULL(ENOENT);
  if (!__pw_permits(where->folder, W_OK)) return NULL;
  if (!where->folder->is_made)
    __pw_note_assumption("a file that the program creates is new, and can be created");
  node *file = new_node((mode & S_IFMT) == S_IFLNK ? mode : mode & ~creation_mask);
  file->is_made = true;
  __pw_add_entry(where, file);
  return file;
}

unsigned umask(unsigned mask) {
  unsigned old = creation_mask;
  creation_mask = mask & 0777;
  return old;
}

/* ---- Resolving. A path may be an input, so each of its bytes is tested as late as can be. ---- */

typedef struct walk {
  const char *path; /* as the program gave it */
  bool must_exist;
  int links;
} walk;

int __pw_miss(const node *folder, const char *path) {
  if (!folder->is_made) __pw_note_missing(path);
  return FAIL(ENOENT);
}

/* The length of the name, if it is the first part of the path; else 0. */
static size_t match(const char *path, const char *name) {
  size_t size = 0;
  for (; name[size]; size++)
    if (path[size] != name[size]) return 0;
  return !path[size] || path[size] == '/' ? size : 0;
}

static void look_up(node *folder, const char *path, place *found) {
  *found = (place){.folder = folder, .name = path};
  if (*path == '.') {
    if ((found->size = match(path, ".")))
      found->file = folder;
    else if ((found->size = match(path, "..")))
      found->file = folder->parent;
    if (found->file) return;
  }
  for (entry *at = __pw_entries_of(folder); at; at = at->next) {
    if (!(found->size = match(path, at->name))) continue;
    found->entry = at;
    found->file = at->file;
    return;
  }
}

static const char *skip_slashes(const char *path) {
  while (*path == '/') path++;
  return path;
}

/* Whether a name that its folder lacks is one that the caller can make. */
static bool accept_absent(const walk *self, place *found) {
  const char *name = found->name;
  if (!self->must_exist || strlen(name) > LONGEST_NAME) {
    while (name[found->size] && name[found->size] != '/') found->size++;
    if (found->size > LONGEST_NAME) return !FAIL(ENAMETOOLONG);
    found->ends_in_slash = name[found->size];
    if (!self->must_exist && !*skip_slashes(name + found->size)) return true;
  }
  return !__pw_miss(found->folder, self->path);
}

static bool resolve(walk *self, node *folder, const char *path, bool follows, place *found);

static bool follow(walk *self, place *found, bool is_last) {
  const node *link = found->file;
  if (++self->links > MOST_LINKS) return !FAIL(ELOOP);
  if (link->given) {
    const description *open = __pw_find_description((int)link->given->size);
    if (!open) return !FAIL(ENOENT);
    if (open->file->input) __pw_note_assumption("/dev/stdin has up to n bytes (--size)");
    found->file = open->file;
    return true;
  }
  bool must_exist = self->must_exist;
  self->must_exist |= !is_last;
  bool is_found = resolve(self, found->folder, link->bytes, true, found);
  self->must_exist = must_exist;
  return is_found;
}

static bool resolve(walk *self, node *folder, const char *path, bool follows, place *found) {
  if (*path == '/') {
    path = skip_slashes(path);
    *found = (place){.folder = root, .file = folder = root, .name = path};
  }
  while (*path) {
    if (!is_kind(folder, S_IFDIR)) return !FAIL(ENOTDIR);
    if (!__pw_permits(folder, X_OK)) return false;
    look_up(folder, path, found);
    if (!found->file) return accept_absent(self, found);
    bool has_slash = path[found->size] == '/';
    path += found->size;
    if (has_slash) path = skip_slashes(path);
    bool is_last = !has_slash || !*path;
    if (is_kind(found->file, S_IFLNK) && (follows || !is_last || (has_slash && self->must_exist)) &&
        !follow(self, found, is_last))
      return false;
    found->ends_in_slash |= has_slash;
    if (is_last) break;
    folder = found->file;
  }
  return true;
}

node *__pw_working_folder(void) {
  if (working) return working;
  root = take_given(__pw_given_files);
  root->parent = root;
  root->links = 1;
  place found;
  resolve(&(walk){0}, root, given_at(__pw_given_files->name), true, &found);
  return working = found.file;
}

void __pw_set_working_folder(node *folder) { working = folder; }

static node *start_of(int at) {
  if (at == AT_FDCWD) return __pw_working_folder();
  const description *open = __pw_find_description(at);
  return open ? open->file : NULL;
}

static bool locate(int at, const char *path, bool follows, bool must_exist, place *found) {
  if (!*path) return !FAIL(ENOENT);
  node *start = __pw_working_folder();
  if (at != AT_FDCWD && *path != '/') start = start_of(at);
  return start && resolve(&(walk){path, must_exist, 0}, start, path, follows, found);
}

bool __pw_locate(int at, const char *path, bool follows, place *found) {
  return locate(at, path, follows, false, found);
}

bool __pw_locate_new(int at, const char *path, bool is_folder, place *found) {
  if (!__pw_locate(at, path, false, found)) return false;
  if (found->file) return !FAIL(EEXIST);
  return is_folder || !found->ends_in_slash || !FAIL(ENOENT);
}

bool __pw_locate_old(int at, const char *path, int flags, place *found) {
  if (flags & AT_EMPTY_PATH && !*path) {
    *found = (place){.file = start_of(at)};
    return found->file;
  }
  if (!locate(at, path, !(flags & AT_SYMLINK_NOFOLLOW), true, found)) return false;
  return !found->ends_in_slash || is_kind(found->file, S_IFDIR) || !FAIL(ENOTDIR);
}

node *__pw_find_node(int at, const char *path, int flags) {
  place found;
  return __pw_locate_old(at, path, flags, &found) ? found.file : NULL;
}
