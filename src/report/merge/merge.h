/* Puts the saved results of shards together. */
#ifndef PW_REPORT_MERGE_MERGE_H
#define PW_REPORT_MERGE_MERGE_H

#include "report/text/json.h"

/* Reads saved results, and returns a new document: the one result, or what one run would have given
 * in place of these shards. Its `shard` is null if it is whole, and else lists the parts that it
 * has, as in "1,3/4". NULL if a file is damaged, or the files do not belong together. */
json_t *pw_merge_files(const char *const *paths, size_t count, pw_error *error);

/* Each is false if two results cannot be shards of one run, and then names what they differ in.
 * The first compares what any result says of itself, and the second the `question` of a shard. */
bool pw_merge_same_members(const json_t *ours, const json_t *theirs, pw_error *difference);
bool pw_merge_same_question(const json_t *ours, const json_t *theirs, pw_error *difference);

/* Each adds a shard's results to those of earlier shards, and may share values with it. */
void pw_merge_bugs(json_t *whole, json_t *part);
void pw_merge_output(json_t *whole, json_t *part);

/* What those two have in common. */

typedef int pw_merge_order(const json_t *left, const json_t *right);
/* Changes `kept` to stand for both. */
typedef void pw_merge_pair(json_t *kept, json_t *other);

/* Adds the part's list under `key` to the whole's. Items that agree in all of the NULL-terminated
 * `identity` members become one, by `pair` unless that is NULL. With an `order`, it sorts. */
void pw_merge_lists(json_t *whole, const json_t *part, const char *key, const char *const *identity,
                    pw_merge_pair *pair, pw_merge_order *order);
/* Adds the part's count under `key` to the whole's; or each count, if it is an object of them. */
void pw_merge_counts(json_t *whole, const json_t *part, const char *key);
void pw_merge_greatest(json_t *whole, const json_t *part, const char *key);
/* Sets `complete` and `stopped_by`. */
void pw_merge_ending(json_t *whole, const json_t *part);
/* By file, line, column, kind and reason. */
int pw_merge_by_place(const json_t *left, const json_t *right);
/* Keeps the order of equal items. */
void pw_merge_sort(json_t *list, pw_merge_order *order);

#endif
