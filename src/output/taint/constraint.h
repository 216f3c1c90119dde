/* What a path's tests say about the characters of a value: comparisons and allow-lists here, and
 * validators through their semantics. */
#ifndef PW_OUTPUT_TAINT_CONSTRAINT_H
#define PW_OUTPUT_TAINT_CONSTRAINT_H

#include "output/taint/policy.h"

pw_taint_constraint pw_taint_constraint_of(const pw_taint_policy *policy,
                                           const pw_page_condition *atom, bool holds);

#endif
