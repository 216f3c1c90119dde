/* The sets of values that an input may be drawn from.
 *
 * A type is a union of shapes, each of one kind. Types may recur through the parts of a shape. They
 * never change once read, and live in the reader's arena. */
#ifndef PW_LANG_BEAM_INPUT_TYPE_H
#define PW_LANG_BEAM_INPUT_TYPE_H

#include "lang/beam/vm/machine.h"

#define PW_ANY_ARITY UINT32_MAX

typedef struct pw_shape pw_shape;

typedef struct pw_type {
  const pw_shape **shapes; /* the simplest first; each has a finite member */
  uint32_t count;
  pw_kinds kinds;
  bool is_any;
} pw_type;

typedef struct pw_field {
  const pw_type *key, *value;
  pw_value literal; /* the only key that fits, or PW_NO_VALUE */
  bool required;
  bool is_hidden; /* an earlier field takes its literal */
} pw_field;

struct pw_shape {
  pw_kind kind;
  uint32_t weight; /* grows with the size of the simplest member, and exceeds that of its parts */
  uint32_t arity;  /* of a tuple or fun; a map's fields */
  union {
    struct {
      pw_value low, high; /* PW_NO_VALUE for an open end */
    } range;
    pw_value atom; /* PW_NO_VALUE for any atom */
    struct {
      const pw_type *head, *tail;
      const pw_shape *proper; /* the part of this shape that ends in [], which may be all of it */
    } list;
    const pw_type **elements; /* with PW_ANY_ARITY, one type for them all */
    pw_field *fields;         /* a key belongs to the first that fits */
    struct {
      uint64_t base, unit;
      bool is_text; /* an input is valid UTF-8; a result need not be */
    } bits;
    const pw_type *result;
  };
};

/* Reads types in the form that host/helper.h describes; a map's key may also be {value, Term}. The
 * references index `table`, which is a tuple or PW_NO_VALUE. */
const pw_type **pw_type_read(pw_arena *arena, pw_atoms *atoms, pw_value table,
                             const pw_value *forms, size_t count);

/* Whether the value is a member, asking the path where that depends on the input. With NULL for
 * `beam`, the value must be ground. */
bool pw_type_admits(pw_beam *beam, const pw_type *type, pw_value value);
bool pw_shape_admits(pw_beam *beam, const pw_shape *shape, pw_value value);
/* The field of a map's shape that the key belongs to, or NULL. */
const pw_field *pw_shape_field(pw_beam *beam, const pw_shape *map, pw_value key);
/* True only if every member of the first is one of the second; false may mean "not known". */
bool pw_type_within(const pw_type *inner, const pw_type *outer);

/* The condition that an integer is in one of the type's ranges. */
pw_term pw_type_in_range(pw_beam *beam, const pw_type *type, pw_value integer);

#endif
