/* Paths, as the working folder and the application's files resolve them. */
#ifndef PW_LANG_PHP_STATE_FILES_H
#define PW_LANG_PHP_STATE_FILES_H

#include "lang/php/machine/types.h"

typedef struct pw_php_file_matches {
  const char **paths;
  size_t count;
  bool is_complete; /* no other file can match */
  bool is_verbatim; /* a path that matches is the very string */
} pw_php_file_matches;

/* A constant path made absolute against the working folder. */
const char *pw_php_absolute_path(pw_php *php, const char *path);
/* The absolute paths at which an include looks, in order. Returns how many. */
size_t pw_php_search_path(pw_php *php, const char *path, const char **locations, size_t room);
/* The PHP files that a partly unknown path may name. One that says no more than its extension
 * matches none. */
const pw_php_file_matches *pw_php_matching_files(pw_php *php, pw_php_value path);
/* The same among the application's other files. */
const pw_php_file_matches *pw_php_matching_texts(pw_php *php, pw_php_value path);

#endif
