/* Checks on what `bugs --out out` finds in a C program. */
#ifndef PW_TESTS_SUPPORT_LANG_C_FINDINGS_H
#define PW_TESTS_SUPPORT_LANG_C_FINDINGS_H

#include "support/command.h"

/* That the value's compact JSON has this text in it. */
void assert_json(const json_t *value, const char *expected);
/* Runs the command in the head comment of driver.c, as a user would. */
void assert_reproduces(scratch *files, const char *kind, const char *place);
/* That the one finding is confirmed, has these inputs, and fails at the place on its own. Takes the
 * result. */
void assert_finding(scratch *files, json_t *result, const char *inputs, const char *place);

#endif
