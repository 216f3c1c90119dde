/* Finds the literals that have bytes in a model's output. */
#ifndef PW_PAGE_PRINTED_H
#define PW_PAGE_PRINTED_H

#include "page/model.h"

typedef void pw_page_literal_visitor(void *context, uint32_t file, uint32_t literal);

/* Visits each at least once, in time that follows the size of the DAG. What comes after a part
 * that always ends the page is left out. It recurses as deep as choices nest. */
void pw_page_visit_printed(const pw_page_model *model, pw_page_literal_visitor *visit,
                           void *context);
/* The same, and it also visits each unknown that can be printed. */
void pw_page_visit_all_printed(const pw_page_model *model, pw_page_literal_visitor *visit,
                               void (*visit_unknown)(void *context, const pw_page_node *unknown),
                               void *context);

#endif
