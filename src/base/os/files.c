#include "base/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(pw_error *error, const char *path, const char *action, int cause) {
  return pw_error_set(error, "%s: cannot %s: %s", path, action, strerror(cause));
}

/* Returns 0 or an errno. The size is not asked for first, since pipes and devices have none. */
static int read_all(int file, size_t limit, pw_text *content) {
  char block[1 << 15];
  pw_text_append(content, "", 0);
  for (size_t total = 0;;) {
    ssize_t size = read(file, block, sizeof block);
    if (size == 0) return 0;
    if (size < 0 && errno == EINTR) continue;
    if (size < 0) return errno;
    total += (size_t)size;
    if (total > limit) return EFBIG;
    pw_text_append(content, block, (size_t)size);
  }
}

bool pw_files_read(const char *path, size_t limit, pw_text *content, pw_error *error) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return fail(error, path, "read", errno);
  struct stat status;
  bool too_large =
      fstat(file, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size > limit;
  int cause = too_large ? EFBIG : read_all(file, limit, content);
  close(file);
  if (cause == EFBIG)
    return pw_error_set(error, "%s: cannot read: larger than the limit of %zu bytes", path, limit);
  return !cause || fail(error, path, "read", cause);
}

/* Returns 0 or an errno. */
static int write_and_close(int file, const char *bytes, size_t size) {
  int cause = 0;
  while (size && !cause) {
    ssize_t written = write(file, bytes, size);
    if (written >= 0) {
      bytes += written;
      size -= (size_t)written;
    } else if (errno != EINTR) {
      cause = errno;
    }
  }
  return close(file) != 0 && !cause ? errno : cause;
}

/* Our own standard output or error if `path` names it, else -1. Opening it afresh would start at
 * offset 0, and overwrite what has been or will be printed. */
static int standard_stream(const char *path) {
  struct stat named, stream;
  if (stat(path, &named) != 0) return -1;
  for (int file = STDOUT_FILENO; file <= STDERR_FILENO; file++)
    if (fstat(file, &stream) == 0 && stream.st_dev == named.st_dev && stream.st_ino == named.st_ino)
      return file;
  return -1;
}

static int write_in_place(const char *path, const void *bytes, size_t size) {
  int stream = standard_stream(path);
  int file = stream >= 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0)
                         : open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  return file < 0 ? errno : write_and_close(file, bytes, size);
}

/* Opens a new file in the folder of `path`. Unlike mkstemp, this honours the umask. */
static int open_beside(const char *path, pw_text *name) {
  const char *slash = strrchr(path, '/');
  for (unsigned attempt = 0;; attempt++) {
    pw_text_clear(name);
    pw_text_append(name, path, slash ? (size_t)(slash + 1 - path) : 0);
    pw_text_format(name, ".pathwise-%ld-%u", (long)getpid(), attempt);
    int file = open(name->bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0 || errno != EEXIST) return file;
  }
}

/* `old` describes the file being replaced, or is NULL. */
static int write_by_renaming(const char *path, const struct stat *old, const void *bytes,
                             size_t size) {
  if (old && access(path, W_OK) != 0) return errno;
  pw_text name = {0};
  int file = open_beside(path, &name), cause;
  if (file < 0) {
    /* A writable file may sit in a folder that is not. */
    cause = old && errno == EACCES ? write_in_place(path, bytes, size) : errno;
  } else {
    if (old) fchmod(file, old->st_mode & 0777);
    cause = write_and_close(file, bytes, size);
    if (!cause && rename(name.bytes, path) != 0) cause = errno;
    if (cause) unlink(name.bytes);
  }
  pw_text_free(&name);
  return cause;
}

bool pw_files_write(const char *path, const void *bytes, size_t size, pw_error *error) {
  struct stat status;
  bool exists = lstat(path, &status) == 0;
  int cause = exists && !S_ISREG(status.st_mode)
                  ? write_in_place(path, bytes, size)
                  : write_by_renaming(path, exists ? &status : NULL, bytes, size);
  return !cause || fail(error, path, "write", cause);
}

/* Returns 0 or an errno. */
static int check_writable(const char *path) {
  struct stat status;
  if (!*path) return ENOENT;
  if (stat(path, &status) == 0) {
    if (S_ISDIR(status.st_mode)) return EISDIR;
    return standard_stream(path) >= 0 || access(path, W_OK) == 0 ? 0 : errno;
  }
  if (errno != ENOENT) return errno;
  pw_text name = {0};
  int file = open_beside(path, &name), cause = file < 0 ? errno : 0;
  if (file >= 0) {
    close(file);
    unlink(name.bytes);
  }
  pw_text_free(&name);
  return cause;
}

bool pw_files_can_write(const char *path, pw_error *error) {
  int cause = check_writable(path);
  return !cause || fail(error, path, "write", cause);
}

/* Returns 0 or an errno. */
static int make_one_folder(const char *path) {
  if (mkdir(path, 0777) == 0) return 0;
  int cause = errno;
  struct stat status;
  if (stat(path, &status) != 0) return cause;
  return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
}

bool pw_files_make_folder(const char *path, pw_error *error) {
  char *parent = pw_memory_copy(path, strlen(path));
  int cause = 0;
  for (size_t i = 0; parent[i] && !cause; i++) {
    if (i == 0 || parent[i] != '/') continue;
    parent[i] = '\0';
    cause = make_one_folder(parent);
    parent[i] = '/';
  }
  free(parent);
  if (!cause) cause = make_one_folder(path);
  return !cause || fail(error, path, "make the folder", cause);
}

char *pw_files_make_temporary(pw_error *error) {
  const char *root = getenv("TMPDIR");
  if (!root || !*root) root = "/tmp";
  /* Absolute, so that the name also holds in a child with another working folder. */
  char *absolute = realpath(root, NULL);
  pw_text name = {0};
  pw_text_format(&name, "%s/pathwise-XXXXXX", absolute ? absolute : root);
  free(absolute);
  if (mkdtemp(name.bytes)) return name.bytes;
  fail(error, root, "make a temporary folder", errno);
  pw_text_free(&name);
  return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  remove(path);
  return 0;
}

void pw_files_remove_tree(const char *path) {
  if (path) nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
