/* Walking a ground value beside its type, to learn what each of its parts was drawn from. */
#ifndef PW_LANG_BEAM_INPUT_PARTS_H
#define PW_LANG_BEAM_INPUT_PARTS_H

#include "lang/beam/input/type.h"

typedef struct pw_beam_part {
  pw_beam_value value;
  const pw_beam_type *type;
  const pw_beam_shape *shape; /* the type's shape that it has, or NULL if it has none */
} pw_beam_part;

typedef bool pw_beam_part_test(pw_beam_part part, const void *context);

/* Whether the test holds of the value or of something in it. The tails of a list are no parts. Of
 * a large value only the first few thousand are tested. */
bool pw_beam_type_has_part(const pw_beam_type *type, pw_beam_value value, pw_beam_part_test *test,
                           const void *context);

#endif
