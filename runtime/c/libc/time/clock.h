/* A virtual clock, which is the same in every run. Reading it takes a microsecond, so that a loop
 * which watches it ends, and a wait moves it on at once. */
#ifndef PW_RUNTIME_CLOCK_H
#define PW_RUNTIME_CLOCK_H

#include "../libc.h"

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND, SECOND = 1000 * MILLISECOND };
enum { CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID };

/* What the real-time clock shows at the program's start. */
enum { START_TIME = 1704067200 };

/* A moment is so many nanoseconds after the program's start. */
typedef int64_t moment;
#define NEVER INT64_MAX

struct timespec {
  long seconds, nanoseconds;
};

struct timeval {
  long seconds, microseconds;
};

extern moment __pw_now;

/* These two give NEVER for what is too far off, and -1 if the time or the clock is not valid. The
 * first is the moment at which the clock shows that time; the second is that long from now. */
moment __pw_moment_at(int clock, const struct timespec *shown);
moment __pw_moment_after(const struct timespec *wait);

int clock_gettime(int clock, struct timespec *shown);
int clock_nanosleep(int clock, int flags, const struct timespec *wait, struct timespec *left);

#endif
