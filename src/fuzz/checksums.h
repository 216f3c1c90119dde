/* Checksum repair. Almost every mutant of an input that passes a checksum fails it, so the
 * comparisons that look like one are watched, and a mutant that fails one is run again with the
 * value that the program expected. Whoever calls these holds the campaign's lock. */
#ifndef PW_FUZZ_CHECKSUMS_H
#define PW_FUZZ_CHECKSUMS_H

#include "fuzz/campaign.h"

/* For a comparison that has an operand in the input: watches it if it looks like a checksum's. */
void pw_checksums_consider(pw_campaign *campaign, const pw_comparison *comparison);
/* Counts a run that has failed a checksum. One that can seldom be repaired is given up. */
void pw_checksums_count(pw_campaign *campaign, uint32_t site, bool is_repaired);
/* Has the batch watch the checksums, about as often as repairs have paid for their runs. A checksum
 * that is not among the `failed` comparisons of the cases' parent is watched more often. */
void pw_checksums_watch(const pw_campaign *campaign, const pw_comparison *failed,
                        size_t failed_count, pw_random *random, pw_batch *batch);

#endif
