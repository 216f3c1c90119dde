/* Making, removing and moving the names in folders. */
#include "paths.h"

enum { RENAME_NOREPLACE = 1, RENAME_EXCHANGE = 2 };

static bool can_change(const place *where) {
  if (!where->folder->links) return !FAIL(ENOENT);
  return __pw_permits(where->folder, W_OK);
}

/* ---- Making ---- */

static node *make(int at, const char *path, unsigned mode) {
  place found;
  if (!__pw_locate_new(at, path, (mode & S_IFMT) == S_IFDIR, &found)) return NULL;
  return __pw_make_node(&found, mode);
}

int mkdirat(int at, const char *path, unsigned mode) {
  return make(at, path, S_IFDIR | (mode & 01777)) ? 0 : -1;
}

int mknodat(int at, const char *path, unsigned mode, UNUSED uint64_t number) {
  unsigned kind = mode & S_IFMT ? mode & S_IFMT : S_IFREG;
  if (kind == S_IFCHR || kind == S_IFBLK || kind == S_IFDIR) return FAIL(EPERM);
  if (kind != S_IFREG && kind != S_IFIFO && kind != S_IFSOCK) return FAIL(EINVAL);
  node *file = make(at, path, kind | (mode & ALLPERMS));
  if (file && kind == S_IFIFO) file->device = &__pw_pipe_device;
  return file ? 0 : -1;
}

int symlinkat(const char *target, int at, const char *path) {
  size_t size = strlen(target);
  if (!size || size >= PATH_ROOM) return FAIL(size ? ENAMETOOLONG : ENOENT);
  node *link = make(at, path, S_IFLNK | 0777);
  if (!link) return -1;
  __pw_write_node(link, 0, target, size + 1);
  link->size = size;
  return 0;
}

int linkat(int old_at, const char *old, int at, const char *path, int flags) {
  if (flags & ~(AT_SYMLINK_FOLLOW | AT_EMPTY_PATH)) return FAIL(EINVAL);
  node *file =
      __pw_find_node(old_at, old, flags | (flags & AT_SYMLINK_FOLLOW ? 0 : AT_SYMLINK_NOFOLLOW));
  place found;
  if (!file || !__pw_locate_new(at, path, false, &found) || !can_change(&found)) return -1;
  if (is_kind(file, S_IFDIR)) return FAIL(EPERM);
  __pw_add_entry(&found, file);
  return 0;
}

int mkdir(const char *path, unsigned mode) { return mkdirat(AT_FDCWD, path, mode); }
int mkfifoat(int at, const char *path, unsigned mode) {
  return mknodat(at, path, mode | S_IFIFO, 0);
}
int mkfifo(const char *path, unsigned mode) { return mkfifoat(AT_FDCWD, path, mode); }
int symlink(const char *target, const char *path) { return symlinkat(target, AT_FDCWD, path); }
int link(const char *old, const char *path) { return linkat(AT_FDCWD, old, AT_FDCWD, path, 0); }

int mknod(const char *path, unsigned mode, uint64_t number) {
  return mknodat(AT_FDCWD, path, mode, number);
}

long readlinkat(int at, const char *path, char *target, size_t room) {
  if ((int)room <= 0) return FAIL(EINVAL);
  node *link = __pw_find_node(at, path, AT_SYMLINK_NOFOLLOW);
  if (!link) return -1;
  if (!is_kind(link, S_IFLNK)) return FAIL(EINVAL);
  if (link->given) __pw_unsupported("reading the link of a descriptor");
  if (room > link->size) room = link->size;
  memcpy(target, link->bytes, room);
  return (long)room;
}

long readlink(const char *path, char *target, size_t room) {
  return readlinkat(AT_FDCWD, path, target, room);
}

/* ---- Removing ---- */

static void drop(const place *where) {
  __pw_remove_entry(where);
  __pw_collect_node(where->file);
}

static int refuse_folder(const place *where) {
  static const int by_dots[] = {EBUSY, EINVAL, ENOTEMPTY};
  if (!where->entry) return by_dots[where->size];
  if (!is_kind(where->file, S_IFDIR)) return ENOTDIR;
  return __pw_entries_of(where->file) ? ENOTEMPTY : 0;
}

static int refuse_file(const place *where) {
  if (is_kind(where->file, S_IFDIR)) return EISDIR;
  return where->ends_in_slash ? ENOTDIR : 0;
}

int unlinkat(int at, const char *path, int flags) {
  place found;
  __pw_note_assumption("remove, unlink and rmdir act on the files in memory, and on no real one");
  if (flags & ~AT_REMOVEDIR) return FAIL(EINVAL);
  if (!__pw_locate(at, path, false, &found)) return -1;
  if (!found.file) return __pw_miss(found.folder, path);
  if (found.entry && !can_change(&found)) return -1;
  int refusal = flags ? refuse_folder(&found) : refuse_file(&found);
  if (refusal) return FAIL(refusal);
  drop(&found);
  return 0;
}

int unlink(const char *path) { return unlinkat(AT_FDCWD, path, 0); }
int rmdir(const char *path) { return unlinkat(AT_FDCWD, path, AT_REMOVEDIR); }

int remove(const char *path) {
  if (!unlink(path)) return 0;
  return errno == EISDIR ? rmdir(path) : -1;
}

/* ---- Moving ---- */

static bool is_within(const node *folder, const node *outer) {
  while (folder != outer && folder->parent != folder) folder = folder->parent;
  return folder == outer;
}

static int refuse_move(const place *from, const place *to, unsigned flags) {
  bool is_folder = is_kind(from->file, S_IFDIR), swaps = flags & RENAME_EXCHANGE;
  if (to->file ? flags & RENAME_NOREPLACE : swaps) return swaps ? ENOENT : EEXIST;
  if (!is_folder && (from->ends_in_slash || (to->ends_in_slash && !swaps))) return ENOTDIR;
  if (is_within(to->folder, from->file)) return EINVAL;
  if (!to->file) return 0;
  if (is_within(from->folder, to->file)) return swaps ? EINVAL : ENOTEMPTY;
  if (swaps || to->file == from->file) return 0;
  if (is_folder != is_kind(to->file, S_IFDIR)) return is_folder ? ENOTDIR : EISDIR;
  return is_folder && __pw_entries_of(to->file) ? ENOTEMPTY : 0;
}

static void put(const place *where, node *file) {
  where->entry->file = file;
  if (is_kind(file, S_IFDIR)) file->parent = where->folder;
}

int renameat2(int from_at, const char *old, int to_at, const char *path, unsigned flags) {
  place from, to;
  if (flags > RENAME_EXCHANGE) return FAIL(EINVAL);
  if (!__pw_locate(from_at, old, false, &from) || !__pw_locate(to_at, path, false, &to)) return -1;
  if (from.file && !from.entry) return FAIL(EBUSY);
  if (to.file && !to.entry) return FAIL(flags & RENAME_NOREPLACE ? EEXIST : EBUSY);
  if (!from.file) return __pw_miss(from.folder, old);
  int refusal = refuse_move(&from, &to, flags);
  if (refusal) return FAIL(refusal);
  if (from.file == to.file) return 0;
  if (!can_change(&from) || !can_change(&to)) return -1;
  if (flags & RENAME_EXCHANGE) {
    put(&from, to.file);
    put(&to, from.file);
    return 0;
  }
  __pw_add_entry(&to, from.file);
  __pw_remove_entry(&from);
  if (to.file) drop(&to);
  return 0;
}

int renameat(int from_at, const char *old, int to_at, const char *path) {
  return renameat2(from_at, old, to_at, path, 0);
}

int rename(const char *old, const char *path) { return renameat(AT_FDCWD, old, AT_FDCWD, path); }
