/* The bounds and assumptions that the paths of one run have met, on any thread. */
#ifndef PW_LANG_BEAM_HOST_PREMISES_H
#define PW_LANG_BEAM_HOST_PREMISES_H

#include "explore/target/target.h"
#include "lang/beam/options.h"
#include "lang/beam/vm/machine.h"

#include <stdatomic.h>

/* Zeroed is empty. */
typedef struct pw_premises {
  _Atomic uint32_t met; /* a bit for each pw_premise */
  _Atomic size_t most_processes;
} pw_premises;

/* Adds those of the machine's last path. */
void pw_premises_gather(pw_premises *premises, const pw_beam *beam);
void pw_premises_state(const pw_premises *premises, const pw_beam_flags *flags, pw_ledger *ledger);

#endif
