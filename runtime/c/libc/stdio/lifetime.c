/* Opening streams on descriptors, and closing streams of any kind. */
#include "../files/paths.h"
#include "stream.h"

enum { MODE_LETTERS = 7, OF_ACCESS = NO_READS | NO_WRITES | APPENDS };

int __pw_read_mode(const char *mode) {
  int flags = O_RDONLY;
  if (*mode == 'w' || *mode == 'a')
    flags = O_WRONLY | O_CREAT | (*mode == 'w' ? O_TRUNC : O_APPEND);
  else if (*mode != 'r')
    return FAIL(EINVAL);
  for (int i = 1; i < MODE_LETTERS && mode[i]; i++) {
    if (mode[i] == '+') flags = (flags & ~O_ACCMODE) | O_RDWR;
    if (mode[i] == 'x') flags |= O_EXCL;
    if (mode[i] == 'e') flags |= O_CLOEXEC;
  }
  return flags;
}

static int stream_flags(int flags) {
  int access = flags & O_ACCMODE;
  return STREAM_MAGIC | (access == O_RDONLY ? NO_WRITES : 0) | (access == O_WRONLY ? NO_READS : 0) |
         (flags & O_APPEND ? APPENDS : 0);
}

stream *__pw_new_stream(int flags) {
  stream *made = __pw_allocate(NULL, sizeof *made);
  made->flags = stream_flags(flags);
  made->block = FILE_BLOCK;
  made->descriptor = -1;
  made->next = __pw_streams;
  return __pw_streams = made;
}

/* A stream that can only append starts at the end. */
static stream *attach(stream *to, int descriptor, bool may_move) {
  to->descriptor = descriptor;
  __pw_connect(to);
  description *open = __pw_find_description(descriptor);
  if (may_move && (to->flags & OF_ACCESS) == (NO_READS | APPENDS) && !open->file->device)
    open->offset = __pw_size_of(open->file);
  return to;
}

stream *fopen(const char *path, const char *mode) {
  int flags = __pw_read_mode(mode);
  int descriptor = flags < 0 ? -1 : openat(AT_FDCWD, path, flags, 0666);
  return descriptor < 0 ? NULL : attach(__pw_new_stream(flags), descriptor, true);
}

stream *fdopen(int descriptor, const char *mode) {
  int flags = __pw_read_mode(mode), access = flags & O_ACCMODE;
  description *open = flags < 0 ? NULL : __pw_named_description(descriptor);
  if (!open) return NULL;
  if ((access != O_WRONLY && !open->reads) || (access != O_RDONLY && !open->writes))
    return FAIL_NULL(EINVAL);
  bool was_appending = open->flags & O_APPEND;
  open->flags |= flags & O_APPEND;
  return attach(__pw_new_stream(flags), descriptor, !was_appending);
}

stream *tmpfile(void) {
  int descriptor = __pw_open_node(__pw_new_node(S_IFREG | 0600), O_RDWR | O_LARGEFILE);
  return descriptor < 0 ? NULL : attach(__pw_new_stream(O_RDWR), descriptor, false);
}

/* Leaves a stream that has no source, and that fails whatever is asked of it. */
static void detach(stream *old) {
  free(old->buffer);
  free(old->write_start);
  *old = (stream){.flags = STREAM_MAGIC | NO_READS | NO_WRITES,
                  .next = old->next,
                  .descriptor = -1,
                  .block = FILE_BLOCK};
  __pw_connect(old);
}

static int close_source(stream *old) {
  if (!old->functions) return close(old->descriptor);
  return old->functions->close ? old->functions->close(old->cookie) : 0;
}

int fclose(stream *old) {
  int drained = drain(old), closed = close_source(old);
  detach(old);
  if (!__pw_is_standard(old)) {
    stream **link = &__pw_streams;
    while (*link != old) link = &(*link)->next;
    *link = old->next;
    free(old);
  }
  return closed ? closed : drained;
}

static int open_again(const char *path, int old, int flags) {
  if (flags < 0) return -1;
  if (path) return openat(AT_FDCWD, path, flags, 0666);
  const description *open = __pw_find_description(old);
  return open ? __pw_open_old(open->file, flags) : -1;
}

/* The stream keeps its descriptor's number. */
stream *freopen(const char *path, const char *mode, stream *old) {
  if (old->functions) __pw_unsupported("freopen of a stream that has no descriptor");
  fflush(old);
  int kept = old->descriptor, flags = __pw_read_mode(mode);
  int descriptor = open_again(path, kept, flags), error = errno;
  detach(old);
  if (kept >= 0 && kept != descriptor) {
    if (descriptor >= 0) dup3(descriptor, kept, flags & O_CLOEXEC);
    close(descriptor >= 0 ? descriptor : kept);
  }
  errno = error;
  if (descriptor < 0) return NULL;
  old->flags = stream_flags(flags);
  return attach(old, kept >= 0 ? kept : descriptor, true);
}

int fcloseall(void) { return fflush(NULL); }
stream *fopen64(const char *path, const char *mode) { return fopen(path, mode); }
stream *tmpfile64(void) { return tmpfile(); }
stream *freopen64(const char *path, const char *mode, stream *old) {
  return freopen(path, mode, old);
}
