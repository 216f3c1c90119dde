/* What a run of `output` left out or took for granted, as entries of the ledger.
 *
 * An assumption has no place or count, so that those of shards merge; a warning gives the place.
 * Notes that depend on which findings are ignored or in a baseline are the report's to add. */
#ifndef PW_OUTPUT_NOTES_H
#define PW_OUTPUT_NOTES_H

#include "output/result.h"

/* `checks` is NULL if none were made. */
void pw_output_add_notes(const pw_output_result *result, const pw_check_options *checks,
                         const pw_budget *budget, pw_ledger *ledger);

#endif
