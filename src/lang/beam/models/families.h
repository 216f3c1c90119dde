/* The models that models.c installs, and what they share. Each is an interceptor. */
#ifndef PW_LANG_BEAM_MODELS_FAMILIES_H
#define PW_LANG_BEAM_MODELS_FAMILIES_H

#include "lang/beam/machine/machine.h"
#include "lang/beam/value/ground.h"

/* Whether a model should take over for this argument. */
static inline bool pw_beam_model_applies(const pw_beam *beam, pw_beam_value text) {
  return beam->path->wants.uses_models && !pw_beam_is_ground(text);
}

pw_beam_interceptor pw_beam_model_erlang_case, pw_beam_model_elixir_case, pw_beam_model_trim,
    pw_beam_model_next_grapheme;
pw_beam_interceptor pw_beam_model_parse_integer, pw_beam_model_round_float,
    pw_beam_model_random_seed;
pw_beam_interceptor pw_beam_model_put_characters;
/* Their data is the alphabet. */
pw_beam_interceptor pw_beam_model_erlang_decode, pw_beam_model_elixir_decode;

/* The least and greatest that a library accepts. INT64_MAX is no bound. */
typedef struct pw_beam_calendar {
  int64_t years[2], days[2];
} pw_beam_calendar;

extern const pw_beam_calendar pw_beam_elixir_calendar, pw_beam_erlang_calendar;
/* Their data is one of those. */
pw_beam_interceptor pw_beam_model_days_in_month, pw_beam_model_date_to_days,
    pw_beam_model_days_to_date;

#endif
