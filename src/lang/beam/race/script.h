/* The schedule of a failing path as the helper forces it on the real VM. pathwise_schedule.erl
 * describes the term. */
#ifndef PW_LANG_BEAM_RACE_SCRIPT_H
#define PW_LANG_BEAM_RACE_SCRIPT_H

#include "lang/beam/process/history.h"

/* Once the path has ended. */
pw_beam_value pw_beam_script_of(pw_beam *beam, const pw_beam_history *history);

#endif
