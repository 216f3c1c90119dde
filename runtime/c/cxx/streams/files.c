/* The file under a std::filebuf, on the libc's descriptors. */
#include "streams.h"

int open(const char *path, int flags, ...);
int close(int descriptor);
long read(int descriptor, void *bytes, size_t size);
long write(int descriptor, const void *bytes, size_t size);
long lseek(int descriptor, long offset, int origin);

/* In place of a pointer to a FILE. The headers only copy it, and clear it. */
typedef struct file {
  long descriptor_plus_one;
  bool is_own;
} file;

#define MEMBER(name) "_ZNSt12__basic_fileIcE" name
#define DESCRIPTOR(self) ((int)(self)->descriptor_plus_one - 1)

enum { APPENDS = 1, READS = 8, WRITES = 16, TRUNCATES = 32 };

/* Linux's flags for a mode; or -1 if it means nothing. */
static int flags_for(int mode) {
  enum { WRITE_ONLY = 1, READ_WRITE = 2, CREATE = 0100, TRUNCATE = 01000, APPEND = 02000 };
  int access = mode & READS ? READ_WRITE : WRITE_ONLY;
  if (mode & APPENDS) return mode & TRUNCATES ? -1 : access | CREATE | APPEND;
  if (!(mode & WRITES)) return (mode & (READS | TRUNCATES)) == READS ? 0 : -1;
  return mode & READS && !(mode & TRUNCATES) ? access : access | CREATE | TRUNCATE;
}

DEFINE(void, make_file, (file * self), MEMBER("C1EP15pthread_mutex_t")) { *self = (file){0}; }

DEFINE(bool, is_open, (const file *self), "_ZNKSt12__basic_fileIcE7is_openEv") {
  return self->descriptor_plus_one;
}

DEFINE(file *, open_file, (file * self, const char *path, int mode, int permissions),
       MEMBER("4openEPKcSt13_Ios_Openmodei")) {
  if (is_open(self) || flags_for(mode) < 0) return NULL;
  self->descriptor_plus_one = open(path, flags_for(mode), permissions) + 1;
  return is_open(self) ? self : NULL;
}

DEFINE(file *, close_file, (file * self), MEMBER("5closeEv")) {
  bool is_closed = is_open(self) && close(DESCRIPTOR(self)) == 0;
  make_file(self);
  return is_closed ? self : NULL;
}

DEFINE(void, destroy_file, (file * self), MEMBER("D1Ev")) { close_file(self); }

DEFINE(long, read_file, (file * self, char *bytes, long size), MEMBER("6xsgetnEPcl")) {
  return read(DESCRIPTOR(self), bytes, (size_t)size);
}

DEFINE(long, write_file, (file * self, const char *bytes, long size), MEMBER("6xsputnEPKcl")) {
  long count = size ? write(DESCRIPTOR(self), bytes, (size_t)size) : 0;
  return count < 0 ? 0 : count;
}

DEFINE(long, write_twice,
       (file * self, const char *first, long size, const char *second, long more),
       MEMBER("8xsputn_2EPKclS2_l")) {
  long count = write_file(self, first, size);
  return count < size ? count : count + write_file(self, second, more);
}

/* The origins have the numbers of SEEK_SET and its kin. */
DEFINE(long, seek_file, (file * self, long offset, int origin),
       MEMBER("7seekoffElSt12_Ios_Seekdir")) {
  return lseek(DESCRIPTOR(self), offset, origin);
}

DEFINE(long, count_left, (file * self), MEMBER("9showmanycEv")) {
  enum { FROM_START, FROM_HERE, FROM_END };
  long here = seek_file(self, 0, FROM_HERE);
  if (here < 0) return 0;
  long end = seek_file(self, 0, FROM_END);
  seek_file(self, here, FROM_START);
  return end > here ? end - here : 0;
}
