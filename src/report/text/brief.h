/* Abbreviates an input of any size to one line, by run-length encoding with units of several
 * elements. */
#ifndef PW_REPORT_TEXT_BRIEF_H
#define PW_REPORT_TEXT_BRIEF_H

#include "report/text/json.h"

/* Appends a member of a result's `inputs`: `[9, 8, 7, ..., 0]`, `[0] + [1, 2] * 500` or, for text,
 * `"<" + "ab" * 500`. Whatever is left out is marked with "...". */
void pw_report_brief(const json_t *values, bool is_text, pw_text *brief);

#endif
