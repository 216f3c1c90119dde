/* Walking lists whose cells may be lazy. */
#ifndef PW_LANG_BEAM_OPS_LIST_H
#define PW_LANG_BEAM_OPS_LIST_H

#include "lang/beam/code/bif.h"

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

/* The list of a map's keys, and of its {Key, Value} pairs. */
pw_beam_value pw_beam_list_keys(pw_beam *beam, pw_beam_value map);
pw_beam_value pw_beam_list_pairs(pw_beam *beam, pw_beam_value map);

#endif
