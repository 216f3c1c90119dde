/* The real time of a slow input, as part of a result. */
#ifndef PW_REPORT_DOCUMENT_TIMING_H
#define PW_REPORT_DOCUMENT_TIMING_H

#include "worst/core/result.h"

/* Its `runs`, and a `text` for every report to show: "20 kB: 0.1 s, 40 kB: 0.4 s". JSON's null if
 * nothing was timed. */
json_t *pw_report_timing(const pw_timing *timing);

#endif
