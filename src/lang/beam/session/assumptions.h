/* The bounds and assumptions that the paths of one run have met, on any thread. */
#ifndef PW_LANG_BEAM_SESSION_ASSUMPTIONS_H
#define PW_LANG_BEAM_SESSION_ASSUMPTIONS_H

#include "base/ledger.h"
#include "lang/beam/code/bif.h"
#include "lang/beam/session/flags.h"

/* Zeroed is empty. */
typedef struct pw_beam_assumptions {
  _Atomic uint32_t met; /* a bit for each pw_beam_assumption */
  _Atomic size_t most_processes;
  bool seeks_races;
} pw_beam_assumptions;

/* Adds those of the machine's last path. */
void pw_beam_assumptions_gather(pw_beam_assumptions *assumptions, const pw_beam *beam);
void pw_beam_assumptions_state(const pw_beam_assumptions *assumptions, const pw_beam_flags *flags,
                               pw_ledger *ledger);

#endif
