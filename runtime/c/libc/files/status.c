/* What a file has besides its bytes: its kind, permissions, owner and times. */
#include "../process/process.h"
#include "paths.h"

enum { FILES_DEVICE = 0x801, SECTOR = 512 };
enum { UTIME_OMIT = (1 << 30) - 2, UTIME_NOW };
enum { AT_EACCESS = 0x200, STATX_BASIC_STATS = 0x7ff };

struct statx {
  uint32_t mask, block_size;
  uint64_t attributes;
  uint32_t links, owner, group, mode;
  uint64_t inode, size, blocks, known_attributes;
  struct timespec accessed, born, changed, modified;
  uint32_t represented_major, represented_minor, major, minor;
  uint64_t reserved[14];
};

static node *file_of(const description *open) { return open ? open->file : NULL; }

/* ---- Asking ---- */

static int describe(node *file, struct stat *to) {
  if (!file) return -1;
  __pw_note_assumption("every file belongs to the user, and none is older than the run");
  long size = file->device ? 0 : (long)__pw_size_of(file);
  *to = (struct stat){.device = FILES_DEVICE,
                      .inode = file->inode,
                      .links = is_kind(file, S_IFIFO) && !file->links ? 1 : file->links,
                      .mode = file->mode,
                      .owner = USER_ID,
                      .group = GROUP_ID,
                      .represented_device = file->device ? file->device->number : 0,
                      .size = size,
                      .block_size = FILE_BLOCK,
                      .blocks = (long)(file->stored + FILE_BLOCK - 1) / FILE_BLOCK *
                                (FILE_BLOCK / SECTOR),
                      .accessed = file->accessed,
                      .modified = file->modified,
                      .changed = file->changed};
  return 0;
}

/* A folder is also linked from itself and from those in it. */
static int describe_any(node *file, struct stat *to) {
  if (describe(file, to)) return -1;
  if (!is_kind(file, S_IFDIR) || !file->links) return 0;
  to->size = FILE_BLOCK;
  to->blocks = FILE_BLOCK / SECTOR;
  to->links++;
  for (const entry *at = __pw_entries_of(file); at; at = at->next)
    to->links += is_kind(at->file, S_IFDIR);
  return 0;
}

int fstatat(int at, const char *path, struct stat *to, int flags) {
  return describe_any(__pw_find_node(at, path, flags), to);
}

int fstat(int descriptor, struct stat *to) {
  return describe_any(file_of(__pw_named_description(descriptor)), to);
}

int stat(const char *path, struct stat *to) { return fstatat(AT_FDCWD, path, to, 0); }
int lstat(const char *path, struct stat *to) {
  return fstatat(AT_FDCWD, path, to, AT_SYMLINK_NOFOLLOW);
}
int stat64(const char *path, struct stat *to) { return stat(path, to); }
int lstat64(const char *path, struct stat *to) { return lstat(path, to); }
int fstat64(int descriptor, struct stat *to) { return fstat(descriptor, to); }

int fstatat64(int at, const char *path, struct stat *to, int flags) {
  return fstatat(at, path, to, flags);
}

int statx(int at, const char *path, int flags, UNUSED unsigned mask, struct statx *to) {
  struct stat plain;
  if (fstatat(at, path, &plain, flags)) return -1;
  *to = (struct statx){.mask = STATX_BASIC_STATS,
                       .block_size = FILE_BLOCK,
                       .links = (uint32_t)plain.links,
                       .owner = plain.owner,
                       .group = plain.group,
                       .mode = plain.mode,
                       .inode = plain.inode,
                       .size = (uint64_t)plain.size,
                       .blocks = (uint64_t)plain.blocks,
                       .accessed = plain.accessed,
                       .changed = plain.changed,
                       .modified = plain.modified,
                       .represented_major = (uint32_t)plain.represented_device >> 8,
                       .represented_minor = plain.represented_device & 0xff,
                       .major = FILES_DEVICE >> 8,
                       .minor = FILES_DEVICE & 0xff};
  return 0;
}

int faccessat(int at, const char *path, int wanted, int flags) {
  if (wanted & ~(R_OK | W_OK | X_OK) || flags & ~(AT_EACCESS | AT_SYMLINK_NOFOLLOW | AT_EMPTY_PATH))
    return FAIL(EINVAL);
  const node *file = __pw_find_node(at, path, flags);
  return file && __pw_permits(file, (unsigned)wanted) ? 0 : -1;
}

int access(const char *path, int wanted) { return faccessat(AT_FDCWD, path, wanted, 0); }
int eaccess(const char *path, int wanted) { return access(path, wanted); }
int euidaccess(const char *path, int wanted) { return access(path, wanted); }

/* ---- Permissions and owners ---- */

static int set_mode(node *file, unsigned mode) {
  if (!file) return -1;
  if (is_kind(file, S_IFLNK)) return FAIL(ENOTSUP);
  file->mode = (file->mode & S_IFMT) | (mode & ALLPERMS);
  stamp(&file->changed);
  return 0;
}

int fchmodat(int at, const char *path, unsigned mode, int flags) {
  return set_mode(__pw_find_node(at, path, flags), mode);
}

int fchmod(int descriptor, unsigned mode) {
  return set_mode(file_of(__pw_usable_description(descriptor)), mode);
}

int chmod(const char *path, unsigned mode) { return fchmodat(AT_FDCWD, path, mode, 0); }
int lchmod(const char *path, unsigned mode) {
  return fchmodat(AT_FDCWD, path, mode, AT_SYMLINK_NOFOLLOW);
}

/* A user cannot give a file away. */
static int set_owner(const node *file, int owner, int group) {
  if (!file) return -1;
  bool stays = (owner == -1 || owner == USER_ID) && (group == -1 || group == GROUP_ID);
  return stays ? 0 : FAIL(EPERM);
}

int fchownat(int at, const char *path, int owner, int group, int flags) {
  return set_owner(__pw_find_node(at, path, flags), owner, group);
}

int fchown(int descriptor, int owner, int group) {
  return set_owner(file_of(__pw_usable_description(descriptor)), owner, group);
}

int chown(const char *path, int owner, int group) {
  return fchownat(AT_FDCWD, path, owner, group, 0);
}

int lchown(const char *path, int owner, int group) {
  return fchownat(AT_FDCWD, path, owner, group, AT_SYMLINK_NOFOLLOW);
}

/* ---- Times ---- */

static bool is_valid(const struct timespec *time) {
  return (unsigned long)time->nanoseconds < SECOND || time->nanoseconds == UTIME_NOW ||
         time->nanoseconds == UTIME_OMIT;
}

static void set_time(struct timespec *time, const struct timespec *given) {
  if (!given || given->nanoseconds == UTIME_NOW)
    stamp(time);
  else if (given->nanoseconds != UTIME_OMIT)
    *time = *given;
}

static int set_times(node *file, const struct timespec *times) {
  if (!file) return -1;
  if (times && (!is_valid(times) || !is_valid(times + 1))) return FAIL(EINVAL);
  set_time(&file->accessed, times);
  set_time(&file->modified, times ? times + 1 : NULL);
  stamp(&file->changed);
  return 0;
}

static int set_coarse_times(node *file, const struct timeval *times) {
  if (!times) return set_times(file, NULL);
  struct timespec fine[2];
  for (int i = 0; i < 2; i++) {
    long part = times[i].microseconds;
    bool is_part = part >= 0 && part < SECOND / MICROSECOND;
    fine[i] = (struct timespec){times[i].seconds, is_part ? part * MICROSECOND : -1};
  }
  return set_times(file, fine);
}

int utimensat(int at, const char *path, const struct timespec *times, int flags) {
  return path ? set_times(__pw_find_node(at, path, flags), times) : FAIL(EINVAL);
}

int futimens(int descriptor, const struct timespec *times) {
  return set_times(file_of(__pw_usable_description(descriptor)), times);
}

int futimes(int descriptor, const struct timeval *times) {
  return set_coarse_times(file_of(__pw_usable_description(descriptor)), times);
}

int futimesat(int at, const char *path, const struct timeval *times) {
  return path ? set_coarse_times(__pw_find_node(at, path, 0), times) : futimes(at, times);
}

int lutimes(const char *path, const struct timeval *times) {
  return set_coarse_times(__pw_find_node(AT_FDCWD, path, AT_SYMLINK_NOFOLLOW), times);
}

int utimes(const char *path, const struct timeval *times) {
  return futimesat(AT_FDCWD, path, times);
}

int utime(const char *path, const long *seconds) {
  return utimes(path, seconds ? (struct timeval[]){{seconds[0], 0}, {seconds[1], 0}} : NULL);
}
