/* Puts the saved results of shards together. */
#ifndef PW_REPORT_MERGE_MERGE_H
#define PW_REPORT_MERGE_MERGE_H

#include "report/text/json.h"

/* Reads saved results, and returns a new document: the one result, or what one run would have given
 * in place of these shards. Its `shard` is null if it is whole, and else lists the parts that it
 * has, as in "1,3/4". NULL if a file is damaged, or the files do not belong together. */
json_t *pw_merge_files(const char *const *paths, size_t count, pw_error *error);

#endif
