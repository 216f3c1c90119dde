/* The built-ins on lists. */
#include "lang/beam/bif/bif.h"
#include "lang/beam/input/lazy.h"
#include "lang/beam/value/compare.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"

/* Subtracting more elements than this counts them in a map, if all are ground. */
enum { MAX_SCANNED = 16 };

static pw_value bif_length(pw_beam *beam, const pw_value *arguments) {
  pw_value length = pw_list_length(beam, arguments[0]);
  if (!length) pw_beam_badarg(beam);
  return length;
}

static pw_value bif_hd(pw_beam *beam, const pw_value *arguments) {
  return pw_value_cons(pw_beam_expect(beam, arguments[0], PW_KINDS(CONS)))->head;
}

static pw_value bif_tl(pw_beam *beam, const pw_value *arguments) {
  return pw_value_cons(pw_beam_expect(beam, arguments[0], PW_KINDS(CONS)))->tail;
}

static pw_value bif_append(pw_beam *beam, const pw_value *arguments) {
  pw_list_builder result = {0};
  pw_value rest = arguments[0], head = PW_NO_VALUE;
  while (pw_list_next(beam, &rest, &head)) pw_list_add(beam, &result, head);
  pw_list_expect_end(beam, rest);
  return pw_list_finish(&result, arguments[1]);
}

static pw_value bif_reverse(pw_beam *beam, const pw_value *arguments) {
  pw_value rest = arguments[0], result = arguments[1], head = PW_NO_VALUE;
  while (pw_list_next(beam, &rest, &head)) result = pw_value_new_cons(beam->heap, head, result);
  pw_list_expect_end(beam, rest);
  return result;
}

static bool all_ground(const pw_value *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!pw_compare_is_ground(pw_beam_peek(values[i]))) return false;
  return true;
}

/* These two replace what they remove from `kept` with PW_NO_VALUE. */
static void subtract_by_scanning(pw_beam *beam, pw_value *kept, size_t count,
                                 const pw_value *unwanted, size_t unwanted_count) {
  for (size_t i = 0; i < unwanted_count; i++) {
    pw_decision decision = pw_decision_open(beam);
    size_t at = 0;
    while (at < count && !(kept[at] && pw_compare_within(decision, kept[at], unwanted[i], true)))
      at++;
    if (at < count) kept[at] = PW_NO_VALUE;
    pw_beam_charge(beam, at);
  }
}

static void subtract_by_counting(pw_beam *beam, pw_value *kept, size_t count,
                                 const pw_value *unwanted, size_t unwanted_count) {
  pw_entry *entries = pw_value_allocate(beam->heap, unwanted_count * sizeof *entries);
  for (size_t i = 0; i < unwanted_count; i++)
    entries[i] = (pw_entry){unwanted[i], pw_value_small((int64_t)i)};
  pw_value slots = pw_beam_map_put_all(beam, pw_value_empty_map(), entries, unwanted_count);
  size_t *tally = pw_arena_new(beam->heap, unwanted_count, sizeof *tally);
  for (size_t i = 0; i < unwanted_count; i++)
    tally[pw_value_small_number(pw_beam_map_find(beam, slots, unwanted[i]))]++;
  for (size_t i = 0; i < count; i++) {
    pw_value slot = pw_beam_map_find(beam, slots, kept[i]);
    if (!slot || !tally[pw_value_small_number(slot)]) continue;
    tally[pw_value_small_number(slot)]--;
    kept[i] = PW_NO_VALUE;
  }
}

static pw_value bif_subtract(pw_beam *beam, const pw_value *arguments) {
  size_t count = 0, unwanted_count = 0;
  pw_value *kept = pw_list_elements(beam, arguments[0], &count);
  pw_value *unwanted = pw_list_elements(beam, arguments[1], &unwanted_count);
  if (unwanted_count > MAX_SCANNED && all_ground(unwanted, unwanted_count) &&
      all_ground(kept, count))
    subtract_by_counting(beam, kept, count, unwanted, unwanted_count);
  else
    subtract_by_scanning(beam, kept, count, unwanted, unwanted_count);
  pw_value result = PW_NIL;
  while (count--)
    if (kept[count]) result = pw_value_new_cons(beam->heap, kept[count], result);
  return result;
}

enum { LISTED_CASES = 16 };

/* The first few constants are the cases of a switch, as in `x in [1, 2]`: each is a path of its
 * own. The other cells that are already known are tested by one branch. */
static pw_value bif_member(pw_beam *beam, const pw_value *arguments) {
  pw_value rest = arguments[1], head = PW_NO_VALUE;
  while (pw_list_next(beam, &rest, &head)) {
    pw_decision decision = pw_decision_open(beam);
    pw_term found = PW_FALSE;
    unsigned cases = 0;
    do {
      pw_term here = pw_compare_condition(decision, arguments[0], head, true);
      if (here == PW_TRUE) return PW_ATOM_TRUE;
      if (here == PW_FALSE) continue;
      if (pw_value_is_term(head) || pw_value_is_lazy(head) || ++cases > LISTED_CASES)
        found = pw_term_binary(beam->terms, PW_OP_OR, found, here);
      else if (pw_decision_branch(decision, here))
        return PW_ATOM_TRUE;
    } while (pw_value_is_cons(pw_beam_peek(rest)) && pw_list_next(beam, &rest, &head));
    if (pw_decision_branch(decision, found)) return PW_ATOM_TRUE;
  }
  pw_list_expect_end(beam, rest);
  return PW_ATOM_FALSE;
}

/* The first tuple with the key, or PW_NO_VALUE. The known cells are the cases of one switch. */
static pw_value find_key(pw_beam *beam, const pw_value *arguments) {
  int64_t position = 0;
  if (!pw_number_pick(beam, arguments[1], 1, PW_SMALL_MAX, &position)) pw_beam_badarg(beam);
  pw_value rest = arguments[2], head = PW_NO_VALUE;
  pw_decision decision = pw_decision_open(beam);
  for (uint64_t asked = beam->questions; pw_list_next(beam, &rest, &head);
       asked = beam->questions) {
    if (asked != beam->questions) decision = pw_decision_open(beam);
    if (!pw_beam_is(beam, head, PW_KINDS(TUPLE))) continue;
    head = pw_beam_force(beam, head);
    const pw_tuple *tuple = pw_value_tuple(head);
    if (position <= tuple->box.size &&
        pw_compare_within(decision, arguments[0], tuple->elements[position - 1], false))
      return head;
  }
  pw_list_expect_end(beam, rest);
  return PW_NO_VALUE;
}

static pw_value bif_keyfind(pw_beam *beam, const pw_value *arguments) {
  pw_value tuple = find_key(beam, arguments);
  return tuple ? tuple : PW_ATOM_FALSE;
}

static pw_value bif_keymember(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(find_key(beam, arguments));
}

static pw_value bif_keysearch(pw_beam *beam, const pw_value *arguments) {
  pw_value tuple = find_key(beam, arguments);
  return tuple ? PW_TUPLE(beam->heap, PW_ATOM(beam, "value"), tuple) : PW_ATOM_FALSE;
}

const pw_bif pw_bifs_lists[] = {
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
