/* A node is a file of any kind, apart from its names: what Linux calls an inode. All nodes live in
 * the program's own memory, so nothing that it does to them reaches the system.
 *
 * The bytes of an input file are asked for only as they are needed, so inputs of different lengths
 * share the start of their paths. Whatever is not a regular file is reached through pointers to
 * functions, so that a program is linked with only the kinds that it can meet. */
#ifndef PW_RUNTIME_FILES_NODES_H
#define PW_RUNTIME_FILES_NODES_H

#include "given.h"
#include "linux.h"

/* Those of standard input, output and error come first. */
enum { FIRST_INODE = 4 };

typedef struct node node;

/* How a file that is not regular is read and written. `flags` are as for open. */
typedef struct device {
  long (*read)(node *file, void *to, size_t size, int flags);
  long (*write)(node *file, const void *from, size_t size, int flags);
  void (*close)(void); /* may be NULL */
  bool discards;       /* every write succeeds, and nobody sees it */
  uint64_t number;
} device;

struct node {
  unsigned mode;
  unsigned links, holders; /* its names; and the descriptions, maps and the like that keep it */
  unsigned readers, writers;
  uint64_t inode;
  const device *device; /* NULL for a regular file or a symbolic link */

  /* Past what is `stored` come zeroes, both in the room and in the file. Bytes with no room are
   * borrowed. A pipe has been read up to `taken`. */
  char *bytes;
  size_t size, stored, room, taken;
  const char *input; /* the stream that has the rest of the bytes, until that has ended */
  /* For a file with shared maps: copies a range from them, or to them. */
  void (*share)(node *file, size_t offset, size_t size, bool to_maps);

  struct entry *entries;        /* of a folder */
  node *parent;                 /* likewise */
  const pw_c_given_file *given; /* a folder's until it is read; that of a descriptor's name */
  bool is_made;                 /* by the program, so nothing is assumed of what it holds */
  struct timespec accessed, modified, changed;
};

static inline bool is_kind(const node *file, unsigned kind) {
  return (file->mode & S_IFMT) == kind;
}

/* Its address is also the event that any pipe has changed; see threads/scheduler.h. */
extern const device __pw_pipe_device;

/* The present, without moving the clock. */
static inline void stamp(struct timespec *time) {
  time->seconds = START_TIME + __pw_now / SECOND;
  time->nanoseconds = __pw_now % SECOND;
}

/* Notes that its content has changed. */
void __pw_touch_node(node *file);
/* With no links and no holders. */
node *__pw_new_node(unsigned mode);
/* Frees the node if nothing names or holds it. */
void __pw_collect_node(node *file);

/* Takes bytes from the file's input until there are so many, or it has ended. */
void __pw_fetch(node *file, size_t wanted);
size_t __pw_size_of(node *file);
size_t __pw_read_node(node *file, size_t offset, void *to, size_t size);
void __pw_write_node(node *file, size_t offset, const void *from, size_t size);
void __pw_resize_node(node *file, size_t size);

/* The device of a kind from PW_C_GIVEN_NULL on. */
const device *__pw_given_device(pw_c_given_kind kind);

#endif
