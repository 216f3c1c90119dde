/* The table of descriptors, and the functions that make, copy, close and ask about them. */
#include "descriptors.h"

enum { F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW };
enum { F_OFD_GETLK = 36, F_OFD_SETLK, F_OFD_SETLKW };
enum { F_DUPFD_CLOEXEC = 1030, F_SETPIPE_SZ, F_GETPIPE_SZ };
enum { F_UNLCK = 2, LOCK_SIZE = 32 };
enum { FIONREAD = 0x541b, FIONBIO = 0x5421, FIONCLEX = 0x5450, FIOCLEX };

typedef struct slot {
  description *open;
  bool closes_on_exec;
} slot;

#define STANDARD_NODE(number, ...)                                                                 \
  {                                                                                                \
    .links = 1, .holders = 1, .inode = (number) + 1, .accessed.seconds = START_TIME,               \
    .modified.seconds = START_TIME, .changed.seconds = START_TIME, __VA_ARGS__                     \
  }

static const device console = {.discards = true};
static node standard_nodes[] = {
    STANDARD_NODE(0, .mode = S_IFREG | 0644, .readers = 1, .input = "stdin"),
    STANDARD_NODE(1, .mode = S_IFIFO | 0600, .readers = 1, .writers = 1, .device = &console),
    STANDARD_NODE(2, .mode = S_IFIFO | 0600, .readers = 1, .writers = 1, .device = &console)};
/* Each has a holder more than its descriptor, so that it is never freed. */
static description standard[] = {
    {.file = &standard_nodes[0], .flags = O_RDONLY | O_LARGEFILE, .holders = 2, .reads = true},
    {.file = &standard_nodes[1], .flags = O_WRONLY, .holders = 2, .writes = true},
    {.file = &standard_nodes[2], .flags = O_WRONLY, .holders = 2, .writes = true}};

static slot first_slots[8] = {{&standard[0], false}, {&standard[1], false}, {&standard[2], false}};
static slot *slots = first_slots;
static unsigned slot_count = COUNT(first_slots);

static description *description_at(int descriptor) {
  if ((unsigned)descriptor >= slot_count) return NULL;
  return slots[descriptor].open;
}

description *__pw_find_description(int descriptor) {
  description *found = description_at(descriptor);
  return found ? found : FAIL_NULL(EBADF);
}

description *__pw_named_description(int descriptor) { return __pw_find_description(descriptor); }

description *__pw_usable_description(int descriptor) {
  description *found = __pw_named_description(descriptor);
  return found && found->flags & O_PATH ? FAIL_NULL(EBADF) : found;
}

/* ---- Opening and closing ---- */

static void release(description *open) {
  open->reader = NULL;
  if (--open->holders) return;
  node *file = open->file;
  file->readers -= open->reads;
  file->writers -= open->writes;
  file->holders--;
  if (file->device && file->device->close) file->device->close();
  __pw_collect_node(file);
  free(open);
}

static int set_slot(int descriptor, description *open, bool closes_on_exec) {
  while ((unsigned)descriptor >= slot_count) {
    slot *more = __pw_allocate(NULL, sizeof *slots * slot_count * 2);
    memcpy(more, slots, sizeof *slots * slot_count);
    if (slots != first_slots) free(slots);
    slots = more;
    slot_count *= 2;
  }
  description *old = slots[descriptor].open;
  slots[descriptor] = (slot){open, closes_on_exec};
  if (open) open->holders++;
  if (old) release(old);
  __pw_reconnect_streams(descriptor);
  return descriptor;
}

static int find_free(int least) {
  while (description_at(least)) least++;
  return least < MOST_DESCRIPTORS ? least : FAIL(EMFILE);
}

int __pw_open_node(node *file, int flags) {
  int descriptor = find_free(0), access = flags & O_PATH ? O_ACCMODE : flags & O_ACCMODE;
  if (descriptor < 0) {
    __pw_collect_node(file);
    return -1;
  }
  description *open = __pw_allocate(NULL, sizeof *open);
  open->file = file;
  open->flags = flags & ~(O_CREAT | O_EXCL | O_NOCTTY | O_TRUNC | O_CLOEXEC);
  open->reads = access == O_RDONLY || access == O_RDWR;
  open->writes = access == O_WRONLY || access == O_RDWR;
  file->readers += open->reads;
  file->writers += open->writes;
  file->holders++;
  return set_slot(descriptor, open, flags & O_CLOEXEC);
}

int close(int descriptor) {
  if (!__pw_find_description(descriptor)) return -1;
  set_slot(descriptor, NULL, false);
  return 0;
}

void closefrom(int first) {
  for (int descriptor = first < 0 ? 0 : first; (unsigned)descriptor < slot_count; descriptor++)
    if (slots[descriptor].open) close(descriptor);
}

int getdtablesize(void) { return MOST_DESCRIPTORS; }

/* ---- Copying ---- */

static int copy_to_free(description *open, int least, bool closes_on_exec) {
  if ((unsigned)least >= MOST_DESCRIPTORS) return FAIL(EINVAL);
  int descriptor = find_free(least);
  return descriptor < 0 ? -1 : set_slot(descriptor, open, closes_on_exec);
}

int dup(int old) {
  description *open = __pw_named_description(old);
  return open ? copy_to_free(open, 0, false) : -1;
}

int dup3(int old, int descriptor, int flags) {
  if (old == descriptor || flags & ~O_CLOEXEC) return FAIL(EINVAL);
  description *open = __pw_named_description(old);
  if (!open || (unsigned)descriptor >= MOST_DESCRIPTORS) return FAIL(EBADF);
  return set_slot(descriptor, open, flags);
}

int dup2(int old, int descriptor) {
  if (old != descriptor) return dup3(old, descriptor, 0);
  return __pw_find_description(old) ? old : -1;
}

/* ---- Control ---- */

static int take_lock(int descriptor) {
  __pw_note_assumption("locking a file succeeds");
  return __pw_usable_description(descriptor) ? 0 : -1;
}

int flock(int descriptor, UNUSED int operation) { return take_lock(descriptor); }
int lockf(int descriptor, UNUSED int command, UNUSED long size) { return take_lock(descriptor); }
int lockf64(int descriptor, int command, long size) { return lockf(descriptor, command, size); }

static int control_lock(int descriptor, short *lock, bool only_asks) {
  __pw_require_readable(lock, LOCK_SIZE);
  if (take_lock(descriptor)) return -1;
  if (only_asks) *lock = F_UNLCK;
  return 0;
}

static int control(int descriptor, int command, va_list rest) {
  enum { SETTABLE = O_APPEND | O_NONBLOCK | O_DIRECT | O_NOATIME };
  description *open = __pw_named_description(descriptor);
  if (!open) return -1;
  switch (command) {
  case F_DUPFD:
  case F_DUPFD_CLOEXEC: return copy_to_free(open, va_arg(rest, int), command != F_DUPFD);
  case F_GETFD: return slots[descriptor].closes_on_exec;
  case F_SETFD: slots[descriptor].closes_on_exec = va_arg(rest, int) & 1; return 0;
  case F_GETFL: return open->flags;
  case F_SETFL:
    if (open->flags & O_PATH) return FAIL(EBADF);
    open->flags = (open->flags & ~SETTABLE) | (va_arg(rest, int) & SETTABLE);
    return 0;
  case F_GETLK:
  case F_OFD_GETLK: return control_lock(descriptor, va_arg(rest, short *), true);
  case F_SETLK:
  case F_SETLKW:
  case F_OFD_SETLK:
  case F_OFD_SETLKW: return control_lock(descriptor, va_arg(rest, short *), false);
  case F_SETPIPE_SZ:
  case F_GETPIPE_SZ: return is_kind(open->file, S_IFIFO) ? PIPE_ROOM : FAIL(EBADF);
  default: __pw_unsupported("a command of fcntl for signals, leases or seals");
  }
}

#define CONTROL(name)                                                                              \
  int name(int descriptor, int command, ...) {                                                     \
    va_list rest;                                                                                  \
    va_start(rest, command);                                                                       \
    int result = control(descriptor, command, rest);                                               \
    va_end(rest);                                                                                  \
    return result;                                                                                 \
  }

CONTROL(fcntl)
CONTROL(fcntl64)

static int refuse_terminal(int descriptor) {
  __pw_note_assumption("no stream is a terminal");
  return __pw_find_description(descriptor) ? FAIL(ENOTTY) : -1;
}

static int count_unread(description *open, int *count) {
  node *file = open->file;
  if (!is_kind(file, S_IFREG) && !is_kind(file, S_IFIFO)) return FAIL(ENOTTY);
  *count = (int)(__pw_size_of(file) - (file->device ? file->taken : open->offset));
  return 0;
}

static int control_device(int descriptor, unsigned request, va_list rest) {
  description *open = __pw_usable_description(descriptor);
  if (!open) return -1;
  switch (request) {
  case FIONREAD: return count_unread(open, va_arg(rest, int *));
  case FIONBIO:
    open->flags = (open->flags & ~O_NONBLOCK) | (*va_arg(rest, int *) ? O_NONBLOCK : 0);
    return 0;
  case FIONCLEX:
  case FIOCLEX: slots[descriptor].closes_on_exec = request == FIOCLEX; return 0;
  default:
    __pw_note_assumption("no file answers the requests that ioctl has for terminals and devices");
    return FAIL(ENOTTY);
  }
}

int ioctl(int descriptor, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  int result = control_device(descriptor, (unsigned)request, rest);
  va_end(rest);
  return result;
}

/* ---- Terminals, of which there are none ---- */

int isatty(int descriptor) { return !refuse_terminal(descriptor); }
int tcgetattr(int descriptor, UNUSED void *modes) { return refuse_terminal(descriptor); }
int tcgetpgrp(int descriptor) { return refuse_terminal(descriptor); }
int tcdrain(int descriptor) { return refuse_terminal(descriptor); }
int tcflush(int descriptor, UNUSED int queue) { return refuse_terminal(descriptor); }

int tcsetattr(int descriptor, UNUSED int when, UNUSED const void *modes) {
  return refuse_terminal(descriptor);
}

char *ttyname(int descriptor) {
  refuse_terminal(descriptor);
  return NULL;
}

int ttyname_r(int descriptor, UNUSED char *name, UNUSED size_t room) {
  refuse_terminal(descriptor);
  return errno;
}
