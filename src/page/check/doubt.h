/* Whether a path that was found may make a value safe after all, by a test that is not understood.
 */
#ifndef PW_PAGE_CHECK_DOUBT_H
#define PW_PAGE_CHECK_DOUBT_H

#include "page/check/decide.h"

/* After an attack was found possible: the name of an undefined function that tests the value, ""
 * if the model lost a test that may matter, or NULL. */
const char *pw_doubt_path(const pw_decider *decider);

#endif
