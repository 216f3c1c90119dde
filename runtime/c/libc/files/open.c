/* Opening and creating files by their paths, and temporary ones. */
#include "paths.h"

enum { MFD_CLOEXEC = 1, TEMPLATE_LETTERS = 6, TEMPORARY_ROOM = 20 };

/* The other end of a named pipe can only be the program's own. */
static bool can_open_pipe(const node *pipe, int flags) {
  int access = flags & O_ACCMODE;
  if (access == O_RDWR || (access == O_RDONLY ? pipe->writers : pipe->readers)) return true;
  if (!(flags & O_NONBLOCK)) __pw_unsupported("an open that waits for a pipe");
  return access == O_RDONLY || !FAIL(ENXIO);
}

static bool can_open(const node *file, int flags) {
  int access = flags & O_ACCMODE;
  bool writes = access != O_RDONLY || flags & O_TRUNC;
  if (flags & O_DIRECTORY && !is_kind(file, S_IFDIR)) return !FAIL(ENOTDIR);
  if (flags & O_PATH) return true;
  if (is_kind(file, S_IFLNK)) return !FAIL(ELOOP);
  if (is_kind(file, S_IFDIR) && (writes || flags & O_CREAT)) return !FAIL(EISDIR);
  if (!__pw_permits(file, (access != O_WRONLY ? R_OK : 0) | (writes ? W_OK : 0))) return false;
  if (is_kind(file, S_IFSOCK) || (file->device && !file->device->read && access != O_WRONLY))
    return !FAIL(ENXIO);
  return !is_kind(file, S_IFIFO) || can_open_pipe(file, flags);
}

int __pw_open_old(node *file, int flags) {
  if (!file || !can_open(file, flags)) return -1;
  if (flags & O_PATH)
    return __pw_open_node(file, flags & (O_PATH | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW));
  if (flags & O_TRUNC && !file->device) __pw_resize_node(file, 0);
  return __pw_open_node(file, flags | O_LARGEFILE);
}

static int create(int at, const char *path, int flags, unsigned mode) {
  place found;
  if (!__pw_locate(at, path, false, &found)) return -1;
  bool follows = !found.ends_in_slash && !(flags & (O_NOFOLLOW | O_EXCL));
  if (follows && found.file && is_kind(found.file, S_IFLNK) && !__pw_locate(at, path, true, &found))
    return -1;
  if (found.ends_in_slash && (found.entry || !found.file)) return FAIL(EISDIR);
  if (found.file) return flags & O_EXCL ? FAIL(EEXIST) : __pw_open_old(found.file, flags);
  node *file = __pw_make_node(&found, S_IFREG | (mode & ALLPERMS));
  return file ? __pw_open_node(file, flags | O_LARGEFILE) : -1;
}

static int open_unnamed(const node *folder, int flags, unsigned mode) {
  if ((flags & O_ACCMODE) == O_RDONLY) return FAIL(EINVAL);
  if (!folder || !can_open(folder, O_DIRECTORY)) return -1;
  return __pw_open_node(__pw_new_node(S_IFREG | (mode & ALLPERMS)), flags | O_LARGEFILE);
}

static int open_path(int at, const char *path, int flags, va_list rest) {
  if (flags & O_CREAT && !(flags & O_PATH))
    return flags & O_DIRECTORY ? FAIL(EINVAL) : create(at, path, flags, va_arg(rest, unsigned));
  node *file = __pw_find_node(at, path, flags & O_NOFOLLOW ? AT_SYMLINK_NOFOLLOW : 0);
  if (flags & O_UNNAMED) return open_unnamed(file, flags, va_arg(rest, unsigned));
  return __pw_open_old(file, flags);
}

#define OPEN(at)                                                                                   \
  va_list rest;                                                                                    \
  va_start(rest, flags);                                                                           \
  int result = open_path(at, path, flags, rest);                                                   \
  va_end(rest);                                                                                    \
  return result

int open(const char *path, int flags, ...) { OPEN(AT_FDCWD); }
int open64(const char *path, int flags, ...) { OPEN(AT_FDCWD); }
int openat(int at, const char *path, int flags, ...) { OPEN(at); }
int openat64(int at, const char *path, int flags, ...) { OPEN(at); }

int creat(const char *path, unsigned mode) {
  return create(AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

int creat64(const char *path, unsigned mode) { return creat(path, mode); }

int truncate(const char *path, long size) {
  if (size < 0) return FAIL(EINVAL);
  node *file = __pw_find_node(AT_FDCWD, path, 0);
  if (!file) return -1;
  if (!is_kind(file, S_IFREG)) return FAIL(is_kind(file, S_IFDIR) ? EISDIR : EINVAL);
  if (!__pw_permits(file, W_OK)) return -1;
  __pw_resize_node(file, (size_t)size);
  return 0;
}

int truncate64(const char *path, long size) { return truncate(path, size); }

int memfd_create(const char *name, unsigned flags) {
  (void)strlen(name);
  return __pw_open_node(__pw_new_node(S_IFREG | 0777),
                        O_RDWR | O_LARGEFILE | (flags & MFD_CLOEXEC ? O_CLOEXEC : 0));
}

/* ---- Temporary names, which count up so that every run has the same ---- */

/* Replaces the six Xs that come before a suffix of this size, so that the path names nothing. */
static bool choose_name(char *path, int suffix) {
  static unsigned count;
  size_t size = strlen(path);
  if (suffix < 0 || size < (size_t)suffix + TEMPLATE_LETTERS) return !FAIL(EINVAL);
  char *letters = path + size - suffix - TEMPLATE_LETTERS;
  for (int i = 0; i < TEMPLATE_LETTERS; i++)
    if (letters[i] != 'X') return !FAIL(EINVAL);
  for (place found;;) {
    unsigned rest = count++;
    for (int i = TEMPLATE_LETTERS; i--; rest /= 26) letters[i] = (char)('a' + rest % 26);
    if (!__pw_locate(AT_FDCWD, path, false, &found)) return false;
    if (!found.file) return true;
  }
}

int mkostemps(char *path, int suffix, int flags) {
  if (!choose_name(path, suffix)) return -1;
  return create(AT_FDCWD, path, (flags & ~O_ACCMODE) | O_RDWR | O_CREAT | O_EXCL, 0600);
}

int mkstemp(char *path) { return mkostemps(path, 0, 0); }
int mkstemp64(char *path) { return mkostemps(path, 0, 0); }
int mkostemp(char *path, int flags) { return mkostemps(path, 0, flags); }
int mkostemp64(char *path, int flags) { return mkostemps(path, 0, flags); }
int mkstemps(char *path, int suffix) { return mkostemps(path, suffix, 0); }
int mkstemps64(char *path, int suffix) { return mkostemps(path, suffix, 0); }
int mkostemps64(char *path, int suffix, int flags) { return mkostemps(path, suffix, flags); }
char *mkdtemp(char *path) { return choose_name(path, 0) && !mkdir(path, 0700) ? path : NULL; }

char *mktemp(char *path) {
  if (!choose_name(path, 0)) *path = '\0';
  return path;
}

char *tmpnam(char *path) {
  static const char template[] = "/tmp/fileXXXXXX";
  static char own[TEMPORARY_ROOM];
  path = memcpy(path ? path : own, template, sizeof template);
  return choose_name(path, 0) ? path : NULL;
}

char *tmpnam_r(char *path) { return path ? tmpnam(path) : NULL; }
