/* PHP's sources of untrusted data: which parts of the superglobals a client sets. */
#ifndef PW_LANG_PHP_BUILTIN_TAINT_SOURCES_H
#define PW_LANG_PHP_BUILTIN_TAINT_SOURCES_H

#include "page/language.h"

/* These are the members of pw_page_language with the same names. */
bool pw_php_input_of(const pw_page_node *root, pw_page_input *input);
pw_taint pw_php_source_taint(const pw_page_node *source, const pw_page_node *element,
                             const pw_page_node *inner);

#endif
