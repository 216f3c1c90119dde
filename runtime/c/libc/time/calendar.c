/* Between seconds and dates in UTC. Inside, a year starts in March, so that a leap day is its last.
 * Nothing here branches on a date that fits. */
#include "calendar.h"

enum { DAYS_IN_ERA = 146097, YEARS_IN_ERA = 400, DAYS_TO_1970 = 719468 };

static long days_before_year(long year) { return year * 365 + year / 4 - year / 100 + year / 400; }
static long days_before_month(long month) { return (153 * month + 2) / 5; }

long __pw_days_to(long year, long month) {
  month += year * 12 - 2;
  year = FLOOR_QUOTIENT(month, 12);
  return FLOOR_QUOTIENT(year, YEARS_IN_ERA) * DAYS_IN_ERA +
         days_before_year(FLOOR_REMAINDER(year, YEARS_IN_ERA)) +
         days_before_month(FLOOR_REMAINDER(month, 12)) - DAYS_TO_1970;
}

long __pw_seconds_of(const struct tm *time) {
  long days = __pw_days_to((long)time->year + FIRST_YEAR, time->month) + time->day - 1;
  return days * DAY + (long)time->hour * HOUR + (long)time->minute * MINUTE + time->second;
}

struct tm *gmtime_r(const long *seconds, struct tm *time) {
  long first = __pw_days_to((long)INT_MIN + FIRST_YEAR, 0) * DAY;
  long end = __pw_days_to((long)INT_MAX + FIRST_YEAR, 12) * DAY;
  if ((*seconds < first) | (*seconds >= end)) {
    errno = EOVERFLOW;
    return NULL;
  }
  long days = FLOOR_QUOTIENT(*seconds, DAY);
  unsigned of_day = (unsigned)FLOOR_REMAINDER(*seconds, DAY);
  unsigned of_era = (unsigned)FLOOR_REMAINDER(days + DAYS_TO_1970, DAYS_IN_ERA);
  unsigned years = (of_era - of_era / 1460 + of_era / 36524 - of_era / (DAYS_IN_ERA - 1)) / 365;
  unsigned of_year = of_era - (unsigned)days_before_year(years), months = (5 * of_year + 2) / 153;
  unsigned is_next = months >= 10; /* January or February */
  long year = FLOOR_QUOTIENT(days + DAYS_TO_1970, DAYS_IN_ERA) * YEARS_IN_ERA + years + is_next;
  *time = (struct tm){.second = (int)(of_day % MINUTE),
                      .minute = (int)(of_day / MINUTE % 60),
                      .hour = (int)(of_day / HOUR),
                      .day = (int)(of_year - days_before_month(months) + 1),
                      .month = (int)((months + 2) % 12),
                      .year = (int)(year - FIRST_YEAR),
                      .weekday = WEEKDAY(days),
                      .yearday = (int)(of_year + 59 - 365 * is_next + (IS_LEAP(years) & !is_next)),
                      .zone = "GMT"};
  return time;
}

long timegm(struct tm *time) {
  long seconds = __pw_seconds_of(time);
  return gmtime_r(&seconds, time) ? seconds : -1;
}

double difftime(long later, long earlier) { return (double)((long double)later - earlier); }

/* ---- The forms that keep their result ---- */

static struct tm shared;

struct tm *gmtime(const long *seconds) {
  return gmtime_r(seconds, &shared);
}

struct tm *localtime(const long *seconds) {
  tzset();
  return localtime_r(seconds, &shared);
}

static char *write_out(const struct tm *time, char *text, size_t room) {
  if (!time) {
    errno = EINVAL;
    return NULL;
  }
  if (time->year <= INT_MAX - FIRST_YEAR &&
      (size_t)snprintf(
          text, room, "%s %s%3d %.2d:%.2d:%.2d %d\n",
          (unsigned)time->weekday < 7 ? __pw_time_text(ABDAY_1 + time->weekday) : "???",
          (unsigned)time->month < 12 ? __pw_time_text(ABMON_1 + time->month) : "???", time->day,
          time->hour, time->minute, time->second, time->year + FIRST_YEAR) < room)
    return text;
  errno = EOVERFLOW;
  return NULL;
}

char *asctime_r(const struct tm *time, char *text) {
  return write_out(time, text, sizeof "Thu Jan  1 00:00:00 1970\n");
}

char *asctime(const struct tm *time) {
  static char text[80];
  return write_out(time, text, sizeof text);
}

char *ctime(const long *seconds) { return asctime(localtime(seconds)); }

char *ctime_r(const long *seconds, char *text) {
  struct tm time;
  return asctime_r(localtime_r(seconds, &time), text);
}
