/* Regression tests on whole results: each runs pathwise and compares with what a file records.
 *
 * The file is a JSON object with one case under each name. A case has these members:
 *
 *   run       the arguments; the command runs in the source folder. Its --timeout is many times
 *             what it needs, so that the result does not depend on the machine's load
 *   package   a PHP application to download, whose folder replaces a leading "@" in an argument
 *   status    the exit status
 *   findings  each finding, as "KIND FILE:LINE"; one more fails, as one fewer does
 *   same, at_least, at_most
 *             values by their path in the result, such as "cost.measured"; a list is its length
 *
 * With PW_RECORD=BINARY in the environment, that binary's results replace the recorded ones. */
#ifndef PW_TESTS_SUPPORT_RECORDED_H
#define PW_TESTS_SUPPORT_RECORDED_H

/* Runs the cases whose names match `pattern`, or all for NULL. Returns 0 if some ran and all
 * passed. */
int recorded_run(const char *path, const char *pattern);

#endif
