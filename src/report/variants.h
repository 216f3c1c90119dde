/* An entry's model as tables, from which a page can show any one variant. */
#ifndef PW_REPORT_VARIANTS_H
#define PW_REPORT_VARIANTS_H

#include "page/sources.h"
#include "report/text/json.h"

/* A new member of a result's `variants`, in the form that docs/reports.md gives. The `entry_count`
 * entries of an application share a limit on size. A model that is too large loses first the
 * branches that end the page early, and then what is nested deepest. NULL if the entry prints
 * nothing. */
json_t *pw_report_variants(const pw_page_model *model, const pw_page_sources *sources,
                           const char *entry, size_t entry_count);

#endif
