/* Operations on JSON members from which the merges of all commands are built. `whole` holds the
 * shards that have been merged so far, and `part` is the next one. */
#ifndef PW_REPORT_MERGE_LISTS_H
#define PW_REPORT_MERGE_LISTS_H

#include "report/text/json.h"

typedef int pw_merge_order(const json_t *left, const json_t *right);
/* Combines two items of the same identity into `kept`. */
typedef void pw_merge_pair(json_t *kept, json_t *other);

/* Adds the part's list under `key` to the whole's. Items that agree in all of the NULL-terminated
 * `identity` members become one, by `pair` unless that is NULL. With an `order`, it sorts. */
void pw_merge_lists(json_t *whole, const json_t *part, const char *key, const char *const *identity,
                    pw_merge_pair *pair, pw_merge_order *order);
/* Adds the part's count under `key` to the whole's; or each count, if it is an object of them. */
void pw_merge_counts(json_t *whole, const json_t *part, const char *key);
/* Keeps the greater of the two numbers under `key`. */
void pw_merge_greatest(json_t *whole, const json_t *part, const char *key);
/* Combines `complete` and `stopped_by`. */
void pw_merge_ending(json_t *whole, const json_t *part);
/* Orders by file, line, column, kind and reason. */
int pw_merge_by_place(const json_t *left, const json_t *right);
/* A stable sort. */
void pw_merge_sort(json_t *list, pw_merge_order *order);

#endif
