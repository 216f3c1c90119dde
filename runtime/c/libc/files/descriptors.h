/* Descriptors, and the open file descriptions that they share. At the start standard input is a
 * regular file whose bytes are an input, and the other two are pipes that discard what they get.
 *
 * As in the system's calls, a function that fails sets errno. */
#ifndef PW_RUNTIME_FILES_DESCRIPTORS_H
#define PW_RUNTIME_FILES_DESCRIPTORS_H

#include "nodes.h"

enum { MOST_DESCRIPTORS = 1024 };

typedef struct description {
  node *file;
  size_t offset;
  int flags;
  unsigned holders;
  bool reads, writes;
  /* A stream that has buffered less of an input file than glibc's would have; or NULL. */
  stream *reader;
} description;

description *__pw_find_description(int descriptor);
/* The same for a descriptor that the program has named. Where this is linked, the engine takes it
 * that standard input may be read. */
description *__pw_named_description(int descriptor);
/* Likewise, but not one that was opened with O_PATH. */
description *__pw_usable_description(int descriptor);

/* Gives the lowest free descriptor. `flags` are as for open. */
int __pw_open_node(node *file, int flags);

/* How many bytes a read would give without taking more than `wanted` from an input. For what is not
 * a regular file, `most`. */
size_t __pw_count_ready(description *from, size_t wanted, size_t most);
long __pw_read_description(description *from, void *to, size_t size);
long __pw_write_description(description *to, const void *from, size_t size);
long __pw_seek_description(description *of, long offset, int whence);

/* What descriptors ask of stdio: to follow a descriptor that now means something else, and to
 * buffer so many more bytes. */
void __pw_reconnect_streams(int descriptor);
void __pw_catch_up(stream *reader, size_t size);

int close(int descriptor);
int dup3(int old, int descriptor, int flags);
int fcntl(int descriptor, int command, ...);
long read(int descriptor, void *to, size_t size);
long write(int descriptor, const void *from, size_t size);

#endif
