/* strftime, with glibc's flags and widths. */
#include "calendar.h"

typedef struct printer {
  char *bytes;
  size_t room, count; /* `count` goes on past `room` */
  const struct tm *time;
  bool is_upper; /* throughout a composite, such as %^c */
} printer;

typedef struct conversion {
  char padding; /* '_', '-', '0', or NUL for the usual */
  bool is_upper, is_lower, swaps_case;
  int width;
} conversion;

static void print(printer *out, const char *format);

static void put(printer *out, char c) {
  if (out->count < out->room) out->bytes[out->count] = c;
  out->count++;
}

static void pad(printer *out, char c, long count) {
  for (; count > 0 && out->count < out->room; count--) put(out, c);
  if (count > 0) out->count += (size_t)count;
}

static void pad_field(printer *out, const conversion *how, size_t size) {
  pad(out, how->padding == '0' ? '0' : ' ', how->width - (long)size);
}

static void put_bytes(printer *out, const conversion *how, const char *bytes, size_t size) {
  pad_field(out, how, size);
  for (size_t i = 0; i < size; i++) {
    int c = (unsigned char)bytes[i];
    put(out, (char)(how->is_lower ? tolower(c) : how->is_upper ? toupper(c) : c));
  }
}

static void put_text(printer *out, const conversion *how, const char *text) {
  put_bytes(out, how, text, strlen(text));
}

static void put_name(printer *out, conversion *how, int first, int number, int count) {
  how->is_upper |= how->swaps_case;
  put_text(out, how, (unsigned)number < (unsigned)count ? __pw_time_text(first + number) : "?");
}

static void put_number(printer *out, conversion *how, int digits, long value) {
  char text[24];
  int size = snprintf(text, sizeof text, "%ld", value);
  if (how->padding != '-' && digits > how->width) how->width = digits;
  if (how->padding == '-' || how->padding == '_') return put_text(out, how, text);
  if (value < 0) put(out, '-');
  pad(out, '0', how->width - size);
  put_text(out, &(conversion){0}, text + (value < 0));
}

static void put_spaced(printer *out, conversion *how, int digits, long value) {
  if (!how->padding) how->padding = '_';
  put_number(out, how, digits, value);
}

static void put_composite(printer *out, const conversion *how, const char *format) {
  if (how->width) {
    printer counter = {.time = out->time};
    print(&counter, format);
    pad_field(out, how, counter.count);
  }
  out->is_upper = how->is_upper;
  print(out, format);
  out->is_upper = false;
}

static void put_offset(printer *out, conversion *how) {
  if (out->time->is_summer < 0) return;
  long minutes = (int)out->time->offset / MINUTE;
  put_text(out, how, (int)out->time->offset < 0 ? "-" : "+");
  if (minutes < 0) minutes = -minutes;
  put_number(out, how, 4, minutes / 60 * 100 + minutes % 60);
}

static const char *zone_of(const struct tm *time) {
  if (time->zone && *time->zone) return time->zone;
  if (time->is_summer < 0) return "";
  tzset();
  return time->is_summer > 1 ? "?" : tzname[time->is_summer];
}

/* A week of ISO 8601 belongs to the year of its Thursday. */
static void put_week_date(printer *out, conversion *how, char letter) {
  long year = (long)out->time->year + FIRST_YEAR;
  long thursday = out->time->yearday + 3L - FLOOR_REMAINDER(out->time->weekday - 1L, 7);
  if (thursday < 0) {
    year--;
    thursday += 365 + IS_LEAP(year);
  } else if (thursday >= 365 + IS_LEAP(year)) {
    thursday -= 365 + IS_LEAP(year);
    year++;
  }
  if (letter == 'G')
    put_number(out, how, 1, year);
  else
    put_number(out, how, 2, letter == 'V' ? thursday / 7 + 1 : FLOOR_REMAINDER(year, 100));
}

/* False if there is no such conversion. */
static bool convert(printer *out, conversion *how, char letter) {
  const struct tm *time = out->time;
  long year = (long)time->year + FIRST_YEAR, weekday = time->weekday;
  switch (letter) {
  case 'a': put_name(out, how, ABDAY_1, time->weekday, 7); break;
  case 'A': put_name(out, how, DAY_1, time->weekday, 7); break;
  case 'b':
  case 'h': put_name(out, how, ABMON_1, time->month, 12); break;
  case 'B': put_name(out, how, MON_1, time->month, 12); break;
  case 'c': put_composite(out, how, __pw_time_text(D_T_FMT)); break;
  case 'C': put_number(out, how, 1, FLOOR_QUOTIENT(year, 100)); break;
  case 'd': put_number(out, how, 2, time->day); break;
  case 'D':
  case 'x': put_composite(out, how, __pw_time_text(D_FMT)); break;
  case 'e': put_spaced(out, how, 2, time->day); break;
  case 'F': put_composite(out, how, "%Y-%m-%d"); break;
  case 'g':
  case 'G':
  case 'V': put_week_date(out, how, letter); break;
  case 'H': put_number(out, how, 2, time->hour); break;
  case 'I': put_number(out, how, 2, time->hour + 12 * (!time->hour - (time->hour > 12))); break;
  case 'j': put_number(out, how, 3, time->yearday + 1L); break;
  case 'k': put_spaced(out, how, 2, time->hour); break;
  case 'l': put_spaced(out, how, 2, time->hour + 12 * (!time->hour - (time->hour > 12))); break;
  case 'm': put_number(out, how, 2, time->month + 1L); break;
  case 'M': put_number(out, how, 2, time->minute); break;
  case 'n': put_text(out, how, "\n"); break;
  case 'p':
  case 'P':
    how->is_lower = letter == 'P' || how->swaps_case;
    put_text(out, how, __pw_time_text(time->hour > 11 ? PM_STR : AM_STR));
    break;
  case 'r': put_composite(out, how, __pw_time_text(T_FMT_AMPM)); break;
  case 'R': put_composite(out, how, "%H:%M"); break;
  case 's': put_spaced(out, how, 1, mktime(memcpy(&(struct tm){0}, time, sizeof *time))); break;
  case 'S': put_number(out, how, 2, time->second); break;
  case 't': put_text(out, how, "\t"); break;
  case 'T':
  case 'X': put_composite(out, how, __pw_time_text(T_FMT)); break;
  case 'u': put_number(out, how, 1, (weekday + 6) % 7 + 1); break;
  case 'U': put_number(out, how, 2, (time->yearday - weekday + 7) / 7); break;
  case 'w': put_number(out, how, 1, weekday); break;
  case 'W': put_number(out, how, 2, (time->yearday - (weekday + 6) % 7 + 7) / 7); break;
  case 'y': put_number(out, how, 2, FLOOR_REMAINDER(year, 100)); break;
  case 'Y': put_number(out, how, 1, year); break;
  case 'z': put_offset(out, how); break;
  case 'Z':
    how->is_lower = how->swaps_case;
    put_text(out, how, zone_of(time));
    break;
  case '%': put_text(out, how, "%"); break;
  default: return false;
  }
  return true;
}

static bool read_flag(conversion *how, char flag) {
  switch (flag) {
  case '_':
  case '-':
  case '0': how->padding = flag; return true;
  case '^': return how->is_upper = true;
  case '#': return how->swaps_case = true;
  default: return false;
  }
}

/* conversion: '%' flag* width? ('E' | 'O')? letter. One that is not known is copied. */
static const char *print_conversion(printer *out, const char *start) {
  conversion how = {.is_upper = out->is_upper};
  const char *at = start + 1;
  while (read_flag(&how, *at)) at++;
  how.width = __pw_read_count(&at);
  const char *refused = *at == 'E' ? "aAbBdDeFgGhHIjklmMSUVwW" : *at == 'O' ? "aAcDFxXY" : "";
  at += *refused != '\0';
  if (!*at || strchr(refused, *at) || !convert(out, &how, *at))
    put_bytes(out, &how, start, (size_t)(at - start) + (*at != '\0'));
  return *at ? at + 1 : at;
}

static void print(printer *out, const char *format) {
  while (*format)
    if (*format == '%')
      format = print_conversion(out, format);
    else
      put(out, *format++);
}

size_t strftime(char *bytes, size_t room, const char *format, const struct tm *time) {
  printer out = {.bytes = bytes, .room = bytes && room ? room - 1 : 0, .time = time};
  print(&out, format);
  if (out.count >= room) return 0;
  if (bytes) bytes[out.count] = '\0';
  return out.count;
}

size_t strftime_l(char *bytes, size_t room, const char *format, const struct tm *time,
                  UNUSED const locale *in) {
  return strftime(bytes, room, format, time);
}
