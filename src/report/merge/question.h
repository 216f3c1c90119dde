/* Tells whether two results are shards of one run. If they are not, `difference` names what they
 * differ in. */
#ifndef PW_REPORT_MERGE_QUESTION_H
#define PW_REPORT_MERGE_QUESTION_H

#include "report/text/json.h"

/* Compares the members that describe any run, such as `command` and `size`. */
bool pw_merge_same_members(const json_t *ours, const json_t *theirs, pw_error *difference);
/* Compares the hashes of options and files that a shard stores as its `question`. */
bool pw_merge_same_question(const json_t *ours, const json_t *theirs, pw_error *difference);

#endif
