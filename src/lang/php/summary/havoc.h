/* Havoc: applying a summary in place of a call. The call is taken to do the kinds of thing that its
 * runs did, to the same variables, with any values. */
#ifndef PW_LANG_PHP_SUMMARY_HAVOC_H
#define PW_LANG_PHP_SUMMARY_HAVOC_H

#include "lang/php/summary/summary.h"

/* What the call would have printed, returned and changed becomes unknown, and a note says so. */
pw_php_value pw_php_havoc_call(pw_php *php, const pw_php_summary *alike,
                               const pw_php_callee *callee, const pw_php_arguments *arguments);
/* The changes alone. Returns a choice of the arguments that a result might show. */
pw_php_value pw_php_havoc_effects(pw_php *php, const pw_php_summary *summary,
                                  const pw_php_callee *callee, const pw_php_arguments *arguments);

#endif
