/* What the files of input/ share: a lazy value's insides, and the inputs' state on a path. */
#ifndef PW_LANG_BEAM_LAZY_STATE_H
#define PW_LANG_BEAM_LAZY_STATE_H

#include "lang/beam/input/seed.h"
#include "lang/beam/input/type.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/session/entry.h"
#include "lang/beam/value/fun.h"

typedef struct pw_beam_deferred {
  pw_beam_lazy_resume *resume;
  pw_beam_value bits;
  const void *data;
} pw_beam_deferred;

typedef struct pw_beam_lazy {
  pw_beam_value decided; /* PW_BEAM_NO_VALUE so far; another lazy value if two atoms are one */
  pw_beam_type type;     /* the alternatives that are left */
  pw_beam_value seed; /* a member of those, or PW_BEAM_NO_VALUE once the path has left the seed */
  /* A list of what it is known not to be: atoms, which may be lazy, and codes for arities. */
  pw_beam_value excluded;
  uint32_t arity;                   /* of a tuple or fun, or PW_BEAM_ANY_ARITY while that is open */
  bool is_improper;                 /* it is no proper list */
  pw_beam_value length;             /* of a proper list, once the program has asked for it */
  uint64_t asked_at;                /* `questions` just after the last one about this value */
  struct pw_beam_lazy_slots *slots; /* what an open map has been asked */
  struct pw_beam_lazy_overlay *overlay; /* set if this is another lazy map with one key changed */
  pw_beam_deferred *deferred; /* set if this is no input; its type then has kinds but no shapes */
} pw_beam_lazy;

typedef struct pw_beam_lazy_state {
  /* The path has ended, so each question gets its default answer and no variable is made. */
  bool closing;
  uint32_t clause; /* of the spec */
  const pw_beam_value *arguments;
  uint32_t cells, handles, stores, next_name;
  uint32_t nesting, unused_funs, parts; /* how deep and large the copy being made is */
  /* Lists, the latest first. */
  pw_beam_value answers; /* of stubs */
  pw_beam_value sized;   /* bitstrings, and the lengths of lists */
} pw_beam_lazy_state;

pw_beam_lazy_state *pw_beam_lazy_state_of(pw_beam *beam);

static inline pw_beam_lazy *pw_beam_as_lazy(pw_beam_value lazy) { return pw_beam_pointer_of(lazy); }
static inline pw_beam_value pw_beam_lazy_value(const pw_beam_lazy *lazy) {
  return (uintptr_t)lazy | PW_BEAM_TAG_LAZY;
}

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

/* ---- Forcing a value whose alternatives are all of one kind ---- */

pw_beam_value pw_beam_force_integer(pw_beam *beam, pw_beam_lazy *lazy);
pw_beam_value pw_beam_force_float(pw_beam *beam, pw_beam_lazy *lazy);
pw_beam_value pw_beam_force_bits(pw_beam *beam, pw_beam_lazy *lazy);
pw_beam_value pw_beam_force_atom(pw_beam *beam, pw_beam_lazy *lazy);
pw_beam_value pw_beam_force_cons(pw_beam *beam, pw_beam_lazy *lazy);
pw_beam_value pw_beam_force_map(pw_beam *beam, pw_beam_lazy *lazy);
pw_beam_value pw_beam_force_fun(pw_beam *beam, pw_beam_lazy *lazy);

/* ---- Parts of those files that others need ---- */

/* A new integer variable in least..most. */
pw_term pw_beam_lazy_new_count(pw_beam *beam, int64_t least, int64_t most, int64_t seed);
/* The integer that is `index` places on from the simplest in the range, or PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_lazy_sample_integer(pw_beam *beam, const pw_beam_shape *shape,
                                          uint32_t index);
/* a, b, ..., z, aa, ab... as an atom. */
pw_beam_value pw_beam_lazy_sample_atom(pw_beam *beam, uint32_t index);
/* If the first may be any atom and the second is an atom, makes them differ without a question. */
void pw_beam_lazy_keep_apart(pw_beam *beam, pw_beam_value a, pw_beam_value b);
bool pw_beam_shape_admits_size(const pw_beam_shape *shape, uint64_t size);
bool pw_beam_shape_admits_bits(pw_beam *beam, const pw_beam_shape *shape, pw_beam_value bits);
/* For a list that has a length: decides whether it is empty. */
void pw_beam_lazy_split_list(pw_beam *beam, pw_beam_lazy *lazy);

/* ---- Witnesses of the values whose rest depends on the model ---- */

pw_beam_value pw_beam_witness_of_list(pw_beam *beam, const pw_beam_lazy *lazy);
/* Its parts are still to be made witnesses. */
pw_beam_value pw_beam_witness_of_map(pw_beam *beam, pw_beam_lazy *lazy);
/* Of a native fun. */
pw_beam_value pw_beam_witness_of_fun(pw_beam *beam, pw_beam_value fun);

#endif
