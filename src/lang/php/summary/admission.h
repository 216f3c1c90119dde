/* Whether a call is run or skipped. This gathers what is known of the call, and precision.h
 * decides. */
#ifndef PW_LANG_PHP_SUMMARY_ADMISSION_H
#define PW_LANG_PHP_SUMMARY_ADMISSION_H

#include "lang/php/summary/summary.h"

/* Whether a library is called with nothing unknown, as when it is asked for a template or a
 * service. */
bool pw_php_is_known_library_call(const pw_php_callee *callee, const pw_php_arguments *arguments);
/* `alike` and `is_new` are from pw_php_summary_of. */
bool pw_php_is_worth_running(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments, const pw_php_summary *alike,
                             bool is_new);

#endif
