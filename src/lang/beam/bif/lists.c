/* The built-ins on lists. */
#include "base/tunables.h"
#include "lang/beam/bif/bifs.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

static pw_beam_value bif_length(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value length = pw_beam_list_length(beam, arguments[0]);
  if (!length) pw_beam_badarg(beam);
  return length;
}

static pw_beam_value bif_hd(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_as_cons(pw_beam_expect(beam, arguments[0], PW_BEAM_KINDS(CONS)))->head;
}

static pw_beam_value bif_tl(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_as_cons(pw_beam_expect(beam, arguments[0], PW_BEAM_KINDS(CONS)))->tail;
}

static pw_beam_value bif_append(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_list_builder result = {0};
  pw_beam_value rest = arguments[0], head = PW_BEAM_NO_VALUE;
  while (pw_beam_list_next(beam, &rest, &head)) pw_beam_list_add(beam->heap, &result, head);
  pw_beam_list_expect_end(beam, rest);
  return pw_beam_list_finish(&result, arguments[1]);
}

static pw_beam_value bif_reverse(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value rest = arguments[0], result = arguments[1], head = PW_BEAM_NO_VALUE;
  while (pw_beam_list_next(beam, &rest, &head)) result = pw_beam_new_cons(beam->heap, head, result);
  pw_beam_list_expect_end(beam, rest);
  return result;
}

static bool all_ground(const pw_beam_value *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!pw_beam_is_ground(pw_beam_peek(values[i]))) return false;
  return true;
}

/* These two replace what they remove from `kept` with PW_BEAM_NO_VALUE. */
static void subtract_by_scanning(pw_beam *beam, pw_beam_value *kept, size_t count,
                                 const pw_beam_value *unwanted, size_t unwanted_count) {
  for (size_t i = 0; i < unwanted_count; i++) {
    pw_beam_decision decision = pw_beam_decision_open(beam);
    size_t at = 0;
    while (at < count &&
           !(kept[at] && pw_beam_compare_within(decision, kept[at], unwanted[i], true)))
      at++;
    if (at < count) kept[at] = PW_BEAM_NO_VALUE;
    pw_beam_charge(beam, at);
  }
}

static void subtract_by_counting(pw_beam *beam, pw_beam_value *kept, size_t count,
                                 const pw_beam_value *unwanted, size_t unwanted_count) {
  pw_beam_map_entry *entries = pw_beam_allocate(beam->heap, unwanted_count * sizeof *entries);
  for (size_t i = 0; i < unwanted_count; i++)
    entries[i] = (pw_beam_map_entry){unwanted[i], pw_beam_small((int64_t)i)};
  pw_beam_value slots = pw_beam_map_put_all(beam, pw_beam_empty_map(), entries, unwanted_count);
  size_t *tally = pw_arena_new(beam->heap, unwanted_count, sizeof *tally);
  for (size_t i = 0; i < unwanted_count; i++)
    tally[pw_beam_small_number(pw_beam_map_find(beam, slots, unwanted[i]))]++;
  for (size_t i = 0; i < count; i++) {
    pw_beam_value slot = pw_beam_map_find(beam, slots, kept[i]);
    if (!slot || !tally[pw_beam_small_number(slot)]) continue;
    tally[pw_beam_small_number(slot)]--;
    kept[i] = PW_BEAM_NO_VALUE;
  }
}

static pw_beam_value bif_subtract(pw_beam *beam, const pw_beam_value *arguments) {
  size_t count = 0, unwanted_count = 0;
  pw_beam_value *kept = pw_beam_list_elements(beam, arguments[0], &count);
  pw_beam_value *unwanted = pw_beam_list_elements(beam, arguments[1], &unwanted_count);
  if (unwanted_count > PW_TUNED(beam_subtract_scan) && all_ground(unwanted, unwanted_count) &&
      all_ground(kept, count))
    subtract_by_counting(beam, kept, count, unwanted, unwanted_count);
  else
    subtract_by_scanning(beam, kept, count, unwanted, unwanted_count);
  pw_beam_value result = PW_BEAM_NIL;
  while (count--)
    if (kept[count]) result = pw_beam_new_cons(beam->heap, kept[count], result);
  return result;
}

/* The first few constants are the cases of a switch, as in `x in [1, 2]`: each is a path of its
 * own. The other cells that are already known are tested by one branch. */
static pw_beam_value bif_member(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value rest = arguments[1], head = PW_BEAM_NO_VALUE;
  while (pw_beam_list_next(beam, &rest, &head)) {
    pw_beam_decision decision = pw_beam_decision_open(beam);
    pw_term found = PW_FALSE;
    unsigned cases = 0;
    do {
      pw_term here = pw_beam_compare_condition(decision, arguments[0], head, true);
      if (here == PW_TRUE) return PW_BEAM_TRUE;
      if (here == PW_FALSE) continue;
      if (pw_beam_is_term(head) || pw_beam_is_lazy(head) || ++cases > PW_TUNED(beam_member_cases))
        found = pw_term_binary(beam->terms, PW_OP_OR, found, here);
      else if (pw_beam_decision_branch(decision, here))
        return PW_BEAM_TRUE;
    } while (pw_beam_is_cons(pw_beam_peek(rest)) && pw_beam_list_next(beam, &rest, &head));
    if (pw_beam_decision_branch(decision, found)) return PW_BEAM_TRUE;
  }
  pw_beam_list_expect_end(beam, rest);
  return PW_BEAM_FALSE;
}

/* The first tuple with the key, or PW_BEAM_NO_VALUE. The known cells are the cases of one switch.
 */
static pw_beam_value find_key(pw_beam *beam, const pw_beam_value *arguments) {
  int64_t position = 0;
  if (!pw_beam_number_pick(beam, arguments[1], 1, PW_BEAM_SMALL_MAX, &position))
    pw_beam_badarg(beam);
  pw_beam_value rest = arguments[2], head = PW_BEAM_NO_VALUE;
  pw_beam_decision decision = pw_beam_decision_open(beam);
  for (uint64_t asked = beam->questions; pw_beam_list_next(beam, &rest, &head);
       asked = beam->questions) {
    if (asked != beam->questions) decision = pw_beam_decision_open(beam);
    if (!pw_beam_is(beam, head, PW_BEAM_KINDS(TUPLE))) continue;
    head = pw_beam_force(beam, head);
    const pw_beam_tuple *tuple = pw_beam_as_tuple(head);
    if (position <= tuple->box.size &&
        pw_beam_compare_within(decision, arguments[0], tuple->elements[position - 1], false))
      return head;
  }
  pw_beam_list_expect_end(beam, rest);
  return PW_BEAM_NO_VALUE;
}

static pw_beam_value bif_keyfind(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value tuple = find_key(beam, arguments);
  return tuple ? tuple : PW_BEAM_FALSE;
}

static pw_beam_value bif_keymember(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(find_key(beam, arguments));
}

static pw_beam_value bif_keysearch(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value tuple = find_key(beam, arguments);
  return tuple ? PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "value"), tuple) : PW_BEAM_FALSE;
}

const pw_beam_bif pw_beam_bifs_lists[] = {
    {"erlang", "length", 1, bif_length},
    {"erlang", "hd", 1, bif_hd},
    {"erlang", "tl", 1, bif_tl},
    {"erlang", "++", 2, bif_append},
    {"erlang", "append", 2, bif_append},
    {"erlang", "--", 2, bif_subtract},
    {"erlang", "subtract", 2, bif_subtract},
    {"lists", "reverse", 2, bif_reverse},
    {"lists", "member", 2, bif_member},
    {"lists", "keyfind", 3, bif_keyfind},
    {"lists", "keymember", 3, bif_keymember},
    {"lists", "keysearch", 3, bif_keysearch},
    {0},
};
