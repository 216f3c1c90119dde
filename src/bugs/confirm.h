/* Putting witnesses to the real runtime, the most needed first. */
#ifndef PW_BUGS_CONFIRM_H
#define PW_BUGS_CONFIRM_H

#include "bugs/groups.h"

/* Gives verdicts to as many as the budget allows: to the simplest of each sorted group, to others
 * of a group until one is confirmed, and then to the first `listed` of each. */
void pw_confirm_groups(pw_target *target, pw_groups *groups, size_t listed, const pw_budget *budget,
                       pw_ledger *ledger);

#endif
