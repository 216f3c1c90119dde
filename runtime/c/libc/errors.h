/* Linux's numbers for errors. */
#ifndef PW_RUNTIME_ERRORS_H
#define PW_RUNTIME_ERRORS_H

// clang-format off
enum {
  EPERM = 1, ENOENT, ESRCH, EINTR, EIO, ENXIO, E2BIG, ENOEXEC, EBADF, ECHILD, EAGAIN, ENOMEM,
  EACCES, EFAULT, ENOTBLK, EBUSY, EEXIST, EXDEV, ENODEV, ENOTDIR, EISDIR, EINVAL, ENFILE, EMFILE,
  ENOTTY, ETXTBSY, EFBIG, ENOSPC, ESPIPE, EROFS, EMLINK, EPIPE, EDOM, ERANGE, EDEADLK, ENAMETOOLONG,
  ENOLCK, ENOSYS, ENOTEMPTY, ELOOP, ENODATA = 61, EOVERFLOW = 75, EILSEQ = 84, ENOTSUP = 95,
  ETIMEDOUT = 110
};
// clang-format on

int *__errno_location(void);
#define errno (*__errno_location())

/* Sets errno, and gives -1. */
#define FAIL(number) (errno = (number), -1)

#endif
