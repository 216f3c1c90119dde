/* What can be said of the tags inside an unknown, such as the result of a replacement. */
#ifndef PW_OUTPUT_MARKUP_INNER_H
#define PW_OUTPUT_MARKUP_INNER_H

#include "page/model.h"

/* Whether the unknown may leave a tag open, or close one. */
bool pw_markup_may_be_unbalanced(const pw_page_node *unknown);

#endif
