/* Which checks to make, and their settings. */
#ifndef PW_OUTPUT_CHECK_OPTIONS_H
#define PW_OUTPUT_CHECK_OPTIONS_H

#include "output/taint/policy.h"

typedef enum pw_check_kind { PW_CHECK_XSS, PW_CHECK_HTML, PW_CHECK_KIND_COUNT } pw_check_kind;

/* Zeroed, it checks nothing. */
typedef struct pw_check_options {
  unsigned enabled; /* a bit for each pw_check_kind */
  pw_taint_policy taint;
} pw_check_options;

/* Adds a list such as "xss,html", as --check takes it. It also makes the request untrusted. */
bool pw_check_enable(pw_check_options *options, const char *checks, pw_error *error);
void pw_check_options_free(pw_check_options *options);

static inline bool pw_check_is_enabled(const pw_check_options *options, pw_check_kind check) {
  return options->enabled >> check & 1;
}

/* Its name in --check and in results. */
const char *pw_check_name(pw_check_kind check);
/* Whether its findings mean nothing in a file that is only a fragment of other pages. */
bool pw_check_needs_whole_page(pw_check_kind check);

#endif
