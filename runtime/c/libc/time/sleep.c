/* Sleeping, which lets other threads run and then moves the clock on. */
#include "../threads/scheduler.h"

/* A program that polls for a change from outside, as `tail -f` does, would look like a hang. */
static void count_sleep(void) {
  enum { MOST_SLEEPS = 100000 };
  static int count;
  if (++count > MOST_SLEEPS)
    __pw_unsupported("more than 100,000 sleeps, as if to wait for the outside");
}

int clock_nanosleep(int clock, int flags, const struct timespec *wait, struct timespec *left) {
  enum { TIMER_ABSTIME = 1 };
  moment end = __pw_moment_at(clock, wait);
  if (end >= 0 && !(flags & TIMER_ABSTIME)) end = __pw_moment_after(wait);
  if (end < 0 || wait->seconds < 0) return EINVAL;
  count_sleep();
  if (__pw_wait_or_cancel(NULL, end) != EINTR) return 0;
  moment rest = end > __pw_now ? end - __pw_now : 0;
  if (left && !(flags & TIMER_ABSTIME)) *left = (struct timespec){rest / SECOND, rest % SECOND};
  return EINTR;
}

int nanosleep(const struct timespec *wait, struct timespec *left) {
  int error = clock_nanosleep(CLOCK_MONOTONIC, 0, wait, left);
  return error ? FAIL(error) : 0;
}

int usleep(unsigned microseconds) {
  enum { PER_SECOND = SECOND / MICROSECOND };
  struct timespec wait = {microseconds / PER_SECOND, microseconds % PER_SECOND * MICROSECOND};
  return nanosleep(&wait, NULL);
}

unsigned sleep(unsigned seconds) {
  struct timespec left = {seconds, 0};
  return nanosleep(&left, &left) ? (unsigned)left.seconds : 0;
}

int sched_yield(void) {
  __pw_yield();
  return 0;
}
