/* The values of a result's `stopped_by`, and their order of precedence. */
#ifndef PW_REPORT_DOCUMENT_STOP_REASON_H
#define PW_REPORT_DOCUMENT_STOP_REASON_H

#include "base/ledger.h"
#include "report/text/json.h"

/* Where several apply, a result names the greatest. Scripts rely on the names. */
typedef enum pw_stop_reason {
  PW_STOP_NONE,
  PW_STOP_DEPTH,
  PW_STOP_SOLVER,
  PW_STOP_UNSUPPORTED,
  PW_STOP_MEMORY,
  PW_STOP_TIME,
  PW_STOP_UNKNOWN /* a name that only a later release knows */
} pw_stop_reason;

/* NULL for PW_STOP_NONE. */
const char *pw_stop_reason_name(pw_stop_reason reason);
/* The object's `stopped_by`. */
pw_stop_reason pw_stop_reason_of(const json_t *object);
/* Sets the object's `complete` and `stopped_by`. */
void pw_stop_reason_set(json_t *object, pw_stop_reason reason);
/* The kind of gap that the reason stands for. False if it is no gap, as a bound on depth is not. */
bool pw_stop_reason_gap(pw_stop_reason reason, pw_gap *gap);

#endif
