/* Listing folders, and the working folder. */
#include "paths.h"

enum { F_SETFD = 2, TYPE_SHIFT = 12 };

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
int strverscmp(const char *left, const char *right);

/* ---- Listing ---- */

/* Its entries are copied at the first read, so that the folder may change meanwhile. */
struct listing {
  int descriptor;
  char *records; /* each is the start of a dirent */
  size_t size, position;
};

static size_t record_size(const char *name) {
  return (offsetof(struct dirent, name) + strlen(name) + sizeof(long)) & -sizeof(long);
}

static void add_record(listing *list, const char *name, const node *file) {
  struct dirent *record = (struct dirent *)(list->records + list->size);
  record->size = (unsigned short)record_size(name);
  record->inode = file->inode;
  record->next = (long)(list->size += record->size);
  record->type = (unsigned char)(file->mode >> TYPE_SHIFT);
  memcpy(record->name, name, strlen(name));
}

/* Programs copy a whole dirent, however short its name, so room for one follows the last. */
static void copy_entries(listing *list, node *folder) {
  __pw_note_assumption("a folder lists its entries in the order in which they were made");
  size_t room = record_size(".") + record_size("..") + sizeof(struct dirent);
  for (const entry *at = __pw_entries_of(folder); at; at = at->next) room += record_size(at->name);
  list->records = __pw_allocate(NULL, room);
  if (!folder->links) return;
  add_record(list, ".", folder);
  add_record(list, "..", folder->parent);
  for (const entry *at = folder->entries; at; at = at->next) add_record(list, at->name, at->file);
}

listing *fdopendir(int descriptor) {
  const description *open = __pw_usable_description(descriptor);
  if (!open) return NULL;
  if (!is_kind(open->file, S_IFDIR)) return FAIL_NULL(ENOTDIR);
  listing *list = __pw_allocate(NULL, sizeof *list);
  list->descriptor = descriptor;
  fcntl(descriptor, F_SETFD, 1);
  return list;
}

listing *opendir(const char *path) {
  int descriptor = openat(AT_FDCWD, path, O_RDONLY | O_NONBLOCK | O_DIRECTORY);
  return descriptor < 0 ? NULL : fdopendir(descriptor);
}

struct dirent *readdir(listing *list) {
  if (!list->records) {
    const description *open = __pw_find_description(list->descriptor);
    if (!open) return NULL;
    if (!is_kind(open->file, S_IFDIR)) return FAIL_NULL(ENOTDIR);
    copy_entries(list, open->file);
  }
  if (list->position >= list->size) return NULL;
  struct dirent *record = (struct dirent *)(list->records + list->position);
  list->position = (size_t)record->next;
  return record;
}

int readdir_r(listing *list, struct dirent *room, struct dirent **result) {
  const struct dirent *record = readdir(list);
  *result = record ? memcpy(room, record, record->size) : NULL;
  return list->records ? 0 : errno;
}

void rewinddir(listing *list) {
  free(list->records);
  *list = (listing){.descriptor = list->descriptor};
}

int closedir(listing *list) {
  if (!list) return FAIL(EINVAL);
  int descriptor = list->descriptor;
  free(list->records);
  free(list);
  return close(descriptor);
}

struct dirent *readdir64(listing *list) {
  return readdir(list);
}
long telldir(listing *list) { return (long)list->position; }
void seekdir(listing *list, long position) { list->position = (size_t)position; }
int dirfd(listing *list) { return list->descriptor; }

int readdir64_r(listing *list, struct dirent *room, struct dirent **result) {
  return readdir_r(list, room, result);
}

static bool keep_record(struct dirent ***kept, size_t count, const struct dirent *record) {
  if (!(count & (count - 1))) {
    struct dirent **more = realloc(*kept, (count ? 2 * count : 1) * sizeof(struct dirent *));
    if (!more) return false;
    *kept = more;
  }
  (*kept)[count] = malloc(record->size);
  return (*kept)[count] && memcpy((*kept)[count], record, record->size);
}

int scandir(const char *path, struct dirent ***result, int (*keeps)(const struct dirent *),
            int (*compare)(const void *, const void *)) {
  listing *list = opendir(path);
  if (!list) return -1;
  struct dirent **kept = NULL, *record;
  size_t count = 0;
  while ((record = readdir(list))) {
    if (keeps && !keeps(record)) continue;
    if (!keep_record(&kept, count, record)) break;
    count++;
  }
  closedir(list);
  if (record) {
    while (count) free(kept[--count]);
    free((void *)kept);
    return FAIL(ENOMEM);
  }
  if (compare) qsort((void *)kept, count, sizeof(struct dirent *), compare);
  *result = kept;
  return (int)count;
}

int scandir64(const char *path, struct dirent ***result, int (*keeps)(const struct dirent *),
              int (*compare)(const void *, const void *)) {
  return scandir(path, result, keeps, compare);
}

int alphasort(const struct dirent **left, const struct dirent **right) {
  return strcmp((*left)->name, (*right)->name);
}

int versionsort(const struct dirent **left, const struct dirent **right) {
  return strverscmp((*left)->name, (*right)->name);
}

int alphasort64(const struct dirent **left, const struct dirent **right) {
  return alphasort(left, right);
}

int versionsort64(const struct dirent **left, const struct dirent **right) {
  return versionsort(left, right);
}

/* ---- The working folder ---- */

static int enter(node *folder) {
  if (!folder) return -1;
  if (!is_kind(folder, S_IFDIR)) return FAIL(ENOTDIR);
  if (!__pw_permits(folder, X_OK)) return -1;
  __pw_set_working_folder(folder);
  return 0;
}

int chdir(const char *path) { return enter(__pw_find_node(AT_FDCWD, path, 0)); }

int fchdir(int descriptor) {
  const description *open = __pw_find_description(descriptor);
  return open ? enter(open->file) : -1;
}

static const char *name_of(const node *folder) {
  const entry *at = folder->parent->entries;
  while (at->file != folder) at = at->next;
  return at->name;
}

/* Puts a slash and the name before `end`, unless that is NULL. Gives their size. */
static size_t prepend(char *end, const char *name) {
  size_t size = strlen(name);
  if (end) ((char *)memcpy(end - size, name, size))[-1] = '/';
  return size + 1;
}

/* Likewise for the absolute path of a name in a folder, or with no name of the folder itself. */
static size_t spell(char *end, const node *folder, const char *name) {
  size_t size = name || folder->parent == folder ? prepend(end, name ? name : "") : 0;
  for (; folder->parent != folder; folder = folder->parent)
    size += prepend(end ? end - size : NULL, name_of(folder));
  return size;
}

/* With no `to`, the path goes in a new block: of `room` bytes, or for 0 of just enough. */
static char *write_path(const node *folder, const char *name, char *to, size_t room) {
  if (!folder->links) return FAIL_NULL(ENOENT);
  size_t size = spell(NULL, folder, name);
  if (room && size >= room) return FAIL_NULL(ERANGE);
  if (!to && !(to = malloc(room ? room : size + 1))) return FAIL_NULL(ENOMEM);
  to[size] = '\0';
  spell(to + size, folder, name);
  return to;
}

char *getcwd(char *to, size_t room) {
  return to && !room ? FAIL_NULL(EINVAL) : write_path(__pw_working_folder(), NULL, to, room);
}

char *get_current_dir_name(void) { return getcwd(NULL, 0); }

char *realpath(const char *path, char *to) {
  place found;
  if (!path) return FAIL_NULL(EINVAL);
  if (!__pw_locate_old(AT_FDCWD, path, 0, &found)) return NULL;
  size_t room = to ? PATH_ROOM : 0;
  if (is_kind(found.file, S_IFDIR)) return write_path(found.file, NULL, to, room);
  return write_path(found.folder, found.entry->name, to, room);
}

char *canonicalize_file_name(const char *path) { return realpath(path, NULL); }
