/* The conclusion of a result, for every command: what follows from its findings and its ledger.
 *
 * The exit status, `complete`, SARIF's `executionSuccessful` and the report's last lines all come
 * from here. */
#ifndef PW_REPORT_DOCUMENT_CONCLUSION_H
#define PW_REPORT_DOCUMENT_CONCLUSION_H

#include "base/ledger.h"
#include "report/text/json.h"

typedef enum pw_conclusion {
  PW_CONCLUSION_CLEAN, /* nothing was found, and nothing was left out */
  PW_CONCLUSION_FINDINGS,
  PW_CONCLUSION_OPEN /* nothing was found, but there is a gap */
} pw_conclusion;

/* Adds the ledger's notes to the document's `gaps`, `bounds`, `assumptions` and `warnings`, and the
 * gaps that the rest of the document implies, such as an unconfirmed failure. Then makes `complete`
 * and `stopped_by` agree with them. It may be called again. */
void pw_conclusion_record(json_t *document, const pw_ledger *ledger);
/* The same for one more gap. */
void pw_conclusion_add_gap(json_t *document, pw_gap gap, const char *text);
/* After a merge, replaces any gap for missing shards with one for those that are missing now. */
void pw_conclusion_record_shards(json_t *document);
pw_conclusion pw_conclusion_of(const json_t *document);
/* Whether the analysis ran, and time is all that it lacked. */
bool pw_conclusion_lacks_only_time(const json_t *document);
/* Whether the text is that of one of the document's gaps. */
bool pw_conclusion_is_gap(const json_t *document, const char *text);

#endif
