/* Trying a receive that has ended on another message, by running its patterns and guards again. */
#ifndef PW_LANG_BEAM_RACE_TRIAL_H
#define PW_LANG_BEAM_RACE_TRIAL_H

#include "lang/beam/process/history.h"

/* Whether the receive would have taken the message, which may be a question to the path. Call it
 * from a body, once the recording has stopped. If the path has ended, it is true unless that is
 * known to be false. */
bool pw_beam_receipt_accepts(pw_beam *beam, pw_beam_history *history,
                             const pw_beam_receipt *receipt, pw_beam_value message);

#endif
