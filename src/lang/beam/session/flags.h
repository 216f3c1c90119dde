/* The options that only Elixir and Erlang have. */
#ifndef PW_LANG_BEAM_SESSION_FLAGS_H
#define PW_LANG_BEAM_SESSION_FLAGS_H

#include "base/strings.h"

/* Each is as it was written, and is borrowed. Zeroed is the default. */
typedef struct pw_beam_flags {
  pw_strings modules, concrete, allowed, stubs, code_path, settings, started, setups;
  bool check_specs, any_term, allow_raises;
  uint64_t reorderings;
} pw_beam_flags;

#endif
