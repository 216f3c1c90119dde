/* The prescan: an entry point's first steps are run to list the files that it includes early. One
 * that is still running at the end may be a bootstrap. */
#ifndef PW_LANG_PHP_SUMMARY_PRESCAN_H
#define PW_LANG_PHP_SUMMARY_PRESCAN_H

#include "lang/php/summary/bootstrap.h"

/* The outermost first. */
typedef struct pw_php_early_includes {
  pw_php_bootstrap *items;
  size_t count, capacity;
} pw_php_early_includes;

/* Lists the file if little has run. Returns how many there were before. */
size_t pw_php_note_early_include(pw_php *php, const pw_php_file *file);
/* Leaves the first `count`. */
void pw_php_drop_early_includes(pw_php_early_includes *includes, size_t count);

#endif
