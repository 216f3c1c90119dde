/* Walking a tree of folders: ftw and nftw. */
#include "paths.h"

enum { FTW_F, FTW_D, FTW_DNR, FTW_NS, FTW_SL, FTW_DP, FTW_SLN };
enum { FTW_PHYS = 1, FTW_CHDIR = 4, FTW_DEPTH = 8, FTW_ACTIONRETVAL = 16, ALL_FLAGS = 31 };
enum { FTW_SKIP_SUBTREE = 2, FTW_SKIP_SIBLINGS };

typedef struct position {
  int base, level;
} position;

typedef int visitor(const char *path, const struct stat *status, int type, position *where);
typedef int old_visitor(const char *path, const struct stat *status, int type);

/* Links can lead to a folder a second time. */
typedef struct seen {
  struct seen *next;
  uint64_t inode;
} seen;

typedef struct walker {
  visitor *visit;
  old_visitor *old_visit; /* in its place */
  int flags;
  int start; /* the working folder's descriptor, if the walk changes it */
  seen *folders;
  char path[PATH_ROOM + LONGEST_NAME + 2];
} walker;

static int report(walker *self, const struct stat *status, int type, position where) {
  if (self->visit) return self->visit(self->path, status, type, &where);
  return self->old_visit(self->path, status, type == FTW_SLN ? FTW_NS : type);
}

/* Goes to the folder that the path's first bytes name, if the walk is to. */
static void enter(walker *self, size_t size) {
  if (!(self->flags & FTW_CHDIR)) return;
  char kept = self->path[size];
  self->path[size] = '\0';
  node *folder = __pw_find_node(self->start, self->path, AT_EMPTY_PATH);
  self->path[size] = kept;
  if (folder && is_kind(folder, S_IFDIR)) __pw_set_working_folder(folder);
}

static bool is_new(walker *self, uint64_t inode) {
  if (self->flags & FTW_PHYS) return true;
  for (const seen *at = self->folders; at; at = at->next)
    if (at->inode == inode) return false;
  self->folders =
      memcpy(__pw_allocate(NULL, sizeof(seen)), &(seen){self->folders, inode}, sizeof(seen));
  return true;
}

static bool asks(const walker *self, int result, int action) {
  return self->flags & FTW_ACTIONRETVAL && result == action;
}

static int walk_file(walker *self, position where);

static int walk_entries(walker *self, listing *list, int level) {
  size_t size = strlen(self->path), base = size + (self->path[size - 1] != '/');
  if (size >= PATH_ROOM) return FAIL(ENAMETOOLONG);
  int result = 0;
  for (const struct dirent *next; !result && (next = readdir(list));) {
    if (!strcmp(next->name, ".") || !strcmp(next->name, "..")) continue;
    self->path[base - 1] = '/';
    stpcpy(self->path + base, next->name);
    result = walk_file(self, (position){(int)base, level});
  }
  self->path[size] = '\0';
  return asks(self, result, FTW_SKIP_SIBLINGS) ? 0 : result;
}

static int walk_folder(walker *self, const struct stat *status, position where) {
  int descriptor = openat(self->start, self->path, O_RDONLY | O_DIRECTORY);
  if (descriptor < 0) return errno == EACCES ? report(self, status, FTW_DNR, where) : -1;
  listing *list = fdopendir(descriptor);
  int result = self->flags & FTW_DEPTH ? 0 : report(self, status, FTW_D, where);
  if (!result) result = walk_entries(self, list, where.level + 1);
  closedir(list);
  if (result || !(self->flags & FTW_DEPTH)) return result;
  enter(self, strlen(self->path));
  return report(self, status, FTW_DP, where);
}

static int type_of(walker *self, struct stat *status) {
  if (!fstatat(self->start, self->path, status, self->flags & FTW_PHYS ? AT_SYMLINK_NOFOLLOW : 0)) {
    unsigned kind = status->mode & S_IFMT;
    return kind == S_IFDIR ? FTW_D : kind == S_IFLNK ? FTW_SL : FTW_F;
  }
  if (errno != ENOENT && errno != EACCES) return -1;
  return fstatat(self->start, self->path, status, AT_SYMLINK_NOFOLLOW) ? FTW_NS : FTW_SLN;
}

static int walk_file(walker *self, position where) {
  struct stat status = {0};
  int type = type_of(self, &status), result = 0;
  if (type < 0 || (type == FTW_NS && !where.level)) return -1;
  enter(self, (size_t)where.base);
  if (type != FTW_D)
    result = report(self, &status, type, where);
  else if (is_new(self, status.inode))
    result = walk_folder(self, &status, where);
  return asks(self, result, FTW_SKIP_SUBTREE) ? 0 : result;
}

static int walk_tree(walker *self, const char *path) {
  size_t size = strlen(path);
  if (size >= PATH_ROOM) return FAIL(ENAMETOOLONG);
  while (size > 1 && path[size - 1] == '/') size--;
  memcpy(self->path, path, size);
  while (size && path[size - 1] != '/') size--;
  node *working = __pw_working_folder();
  self->start = self->flags & FTW_CHDIR ? __pw_open_node(working, O_PATH) : AT_FDCWD;
  int result = walk_file(self, (position){(int)size, 0});
  if (self->start >= 0) {
    close(self->start);
    __pw_set_working_folder(working);
  }
  for (seen *next; self->folders; self->folders = next) {
    next = self->folders->next;
    free(self->folders);
  }
  return asks(self, result, FTW_SKIP_SIBLINGS) ? 0 : result;
}

int nftw(const char *path, visitor *visit, UNUSED int descriptors, int flags) {
  if (flags & ~ALL_FLAGS) return FAIL(EINVAL);
  return walk_tree(&(walker){.visit = visit, .flags = flags}, path);
}

int ftw(const char *path, old_visitor *visit, UNUSED int descriptors) {
  return walk_tree(&(walker){.old_visit = visit}, path);
}

int nftw64(const char *path, visitor *visit, int descriptors, int flags) {
  return nftw(path, visit, descriptors, flags);
}

int ftw64(const char *path, old_visitor *visit, int descriptors) {
  return ftw(path, visit, descriptors);
}
