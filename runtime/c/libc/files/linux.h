/* The numbers and structures that Linux on x86-64 has for files. */
#ifndef PW_RUNTIME_FILES_LINUX_H
#define PW_RUNTIME_FILES_LINUX_H

#include "../time/clock.h"

enum {
  O_RDONLY = 0,
  O_WRONLY = 1,
  O_RDWR = 2,
  O_ACCMODE = 3,
  O_CREAT = 0100,
  O_EXCL = 0200,
  O_NOCTTY = 0400,
  O_TRUNC = 01000,
  O_APPEND = 02000,
  O_NONBLOCK = 04000,
  O_DIRECT = 040000,
  O_LARGEFILE = 0100000,
  O_DIRECTORY = 0200000,
  O_NOFOLLOW = 0400000,
  O_NOATIME = 01000000,
  O_CLOEXEC = 02000000,
  O_PATH = 010000000,
  O_UNNAMED = 020000000 /* O_TMPFILE is this and O_DIRECTORY */
};

enum {
  S_IFMT = 0170000,
  S_IFSOCK = 0140000,
  S_IFLNK = 0120000,
  S_IFREG = 0100000,
  S_IFBLK = 0060000,
  S_IFDIR = 0040000,
  S_IFCHR = 0020000,
  S_IFIFO = 0010000,
  ALLPERMS = 07777
};

enum {
  AT_FDCWD = -100,
  AT_SYMLINK_NOFOLLOW = 0x100,
  AT_REMOVEDIR = 0x200,
  AT_SYMLINK_FOLLOW = 0x400,
  AT_EMPTY_PATH = 0x1000
};

enum { X_OK = 1, W_OK = 2, R_OK = 4 };
enum { SEEK_SET, SEEK_CUR, SEEK_END, SEEK_DATA, SEEK_HOLE };
enum { LONGEST_NAME = 255, PATH_ROOM = 4096, FILE_BLOCK = 4096, PIPE_ROOM = 65536 };

struct stat {
  uint64_t device, inode, links;
  unsigned mode, owner, group, padding;
  uint64_t represented_device;
  long size, block_size, blocks;
  struct timespec accessed, modified, changed;
  long reserved[3];
};

struct dirent {
  uint64_t inode;
  long next;
  unsigned short size;
  unsigned char type;
  char name[LONGEST_NAME + 1];
};

/* FAIL, for a function that gives a pointer. */
#define FAIL_NULL(number) (errno = (number), NULL)

#endif
