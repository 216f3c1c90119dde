/* What the files of input/ share: a lazy value's insides, and the inputs' state on a path. */
#ifndef PW_LANG_BEAM_INPUT_STATE_H
#define PW_LANG_BEAM_INPUT_STATE_H

#include "lang/beam/input/entry.h"
#include "lang/beam/input/lazy.h"
#include "lang/beam/input/seed.h"
#include "lang/beam/input/type.h"
#include "lang/beam/value/fun.h"

typedef struct pw_deferred {
  pw_lazy_resume *resume;
  pw_value bits;
  const void *data;
} pw_deferred;

typedef struct pw_lazy {
  pw_value decided; /* PW_NO_VALUE so far; another lazy value if two atoms are one */
  pw_type type;     /* the alternatives that are left */
  pw_value seed;    /* a member of those, or PW_NO_VALUE once the path has left the seed */
  /* A list of what it is known not to be: atoms, which may be lazy, and codes for arities. */
  pw_value excluded;
  uint32_t arity;             /* of a tuple or fun, or PW_ANY_ARITY while that is open */
  bool is_improper;           /* it is no proper list */
  pw_value length;            /* of a proper list, once the program has asked for it */
  uint64_t asked_at;          /* `questions` just after the last one about this value */
  struct pw_slots *slots;     /* what an open map has been asked */
  struct pw_overlay *overlay; /* set if this is another lazy map with one key changed */
  pw_deferred *deferred;      /* set if this is no input; its type then has kinds but no shapes */
} pw_lazy;

typedef struct pw_beam_inputs {
  /* The path has ended, so each question gets its default answer and no variable is made. */
  bool closing;
  uint32_t clause; /* of the spec */
  const pw_value *arguments;
  uint32_t cells, handles, stores, next_name;
  uint32_t nesting, unused_funs, parts; /* how deep and large the copy being made is */
  /* Lists, the latest first. */
  pw_value answers; /* of stubs */
  pw_value sized;   /* bitstrings, and the lengths of lists */
} pw_beam_inputs;

pw_beam_inputs *pw_lazy_inputs(pw_beam *beam);

static inline pw_lazy *pw_lazy_open(pw_value lazy) { return pw_value_pointer(lazy); }
static inline pw_value pw_lazy_value(const pw_lazy *lazy) { return (uintptr_t)lazy | PW_TAG_LAZY; }

/* A member of the type, which is lazy unless there is plainly only one. `seed` is a member, or
 * PW_NO_VALUE. */
pw_value pw_lazy_new(pw_beam *beam, const pw_type *type, pw_value seed);
/* Likewise, but always lazy. */
pw_lazy *pw_lazy_make(pw_beam *beam, const pw_type *type, pw_value seed);
/* One of `count` alternatives. Questions in a row about one value are one decision. */
uint32_t pw_lazy_ask(pw_beam *beam, pw_lazy *lazy, uint32_t count, uint32_t first);

typedef bool pw_shape_test(const pw_shape *shape, uint64_t detail);
/* Drops the alternatives that fail the test, and the seed if it was among them. */
void pw_lazy_keep(pw_beam *beam, pw_lazy *lazy, pw_shape_test *test, uint64_t detail);
/* Decides which alternative it is. */
const pw_shape *pw_lazy_settle(pw_beam *beam, pw_lazy *lazy);
bool pw_lazy_excludes(const pw_lazy *lazy, pw_value what);
void pw_lazy_exclude(pw_beam *beam, pw_lazy *lazy, pw_value what);
/* Decides the arity of a tuple or fun. */
uint32_t pw_lazy_arity(pw_beam *beam, pw_lazy *lazy, pw_kind kind);

/* ---- Forcing a value whose alternatives are all of one kind ---- */

pw_value pw_force_integer(pw_beam *beam, pw_lazy *lazy);
pw_value pw_force_float(pw_beam *beam, pw_lazy *lazy);
pw_value pw_force_bits(pw_beam *beam, pw_lazy *lazy);
pw_value pw_force_atom(pw_beam *beam, pw_lazy *lazy);
pw_value pw_force_cons(pw_beam *beam, pw_lazy *lazy);
pw_value pw_force_map(pw_beam *beam, pw_lazy *lazy);
pw_value pw_force_fun(pw_beam *beam, pw_lazy *lazy);

/* ---- Parts of those files that others need ---- */

/* A new integer variable in least..most. */
pw_term pw_lazy_new_count(pw_beam *beam, int64_t least, int64_t most, int64_t seed);
/* The integer that is `index` places on from the simplest in the range, or PW_NO_VALUE. */
pw_value pw_lazy_sample_integer(pw_beam *beam, const pw_shape *shape, uint32_t index);
/* a, b, ..., z, aa, ab... as an atom. */
pw_value pw_lazy_sample_atom(pw_beam *beam, uint32_t index);
/* If the first may be any atom and the second is an atom, makes them differ without a question. */
void pw_lazy_keep_apart(pw_beam *beam, pw_value a, pw_value b);
bool pw_bits_size_fits(const pw_shape *shape, uint64_t size);
bool pw_bits_shape_admits(pw_beam *beam, const pw_shape *shape, pw_value bits);
/* For a list that has a length: decides whether it is empty. */
void pw_lazy_split_list(pw_beam *beam, pw_lazy *lazy);

/* ---- Witnesses of the values whose rest depends on the model ---- */

pw_value pw_witness_of_list(pw_beam *beam, const pw_lazy *lazy);
/* Its parts are still to be made witnesses. */
pw_value pw_witness_of_map(pw_beam *beam, pw_lazy *lazy);
/* Of a native fun. */
pw_value pw_witness_of_fun(pw_beam *beam, pw_value fun);

#endif
