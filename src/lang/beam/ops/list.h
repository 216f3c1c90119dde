/* Walking and building lists whose cells may be lazy. */
#ifndef PW_LANG_BEAM_OPS_LIST_H
#define PW_LANG_BEAM_OPS_LIST_H

#include "lang/beam/machine/machine.h"

#define PW_BEAM_KINDS_LIST (PW_BEAM_KINDS(NIL) | PW_BEAM_KINDS(CONS))

/* If `*list` is a cell: charges for it, takes its head (which may be lazy), and moves to its tail.
 * Otherwise returns false and leaves `*list` as it is. */
bool pw_beam_list_next(pw_beam *beam, pw_beam_value *list, pw_beam_value *head);
/* For what pw_beam_list_next has left: whether it is [], and raising badarg unless it is. */
bool pw_beam_list_is_end(pw_beam *beam, pw_beam_value rest);
void pw_beam_list_expect_end(pw_beam *beam, pw_beam_value rest);
/* The elements of a proper list, in the path's heap; raises badarg for anything else. */
pw_beam_value *pw_beam_list_elements(pw_beam *beam, pw_beam_value list, size_t *count);
/* The two elements of a pair; raises badarg for anything else. */
const pw_beam_value *pw_beam_list_expect_pair(pw_beam *beam, pw_beam_value element);
/* The length, which may be symbolic, or PW_BEAM_NO_VALUE for anything but a proper list. */
pw_beam_value pw_beam_list_length(pw_beam *beam, pw_beam_value list);

/* Builds a list from its first element on. A zeroed builder is empty. */
typedef struct pw_beam_list_builder {
  pw_beam_value first;
  pw_beam_cons *last;
} pw_beam_list_builder;

void pw_beam_list_add(pw_beam *beam, pw_beam_list_builder *builder, pw_beam_value element);
pw_beam_value pw_beam_list_finish(pw_beam_list_builder *builder, pw_beam_value tail);

#endif
