/* The inside of a lazy value, and the state of a path's lazy inputs. */
#ifndef PW_LANG_BEAM_LAZY_STATE_H
#define PW_LANG_BEAM_LAZY_STATE_H

#include "lang/beam/code/bif.h"
#include "lang/beam/input/type.h"
#include "lang/beam/machine/activation.h"

#include <assert.h>

/* Computes a deferred list. See pw_beam_lazy_defer. */
typedef pw_beam_value pw_beam_lazy_resume(pw_beam *beam, pw_beam_value bits, const void *data);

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
  uint32_t arity;       /* of a tuple or fun, or PW_BEAM_ANY_ARITY while that is open */
  bool is_improper;     /* it is no proper list */
  pw_beam_value length; /* of a proper list, once the program has asked for it */
  pw_beam_value name;   /* of an anonymous atom, once the program has read it: a symbolic binary */
  uint64_t asked_at;    /* `questions` just after the last one about this value */
  struct pw_beam_lazy_slots *slots; /* what an open map has been asked */
  pw_beam_value absent; /* a list of keys that a map lacks, from before its shape was chosen */
  struct pw_beam_lazy_overlay *overlay; /* set if this is another lazy map with one key changed */
  pw_beam_deferred *deferred; /* set if this is no input; its type then has kinds but no shapes */
} pw_beam_lazy;

typedef struct pw_beam_lazy_state {
  /* The path has ended and a witness is being made. Each question then gets its default answer, and
   * no variable is made. */
  bool has_ended;
  uint32_t clause;  /* of the spec */
  uint32_t choices; /* of a case; see session/structure.h */
  const pw_beam_value *arguments;
  uint32_t cells; /* the size of the input so far, by which witnesses are compared */
  uint32_t handles, stores, next_name;  /* counters that keep what is made distinct */
  uint32_t nesting, unused_funs, parts; /* how deep and large the copy being made is */
  bool has_real_modules;    /* an atom of the input that is called is a module that exists */
  pw_beam_value characters; /* a list of the input's integers that are of the type char() */
  pw_beam_value answers;    /* a list of what stubs have returned, the latest first */
  pw_beam_value named;      /* a list of the lazy atoms that have a `name` */
  /* Calls a fun for a fun of the input; see pw_beam_try. With NULL they call none. */
  pw_beam_result (*call_back)(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                              size_t count);
  bool has_float_text; /* the path has written a float with symbolic digits */

  bool is_sampling;      /* the copy being made is a sample */
  pw_term sampled;       /* that each term has the value that was sampled */
  pw_beam_value guesses; /* a list of {Lazy, Value}: what undecided values were taken to be */
} pw_beam_lazy_state;

static inline pw_beam_lazy *pw_beam_as_lazy(pw_beam_value lazy) {
  assert(pw_beam_is_lazy(lazy));
  return pw_beam_pointer_of(lazy);
}
static inline pw_beam_value pw_beam_lazy_value(const pw_beam_lazy *lazy) {
  return (uintptr_t)lazy | PW_BEAM_TAG_LAZY;
}

#endif
