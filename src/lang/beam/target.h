/* The Elixir and Erlang front end. */
#ifndef PW_LANG_BEAM_TARGET_H
#define PW_LANG_BEAM_TARGET_H

#include "explore/target.h"

/* Compiles or finds the request's code, and reads its calls. NULL on failure. */
pw_target *pw_beam_open(const pw_target_request *request, pw_error *error);

#endif
