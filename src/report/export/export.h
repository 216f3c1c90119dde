/* A page model as text: HTML with directives in comments, or XML. Both are balanced whatever bytes
 * the page holds, and their size follows that of the DAG. docs/php.md gives the vocabularies. */
#ifndef PW_REPORT_EXPORT_EXPORT_H
#define PW_REPORT_EXPORT_EXPORT_H

#include "base/map.h"
#include "base/text.h"
#include "page/sources.h"

/* What the earlier models of one entry point have written, which a later one may refer to. Zeroed
 * is empty. */
typedef struct pw_page_definitions {
  pw_map numbers; /* by a part's hash */
  pw_map seen;    /* the hashes of large parts that were written in place */
  uint32_t count;
} pw_page_definitions;

void pw_page_definitions_free(pw_page_definitions *definitions);

typedef struct pw_page_export {
  const pw_page_model *model;
  const pw_page_sources *sources;
  const char *entry;
  bool is_one_of_many;              /* the output must then name the entry point */
  pw_page_definitions *definitions; /* may be NULL */
} pw_page_export;

/* These append. They recurse as deep as choices nest. */
void pw_report_page_annotated(const pw_page_export *page, pw_text *text);
/* One DataModel element. */
void pw_report_page_xml(const pw_page_export *page, pw_text *text);
/* The same in the form that Oak reads, which has no references, so that its size follows that of
 * the page, up to a limit. */
void pw_report_page_oak(const pw_page_export *page, pw_text *text);

#endif
