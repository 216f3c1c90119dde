/* A checkout is not an installation: which missing files may be there once it is installed.
 *
 * One may if the application's own code writes it, if it has a sample beside it, if it is a folder
 * that the application wants to write to, or if its absence only stops the page. Tests and reads of
 * it then give unknowns. */
#ifndef PW_LANG_PHP_STATE_INSTALLED_H
#define PW_LANG_PHP_STATE_INSTALLED_H

#include "lang/php/state/join.h"

/* For an absolute path at which there is nothing. Never so while a library's code or an autoloader
 * runs, since those look for caches and classes. */
bool pw_php_may_exist(pw_php *php, const char *path);
/* The sample beside it, such as config.php.dist or config-sample.php, if that does more than hold
 * settings; or NULL. */
const pw_php_file *pw_php_sample_to_run(pw_php *php, const char *path);

/* For a class that an unseen autoloader would find: the one file of the application that declares
 * it, or NULL. `name` is folded. */
const pw_php_file *pw_php_file_of_class(pw_php *php, const pw_php_symbol *name);

/* From now on the file may exist. False if that is nothing new. */
bool pw_php_let_exist(pw_php *php, const char *path);

/* A trial of the code that a test guards, where a missing file has decided the test. */
typedef struct pw_php_guard {
  pw_php_join_point *trial; /* NULL if none has */
  const char *path;
  uint64_t effort;
} pw_php_guard;

/* These come before the test, after it, and after the code. If the page has then ended, the last
 * rolls that back and returns true: the file may exist from now on, so run the test again. */
static inline void pw_php_before_test(pw_php *php) { php->stack.missed_path = NULL; }
pw_php_guard pw_php_open_guard(pw_php *php, pw_php_condition outcome);
bool pw_php_close_guard(pw_php *php, pw_php_guard guard);

#endif
