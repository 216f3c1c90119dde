/* Walking and building lists whose cells are not lazy. */
#ifndef PW_LANG_BEAM_VALUE_LIST_H
#define PW_LANG_BEAM_VALUE_LIST_H

#include "lang/beam/value/value.h"

/* NULL unless the value is a cell. */
static inline const pw_beam_cons *pw_beam_first_cell(pw_beam_value list) {
  return pw_beam_is_cons(list) ? pw_beam_as_cons(list) : NULL;
}

/* Runs the statement for each cell of a list. */
#define PW_BEAM_EACH(cell, list)                                                                   \
  for (const pw_beam_cons *cell = pw_beam_first_cell(list); (cell);                                \
       (cell) = pw_beam_first_cell((cell)->tail))

/* Builds a list from its first element on. A zeroed builder is empty. */
typedef struct pw_beam_list_builder {
  pw_beam_value first;
  pw_beam_cons *last;
} pw_beam_list_builder;

void pw_beam_list_add(pw_arena *heap, pw_beam_list_builder *builder, pw_beam_value element);
pw_beam_value pw_beam_list_finish(pw_beam_list_builder *builder, pw_beam_value tail);
/* The list of the bytes of a text. */
pw_beam_value pw_beam_list_of_string(pw_arena *heap, const char *text);

#endif
