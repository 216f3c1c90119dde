/* Cross-site scripting through the session: one request stores its data, and another prints it.
 *
 * Pages are checked one at a time, so each half is recorded alone. A store is data of the request
 * that a page can leave under a key. A load is a key that a page prints where it would do harm if
 * it held anything at all. Once every page is checked, a load is a finding if what some store
 * leaves under its key does harm there. */
#ifndef PW_OUTPUT_CHECK_SESSION_H
#define PW_OUTPUT_CHECK_SESSION_H

#include "output/check/xss.h"

/* Judges a STORE item at the checker's present place. */
void pw_check_session_store(pw_check_xss *xss, pw_checker *checker, const pw_markup_item *item);
/* Judges a VALUE item, for a checker that distrusts only the session. */
void pw_check_session_load(pw_check_xss *xss, pw_checker *checker, const pw_markup_item *item);
/* Adds to the decided findings those that their stores and loads give. */
void pw_check_session_join(pw_check_findings *all);

#endif
