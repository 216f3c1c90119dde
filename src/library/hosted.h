/* Runs a request on a custom target in the host's own process, where its callback expects to be.
 *
 * The analysis has a thread of its own, and the caller's waits for it. That is what lets the call
 * return if the system refuses memory: the thread that asked can neither go on nor unwind, so it is
 * halted, and the analysis is abandoned with all that it holds. */
#ifndef PW_LIBRARY_HOSTED_H
#define PW_LIBRARY_HOSTED_H

#include "library/request.h"

/* The result as JSON, to free(); or NULL. It takes over the target of the request's settings, which
 * must borrow nothing else. */
char *pw_hosted_run(const pw_request *request, pw_error *error);

#endif
