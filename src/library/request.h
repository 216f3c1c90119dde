/* One call of an analysis through pathwise.h: the caller's options, checked and turned into
 * settings.
 *
 * Nothing that runs on the caller's thread may allocate through base/memory.h, which cannot return
 * when it fails. So a request only borrows. */
#ifndef PW_LIBRARY_REQUEST_H
#define PW_LIBRARY_REQUEST_H

#include "library/analysis/analysis.h"

#include <pathwise.h>
#include <pthread.h>

typedef enum pw_request_command {
  PW_REQUEST_WORST = 1,
  PW_REQUEST_BUGS = 2,
  PW_REQUEST_OUTPUT = 4
} pw_request_command;

typedef struct pw_request {
  pw_analyser *analyser;
  pathwise_options options; /* with this version's members, and the limits' defaults */
  pw_settings settings;     /* its lists point into `options`, so a request must not move */
  double grace;             /* seconds from the budget's deadline to the caller's */
} pw_request;

/* Fills in all but the program and the budget. `is_custom` tells a target of the caller's own. */
bool pw_request_read(pw_request *request, pw_request_command command, bool is_custom,
                     const pathwise_options *given, pw_error *error);
/* Starts the clock. The budget ends early enough for the call to return within `seconds`. */
void pw_request_start_budget(pw_request *request, double seconds);
bool pw_request_is_cancelled(const pw_request *request);

/* Starts a thread with the stack that an analysis needs, which the caller's own may lack. */
bool pw_request_start_thread(pthread_t *thread, void *(*work)(void *), void *context,
                             pw_error *error);

#endif
