/* Whether a ground value belongs to a type. lazy/member.h extends the same walk to any value. */
#ifndef PW_LANG_BEAM_INPUT_MEMBER_H
#define PW_LANG_BEAM_INPUT_MEMBER_H

#include "lang/beam/input/type.h"

bool pw_beam_type_admits_ground(const pw_beam_type *type, pw_beam_value value);
bool pw_beam_shape_admits_ground(const pw_beam_shape *shape, pw_beam_value value);
/* The field of a map's shape that the key belongs to, or NULL. */
const pw_beam_map_field *pw_beam_shape_field_of_ground(const pw_beam_shape *map, pw_beam_value key);
/* Whether a bitstring's shape allows so many bits. */
bool pw_beam_shape_admits_size(const pw_beam_shape *shape, uint64_t size);

/* ---- The steps of the walk ---- */

/* What lies deeper than this in a value is taken to fit. */
enum { PW_BEAM_MEMBER_DEPTH = 1000 };

/* The tests that differ for values which are not ground. */
typedef struct pw_beam_membership pw_beam_membership;
struct pw_beam_membership {
  bool (*admits)(const pw_beam_membership *test, const pw_beam_type *type, pw_beam_value value,
                 unsigned depth);
  bool (*admits_bits)(const pw_beam_membership *test, const pw_beam_shape *shape,
                      pw_beam_value bits);
  bool (*is_same)(const pw_beam_membership *test, pw_beam_value key, pw_beam_value literal);
  void *context;
};

/* Whether some shape of the type admits a value that is neither lazy nor a symbolic integer. */
bool pw_beam_member_of_any_shape(const pw_beam_membership *test, const pw_beam_type *type,
                                 pw_beam_value value, unsigned depth);
const pw_beam_map_field *pw_beam_member_field(const pw_beam_membership *test,
                                              const pw_beam_shape *map, pw_beam_value key,
                                              unsigned depth);
/* The type's shape for a list cell, if it has just one. Such a list is walked without recursion. */
const pw_beam_shape *pw_beam_type_sole_list(const pw_beam_type *type);

#endif
