/* How far a result reaches: which inputs grow with n, and the bounds that the report states. */
#ifndef PW_WORST_ANSWER_SCOPE_H
#define PW_WORST_ANSWER_SCOPE_H

#include "worst/core/context.h"
#include "worst/core/result.h"

/* Records it as a gap if nothing in the call depends on n, and names the arrays that do not. */
void pw_scope_note_call(const pw_worst_context *context, const pw_inputs *inputs);
/* States what was searched, and the sizes that growth was read from. */
void pw_scope_note_answer(const pw_worst_context *context, const pw_worst_answer *answer);

#endif
