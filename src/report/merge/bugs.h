/* Merges the members that only a result of `pathwise bugs` has. */
#ifndef PW_REPORT_MERGE_BUGS_H
#define PW_REPORT_MERGE_BUGS_H

#include "report/text/json.h"

/* Adds a shard's results to those of earlier shards, and may share values with it. */
void pw_merge_bugs(json_t *whole, json_t *part);

#endif
