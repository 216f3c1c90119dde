/* Timers, which send a signal when the virtual clock reaches them. */
#include "../process/signals.h"

enum { ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF, FIRST_MADE, MOST_TIMERS = 32 };

typedef struct timer {
  bool is_made;
  int clock, signal;    /* the signal may be 0 */
  moment due, interval; /* `due` is 0 while it is not set */
} timer;

static timer timers[MOST_TIMERS] = {{true, CLOCK_MONOTONIC, SIGALRM, 0, 0},
                                    {true, CLOCK_MONOTONIC, SIGVTALRM, 0, 0},
                                    {true, CLOCK_MONOTONIC, SIGPROF, 0, 0}};

static void find_next(void) {
  __pw_next_timer = NEVER;
  for (const timer *at = timers; at < timers + MOST_TIMERS; at++)
    if (at->due && at->due < __pw_next_timer) __pw_next_timer = at->due;
}

static void fire(void) {
  for (timer *at = timers; at < timers + MOST_TIMERS; at++) {
    if (!at->due || at->due > __pw_now) continue;
    at->due = at->interval && at->interval < NEVER - __pw_now ? __pw_now + at->interval : 0;
    __pw_post_signal(NULL, at->signal);
  }
  find_next();
}

static struct timespec as_time(moment length) {
  return (struct timespec){length / SECOND, length % SECOND};
}

/* A setting is an interval, and then the time until the first signal. */
int timer_gettime(const timer *of, struct timespec setting[2]) {
  if (!of->is_made) return FAIL(EINVAL);
  setting[0] = as_time(of->interval);
  setting[1] = as_time(of->due > __pw_now ? of->due - __pw_now : !!of->due);
  return 0;
}

int timer_settime(timer *of, int is_absolute, const struct timespec setting[2],
                  struct timespec before[2]) {
  moment again = __pw_moment_after(setting), due = __pw_moment_after(setting + 1);
  if (!of->is_made || again < 0 || due < 0) return FAIL(EINVAL);
  bool stops = due == __pw_now;
  if (is_absolute) due = __pw_moment_at(of->clock, setting + 1);
  if (before) timer_gettime(of, before);
  of->interval = again - __pw_now;
  of->due = stops ? 0 : due + !due;
  __pw_note_assumption("while a timer is set, each turn of a loop takes a microsecond");
  __pw_fire_timers = fire;
  find_next();
  __pw_tick();
  return 0;
}

struct sigevent {
  void *value;
  int signal, way;
};

int timer_create(int clock, const struct sigevent *event, timer **made) {
  enum { SIGEV_SIGNAL, SIGEV_NONE };
  if (__pw_moment_at(clock, &(struct timespec){0}) < 0) return FAIL(EINVAL);
  int signal = event ? event->signal : SIGALRM;
  if (event && event->way == SIGEV_NONE) signal = 0;
  if (event && event->way > SIGEV_NONE) __pw_unsupported("call to timer_create, for a thread");
  if ((unsigned)signal > LAST_SIGNAL) return FAIL(EINVAL);
  timer *found = timers + FIRST_MADE;
  while (found < timers + MOST_TIMERS && found->is_made) found++;
  if (found == timers + MOST_TIMERS) __pw_unsupported("call to timer_create, for a 30th timer");
  *found = (timer){true, clock, signal, 0, 0};
  *made = found;
  return 0;
}

int timer_delete(timer *deleted) {
  if (!deleted->is_made) return FAIL(EINVAL);
  *deleted = (timer){0};
  find_next();
  return 0;
}

int getitimer(int which, struct timeval setting[2]) {
  if ((unsigned)which >= FIRST_MADE) return FAIL(EINVAL);
  struct timespec exact[2];
  timer_gettime(timers + which, exact);
  for (int i = 0; i < 2; i++)
    setting[i] = (struct timeval){exact[i].seconds, exact[i].nanoseconds / MICROSECOND};
  return 0;
}

int setitimer(int which, const struct timeval setting[2], struct timeval before[2]) {
  struct timespec exact[2] = {0};
  for (int i = 0; setting && i < 2; i++) {
    if ((unsigned long)setting[i].microseconds >= SECOND / MICROSECOND) return FAIL(EINVAL);
    exact[i] = (struct timespec){setting[i].seconds, setting[i].microseconds * MICROSECOND};
  }
  if (getitimer(which, before ? before : (struct timeval[2]){0})) return -1;
  return timer_settime(timers + which, false, exact, NULL);
}

unsigned alarm(unsigned seconds) {
  struct timespec before[2];
  timer_settime(timers + ITIMER_REAL, false, (struct timespec[2]){[1] = {seconds, 0}}, before);
  bool rounds_up = before[1].nanoseconds >= (before[1].seconds ? SECOND / 2 : 1);
  return (unsigned)before[1].seconds + rounds_up;
}
