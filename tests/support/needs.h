/* What a test needs from outside the project: a program, or a download. */
#ifndef PW_TESTS_SUPPORT_NEEDS_H
#define PW_TESTS_SUPPORT_NEEDS_H

/* Ends the test, for want of `what`. That is a failure if the variable CI is set, so that CI cannot
 * pass without the test. Elsewhere the test is skipped. */
void needs_unmet(const char *what);
/* Ends the test in that way unless the program is on the PATH. */
void needs_program(const char *name);

#endif
