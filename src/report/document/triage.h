/* Suppression of findings, for every command that has them: fingerprints that survive moved lines,
 * `pathwise-ignore KIND` comments, and baselines. */
#ifndef PW_REPORT_DOCUMENT_TRIAGE_H
#define PW_REPORT_DOCUMENT_TRIAGE_H

#include "report/text/json.h"

/* Gives a `fingerprint` and a `source` line to each member of the document's `findings`,
 * `unconfirmed` and `possible`. Then it moves to `ignored` those with such a comment on their line
 * or alone on the line above, and to `known` those that `baseline`, which may be NULL, has too.
 * Relative files are below `folder`, or the working folder if that is NULL. */
void pw_triage_apply(json_t *document, const json_t *baseline, const char *folder);

#endif
