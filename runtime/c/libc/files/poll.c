/* Asking which descriptors are ready. Only a pipe ever is not. */
#include "../threads/scheduler.h"
#include "descriptors.h"

enum { POLLIN = 1, POLLPRI = 2, POLLOUT = 4, POLLERR = 8, POLLHUP = 16, POLLNVAL = 32 };
enum { READABLE = POLLIN | 0x40, WRITABLE = POLLOUT | 0x100, SET_BITS = 64, SETS = 3 };

typedef struct question {
  int descriptor;
  short asked, answered;
} question;

static int events_of(int descriptor) {
  int before = errno;
  const description *open = __pw_usable_description(descriptor);
  errno = before;
  if (!open) return POLLNVAL;
  const node *file = open->file;
  if (!is_kind(file, S_IFIFO)) return READABLE | WRITABLE;
  int events = 0;
  if (open->reads) events |= (file->size ? READABLE : 0) | (file->writers ? 0 : POLLHUP);
  if (open->writes && file->size - file->taken <= PIPE_ROOM - FILE_BLOCK) events |= WRITABLE;
  if (open->writes && !file->readers) events |= POLLERR;
  return events;
}

static int answer(question *questions, size_t count) {
  int ready = 0;
  for (question *at = questions; count--; at++) {
    int events = at->descriptor < 0 ? 0 : events_of(at->descriptor);
    at->answered = (short)(events & (at->asked | POLLERR | POLLHUP | POLLNVAL));
    ready += at->answered != 0;
  }
  return ready;
}

/* With no `time` it waits for ever. With no descriptors only a signal can end that. */
static int await(question *questions, size_t count, const struct timespec *time, const void *mask) {
  moment deadline = time ? __pw_moment_after(time) : NEVER;
  if (count > MOST_DESCRIPTORS || deadline < 0) return FAIL(EINVAL);
  for (int outcome = 0;;) {
    int ready = answer(questions, count);
    if (ready || outcome == ETIMEDOUT || (time && !time->seconds && !time->nanoseconds))
      return ready;
    if (mask) __pw_unsupported("a wait for descriptors with another mask of signals");
    outcome = __pw_wait_or_cancel(count ? &__pw_pipe_device : NULL, deadline);
    if (outcome == EINTR) return FAIL(EINTR);
  }
}

int poll(question *questions, size_t count, int milliseconds) {
  struct timespec time = {milliseconds / 1000, (long)(milliseconds % 1000) * MILLISECOND};
  return await(questions, count, milliseconds < 0 ? NULL : &time, NULL);
}

int ppoll(question *questions, size_t count, const struct timespec *time, const void *mask) {
  return await(questions, count, time, mask);
}

/* ---- Sets: those to read, those to write, and those with urgent data ---- */

static uint64_t bit_of(int descriptor) { return UINT64_C(1) << descriptor % SET_BITS; }

static size_t ask_sets(uint64_t *const sets[SETS], int count, question *questions) {
  static const short asked[SETS] = {POLLIN, POLLOUT, POLLPRI};
  size_t used = 0;
  for (int descriptor = 0; descriptor < count; descriptor++) {
    question *at = &questions[used];
    *at = (question){descriptor, 0, 0};
    for (int k = 0; k < SETS; k++)
      if (sets[k] && sets[k][descriptor / SET_BITS] & bit_of(descriptor)) at->asked |= asked[k];
    used += at->asked != 0;
  }
  return used;
}

static int answer_sets(uint64_t *const sets[SETS], const question *questions, size_t count) {
  static const short wanted[SETS] = {POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI};
  for (size_t i = 0; i < count; i++)
    if (questions[i].answered & POLLNVAL) return FAIL(EBADF);
  int ready = 0;
  for (const question *at = questions; count--; at++)
    for (int k = 0; k < SETS; k++) {
      if (!sets[k]) continue;
      uint64_t *word = &sets[k][at->descriptor / SET_BITS];
      if (!(at->answered & wanted[k])) *word &= ~bit_of(at->descriptor);
      ready += (*word & bit_of(at->descriptor)) != 0;
    }
  return ready;
}

int pselect(int count, uint64_t *readers, uint64_t *writers, uint64_t *urgent,
            const struct timespec *time, const void *mask) {
  uint64_t *const sets[SETS] = {readers, writers, urgent};
  if (count < 0) return FAIL(EINVAL);
  if (count > MOST_DESCRIPTORS) count = MOST_DESCRIPTORS;
  question *questions = __pw_allocate(NULL, (size_t)count * sizeof *questions);
  size_t used = ask_sets(sets, count, questions);
  int ready = await(questions, used, time, mask) < 0 ? -1 : answer_sets(sets, questions, used);
  free(questions);
  return ready;
}

/* Linux leaves in `time` what is left of it. */
int select(int count, uint64_t *readers, uint64_t *writers, uint64_t *urgent,
           struct timeval *time) {
  enum { MILLION = SECOND / MICROSECOND };
  if (!time) return pselect(count, readers, writers, urgent, NULL, NULL);
  struct timespec fine = {(long)((size_t)time->seconds + (size_t)(time->microseconds / MILLION)),
                          time->microseconds % MILLION * MICROSECOND};
  moment deadline = __pw_moment_after(&fine);
  int ready = pselect(count, readers, writers, urgent, &fine, NULL);
  moment left = deadline > __pw_now ? deadline - __pw_now : 0;
  if (deadline >= 0) *time = (struct timeval){left / SECOND, left % SECOND / MICROSECOND};
  return ready;
}
