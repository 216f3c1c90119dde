/* Finds the literals that have bytes in a model's output. */
#ifndef PW_PAGE_PRINTED_H
#define PW_PAGE_PRINTED_H

#include "base/vector.h"
#include "page/model.h"

typedef void pw_page_literal_visitor(void *context, uint32_t file, uint32_t literal);

/* Visits each at least once, in time that follows the size of the DAG. What comes after a part
 * that always ends the page is left out. It recurses as deep as choices nest. */
void pw_page_visit_printed(const pw_page_model *model, pw_page_literal_visitor *visit,
                           void *context);

/* What walks have found of each node, by id. Models that share their older nodes can share it: the
 * owner cuts it back to the ids that they have in common. */
typedef PW_VECTOR(uint8_t) pw_page_visited;

/* The same, but for what has been visited, and it also visits each unknown that can be printed. */
void pw_page_visit_all_printed(const pw_page_model *model, pw_page_visited *visited,
                               pw_page_literal_visitor *visit,
                               void (*visit_unknown)(void *context, const pw_page_node *unknown),
                               void *context);

#endif
