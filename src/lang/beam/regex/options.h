/* The options of re:compile/2 and re:run/3. */
#ifndef PW_LANG_BEAM_REGEX_OPTIONS_H
#define PW_LANG_BEAM_REGEX_OPTIONS_H

#include "lang/beam/code/bif.h"
#include "regex/set/options.h"

/* The release of OTP that changed from PCRE to PCRE2. */
enum { PW_BEAM_FIRST_WITH_PCRE2 = 28 };

/* The VM's match limit, unless an option sets another. */
enum { PW_BEAM_REGEX_DEFAULT_LIMIT = 10 * 1000 * 1000 };
/* A flag beside those of the engine. It only makes some patterns invalid. */
enum { PW_BEAM_REGEX_NEVER_UTF = 1 << 30 };

typedef struct pw_beam_regex_options {
  /* For compiling. */
  pw_regex_options pattern; /* without a version */
  pw_beam_value compiling;  /* the list of those that are for that */
  bool is_only_for_source;  /* a compiled pattern does not take one of them */
  bool sets_newline, sets_line_break;

  /* For running. */
  unsigned flags;
  bool is_global, reports_errors;
  uint32_t offset;
  uint64_t limit, depth_limit;
  pw_beam_value captured; /* an atom, or a list */
  pw_beam_value type;
} pw_beam_regex_options;

/* A ground copy of a list of options. Every offset is explored, and one value of anything else. */
pw_beam_value pw_beam_regex_options_concretize(pw_beam *beam, pw_beam_value list);
/* Reads a ground list. False if there is anything in it that only the real VM can judge. */
bool pw_beam_regex_options_read(pw_beam *beam, pw_beam_value list, pw_beam_regex_options *options);
/* The list that Elixir's modifiers stand for, or PW_BEAM_NO_VALUE. They are a ground binary. */
pw_beam_value pw_beam_regex_options_of_modifiers(pw_beam *beam, pw_beam_value modifiers);

#endif
