/* Keeps a campaign and the folder of --corpus in step, so that a campaign can be resumed, and
 * several can share one folder. Unless the folder is to be updated, it is only read, once. */
#ifndef PW_BUGS_EXCHANGE_H
#define PW_BUGS_EXCHANGE_H

#include "bugs/hybrid.h"

/* Takes in the folder's new cases, and writes out the campaign's. Any worker may call it. */
void pw_exchange_if_due(pw_hybrid *hybrid);
/* Once the workers have stopped: writes these cases. If they stand for all that has been read,
 * removes the other files that pathwise has written there. */
void pw_exchange_finish(pw_hybrid *hybrid, const pw_parcels *kept, bool are_all);

#endif
