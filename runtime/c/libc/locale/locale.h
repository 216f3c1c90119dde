/* There are two locales, C and C.UTF-8. They differ only in what a character is. */
#ifndef PW_RUNTIME_LOCALE_H
#define PW_RUNTIME_LOCALE_H

#include "../libc.h"

enum { LC_CTYPE, LC_NUMERIC, LC_TIME, LC_ALL = 6, CATEGORIES = 13 };

/* The name that each category was given, or NULL for C. */
typedef struct locale {
  const char *names[CATEGORIES];
} locale;

/* Whether characters are UTF-8 in this locale, or in the running thread's if it is NULL. */
bool __pw_is_utf8(const locale *in);

/* Items of nl_langinfo. Each of the first four starts a list of names. */
enum {
  ABDAY_1 = LC_TIME << 16,
  DAY_1 = ABDAY_1 + 7,
  ABMON_1 = DAY_1 + 7,
  MON_1 = ABMON_1 + 12,
  AM_STR = MON_1 + 12,
  PM_STR,
  D_T_FMT,
  D_FMT,
  T_FMT,
  T_FMT_AMPM
};

/* nl_langinfo for those items. */
const char *__pw_time_text(int item);

#endif
