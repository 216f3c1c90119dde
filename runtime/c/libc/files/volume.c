/* What the file system says of itself. It is a half-empty tmpfs with no extended attributes. */
#include "paths.h"

enum { TMPFS_MAGIC = 0x01021994, BLOCKS = 1 << 20, NODES = 1 << 20 };

struct statfs {
  long type, block_size, blocks, free_blocks, available_blocks, nodes, free_nodes, identity;
  long longest_name, fragment_size, flags, reserved[4];
};

struct statvfs {
  long block_size, fragment_size, blocks, free_blocks, available_blocks;
  long nodes, free_nodes, available_nodes, identity, flags, longest_name, reserved[3];
};

static bool has_path(const char *path) { return __pw_find_node(AT_FDCWD, path, 0); }
static bool has_link(const char *path) {
  return __pw_find_node(AT_FDCWD, path, AT_SYMLINK_NOFOLLOW);
}
static bool is_open(int descriptor) { return __pw_find_description(descriptor); }

static bool describes(bool exists) {
  if (exists) __pw_note_assumption("the file system is a tmpfs of 4 GiB that is half full");
  return exists;
}

static int describe(bool exists, struct statfs *to) {
  if (!describes(exists)) return -1;
  *to = (struct statfs){TMPFS_MAGIC,
                        FILE_BLOCK,
                        BLOCKS,
                        BLOCKS / 2,
                        BLOCKS / 2,
                        NODES,
                        NODES / 2,
                        .longest_name = LONGEST_NAME,
                        .fragment_size = FILE_BLOCK};
  return 0;
}

static int describe_portably(bool exists, struct statvfs *to) {
  if (!describes(exists)) return -1;
  *to = (struct statvfs){FILE_BLOCK, FILE_BLOCK, BLOCKS,
                         BLOCKS / 2, BLOCKS / 2, NODES,
                         NODES / 2,  NODES / 2,  .longest_name = LONGEST_NAME};
  return 0;
}

int statfs(const char *path, struct statfs *to) { return describe(has_path(path), to); }
int fstatfs(int descriptor, struct statfs *to) { return describe(is_open(descriptor), to); }
int statvfs(const char *path, struct statvfs *to) { return describe_portably(has_path(path), to); }
int fstatvfs(int descriptor, struct statvfs *to) {
  return describe_portably(is_open(descriptor), to);
}
int statfs64(const char *path, struct statfs *to) { return statfs(path, to); }
int fstatfs64(int descriptor, struct statfs *to) { return fstatfs(descriptor, to); }
int statvfs64(const char *path, struct statvfs *to) { return statvfs(path, to); }
int fstatvfs64(int descriptor, struct statvfs *to) { return fstatvfs(descriptor, to); }

/* ---- Limits ---- */

enum { _PC_LINK_MAX = 0, _PC_NAME_MAX = 3 };

/* By the numbers of _PC_LINK_MAX to _PC_2_SYMLINKS. */
static const int limits[] = {127, 255, 255,        LONGEST_NAME, PATH_ROOM,  FILE_BLOCK, 1,
                             1,   0,   -1,         -1,           -1,         -1,         32,
                             -1,  -1,  FILE_BLOCK, FILE_BLOCK,   FILE_BLOCK, -1,         1};

static long limit_of(int name) {
  return (unsigned)name < COUNT(limits) ? limits[name] : FAIL(EINVAL);
}

/* glibc looks at the file only for the limits that differ between file systems. */
long pathconf(const char *path, int name) {
  if (!*path) return FAIL(ENOENT);
  return (name == _PC_LINK_MAX || name == _PC_NAME_MAX) && !has_path(path) ? -1 : limit_of(name);
}

long fpathconf(int descriptor, int name) { return is_open(descriptor) ? limit_of(name) : -1; }

/* ---- Extended attributes ---- */

static int refuse(bool exists) {
  if (!exists) return -1;
  __pw_note_assumption("the file system has no extended attributes");
  return FAIL(ENOTSUP);
}

#define ATTRIBUTES(prefix, type, exists)                                                           \
  long prefix##getxattr(type file, UNUSED const char *name, UNUSED void *to, UNUSED size_t room) { \
    return refuse(exists(file));                                                                   \
  }                                                                                                \
  long prefix##listxattr(type file, UNUSED char *to, UNUSED size_t room) {                         \
    return refuse(exists(file));                                                                   \
  }                                                                                                \
  int prefix##setxattr(type file, UNUSED const char *name, UNUSED const void *value,               \
                       UNUSED size_t size, UNUSED int flags) {                                     \
    return refuse(exists(file));                                                                   \
  }                                                                                                \
  int prefix##removexattr(type file, UNUSED const char *name) { return refuse(exists(file)); }

ATTRIBUTES(, const char *, has_path)
ATTRIBUTES(l, const char *, has_link)
ATTRIBUTES(f, int, is_open)
