/* The tree of folders, and the resolution of paths in it. It starts as files/given.h describes.
 *
 * `at` is a descriptor of the folder that a relative path starts from, or AT_FDCWD. As in the
 * system's calls, a function that fails sets errno. */
#ifndef PW_RUNTIME_FILES_PATHS_H
#define PW_RUNTIME_FILES_PATHS_H

#include "descriptors.h"

/* A name in a folder. They are listed in the order in which they were made. */
typedef struct entry {
  struct entry *next;
  node *file;
  char name[];
} entry;

/* Where a path leads. */
typedef struct place {
  node *folder, *file; /* the file is NULL if the folder has no such name */
  entry *entry;        /* NULL too if the path is "/", or ends in "." or ".." */
  const char *name;    /* the last part, of `size` bytes and with no NUL of its own */
  size_t size;
  bool ends_in_slash;
} place;

/* Resolves a path whose last part need not exist. */
bool __pw_locate(int at, const char *path, bool follows, place *found);
/* The same for one that is to be made, and so must not. */
bool __pw_locate_new(int at, const char *path, bool is_folder, place *found);
/* The same for one that must. `flags` may have AT_SYMLINK_NOFOLLOW and AT_EMPTY_PATH. */
bool __pw_locate_old(int at, const char *path, int flags, place *found);
node *__pw_find_node(int at, const char *path, int flags);
/* Fails with ENOENT, and states the assumption that is behind that. */
int __pw_miss(const node *folder, const char *path);

/* Whether its owner has these of R_OK, W_OK and X_OK. */
bool __pw_permits(const node *file, unsigned wanted);
entry *__pw_entries_of(node *folder);
void __pw_add_entry(const place *where, node *file);
/* Does not collect the node. */
void __pw_remove_entry(const place *where);
/* A new node at a place that has none, with the umask applied to its mode. NULL if not permitted.
 */
node *__pw_make_node(const place *where, unsigned mode);

node *__pw_working_folder(void);
void __pw_set_working_folder(node *folder);

/* Opens a node that exists, or fails for NULL. `flags` are as for open. */
int __pw_open_old(node *file, int flags);

int openat(int at, const char *path, int flags, ...);
int mkdir(const char *path, unsigned mode);
int fstatat(int at, const char *path, struct stat *to, int flags);

typedef struct listing listing;
listing *fdopendir(int descriptor);
struct dirent *readdir(listing *folder);
int closedir(listing *folder);

#endif
