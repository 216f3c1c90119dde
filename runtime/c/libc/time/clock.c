#include "clock.h"

/* In seconds: 2024-01-01 00:00:00 UTC, and how long the system has been up by then. */
enum { UPTIME = 3600 };
enum { REALTIME_COARSE = 5, REALTIME_ALARM = 8, BOOTTIME_ALARM, TAI = 11, TIME_UTC = 1 };

moment __pw_now;

/* The seconds that the clock shows at the start; or -1 if there is no such clock. */
static long start_of(int clock) {
  __pw_note_assumption("the clock starts at 2024-01-01 00:00 UTC, and moves only when the program "
                       "reads it or waits");
  switch (clock) {
  case CLOCK_REALTIME:
  case REALTIME_COARSE:
  case REALTIME_ALARM:
  case TAI: return START_TIME;
  case CLOCK_PROCESS_CPUTIME_ID:
  case CLOCK_THREAD_CPUTIME_ID: return 0;
  default: return (unsigned)clock <= BOOTTIME_ALARM ? UPTIME : -1;
  }
}

static moment moment_of(moment from, long seconds, long nanoseconds) {
  if ((unsigned long)nanoseconds >= SECOND) return -1;
  if (seconds >= (NEVER - from) / SECOND - 1) return NEVER;
  return seconds < 0 ? 0 : from + seconds * SECOND + nanoseconds;
}

moment __pw_moment_at(int clock, const struct timespec *shown) {
  long start = start_of(clock);
  if (start < 0) return -1;
  return moment_of(0, shown->seconds < start ? -1 : shown->seconds - start, shown->nanoseconds);
}

moment __pw_moment_after(const struct timespec *wait) {
  return wait->seconds < 0 ? -1 : moment_of(__pw_now, wait->seconds, wait->nanoseconds);
}

int clock_gettime(int clock, struct timespec *shown) {
  long start = start_of(clock);
  if (start < 0) return FAIL(EINVAL);
  __pw_now += MICROSECOND;
  *shown = (struct timespec){start + __pw_now / SECOND, __pw_now % SECOND};
  return 0;
}

int clock_getres(int clock, struct timespec *resolution) {
  if (start_of(clock) < 0) return FAIL(EINVAL);
  if (resolution) *resolution = (struct timespec){0, 1};
  return 0;
}

/* Only root may set the time. */
int clock_settime(UNUSED int clock, UNUSED const struct timespec *shown) { return FAIL(EPERM); }
int settimeofday(UNUSED const struct timeval *shown, UNUSED const void *zone) {
  return FAIL(EPERM);
}

int timespec_get(struct timespec *shown, int base) {
  return base == TIME_UTC && !clock_gettime(CLOCK_REALTIME, shown) ? base : 0;
}

int timespec_getres(struct timespec *resolution, int base) {
  return base == TIME_UTC && !clock_getres(CLOCK_REALTIME, resolution) ? base : 0;
}

static struct timeval read_clock(int clock) {
  struct timespec shown;
  clock_gettime(clock, &shown);
  return (struct timeval){shown.seconds, shown.nanoseconds / MICROSECOND};
}

int gettimeofday(struct timeval *shown, int zone[2]) {
  if (shown) *shown = read_clock(CLOCK_REALTIME);
  if (zone) zone[0] = zone[1] = 0;
  return 0;
}

long time(long *seconds) {
  long now = read_clock(CLOCK_REALTIME).seconds;
  if (seconds) *seconds = now;
  return now;
}

long clock(void) {
  struct timeval used = read_clock(CLOCK_PROCESS_CPUTIME_ID);
  return used.seconds * (SECOND / MICROSECOND) + used.microseconds;
}

/* In hundredths of a second. The first of the four is the time in the program itself. */
long times(long used[4]) {
  enum { TICKS = 100 };
  long ticks = clock() / (SECOND / MICROSECOND / TICKS);
  if (used) memcpy(used, (long[4]){ticks}, 4 * sizeof *used);
  return UPTIME * TICKS + ticks;
}

struct rusage {
  struct timeval user, system;
  long counts[14];
};

int getrusage(int whose, struct rusage *used) {
  enum { CHILDREN = -1, THREAD = 1 };
  if (whose < CHILDREN || whose > THREAD) return FAIL(EINVAL);
  *used = (struct rusage){0};
  if (whose != CHILDREN) used->user = read_clock(CLOCK_PROCESS_CPUTIME_ID);
  return 0;
}
