/* A result as one page that needs no other file.
 *
 * The page holds the result and the sources that it names as JSON, and the scripts in report/viewer
 * draw it. Analysed text is never written as markup, here or there. */
#ifndef PW_REPORT_HTML_H
#define PW_REPORT_HTML_H

#include "base/embedded.h"
#include "report/text/json.h"

/* The files of report/viewer, in the order in which the page holds them. */
extern const pw_embedded pw_html_files[];

/* Appends the page. It reads the source files as they are now. */
void pw_html_write(const json_t *document, pw_text *text);

#endif
