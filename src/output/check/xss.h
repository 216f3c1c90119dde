/* The check for cross-site scripting: context-sensitive taint analysis of each printed unknown. */
#ifndef PW_OUTPUT_CHECK_XSS_H
#define PW_OUTPUT_CHECK_XSS_H

#include "output/check/checker.h"

/* Zeroed is ready. */
typedef struct pw_check_xss {
  pw_map paths;     /* by the address of a value: its pw_taint_paths */
  unsigned widened; /* how many of the page's findings have that confidence */
  pw_arena arena;
} pw_check_xss;

/* Judges a VALUE item at the checker's present place. */
void pw_check_xss_value(pw_check_xss *self, pw_checker *checker, const pw_markup_item *item);
void pw_check_xss_free(pw_check_xss *self);

#endif
