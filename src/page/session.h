/* Values that a page leaves in the session, as its model shows them.
 *
 * A store is an unknown that prints nothing. It stands in the model where the page ends, so a
 * reader knows on which paths it happens. Its arguments are the value and its key. */
#ifndef PW_PAGE_SESSION_H
#define PW_PAGE_SESSION_H

#include "page/semantics.h"

extern const pw_page_semantics pw_page_session_store;

static inline bool pw_page_is_session_store(const pw_page_node *value) {
  return pw_page_semantics_of(value) == &pw_page_session_store;
}

/* A key is the subscripts that lead from the session to a value, as in ['user']['name']. This
 * appends one. A number or an unknown is a position in a list, and adds nothing. */
void pw_page_extend_session_key(pw_text *key, const pw_page_node *subscript);

#endif
