/* Subtyping of recursive types, by coinduction: a pair of shapes that is met again while it is
 * being tested is taken to hold. */
#ifndef PW_LANG_BEAM_INPUT_INCLUSION_H
#define PW_LANG_BEAM_INPUT_INCLUSION_H

#include "lang/beam/input/type.h"

/* True only if every member of the first is one of the second; false may mean "not known". */
bool pw_beam_type_within(const pw_beam_type *inner, const pw_beam_type *outer);

#endif
