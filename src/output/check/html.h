/* The check for broken HTML: unclosed tags, stray end tags and duplicate ids. */
#ifndef PW_OUTPUT_CHECK_HTML_H
#define PW_OUTPUT_CHECK_HTML_H

#include "output/check/checker.h"
#include "output/markup/balance.h"

/* A place at which the traversal met an ID item. */
typedef struct pw_check_id_use {
  uint32_t item;
  pw_check_path path;
  uint32_t previous; /* the use of the same id before it, from 1; or 0 */
} pw_check_id_use;

/* Zeroed, it finds nothing. */
typedef struct pw_check_html {
  pw_markup_imbalances imbalances;
  PW_VECTOR(pw_check_id_use) id_uses;
  uint32_t *last_use; /* by the number of an id's name, from 1; or 0 */
} pw_check_html;

/* Pairs the page's tags, which marks the items at which one may be unpaired as suspect. */
void pw_check_html_start(pw_check_html *self, pw_checker *checker);
/* Judges the tags that may be unpaired once the page gets to this item. */
void pw_check_html_tags(const pw_check_html *self, pw_checker *checker, uint32_t item);
/* Judges an ID item against the earlier uses of its name. */
void pw_check_html_id(pw_check_html *self, pw_checker *checker, uint32_t number);
/* Forgets all but the first `count` uses of ids, since the page has exited after the others. */
void pw_check_html_forget_ids(pw_check_html *self, const pw_checker *checker, size_t count);
void pw_check_html_free(pw_check_html *self);

#endif
