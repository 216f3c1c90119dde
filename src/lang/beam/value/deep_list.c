#include "lang/beam/value/deep_list.h"

#include "lang/beam/input/lazy.h"
#include "lang/beam/value/decision.h"
#include "lang/beam/value/list.h"

pw_value pw_deep_list_next(pw_deep_list *walk) {
  pw_beam *beam = walk->beam;
  for (;;) {
    pw_decision decision = pw_decision_open(beam);
    pw_value leaf = PW_NO_VALUE;
    walk->is_tail = !pw_list_next(beam, &walk->rest, &leaf);
    if (walk->is_tail) {
      leaf = walk->rest;
      walk->rest = PW_NIL;
    }
    if (pw_value_is_small(leaf) && !walk->is_tail) return leaf;
    pw_decision_continue(decision);
    bool is_list = pw_beam_is(beam, leaf, PW_KINDS_LIST);
    pw_decision_continue(decision);
    if (!is_list)
      leaf = pw_beam_expect(beam, leaf, PW_KINDS(BITS) | (walk->is_tail ? 0 : PW_KINDS(INTEGER)));
    pw_decision_close(decision);
    if (!is_list) return leaf;
    if (!walk->is_tail) {
      walk->outer = pw_value_new_cons(beam->heap, walk->rest, walk->outer);
      walk->rest = leaf;
    } else if (walk->outer) {
      walk->rest = pw_value_cons(walk->outer)->head;
      walk->outer = pw_value_cons(walk->outer)->tail;
    } else {
      return PW_NO_VALUE;
    }
  }
}

pw_value pw_deep_list_remainder(const pw_deep_list *walk, pw_value leaf) {
  pw_arena *heap = walk->beam->heap;
  pw_value rest = walk->is_tail ? leaf : pw_value_new_cons(heap, leaf, walk->rest);
  for (pw_value outer = walk->outer; outer; outer = pw_value_cons(outer)->tail)
    rest = pw_value_new_cons(heap, rest, pw_value_cons(outer)->head);
  return rest;
}
