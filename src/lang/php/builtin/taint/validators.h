/* The semantics of the built-ins that test a string: what each outcome says of its characters. */
#ifndef PW_LANG_PHP_BUILTIN_TAINT_VALIDATORS_H
#define PW_LANG_PHP_BUILTIN_TAINT_VALIDATORS_H

#include "page/semantics.h"

/* True only of a harmless text, such as a number, a date or the name of a file that exists. */
pw_page_validator pw_php_test_harmless;
pw_page_validator pw_php_test_hexadecimal, pw_php_test_alphanumeric, pw_php_test_visible;
pw_page_validator pw_php_test_length;
pw_page_validator pw_php_test_membership; /* for (value, array) */
pw_page_validator pw_php_test_pattern;    /* for (pattern, subject) */

/* For comparisons of (one, other), which give 0 if they are equal, or begin alike. */
pw_page_validator pw_php_test_same, pw_php_test_same_start;

/* For searches in (haystack, needle). */
pw_page_validator pw_php_test_starts_with;
pw_page_validator pw_php_test_position, pw_php_test_folded_position; /* false if it is not found */
pw_page_validator pw_php_test_contains;
pw_page_validator pw_php_test_contains_any; /* of the needle's characters */
/* With three arguments, this is how often a replacement's (search, replacement, subject) matched.
 */
pw_page_validator pw_php_test_occurrences;

/* strspn($value, 'abc') == strlen($value) */
pw_taint_constraint pw_php_span_equals(const pw_page_node *call, const pw_page_node *other);
/* trim($value, 'abc') == '' */
pw_taint_constraint pw_php_trimmed_equals(const pw_page_node *call, const pw_page_node *other);

#endif
