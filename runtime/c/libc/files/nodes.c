/* The bytes of files. */
#include "nodes.h"

#include "../streams.h"

enum { FIRST_ROOM = 64, MOST_STORED = 128 << 20 };

bool __pw_reads_ahead;

void __pw_touch_node(node *file) {
  stamp(&file->modified);
  file->changed = file->modified;
}

node *__pw_new_node(unsigned mode) {
  static uint64_t count;
  node *file = __pw_allocate(NULL, sizeof *file);
  file->mode = mode;
  file->inode = FIRST_INODE + count++;
  __pw_touch_node(file);
  file->accessed = file->modified;
  return file;
}

/* A folder stays, since those that were in it may still be open. */
void __pw_collect_node(node *file) {
  if (file->links || file->holders || is_kind(file, S_IFDIR)) return;
  if (file->room) free(file->bytes);
  free(file);
}

/* The room is a power of two, and so is concrete even where the size depends on the inputs. */
static void reserve(node *file, size_t size) {
  if (size <= file->room) return;
  if (size > MOST_STORED) __pw_unsupported("a file of more than 128 MiB");
  size_t room = file->room ? file->room : FIRST_ROOM;
  while (room < size || room < file->stored) room *= 2;
  char *borrowed = file->room ? NULL : file->bytes;
  file->bytes = __pw_allocate(borrowed ? NULL : file->bytes, room);
  if (borrowed) memcpy(file->bytes, borrowed, file->stored);
  file->room = room;
}

void __pw_fetch(node *file, size_t wanted) {
  while (file->input && file->stored < wanted) {
    if (file->stored == file->room) reserve(file, file->stored + 1);
    size_t asked = file->room - file->stored;
    if (!__pw_reads_ahead && wanted - file->stored < asked) asked = wanted - file->stored;
    size_t got = __pw_input(file->bytes + file->stored, asked, file->input, PW_C_REQUEST_READ, 1);
    file->size = file->stored += got;
    if (got < asked) file->input = NULL;
  }
}

size_t __pw_size_of(node *file) {
  __pw_fetch(file, SIZE_MAX);
  return file->size;
}

size_t __pw_read_node(node *file, size_t offset, void *to, size_t size) {
  if (file->input) __pw_fetch(file, size > LONG_MAX ? SIZE_MAX : offset + size);
  if (offset >= file->size) return 0;
  if (size > file->size - offset) size = file->size - offset;
  if (file->share) file->share(file, offset, size, false);
  if (file->size == file->stored) {
    memcpy(to, file->bytes + offset, size);
    return size;
  }
  memset(to, 0, size);
  if (offset < file->stored)
    memcpy(to, file->bytes + offset, size < file->stored - offset ? size : file->stored - offset);
  return size;
}

void __pw_write_node(node *file, size_t offset, const void *from, size_t size) {
  if (!size) return;
  __pw_require_readable(from, size);
  __pw_fetch(file, SIZE_MAX);
  reserve(file, offset + size);
  memcpy(file->bytes + offset, from, size);
  if (file->stored < offset + size) file->stored = offset + size;
  if (file->size < file->stored) file->size = file->stored;
  if (file->share) file->share(file, offset, size, true);
  __pw_touch_node(file);
}

void __pw_resize_node(node *file, size_t size) {
  __pw_fetch(file, size);
  file->input = NULL;
  if (size < file->stored) {
    if (file->room) memset(file->bytes + size, 0, file->stored - size);
    file->stored = size;
  }
  file->size = size;
  __pw_touch_node(file);
}
