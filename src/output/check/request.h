/* From the outcomes of a path's tests to a request that takes it. */
#ifndef PW_OUTPUT_CHECK_REQUEST_H
#define PW_OUTPUT_CHECK_REQUEST_H

#include "output/check/findings.h"
#include "output/decide/decider.h"
#include "page/http.h"

typedef struct pw_request_input {
  pw_http_channel channel;
  char name[128]; /* as in a query: "user[name]" */
} pw_request_input;

/* False unless the value is one input of the request, as it arrived. */
bool pw_request_input_of(const pw_page_node *value, pw_request_input *input);
/* Sets the finding's request from the decider's last success. The attack's source, if there is one,
 * gets the marker. */
void pw_check_make_request(pw_decider *decider, const char *marker, pw_arena *arena,
                           pw_check_finding *finding);

#endif
