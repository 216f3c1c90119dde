#include "lang/beam/models/models.h"

#include "base/tunables.h"
#include "lang/beam/code/module.h"
#include "lang/beam/models/families.h"
#include "lang/beam/regex/compiled.h"

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define BASE_62 CAPITALS "abcdefghijklmnopqrstuvwxyz0123456789"

static bool is_under_test(pw_beam_program *program, pw_beam_value name) {
  const pw_beam_module *module;
  for (size_t i = 0; (module = pw_beam_program_users_module(program, i)); i++)
    if (module->name == name) return true;
  return false;
}

void pw_beam_models_install(pw_beam_program *program) {
  bool strings = PW_TUNED(beam_string_models), numbers = PW_TUNED(beam_number_models);
  bool decoders = PW_TUNED(beam_decoder_models), dates = PW_TUNED(beam_calendar_models);
  const pw_beam_calendar *iso = &pw_beam_elixir_calendar, *gregorian = &pw_beam_erlang_calendar;
  const struct {
    const char *module, *name;
    uint32_t arity;
    pw_beam_interceptor *run;
    const void *data;
    bool is_on;
  } models[] = {
      {"string", "lowercase", 1, pw_beam_model_erlang_case, "AA", strings},
      {"string", "uppercase", 1, pw_beam_model_erlang_case, "aa", strings},
      {"string", "casefold", 1, pw_beam_model_erlang_case, "AA", strings},
      {"Elixir.String", "downcase", 2, pw_beam_model_elixir_case, "AA", strings},
      {"Elixir.String", "upcase", 2, pw_beam_model_elixir_case, "aa", strings},
      {"Elixir.String", "capitalize", 2, pw_beam_model_elixir_case, "aA", strings},
      {"Elixir.String", "trim", 1, pw_beam_model_trim, "<>", strings},
      {"Elixir.String", "trim_leading", 1, pw_beam_model_trim, "<", strings},
      {"Elixir.String", "trim_trailing", 1, pw_beam_model_trim, ">", strings},
      {"unicode_util", "gc", 1, pw_beam_model_next_grapheme, NULL, strings},
      {"Elixir.Float", "round", 2, pw_beam_model_round_float, NULL, numbers},
      {"Elixir.Integer", "parse", 2, pw_beam_model_parse_integer, NULL, numbers},
      {"Elixir.Regex", "safe_run", 3, pw_beam_regex_adopt, NULL, true},
      {"Elixir.Regex", "re_pattern", 1, pw_beam_regex_adopt, NULL, true},
      {"Elixir.Regex", "names", 1, pw_beam_regex_adopt, NULL, true},
      {"base64", "decode", 1, pw_beam_model_erlang_decode, BASE_62 "+/", decoders},
      {"base64", "mime_decode", 1, pw_beam_model_erlang_decode, BASE_62 "+/", decoders},
      {"Elixir.Base", "decode64!", 2, pw_beam_model_elixir_decode, BASE_62 "+/", decoders},
      {"Elixir.Base", "url_decode64!", 2, pw_beam_model_elixir_decode, BASE_62 "-_", decoders},
      {"Elixir.Base", "decode32!", 2, pw_beam_model_elixir_decode, CAPITALS "234567", decoders},
      {"Elixir.Base", "hex_decode32!", 2, pw_beam_model_elixir_decode,
       "0123456789ABCDEFGHIJKLMNOPQRSTUV", decoders},
      {"calendar", "last_day_of_the_month", 2, pw_beam_model_days_in_month, gregorian, dates},
      {"calendar", "date_to_gregorian_days", 3, pw_beam_model_date_to_days, gregorian, dates},
      {"calendar", "gregorian_days_to_date", 1, pw_beam_model_days_to_date, gregorian, dates},
      {"Elixir.Calendar.ISO", "days_in_month", 2, pw_beam_model_days_in_month, iso, dates},
      {"Elixir.Calendar.ISO", "date_to_iso_days", 3, pw_beam_model_date_to_days, iso, dates},
      {"Elixir.Calendar.ISO", "date_from_iso_days", 1, pw_beam_model_days_to_date, iso, dates},
      {"rand", "seed_s", 1, pw_beam_model_random_seed, NULL, true},
      {"io", "put_chars", 2, pw_beam_model_put_characters, NULL, PW_TUNED(beam_output_model)}};
  pw_beam_atoms *atoms = pw_beam_program_atoms(program);
  for (size_t i = 0; i < PW_COUNT(models); i++) {
    pw_beam_mfa function = {pw_beam_atom_named(atoms, models[i].module),
                            pw_beam_atom_named(atoms, models[i].name), models[i].arity};
    if (models[i].is_on && !is_under_test(program, function.module))
      pw_beam_program_intercept(program, function, models[i].run, (void *)models[i].data);
  }
}
