/* Compiled patterns. The engine needs a pattern's source, which the real VM's form does not hold,
 * so a path remembers where each came from. From OTP 28 on that form has a reference, and the one
 * here is the path's own. Before, it has PCRE's code. */
#ifndef PW_LANG_BEAM_REGEX_COMPILED_H
#define PW_LANG_BEAM_REGEX_COMPILED_H

#include "lang/beam/code/bif.h"

/* The elements of {re_pattern, Groups, Unicode, TakesCrLf, Code}. */
enum { PW_BEAM_PATTERN_UNICODE = 2, PW_BEAM_PATTERN_CODE = 4, PW_BEAM_PATTERN_ARITY = 5 };

/* What re:compile/2 gives. The arguments may be lazy or symbolic. */
pw_beam_value pw_beam_regex_compile(pw_beam *beam, pw_beam_value source, pw_beam_value options);
/* The source of a compiled pattern, as a binary, and then its options; both are ground. NULL for
 * anything but a pattern that this path has compiled. */
const pw_beam_value *pw_beam_regex_origin(pw_beam *beam, pw_beam_value pattern);
/* Ends the path if this is a pattern with a reference that the path did not make. */
void pw_beam_regex_refuse_foreign(pw_beam *beam, pw_beam_value pattern);
/* A ground copy of a source. Only one value is tried of any that is not. */
pw_beam_value pw_beam_regex_concretize_source(pw_beam *beam, pw_beam_value source);

/* For a function whose first argument is a Regex of Elixir's, which may have been compiled with its
 * module. It holds its source, so this compiles that again. */
pw_beam_interceptor pw_beam_regex_adopt;

#endif
