/* The part of an `output` result that is about templates. */
#ifndef PW_REPORT_DOCUMENT_TEMPLATES_H
#define PW_REPORT_DOCUMENT_TEMPLATES_H

#include "page/evidence.h"

#include <jansson.h>

/* Sets `templates` in a document that has its `coverage`, and counts them. */
void pw_report_templates(json_t *document, const pw_page_evidence *evidence);
/* Sets the measures of each template, and `coverage.templates`, from their runs. */
void pw_report_count_templates(json_t *document);

#endif
