#include "lang/beam/machine/regexes.h"

void pw_beam_regexes_clear(pw_beam_regexes *regexes) {
  for (size_t i = 0; i < regexes->entries.count; i++)
    pw_regex_free(regexes->entries.items[i].compiled);
  PW_RELEASE(regexes->entries);
  pw_names_free(&regexes->keys);
  regexes->keys = (pw_names){0};
}

void pw_beam_regexes_free(pw_beam_regexes *regexes) {
  if (!regexes) return;
  pw_beam_regexes_clear(regexes);
  pw_regex_matcher_free(&regexes->matcher);
  free(regexes);
}
