/* Compiling a source for the engine, once for each machine. The real VM says whether it is valid,
 * and what its classes hold beyond ASCII. */
#ifndef PW_LANG_BEAM_REGEX_CACHE_H
#define PW_LANG_BEAM_REGEX_CACHE_H

#include "lang/beam/machine/regexes.h"
#include "lang/beam/regex/options.h"

/* `source` is a ground binary. The entry lasts until the next call. */
pw_beam_regex *pw_beam_regex_find(pw_beam *beam, pw_beam_value source,
                                  const pw_beam_regex_options *options);

typedef struct pw_beam_regex_library {
  pw_regex_library library;
  pw_beam *beam;
} pw_beam_regex_library;

pw_beam_regex_library pw_beam_regex_library_of(pw_beam *beam);

#endif
