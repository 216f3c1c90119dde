/* The order in which failures are shown: crashes first, those with a caveat after them, and last
 * what was raised on purpose. Of the failures in a file that have one cause, the first stands for
 * the others, which are marked as folded and go to the end. */
#ifndef PW_REPORT_DOCUMENT_ORDER_H
#define PW_REPORT_DOCUMENT_ORDER_H

#include "explore/target/witness.h"
#include "report/text/json.h"

/* The name that a caveat has in results; NULL for none. */
const char *pw_order_caveat_name(pw_caveat caveat);
/* What a reader should know of the finding's standing, in words; or NULL. */
const char *pw_order_standing(const json_t *finding);

/* Reorders the document's findings, which are in order of place. */
void pw_order_findings(json_t *document);
/* Whether the second is folded into the first. */
bool pw_order_is_folded_into(const json_t *leader, const json_t *finding);

#endif
