/* Dates in the Gregorian calendar, and the local time zone. */
#ifndef PW_RUNTIME_CALENDAR_H
#define PW_RUNTIME_CALENDAR_H

#include "../locale/locale.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, FIRST_YEAR = 1900 };

struct tm {
  int second, minute, hour, day, month, year; /* the month from 0, and the year from FIRST_YEAR */
  int weekday, yearday, is_summer;
  long offset; /* east of UTC, in seconds */
  const char *zone;
};

/* These round down. The divisor is positive. */
#define FLOOR_REMAINDER(a, b) (((a) % (b) + (b)) % (b))
#define FLOOR_QUOTIENT(a, b) ((a) / (b) - ((a) % (b) < 0))
#define IS_LEAP(year) (((year) % 4 == 0) & (((year) % 100 != 0) | ((year) % 400 == 0)))
#define WEEKDAY(days) ((int)FLOOR_REMAINDER((days) + 4, 7))

/* The days from 1970-01-01 to the first of this month, which may lie outside its year. */
long __pw_days_to(long year, long month);
/* Of these fields, as if they were UTC. They may lie outside their ranges. */
long __pw_seconds_of(const struct tm *time);

extern char *tzname[2];
void tzset(void);
struct tm *gmtime_r(const long *seconds, struct tm *time);
struct tm *localtime_r(const long *seconds, struct tm *time);
long mktime(struct tm *time);

#endif
