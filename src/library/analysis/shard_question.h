/* The `question` of a shard's result: hashes of the options, the files and the entry points that it
 * was given, by which `report` tells whether shards belong together (report/merge/merge.h).
 *
 * Each function returns a new value, which is null unless there is a --shard. Values are hashed,
 * since they may hold secrets or this machine's paths. */
#ifndef PW_LIBRARY_ANALYSIS_SHARD_QUESTION_H
#define PW_LIBRARY_ANALYSIS_SHARD_QUESTION_H

#include "library/analysis/settings.h"
#include "page/application.h"
#include "report/text/json.h"

/* A file stands for the headers that it includes too, and a folder for the sources in it. */
json_t *pw_shard_question_of_bugs(const pw_settings *settings);
json_t *pw_shard_question_of_output(const pw_settings *settings, const pw_application *application);
/* Adds the files that only the run has shown to matter, such as templates. Other shards need not
 * have read them. */
void pw_shard_question_add_read(json_t *question, const pw_application *application);

#endif
