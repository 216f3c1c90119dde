/* Reading, writing and seeking through descriptors. */
#include "descriptors.h"

enum { MOST_VECTORS = 1024, LAST_ADVICE = 5, FALLOC_FL_KEEP_SIZE = 1 };

typedef struct vector {
  void *bytes;
  size_t size;
} vector;

/* ---- Descriptions ---- */

size_t __pw_count_ready(description *from, size_t wanted, size_t most) {
  node *file = from->file;
  if (file->device) return most;
  if (file->input) __pw_fetch(file, from->offset + wanted);
  if (from->offset >= file->size) return 0;
  return file->size - from->offset < most ? file->size - from->offset : most;
}

long __pw_read_description(description *from, void *to, size_t size) {
  node *file = from->file;
  if (!from->reads) return FAIL(EBADF);
  if (file->device) return file->device->read(file, to, size, from->flags);
  size = __pw_read_node(file, from->offset, to, size);
  from->offset += size;
  return (long)size;
}

long __pw_write_description(description *to, const void *from, size_t size) {
  node *file = to->file;
  if (!to->writes) return FAIL(EBADF);
  if (file->device) {
    __pw_require_readable(from, size);
    return file->device->discards ? (long)size : file->device->write(file, from, size, to->flags);
  }
  __pw_note_assumption("writing to a file does not fail");
  if (!size) return 0;
  if (to->flags & O_APPEND) to->offset = __pw_size_of(file);
  __pw_write_node(file, to->offset, from, size);
  to->offset += size;
  return (long)size;
}

long __pw_seek_description(description *of, long offset, int whence) {
  node *file = of->file;
  size_t target = (size_t)offset;
  if ((unsigned)whence > SEEK_HOLE) return FAIL(EINVAL);
  if (is_kind(file, S_IFIFO)) return FAIL(ESPIPE);
  if (is_kind(file, S_IFCHR)) return 0;
  if (whence == SEEK_CUR) target += of->offset;
  if (whence == SEEK_END) target += __pw_size_of(file);
  if (whence >= SEEK_DATA && target >= __pw_size_of(file)) return FAIL(ENXIO);
  if (whence == SEEK_HOLE) target = file->size;
  if (target > LONG_MAX) return FAIL(EINVAL);
  of->reader = NULL;
  return (long)(of->offset = target);
}

/* ---- At the offset ---- */

long read(int descriptor, void *to, size_t size) {
  description *from = __pw_named_description(descriptor);
  if (!from) return -1;
  if (from->reader) __pw_catch_up(from->reader, -from->offset % FILE_BLOCK);
  from->reader = NULL;
  if (from->file->input)
    __pw_note_assumption("an input is a regular file, so a read is short only at its end");
  return __pw_read_description(from, to, size);
}

long write(int descriptor, const void *from, size_t size) {
  description *to = __pw_find_description(descriptor);
  return to ? __pw_write_description(to, from, size) : -1;
}

long lseek(int descriptor, long offset, int whence) {
  description *of = __pw_usable_description(descriptor);
  return of ? __pw_seek_description(of, offset, whence) : -1;
}

long lseek64(int descriptor, long offset, int whence) { return lseek(descriptor, offset, whence); }

/* A vector is filled before the next is begun, and a pipe is waited for only at the start. */
static long move_vectors(description *open, const vector *vectors, int count, bool writes) {
  if (!(writes ? open->writes : open->reads)) return FAIL(EBADF);
  if ((unsigned)count > MOST_VECTORS) return FAIL(EINVAL);
  long total = 0;
  for (const vector *at = vectors; count--; at++) {
    if (!writes && total && is_kind(open->file, S_IFIFO) && !open->file->size) break;
    long done = writes ? __pw_write_description(open, at->bytes, at->size)
                       : __pw_read_description(open, at->bytes, at->size);
    if (done < 0) return total ? total : -1;
    total += done;
    if ((size_t)done < at->size) break;
  }
  return total;
}

long readv(int descriptor, const vector *vectors, int count) {
  description *from = __pw_named_description(descriptor);
  return from ? move_vectors(from, vectors, count, false) : -1;
}

long writev(int descriptor, const vector *vectors, int count) {
  description *to = __pw_find_description(descriptor);
  return to ? move_vectors(to, vectors, count, true) : -1;
}

/* ---- At a given position ---- */

/* Makes a description of its own, so that the descriptor's offset stays. */
static bool place_copy(description *copy, int descriptor, long offset) {
  if (offset < 0) return !FAIL(EINVAL);
  description *open = __pw_named_description(descriptor);
  if (!open) return false;
  if (is_kind(open->file, S_IFIFO)) return !FAIL(ESPIPE);
  *copy = *open;
  copy->offset = (size_t)offset;
  return true;
}

long pread(int descriptor, void *to, size_t size, long offset) {
  description copy;
  return place_copy(&copy, descriptor, offset) ? __pw_read_description(&copy, to, size) : -1;
}

long pwrite(int descriptor, const void *from, size_t size, long offset) {
  description copy;
  return place_copy(&copy, descriptor, offset) ? __pw_write_description(&copy, from, size) : -1;
}

long preadv(int descriptor, const vector *vectors, int count, long offset) {
  description copy;
  return place_copy(&copy, descriptor, offset) ? move_vectors(&copy, vectors, count, false) : -1;
}

long pwritev(int descriptor, const vector *vectors, int count, long offset) {
  description copy;
  return place_copy(&copy, descriptor, offset) ? move_vectors(&copy, vectors, count, true) : -1;
}

long pread64(int descriptor, void *to, size_t size, long offset) {
  return pread(descriptor, to, size, offset);
}

long pwrite64(int descriptor, const void *from, size_t size, long offset) {
  return pwrite(descriptor, from, size, offset);
}

long preadv64(int descriptor, const vector *vectors, int count, long offset) {
  return preadv(descriptor, vectors, count, offset);
}

long pwritev64(int descriptor, const vector *vectors, int count, long offset) {
  return pwritev(descriptor, vectors, count, offset);
}

/* ---- From one descriptor to another ---- */

typedef struct end {
  description *open, copy;
  long *offset; /* where to work in place of the descriptor's offset, or NULL */
} end;

static bool open_end(end *side, int descriptor, long *offset) {
  side->offset = offset;
  side->open = offset ? &side->copy : __pw_named_description(descriptor);
  return offset ? place_copy(&side->copy, descriptor, *offset) : side->open != NULL;
}

static bool open_ends(end ends[2], int from, long *from_offset, int to, long *to_offset) {
  if (!open_end(&ends[0], from, from_offset) || !open_end(&ends[1], to, to_offset)) return false;
  return (ends[0].open->reads && ends[1].open->writes) || !FAIL(EBADF);
}

static long copy_between(end ends[2], size_t size) {
  description *from = ends[0].open, *to = ends[1].open;
  node *target = to->file;
  if (to->flags & O_APPEND || is_kind(from->file, S_IFDIR)) return FAIL(EINVAL);
  size_t most = from->file->device ? PIPE_ROOM : SIZE_MAX;
  if (is_kind(target, S_IFIFO) && !target->device->discards &&
      target->size - target->taken < PIPE_ROOM)
    most = PIPE_ROOM - (target->size - target->taken);
  if (size > most) size = most;
  size = __pw_count_ready(from, size > LONG_MAX ? LONG_MAX : size, size);
  char *bytes = __pw_allocate(NULL, size);
  long done = __pw_read_description(from, bytes, size);
  if (done > 0) done = __pw_write_description(to, bytes, (size_t)done);
  free(bytes);
  for (int i = 0; i < 2 && done > 0; i++)
    if (ends[i].offset) *ends[i].offset += done;
  return done;
}

long sendfile(int to, int from, long *offset, size_t size) {
  end ends[2];
  if (!open_ends(ends, from, offset, to, NULL)) return -1;
  return is_kind(ends[0].open->file, S_IFIFO) ? FAIL(EINVAL) : copy_between(ends, size);
}

long sendfile64(int to, int from, long *offset, size_t size) {
  return sendfile(to, from, offset, size);
}

long splice(int from, long *from_offset, int to, long *to_offset, size_t size,
            UNUSED unsigned flags) {
  end ends[2];
  if (!open_ends(ends, from, from_offset, to, to_offset)) return -1;
  bool has_pipe = is_kind(ends[0].open->file, S_IFIFO) || is_kind(ends[1].open->file, S_IFIFO);
  return has_pipe ? copy_between(ends, size) : FAIL(EINVAL);
}

long copy_file_range(int from, long *from_offset, int to, long *to_offset, size_t size,
                     unsigned flags) {
  end ends[2];
  if (!open_ends(ends, from, from_offset, to, to_offset)) return -1;
  if (flags || ends[0].open->file->device || ends[1].open->file->device) return FAIL(EINVAL);
  return ends[1].open->flags & O_APPEND ? FAIL(EBADF) : copy_between(ends, size);
}

/* ---- Sizes, and what concerns only a disk ---- */

int ftruncate(int descriptor, long size) {
  if (size < 0) return FAIL(EINVAL);
  description *open = __pw_usable_description(descriptor);
  if (!open) return -1;
  if (!open->writes || open->file->device) return FAIL(EINVAL);
  __pw_resize_node(open->file, (size_t)size);
  return 0;
}

int fallocate(int descriptor, int mode, long offset, long size) {
  description *open = __pw_usable_description(descriptor);
  if (!open) return -1;
  if (offset < 0 || size <= 0) return FAIL(EINVAL);
  if (!open->writes) return FAIL(EBADF);
  if (open->file->device) return FAIL(is_kind(open->file, S_IFIFO) ? ESPIPE : ENODEV);
  if (mode & ~FALLOC_FL_KEEP_SIZE) return FAIL(ENOTSUP);
  if (size > LONG_MAX - offset) return FAIL(EFBIG);
  if (!mode && __pw_size_of(open->file) < (size_t)(offset + size))
    __pw_resize_node(open->file, (size_t)(offset + size));
  return 0;
}

/* For the functions that return their error, and leave errno alone. */
static int take_error(int result, int before) {
  int number = result ? errno : 0;
  errno = before;
  return number;
}

int posix_fallocate(int descriptor, long offset, long size) {
  int before = errno;
  return take_error(fallocate(descriptor, 0, offset, size), before);
}

int posix_fadvise(int descriptor, UNUSED long offset, long size, int advice) {
  int before = errno;
  description *open = __pw_usable_description(descriptor);
  if (!open) return take_error(-1, before);
  if (is_kind(open->file, S_IFIFO)) return ESPIPE;
  return size < 0 || (unsigned)advice > LAST_ADVICE ? EINVAL : 0;
}

int fsync(int descriptor) {
  description *open = __pw_usable_description(descriptor);
  if (!open) return -1;
  return is_kind(open->file, S_IFREG) || is_kind(open->file, S_IFDIR) ? 0 : FAIL(EINVAL);
}

int fdatasync(int descriptor) { return fsync(descriptor); }
int syncfs(int descriptor) { return __pw_usable_description(descriptor) ? 0 : -1; }
void sync(void) {}
int ftruncate64(int descriptor, long size) { return ftruncate(descriptor, size); }

int fallocate64(int descriptor, int mode, long offset, long size) {
  return fallocate(descriptor, mode, offset, size);
}

int posix_fallocate64(int descriptor, long offset, long size) {
  return posix_fallocate(descriptor, offset, size);
}

int posix_fadvise64(int descriptor, long offset, long size, int advice) {
  return posix_fadvise(descriptor, offset, size, advice);
}
