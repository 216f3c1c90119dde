/* strptime. */
#include "calendar.h"

int strncasecmp(const char *left, const char *right, size_t most);

enum { ABSENT = -1 };

typedef struct scanner {
  const char *at;
  struct tm *time;
  int century, week;
  bool has_short_year, has_short_hour, is_afternoon, weeks_start_on_monday;
  bool has_date, has_day, has_month, has_weekday, has_yearday;
} scanner;

static bool scan(scanner *in, const char *format);

static void skip_spaces(scanner *in) {
  while (isspace(*in->at)) in->at++;
}

/* Takes digits for as long as the number could still be in range. */
static bool read_number(scanner *in, int low, int high, int digits, int *number, int added) {
  skip_spaces(in);
  if (!isdigit(*in->at)) return false;
  int value = 0;
  do value = value * 10 + (*in->at++ - '0');
  while (--digits && value * 10 <= high && isdigit(*in->at));
  if ((value < low) | (value > high)) return false;
  *number = value + added;
  return true;
}

static bool skip_word(scanner *in, int item) {
  const char *word = __pw_time_text(item);
  if (strncasecmp(in->at, word, strlen(word)) != 0) return false;
  in->at += strlen(word);
  return true;
}

/* The whole names follow the short ones. */
static bool read_name(scanner *in, int first, int count, int *number) {
  for (int i = 0; i < count; i++) {
    if (!skip_word(in, first + count + i) && !skip_word(in, first + i)) continue;
    *number = i;
    return true;
  }
  return false;
}

static bool read_seconds(scanner *in) {
  unsigned long seconds = 0;
  if (!isdigit(*in->at)) return false;
  while (isdigit(*in->at)) seconds = seconds * 10 + (unsigned long)(*in->at++ - '0');
  return localtime_r(&(long){(long)seconds}, in->time);
}

/* offset: 'Z' | sign digit digit (':'? digit digit)? */
static bool read_offset(scanner *in) {
  skip_spaces(in);
  char sign = *in->at++;
  if (sign == 'Z') in->time->offset = 0;
  if (sign != '+' && sign != '-') return sign == 'Z';
  int digits = 0, value = 0;
  while (digits < 4 && isdigit(*in->at)) {
    value = value * 10 + (*in->at++ - '0');
    if (++digits == 2 && *in->at == ':' && isdigit(in->at[1])) in->at++;
  }
  if (digits == 2) value *= 100;
  if ((digits != 2 && digits != 4) || value % 100 >= 60) return false;
  in->time->offset = (sign == '-' ? -1 : 1) * (value / 100 * HOUR + value % 100 * MINUTE);
  return true;
}

static bool convert_date(scanner *in, char letter) {
  struct tm *time = in->time;
  in->has_date = true;
  switch (letter) {
  case 'b':
  case 'B':
  case 'h': return in->has_month = read_name(in, ABMON_1, 12, &time->month);
  case 'c': return scan(in, __pw_time_text(D_T_FMT));
  case 'C': return read_number(in, 0, 99, 2, &in->century, 0);
  case 'd':
  case 'e': return in->has_day = read_number(in, 1, 31, 2, &time->day, 0);
  case 'D':
  case 'x': return scan(in, __pw_time_text(D_FMT));
  case 'F': return scan(in, "%Y-%m-%d");
  case 'm': return in->has_month = read_number(in, 1, 12, 2, &time->month, -1);
  case 'y':
    if (!read_number(in, 0, 99, 2, &time->year, 0)) return false;
    time->year += 100 * (time->year < 69);
    return in->has_short_year = true;
  case 'Y':
    in->has_short_year = false;
    return read_number(in, 0, 9999, 4, &time->year, -FIRST_YEAR);
  default: return false;
  }
}

static bool convert(scanner *in, char letter) {
  struct tm *time = in->time;
  int unused;
  switch (letter) {
  case '%': return *in->at++ == '%';
  case 'a':
  case 'A': return in->has_weekday = read_name(in, ABDAY_1, 7, &time->weekday);
  case 'g': return read_number(in, 0, 99, 2, &unused, 0);
  case 'G':
    if (!isdigit(*in->at)) return false;
    while (isdigit(*in->at)) in->at++;
    return true;
  case 'H':
  case 'k': in->has_short_hour = false; return read_number(in, 0, 23, 2, &time->hour, 0);
  case 'I':
  case 'l':
    if (!read_number(in, 1, 12, 2, &time->hour, 0)) return false;
    time->hour %= 12;
    return in->has_short_hour = true;
  case 'j': return in->has_yearday = read_number(in, 1, 366, 3, &time->yearday, -1);
  case 'M': return read_number(in, 0, 59, 2, &time->minute, 0);
  case 'n':
  case 't': skip_spaces(in); return true;
  case 'p': return (in->is_afternoon = skip_word(in, PM_STR)) || skip_word(in, AM_STR);
  case 'r': return scan(in, __pw_time_text(T_FMT_AMPM));
  case 'R': return scan(in, "%H:%M");
  case 's': return read_seconds(in);
  case 'S': return read_number(in, 0, 61, 2, &time->second, 0);
  case 'T':
  case 'X': return scan(in, __pw_time_text(T_FMT));
  case 'u':
    if (!read_number(in, 1, 7, 1, &time->weekday, 0)) return false;
    time->weekday %= 7;
    return in->has_weekday = true;
  case 'U':
  case 'W':
    in->weeks_start_on_monday = letter == 'W';
    return read_number(in, 0, 53, 2, &in->week, 0);
  case 'V': return read_number(in, 0, 53, 2, &unused, 0);
  case 'w': return in->has_weekday = read_number(in, 0, 6, 1, &time->weekday, 0);
  case 'z': return read_offset(in);
  case 'Z':
    skip_spaces(in);
    while (*in->at && !isspace(*in->at)) in->at++;
    return true;
  default: return convert_date(in, letter);
  }
}

static bool scan(scanner *in, const char *format) {
  while (*format) {
    char c = *format++;
    if (isspace(c)) {
      skip_spaces(in);
    } else if (c != '%') {
      if (*in->at++ != c) return false;
    } else {
      while (*format && strchr("_-^#0123456789", *format)) format++;
      if (*format == 'E' || *format == 'O') format++;
      if (!convert(in, *format++)) return false;
    }
  }
  return true;
}

/* Fills in the month and the day from the day of the year. */
static void place_yearday(const scanner *in, long year) {
  struct tm *time = in->time;
  long day = __pw_days_to(year, 0) + time->yearday;
  int month = -1;
  while (month < 12 && __pw_days_to(year, month + 1) <= day) month++;
  if (!in->has_month) time->month = month;
  if (!in->has_day) time->day = (int)(day - __pw_days_to(year, month) + 1);
}

/* Works out the fields that follow from those which were read. */
static void complete(const scanner *in) {
  struct tm *time = in->time;
  if (in->has_short_hour && in->is_afternoon) time->hour += 12;
  if (in->century != ABSENT)
    time->year = (in->has_short_year ? time->year % 100 : 0) + in->century * 100 - FIRST_YEAR;
  long year = (long)time->year + FIRST_YEAR, first = __pw_days_to(year, 0);
  if (in->has_date && !in->has_weekday && in->has_yearday) place_yearday(in, year);
  /* A month that was not read may be anything, or may never have been written. */
  if (in->has_date && (in->has_month || (unsigned)time->month < 12)) {
    long day = __pw_days_to(year, time->month) + time->day - 1;
    if (!in->has_weekday) time->weekday = WEEKDAY(day);
    if (!in->has_yearday) time->yearday = (int)(day - first);
  }
  if (in->week == ABSENT || !in->has_weekday) return;
  int shift = in->weeks_start_on_monday;
  if (!in->has_yearday)
    time->yearday =
        (7 + shift - WEEKDAY(first)) % 7 + 7 * (in->week - 1) + (time->weekday + 7 - shift) % 7;
  place_yearday(in, year);
}

char *strptime(const char *text, const char *format, struct tm *time) {
  scanner in = {.at = text, .time = time, .century = ABSENT, .week = ABSENT};
  if (!scan(&in, format)) return NULL;
  complete(&in);
  return (char *)in.at;
}
