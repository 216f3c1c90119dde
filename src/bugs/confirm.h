/* Putting witnesses to the real runtime, the most needed first. */
#ifndef PW_BUGS_CONFIRM_H
#define PW_BUGS_CONFIRM_H

#include "bugs/groups.h"

/* Gives verdicts to as many as the budget allows: to the simplest of each sorted group, to others
 * of a group until one is confirmed, and then to the first `listed` of each. */
void pw_confirm_groups(pw_target *target, pw_groups *groups, size_t listed, const pw_budget *budget,
                       pw_ledger *ledger);
/* Gives one witness its verdict, if the budget allows. False if no run could be made. */
bool pw_confirm_one(pw_target *target, pw_witness *witness, const pw_budget *budget);
bool pw_group_is_confirmed(const pw_group *group);

#endif
