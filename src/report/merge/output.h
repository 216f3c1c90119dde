/* Merges the members that only a result of `pathwise output` has. */
#ifndef PW_REPORT_MERGE_OUTPUT_H
#define PW_REPORT_MERGE_OUTPUT_H

#include "report/text/json.h"

/* Adds a shard's results to those of earlier shards, and may share values with it. */
void pw_merge_output(json_t *whole, json_t *part);

#endif
