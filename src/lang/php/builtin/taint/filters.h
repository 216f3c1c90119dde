/* The semantics of the built-ins that keep only a part of a string. */
#ifndef PW_LANG_PHP_BUILTIN_TAINT_FILTERS_H
#define PW_LANG_PHP_BUILTIN_TAINT_FILTERS_H

#include "page/semantics.h"

pw_page_transfer pw_php_taint_filter; /* filter_var */
pw_page_validator pw_php_test_filter;
pw_page_transfer pw_php_taint_strip_tags;
pw_page_transfer pw_php_taint_base_name;
pw_page_transfer pw_php_taint_substring;  /* for (string, offset, length) */
pw_page_transfer pw_php_taint_lose_start; /* the result may begin anywhere in the subject */
pw_page_transfer pw_php_taint_capture;    /* for (pattern, subject, the number of a group) */
pw_page_transfer pw_php_taint_split_by_pattern;

/* For (separator, subject). */
pw_page_inverse pw_php_invert_split;
/* These are for (string, offset, length) and (string, length). */
bool pw_php_is_one_byte_substring(const pw_page_node *call);
bool pw_php_is_one_byte_chunk(const pw_page_node *call);

#endif
