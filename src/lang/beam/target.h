/* The Elixir and Erlang front end. */
#ifndef PW_LANG_BEAM_TARGET_H
#define PW_LANG_BEAM_TARGET_H

#include "explore/target/target.h"
#include "lang/beam/session/flags.h"

/* Compiles or finds the request's code, and reads its calls. NULL on failure. */
pw_target *pw_beam_open(const pw_target_request *request, const pw_beam_flags *options,
                        pw_error *error);

#endif
