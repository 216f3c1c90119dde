/* The PHP front end, offered to `pathwise output` as a pw_application. */
#ifndef PW_LANG_PHP_APPLICATION_H
#define PW_LANG_PHP_APPLICATION_H

#include "lang/php/project/open.h"
#include "page/application.h"

extern const pw_page_language pw_php_language;

/* `path` is a folder, or one file. It and the flags must outlive the application. NULL on failure.
 */
pw_application *pw_php_application_open(const char *path, const pw_php_flags *flags,
                                        pw_error *error);

#endif
