/* Test cases: concrete inputs as plain bytes, which are cheap to copy, mutate and send.
 *
 * A case has one part for each field, in order: a uint32_t size, and then so many bytes. Fields may
 * be added later, so a case that ends early lacks the rest. */
#ifndef PW_EXPLORE_TARGET_CASE_H
#define PW_EXPLORE_TARGET_CASE_H

#include "base/text.h"
#include "explore/target/inputs.h"

/* Borrowed bytes. A part that is absent has no `bytes`. */
typedef struct pw_span {
  const uint8_t *bytes;
  size_t size;
} pw_span;

/* One input of a call, and the lengths that it may have. */
typedef struct pw_field {
  pw_input shape;       /* without values; `count` is the most elements */
  uint32_t least, step; /* the fewest elements, and how many are added or removed at once */
  uint8_t tie;          /* unless it is 0, fields with the same tie have equally many steps */
  bool sets_size;       /* its number of steps is the n that the call passes */
  bool is_optional;
  bool is_open; /* the program takes as many elements as it likes, and zeroes follow the part */
} pw_field;

/* Names are borrowed. */
typedef struct pw_fields {
  uint64_t size;          /* n */
  size_t count, declared; /* the call's declared inputs come first */
  size_t raw;             /* the field that a plain file of a corpus fills, plus 1; or 0 */
  bool is_structured; /* there are two fields: the entry, and bytes that only the target can read */
  pw_field items[PW_MAX_INPUTS];
} pw_fields;

/* A case that has been taken apart. */
typedef struct pw_case {
  const pw_fields *fields;
  pw_span parts[PW_MAX_INPUTS];
} pw_case;

static inline pw_span pw_span_of(const pw_text *text) {
  return (pw_span){(const uint8_t *)pw_text_string(text), text->size};
}

/* The bytes of one element. */
static inline size_t pw_field_unit(const pw_field *field) {
  pw_sort sort = field->shape.sort;
  return sort == PW_SORT_FLOAT ? 4 : sort > 64 ? 8 : (sort + 7U) / 8;
}

/* The field's position, or `count` if none has this name. */
size_t pw_fields_find(const pw_fields *fields, const char *name);

/* Borrows the fields and the bytes. */
void pw_case_open(pw_case *opened, const pw_fields *fields, pw_span bytes);
/* Appends the next part of a case. */
void pw_case_add_part(pw_text *bytes, pw_span part);
/* The part of this name, which may be absent. */
pw_span pw_case_find(const pw_case *opened, const char *name);
/* The first `count` fields as inputs with values, which the caller frees. */
void pw_case_to_inputs(const pw_case *opened, size_t count, pw_inputs *inputs);
/* Appends the case that has the values of those inputs that are fields. */
void pw_case_from_inputs(const pw_fields *fields, const pw_inputs *inputs, pw_text *bytes);

/* ---- Structured cases, whose inputs are trees of any shape ---- */

enum { PW_MOST_STRUCTURE_BYTES = 1 << 18 };

void pw_fields_make_structured(pw_fields *fields);
/* Appends a whole case. */
void pw_case_add_structured(pw_text *bytes, size_t entry, pw_span structure);
/* The target's entry that the case is for, which is 0 unless it is structured. */
size_t pw_case_entry(const pw_case *opened);
static inline pw_span pw_case_structure(const pw_case *opened) { return opened->parts[1]; }

#endif
