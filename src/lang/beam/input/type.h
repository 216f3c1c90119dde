/* Types: the sets of values that an input may be drawn from.
 *
 * A type is a union of shapes, each of one kind. Types may be recursive through the parts of a
 * shape. They never change once read, and live in the reader's arena. */
#ifndef PW_LANG_BEAM_INPUT_TYPE_H
#define PW_LANG_BEAM_INPUT_TYPE_H

#include "lang/beam/value/atoms.h"

#define PW_BEAM_ANY_ARITY UINT32_MAX

/* Where a table of types has the well-formed terms and maps. */
enum { PW_BEAM_TABLE_TERMS, PW_BEAM_TABLE_MAPS };

typedef struct pw_beam_shape pw_beam_shape;

typedef struct pw_beam_type {
  const pw_beam_shape **shapes; /* the simplest first; each has a finite member */
  uint32_t count;
  pw_beam_kinds kinds;
  bool is_any;
  bool is_well_formed; /* it is term(): any value may be looked up as one, but an input is well
                          formed */
} pw_beam_type;

typedef struct pw_beam_map_field {
  const pw_beam_type *key, *value;
  pw_beam_value literal; /* the only key that fits, or PW_BEAM_NO_VALUE */
  bool required;
  bool is_hidden; /* an earlier field takes its literal */
} pw_beam_map_field;

struct pw_beam_shape {
  pw_beam_kind kind;
  uint32_t weight; /* grows with the size of the simplest member, and exceeds that of its parts */
  uint32_t arity;  /* of a tuple or fun; a map's fields */
  bool is_opaque;  /* it is of an opaque type, so not all of its members need be valid */
  /* Of module(), a module that exists. Of a map, its only member. Else PW_BEAM_NO_VALUE. */
  pw_beam_value example;
  union {
    struct {
      pw_beam_value low, high; /* PW_BEAM_NO_VALUE for an open end */
    } range;
    pw_beam_value atom; /* PW_BEAM_NO_VALUE for any atom */
    struct {
      const pw_beam_type *head, *tail;
      const pw_beam_shape
          *proper; /* the part of this shape that ends in [], which may be all of it */
    } list;
    const pw_beam_type **elements; /* with PW_BEAM_ANY_ARITY, one type for them all */
    pw_beam_map_field *fields;     /* a key belongs to the first that fits */
    struct {
      uint64_t base, unit;
      bool is_text; /* an input is valid UTF-8; a result need not be */
    } bits;
    struct {
      const pw_beam_type *result;
      const pw_beam_type **parameters; /* `arity` of them, unless that is PW_BEAM_ANY_ARITY */
    };
  };
};

/* Reads types in the form that helper/helper.h describes; a map's key may also be {value, Term}.
 * The references index `table`, which is a tuple or PW_BEAM_NO_VALUE. */
const pw_beam_type **pw_beam_type_read(pw_arena *arena, pw_beam_atoms *atoms, pw_beam_value table,
                                       const pw_beam_value *forms, size_t count);

#endif
