/* The PHP in runtime/php, without its opening tags, so that the binary needs no other files. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_EMBEDDED_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_EMBEDDED_H

extern const char pw_php_helper_source[];
/* The files of the prelude, one after another. */
extern const char pw_php_prelude_source[];

#endif
