/* How numbers, dates and answers are written, which is the same in both locales. */
#include "locale.h"

enum {
  CODESET = 14,
  RADIXCHAR = LC_NUMERIC << 16,
  DATE_FMT = ABDAY_1 + 108,
  ALTMON_1 = ABDAY_1 + 111,
  ABALTMON_1 = ABDAY_1 + 135,
  CRNCYSTR = 4 << 16 | 15,
  YESEXPR = 5 << 16,
  NOEXPR
};

struct lconv {
  const char *texts[10]; /* the decimal point is the first */
  char numbers[14];
};

struct lconv *localeconv(void) {
  static struct lconv all = {{".", [1 ... 9] = ""}, {[0 ... 13] = CHAR_MAX}};
  return &all;
}

const char *__pw_time_text(int item) {
  // clang-format off
  static const char *const texts[] = {
      "Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat",
      "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
      "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
      "January", "February", "March", "April", "May", "June", "July", "August", "September",
      "October", "November", "December",
      "AM", "PM", "%a %b %e %H:%M:%S %Y", "%m/%d/%y", "%H:%M:%S", "%I:%M:%S %p"};
  // clang-format on
  return texts[item - ABDAY_1];
}

static const char *text_of(int item, const locale *in) {
  switch (item) {
  case CODESET: return __pw_is_utf8(in) ? "UTF-8" : "ANSI_X3.4-1968";
  case RADIXCHAR: return ".";
  case ABDAY_1 ... T_FMT_AMPM: return __pw_time_text(item);
  case DATE_FMT: return "%a %b %e %H:%M:%S %Z %Y";
  case ALTMON_1 ... ALTMON_1 + 11: return __pw_time_text(item - ALTMON_1 + MON_1);
  case ABALTMON_1 ... ABALTMON_1 + 11: return __pw_time_text(item - ABALTMON_1 + ABMON_1);
  case CRNCYSTR: return "-";
  case YESEXPR: return "^[yY]";
  case NOEXPR: return "^[nN]";
  default: return "";
  }
}

char *nl_langinfo(int item) { return (char *)text_of(item, NULL); }
char *nl_langinfo_l(int item, const locale *in) { return (char *)text_of(item, in); }

int rpmatch(const char *answer) {
  int first = *answer | ' ';
  if (first == 'y') return 1;
  return first == 'n' ? 0 : -1;
}
