/* Real PHP applications, from Debian's packages. */
#ifndef PW_TESTS_SUPPORT_LANG_APPLICATIONS_H
#define PW_TESTS_SUPPORT_LANG_APPLICATIONS_H

#include "support/scratch.h"

/* The package's usr/share/PACKAGE, unpacked under /var/tmp; nothing may change it. If it
 * cannot be downloaded, this closes `files` and ends the test with needs_unmet. */
const char *application_fetch(scratch *files, const char *package);

#endif
