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

/* The ways by which untrusted data gets into a value. They last as long as `self`. */
pw_taint_paths pw_check_xss_paths(pw_check_xss *self, const pw_checker *checker,
                                  const pw_page_node *value);
/* A finding with only its kind and place, for a value that is printed where the checker is. */
pw_check_finding pw_check_xss_suspect(const pw_checker *checker, const pw_page_node *value);
/* Judges a VALUE item at the checker's present place. */
void pw_check_xss_value(pw_check_xss *self, pw_checker *checker, const pw_markup_item *item);
void pw_check_xss_free(pw_check_xss *self);

#endif
