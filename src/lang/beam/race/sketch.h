/* A few words for a value, in the syntax of the user's language: enough to tell one message or key
 * from another. Deep and long parts are left out, and a pid is named as in a schedule. */
#ifndef PW_LANG_BEAM_RACE_SKETCH_H
#define PW_LANG_BEAM_RACE_SKETCH_H

#include "base/text.h"
#include "lang/beam/code/bif.h"
#include "lang/beam/value/fun.h"

typedef struct pw_beam_sketch {
  pw_beam *beam; /* whose path has ended */
  bool is_elixir;
  pw_text text;
} pw_beam_sketch;

/* Each appends to the text. */
void pw_beam_sketch_value(pw_beam_sketch *sketch, pw_beam_value value);
/* "Enum.map", ":ets.insert" or "ets:insert". */
void pw_beam_sketch_function(pw_beam_sketch *sketch, pw_beam_mfa function);
/* "caller", or "process 2" for the second that was spawned. */
void pw_beam_sketch_process(pw_beam_sketch *sketch, uint64_t number);

#endif
