/* Puts a finding into words, once the decider has found a path to it. */
#ifndef PW_PAGE_CHECK_EXPLAIN_H
#define PW_PAGE_CHECK_EXPLAIN_H

#include "page/check/decide.h"

/* Sets the condition and the request, and for an attack also the message, the context and the way.
 * The finding's place must be set. */
void pw_explain(const pw_check_options *options, pw_decider *decider, pw_arena *arena,
                pw_check_finding *finding);

#endif
