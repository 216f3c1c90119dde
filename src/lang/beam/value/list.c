#include "lang/beam/value/list.h"

#include <string.h>

void pw_beam_list_add(pw_arena *heap, pw_beam_list_builder *builder, pw_beam_value element) {
  pw_beam_value cell = pw_beam_new_cons(heap, element, PW_BEAM_NIL);
  *(builder->last ? &builder->last->tail : &builder->first) = cell;
  builder->last = pw_beam_as_cons(cell);
}

pw_beam_value pw_beam_list_finish(pw_beam_list_builder *builder, pw_beam_value tail) {
  if (!builder->last) return tail;
  builder->last->tail = tail;
  return builder->first;
}

pw_beam_value pw_beam_list_of_string(pw_arena *heap, const char *text) {
  pw_beam_value list = PW_BEAM_NIL;
  for (size_t i = strlen(text); i--;)
    list = pw_beam_new_cons(heap, pw_beam_small((uint8_t)text[i]), list);
  return list;
}
