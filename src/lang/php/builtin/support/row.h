/* For writing the tables of built-ins. machine/library.h says what a row holds.
 *
 * A family is a table that ends with a zeroed row. A row's name may be several, between spaces. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_ROW_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_ROW_H

#include "lang/php/run/native.h"
#include "page/semantics.h"

/* For the members of a row that have a bit for each argument. */
enum { PW_PHP_EVERY_ARGUMENT = 0xff };

/* A row's account of what the function does to untrusted data, as members of pw_page_semantics. */
#define PW_PHP_SEMANTICS(...)                                                                      \
  .semantics = &(const pw_page_semantics) { __VA_ARGS__ }
/* The same for a function that only copies from these arguments, or from none. */
#define PW_PHP_CARRIES(position) PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(position))
#define PW_PHP_CARRIES_NOTHING PW_PHP_SEMANTICS(.carriers = PW_PAGE_NO_ARGUMENT)

#endif
