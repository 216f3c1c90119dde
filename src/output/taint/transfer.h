/* One step of forward taint propagation: from an unknown's argument to the unknown. The function's
 * own semantics decide, unless the user declared it a sanitizer. */
#ifndef PW_OUTPUT_TAINT_TRANSFER_H
#define PW_OUTPUT_TAINT_TRANSFER_H

#include "output/taint/policy.h"
#include "page/semantics.h"

/* Takes the taint of the argument at `position` to that of the unknown. False, with the taint
 * unchanged, if it is not known what was done to the value. */
bool pw_taint_transfer(const pw_taint_policy *policy, const pw_page_node *unknown,
                       unsigned position, pw_taint *taint);
/* Whether the unknown was widened: it is made of any pieces of its arguments. */
bool pw_taint_is_widening(const pw_page_node *unknown);

#endif
