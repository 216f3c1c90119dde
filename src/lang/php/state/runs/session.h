/* Markup that passes from one request to another through the session, as a flash message does.
 *
 * Each page's end records the literals under each key of $_SESSION. Each model shows which keys it
 * prints. A literal counts as printed if any page prints a key that any page has left it under.
 * For the checks, the request's data that it leaves there goes into its model: see page/session.h.
 */
#ifndef PW_LANG_PHP_STATE_RUNS_SESSION_H
#define PW_LANG_PHP_STATE_RUNS_SESSION_H

#include "lang/php/machine/machine.h"

typedef struct pw_php_stored_literal {
  uint64_t key;       /* a hash of the keys that lead to it; at most the first two */
  uint64_t outer_key; /* of the first alone */
  uint32_t file, literal;
} pw_php_stored_literal;

/* Zeroed is empty. */
typedef struct pw_php_session_store {
  PW_VECTOR(pw_php_stored_literal) literals;
  pw_map known;                /* hashes of those */
  PW_VECTOR(uint64_t) printed; /* keys */
  bool shows_stores;
} pw_php_session_store;

/* At the end of a page. */
void pw_php_store_session(pw_php *php);
/* For each unknown that a model prints. */
void pw_php_note_printed_unknown(pw_php *php, pw_php_value unknown);
/* Adds all that one store has to another. */
void pw_php_merge_sessions(pw_php_session_store *into, const pw_php_session_store *from);
bool pw_php_is_stored_literal_printed(const pw_php_session_store *store,
                                      const pw_php_stored_literal *literal);
void pw_php_free_session(pw_php_session_store *store);

#endif
