/* Witnesses that are kept, and put to the real runtime, while a search is still running.
 *
 * A draft is the first input found for a group, as it was found. Drafts make the provisional result
 * that outlives a crash. A suspect is the input of a path that was cut after a long run. It becomes
 * a `hang` only if the real runtime does not finish it either. */
#ifndef PW_BUGS_DRAFTS_H
#define PW_BUGS_DRAFTS_H

#include "bugs/bugs.h"
#include "bugs/groups.h"

typedef struct pw_drafts pw_drafts;

/* Borrows the target and the options, and starts a thread that saves drafts and, in a long search,
 * confirms them for a share of the time. */
pw_drafts *pw_drafts_new(pw_target *target, const pw_bugs_options *options);
/* Keeps the fault that has just ended the executor's path, and saves it. */
void pw_drafts_add(pw_drafts *drafts, pw_executor *executor);
/* Keeps the input of the overlong path that the executor has just run, unless many were cut at its
 * place after as many retries. */
void pw_drafts_suspect(pw_drafts *drafts, pw_executor *executor, unsigned retries);
/* Takes over a failure that only a runner has seen. It is dropped if the real runtime refutes it;
 * and if it is doubtful, unless that confirms it. */
void pw_drafts_add_unexplained(pw_drafts *drafts, pw_failure *failure, bool is_doubtful);
/* Between these two, no draft is being confirmed, so the caller may use the target. */
void pw_drafts_hold(pw_drafts *drafts);
void pw_drafts_release(pw_drafts *drafts);
/* While they are held: gives away the suspects that have not been tried. */
pw_failures pw_drafts_take_suspects(pw_drafts *drafts);
/* Notes how many paths have been run, for the provisional result. */
void pw_drafts_count(pw_drafts *drafts, uint64_t paths);
/* Saves for the last time, and ends the thread. The functions above are for any thread until then,
 * and those below for afterwards. */
void pw_drafts_stop(pw_drafts *drafts);
/* Once the groups have been confirmed: adds each confirmed draft whose group has no confirmed
 * input, and a hang for each entry whose search was cut and that has a confirmed suspect. */
void pw_drafts_settle(pw_drafts *drafts, pw_bugs_result *result, const pw_budget *budget);
void pw_drafts_free(pw_drafts *drafts);

#endif
