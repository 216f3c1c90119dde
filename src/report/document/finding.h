/* Writes the places, remarks, findings and verdicts that all analyses share (base/finding.h). */
#ifndef PW_REPORT_DOCUMENT_FINDING_H
#define PW_REPORT_DOCUMENT_FINDING_H

#include "base/finding.h"
#include "report/text/json.h"

/* A new object with `file` and `line`. */
json_t *pw_report_place(pw_place place);
/* The same, with the start of that line as `source`, which is null if the file cannot be read. */
json_t *pw_report_quoted_place(pw_place place);
/* A new object with the finding's `kind`, `file`, `line` and `message`. */
json_t *pw_report_finding(const pw_finding *finding);
/* A new list of the finding's remarks: what `write_place` makes of each place, with the `text`. */
json_t *pw_report_remarks(const pw_finding *finding, json_t *(*write_place)(pw_place place));
/* Sets `confirmed` and `replay`. `if_untried` is the status of a finding that was never run: "off",
 * "unplayable" or "untried". */
void pw_report_set_verdict(json_t *object, const pw_finding *finding, const char *if_untried);

#endif
