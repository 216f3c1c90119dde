/* Pipes. A thread that has to wait for one lets the others run. */
#include "../process/signals.h"
#include "descriptors.h"

static void wake_all(void) { __pw_wake(&__pw_pipe_device); }

static bool wait_for_change(int flags) {
  if (flags & O_NONBLOCK) return !FAIL(EAGAIN);
  __pw_running->restarts_calls = true;
  return !__pw_wait_or_cancel(&__pw_pipe_device, NEVER) || __pw_running->restarts_calls ||
         !FAIL(EINTR);
}

static long read_pipe(node *pipe, void *to, size_t size, int flags) {
  while (size && !pipe->size && pipe->writers)
    if (!wait_for_change(flags)) return -1;
  size = __pw_read_node(pipe, pipe->taken, to, size);
  pipe->taken += size;
  if (pipe->taken == pipe->size) __pw_resize_node(pipe, pipe->taken = 0);
  wake_all();
  return (long)size;
}

/* A write of up to a block is never split. */
static long write_pipe(node *pipe, const void *from, size_t size, int flags) {
  size_t done = 0;
  while (done < size) {
    if (!pipe->readers) {
      raise(SIGPIPE);
      errno = EPIPE;
      break;
    }
    size_t room = PIPE_ROOM - (pipe->size - pipe->taken), part = size - done;
    if (part > room) part = size > FILE_BLOCK ? room : 0;
    if (!part && !wait_for_change(flags)) break;
    __pw_write_node(pipe, pipe->size, (const char *)from + done, part);
    done += part;
    if (part) wake_all();
  }
  return done || !size ? (long)done : -1;
}

const device __pw_pipe_device = {read_pipe, write_pipe, wake_all, .discards = false};

int pipe2(int ends[2], int flags) {
  if (flags & ~(O_CLOEXEC | O_NONBLOCK | O_DIRECT)) return FAIL(EINVAL);
  node *file = __pw_new_node(S_IFIFO | 0600);
  file->device = &__pw_pipe_device;
  int reading = __pw_open_node(file, flags | O_RDONLY);
  if (reading < 0) return -1;
  int writing = __pw_open_node(file, flags | O_WRONLY);
  if (writing < 0) {
    close(reading);
    return -1;
  }
  ends[0] = reading;
  ends[1] = writing;
  return 0;
}

int pipe(int ends[2]) { return pipe2(ends, 0); }
