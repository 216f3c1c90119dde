/* Local time. It is UTC, unless TZ gives a rule as POSIX has them: "CET-1CEST,M3.5.0,M10.5.0/3". */
#include "calendar.h"

/* When a season starts, by the clock of the other. */
typedef struct start {
  char form; /* 'M': a weekday in a month; 'J': a day from 1, with no leap day; else one from 0 */
  int month, week, day, time;
} start;

typedef struct season {
  char *name;
  long offset; /* east of UTC */
  start start;
} season;

char *tzname[2] = {"GMT", "GMT"};
long timezone;
int daylight;
extern char *__tzname[2] __attribute__((alias("tzname")));
extern long __timezone __attribute__((alias("timezone")));
extern int __daylight __attribute__((alias("daylight")));

static season winter, summer;
static char *rule; /* that they are from; NULL until tzset */

/* ---- Reading a rule ---- */

static bool skip(const char **at, char c) {
  if (**at != c) return false;
  ++*at;
  return true;
}

/* The name is never freed, since a struct tm may point to it. */
static bool read_name(const char **at, char **name) {
  bool is_quoted = **at == '<';
  const char *first = *at + is_quoted, *end = first;
  while (is_quoted ? isalnum(*end) || *end == '+' || *end == '-' : isalpha(*end)) end++;
  size_t size = (size_t)(end - first);
  if (size < 3 || (is_quoted && *end != '>')) return false;
  *name = memcpy(__pw_allocate(NULL, size + 1), first, size);
  (*name)[size] = '\0';
  *at = end + is_quoted;
  return true;
}

static int read_at_most(const char **at, int most) {
  int count = __pw_read_count(at);
  return count < most ? count : most;
}

/* time: sign? hours (':' minutes (':' seconds)?)? */
static bool read_time(const char **at, int most_hours, int *seconds) {
  bool is_negative = skip(at, '-');
  if (!is_negative) skip(at, '+');
  if (!isdigit(**at)) return false;
  *seconds = read_at_most(at, most_hours) * HOUR;
  if (skip(at, ':')) *seconds += read_at_most(at, 59) * MINUTE;
  if (skip(at, ':')) *seconds += read_at_most(at, 59);
  if (is_negative) *seconds = -*seconds;
  return true;
}

static void read_start(const char **at, start *read) {
  if (!skip(at, ',') || !**at) return;
  read->form = **at;
  if (skip(at, 'M')) {
    read->month = read_at_most(at, 12) - 1;
    read->week = skip(at, '.') ? read_at_most(at, 5) : 1;
    read->day = skip(at, '.') ? read_at_most(at, 6) : 0;
  } else {
    skip(at, 'J');
    read->day = read_at_most(at, 365);
  }
  if (skip(at, '/')) read_time(at, 167, &read->time);
}

/* rule: name time (name time? start? start?)? The starts are by default those of the USA. */
static void read_rule(const char *at) {
  winter = (season){"", 0, {'M', 10, 1, 0, 2 * HOUR}};
  summer = (season){NULL, 0, {'M', 2, 2, 0, 2 * HOUR}};
  int west;
  if (!read_name(&at, &winter.name) || !read_time(&at, 24, &west)) return;
  winter.offset = -west;
  if (!read_name(&at, &summer.name)) return;
  summer.offset = read_time(&at, 24, &west) ? -west : winter.offset + HOUR;
  read_start(&at, &summer.start);
  read_start(&at, &winter.start);
}

void tzset(void) {
  const char *text = getenv("TZ");
  if (text) skip(&text, ':');
  if (!text || !*text) text = "UTC";
  if (rule && !strcmp(rule, text)) return;
  __pw_note_assumption("local time is UTC, unless TZ spells out a rule; there are no zone files");
  free(rule);
  rule = __pw_copy_string(text);
  read_rule(rule);
  tzname[0] = winter.name;
  tzname[1] = summer.name ? summer.name : winter.name;
  timezone = -winter.offset;
  daylight = summer.name && summer.offset != winter.offset;
}

/* ---- Following it ---- */

static long day_of(const start *of, long year) {
  if (of->form == 'J')
    return __pw_days_to(year, 0) + of->day - 1 + (IS_LEAP(year) & (of->day >= 60));
  if (of->form != 'M') return __pw_days_to(year, 0) + of->day;
  long first = __pw_days_to(year, of->month);
  long day = first + (of->day - WEEKDAY(first) + 7) % 7 + 7 * (of->week - 1);
  return day - 7 * (day >= __pw_days_to(year, of->month + 1));
}

static const season *season_at(long seconds) {
  struct tm utc;
  if (!summer.name || !gmtime_r(&seconds, &utc)) return &winter;
  long year = (long)utc.year + FIRST_YEAR;
  long begins = day_of(&summer.start, year) * DAY + summer.start.time - winter.offset;
  long ends = day_of(&winter.start, year) * DAY + winter.start.time - summer.offset;
  return (seconds >= begins) ^ (seconds >= ends) ^ (begins > ends) ? &summer : &winter;
}

struct tm *localtime_r(const long *seconds, struct tm *time) {
  if (!rule) tzset();
  const season *now = season_at(*seconds);
  /* What wraps round is out of range either way. */
  long local = (long)((unsigned long)*seconds + (unsigned long)now->offset);
  if (!gmtime_r(&local, time)) return NULL;
  time->is_summer = now == &summer;
  time->offset = now->offset;
  time->zone = now->name;
  return time;
}

long mktime(struct tm *time) {
  tzset();
  long local = __pw_seconds_of(time), offset = winter.offset;
  if (time->is_summer > 0)
    offset = summer.name ? summer.offset : offset + HOUR;
  else if (time->is_summer < 0 && season_at(local - summer.offset) == &summer)
    offset = summer.offset;
  long seconds = local - offset;
  return localtime_r(&seconds, time) ? seconds : -1;
}

long timelocal(struct tm *time) { return mktime(time); }
