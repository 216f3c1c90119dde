/* The semantics of the built-ins that replace text: str_replace, strtr and the preg_ family. A
 * replacement of single characters can remove them from the taint, or escape them. */
#ifndef PW_LANG_PHP_BUILTIN_TAINT_REPLACEMENTS_H
#define PW_LANG_PHP_BUILTIN_TAINT_REPLACEMENTS_H

#include "page/semantics.h"

/* For (search, replacement, subject). */
pw_page_transfer pw_php_taint_replace_text, pw_php_taint_replace_pattern;
/* For (pattern, what the callback returns, subject). */
pw_page_transfer pw_php_taint_replace_by_callback;
pw_page_transfer pw_php_taint_translate;

/* As in ctype_alnum(str_replace('-', '', $value)). */
pw_taint_constraint pw_php_limit_replaced(const pw_page_node *call, pw_charset allowed);
/* The subject of a preg_replace that changes only white space. */
const pw_page_node *pw_php_markup_of_replaced(const pw_page_node *call);

#endif
