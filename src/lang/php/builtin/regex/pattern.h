/* PHP's regular expressions, compiled by PCRE2 once for each worker. */
#ifndef PW_LANG_PHP_BUILTIN_REGEX_PATTERN_H
#define PW_LANG_PHP_BUILTIN_REGEX_PATTERN_H

#include "lang/php/run/native.h"

typedef struct pw_php_pattern {
  uint32_t groups;     /* the whole match included */
  const char **names;  /* by group; NULL for one that has none */
  uint32_t sure_group; /* the highest that takes part in every match */
  bool is_utf8, is_anchored;
  bool is_mark_sure;                /* every match passes one */
  PW_VECTOR(const char *) marks;    /* the names in its (*MARK:NAME) and (*:NAME) */
  struct pw_php_compiled *compiled; /* NULL if the pattern is not valid */
} pw_php_pattern;

/* NULL unless the value is constant. */
pw_php_pattern *pw_php_pattern_of(pw_php *php, pw_php_value value);
void pw_php_pattern_free(pw_php_pattern *pattern);

typedef enum pw_php_scan_state {
  PW_PHP_SCAN_GOING,
  PW_PHP_SCAN_DONE,
  PW_PHP_SCAN_FAILED,   /* as PHP would: a bad pattern, offset or UTF-8 */
  PW_PHP_SCAN_UNDECIDED /* a limit was reached, or the answer lies past a prefix */
} pw_php_scan_state;

/* The successive matches in a constant. */
typedef struct pw_php_scan {
  pw_php *php;
  pw_php_pattern *pattern;
  pw_php_value subject;
  pw_php_text text;
  size_t at;      /* where the search goes on */
  bool is_prefix; /* more of the subject follows, and is unknown */
  bool was_empty, is_checked;
  pw_php_scan_state state;
  uint32_t count;   /* groups of the last match, up to the last one that took part */
  const char *mark; /* the last that the match passed, or NULL */
  size_t *spans;    /* a start and an end for each group; SIZE_MAX if it took no part */
} pw_php_scan;

enum { PW_PHP_PREG_OFFSET_CAPTURE = 256, PW_PHP_PREG_UNMATCHED_AS_NULL = 512 };

pw_php_scan pw_php_scan_start(pw_php *php, pw_php_pattern *pattern, pw_php_value subject);
bool pw_php_scan_next(pw_php_scan *scan);
/* One group of the last match, or all of them, as preg_match gives them with these flags. */
pw_php_value pw_php_scan_group(const pw_php_scan *scan, uint32_t group, int64_t flags);
pw_php_value pw_php_scan_groups(const pw_php_scan *scan, int64_t flags);

/* Sets a group's number, and before it its name if it has one. */
pw_php_value pw_php_pattern_put(pw_php *php, const pw_php_pattern *pattern, pw_php_value groups,
                                pw_php_condition present, uint32_t group, pw_php_value value);
/* A group of some match in a subject that is not known: preg_match(pattern, subject, group). */
pw_php_value pw_php_unknown_group(pw_php *php, pw_php_value pattern, pw_php_value subject,
                                  uint32_t group, int64_t flags);
pw_php_value pw_php_unknown_groups(pw_php *php, pw_php_value pattern, pw_php_value subject,
                                   int64_t flags, pw_php_condition matched);

#endif
