#include "lang/beam/ops/deep_list.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/ops/list.h"

pw_beam_value pw_beam_deep_list_next(pw_beam_deep_list *walk) {
  pw_beam *beam = walk->beam;
  for (;;) {
    pw_beam_decision decision = pw_beam_decision_open(beam);
    pw_beam_value leaf = PW_BEAM_NO_VALUE;
    walk->is_tail = !pw_beam_list_next(beam, &walk->rest, &leaf);
    if (walk->is_tail) {
      leaf = walk->rest;
      walk->rest = PW_BEAM_NIL;
    }
    if (pw_beam_is_small(leaf) && !walk->is_tail) return leaf;
    pw_beam_decision_continue(decision);
    bool is_list = pw_beam_is(beam, leaf, PW_BEAM_KINDS_LIST);
    pw_beam_decision_continue(decision);
    if (!is_list)
      leaf = pw_beam_expect(beam, leaf,
                            PW_BEAM_KINDS(BITS) | (walk->is_tail ? 0 : PW_BEAM_KINDS(INTEGER)));
    pw_beam_decision_close(decision);
    if (!is_list) return leaf;
    if (!walk->is_tail) {
      walk->outer = pw_beam_new_cons(beam->heap, walk->rest, walk->outer);
      walk->rest = leaf = pw_beam_peek(leaf);
      /* Lists nest to any depth, so each level must be a decision of its own. */
      if (pw_beam_is_lazy(leaf)) pw_beam_as_lazy(leaf)->asked_at = UINT64_MAX;
    } else if (walk->outer) {
      walk->rest = pw_beam_as_cons(walk->outer)->head;
      walk->outer = pw_beam_as_cons(walk->outer)->tail;
    } else {
      return PW_BEAM_NO_VALUE;
    }
  }
}

pw_beam_value pw_beam_deep_list_remainder(const pw_beam_deep_list *walk, pw_beam_value leaf) {
  pw_arena *heap = walk->beam->heap;
  pw_beam_value rest = walk->is_tail ? leaf : pw_beam_new_cons(heap, leaf, walk->rest);
  for (pw_beam_value outer = walk->outer; outer; outer = pw_beam_as_cons(outer)->tail)
    rest = pw_beam_new_cons(heap, rest, pw_beam_as_cons(outer)->head);
  return rest;
}
