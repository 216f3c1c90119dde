/* What follows from the literals and entry points in a result of `output`, be it one run's or
 * merged from shards: how many misses are certain, where pages end early, and whether any markup is
 * printed. */
#ifndef PW_REPORT_DOCUMENT_MISSES_H
#define PW_REPORT_DOCUMENT_MISSES_H

#include "report/text/json.h"

/* Sets `coverage.certain` and `stops`. If the result has every entry point, it also settles what
 * all the shards proved, and adds the gap for an application that prints no markup. */
void pw_misses_conclude(json_t *document, bool is_whole);

#endif
