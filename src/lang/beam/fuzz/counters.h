/* The probe of one runner, which counts what each of its runs does.
 *
 * Beside the user's edges and lines there are two kinds of waypoints: an edge of a library or a
 * step of a pattern, and a comparison that comes closer than ever to a way that no run has gone.
 * No counter depends on an address, so runs repeat.
 */
#ifndef PW_LANG_BEAM_FUZZ_COUNTERS_H
#define PW_LANG_BEAM_FUZZ_COUNTERS_H

#include "lang/beam/fuzz/instrumentation.h"
#include "lang/beam/fuzz/operands.h"

typedef struct pw_beam_counters pw_beam_counters;

/* Borrows the instrumentation. */
pw_beam_counters *pw_beam_counters_new(const pw_beam_instrumentation *instrumentation);
void pw_beam_counters_free(pw_beam_counters *counters);

/* For before each run of a machine. Unless `log` is NULL, it gets a sample of the operands. */
void pw_beam_counters_begin(pw_beam_counters *counters, pw_beam *beam, pw_beam_operand_log *log);
/* For after it. Gives the counts, in no order, which the caller may change until the next run. */
pw_hit *pw_beam_counters_end(pw_beam_counters *counters, pw_beam *beam, size_t *count);

#endif
