/* Making lazy values, and narrowing the set that one stands for without deciding it. Where the
 * path may not fork, each question gets the seed's answer or that of the simplest alternative
 * left. */
#ifndef PW_LANG_BEAM_LAZY_NARROW_H
#define PW_LANG_BEAM_LAZY_NARROW_H

#include "lang/beam/lazy/state.h"

/* The slow half of pw_beam_peek. */
pw_beam_value pw_beam_lazy_decided(pw_beam_value lazy);

/* What the value has been decided to be, or else a lazy value. Asks nothing. */
static inline pw_beam_value pw_beam_peek(pw_beam_value value) {
  return pw_beam_is_lazy(value) ? pw_beam_lazy_decided(value) : value;
}

/* For a value that is still lazy after pw_beam_peek: these decide only what they are asked. */
bool pw_beam_lazy_is_tuple(pw_beam *beam, pw_beam_value lazy, uint32_t arity);
bool pw_beam_lazy_is_fun(pw_beam *beam, pw_beam_value lazy, uint32_t arity);

/* A thunk for the rest of a proper list that is computed from a bitstring, so that what the
 * program never reads forks no paths. `resume` gives a value of one of the `kinds`, which is not
 * lazy, and raises nothing. If the path has ended by then it gets concrete bits, and must not
 * charge for them. */
pw_beam_value pw_beam_lazy_defer(pw_beam *beam, pw_beam_kinds kinds, pw_beam_lazy_resume *resume,
                                 pw_beam_value bits, const void *data);

/* ---- For the files of this folder ---- */

pw_beam_lazy_state *pw_beam_lazy_state_of(pw_beam *beam);
/* A member of the type, which is lazy unless there is plainly only one. `seed` is a member, or
 * PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_lazy_new(pw_beam *beam, const pw_beam_type *type, pw_beam_value seed);
/* Likewise, but always lazy. */
pw_beam_lazy *pw_beam_lazy_make(pw_beam *beam, const pw_beam_type *type, pw_beam_value seed);
/* One of `count` alternatives. Questions in a row about one value are one decision. */
uint32_t pw_beam_lazy_ask(pw_beam *beam, pw_beam_lazy *lazy, uint32_t count, uint32_t first);
typedef bool pw_beam_shape_test(const pw_beam_shape *shape, uint64_t detail);
/* Drops the alternatives that fail the test, and the seed if it was among them. */
void pw_beam_lazy_keep(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_shape_test *test,
                       uint64_t detail);
/* Decides which alternative it is. */
const pw_beam_shape *pw_beam_lazy_choose_shape(pw_beam *beam, pw_beam_lazy *lazy);
bool pw_beam_lazy_excludes(const pw_beam_lazy *lazy, pw_beam_value what);
void pw_beam_lazy_exclude(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_value what);
/* Decides the arity of a tuple or fun. */
uint32_t pw_beam_lazy_arity(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_kind kind);

#endif
