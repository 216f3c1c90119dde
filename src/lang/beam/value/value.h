/* Erlang terms as the interpreter holds them. They are called values here, since a term is the
 * solver's.
 *
 * A value is one tagged word. What it points to never changes, and lives in an arena: the program's
 * for literals, and the path's for the rest. All processes of a path share that heap, so a message
 * is not copied, and nothing is collected until the path ends.
 *
 * Only integers, floats, and the bytes and size of a bitstring can be solver terms. Any other part
 * of an input is a lazy value until the program looks at it (see input/lazy.h). The tests here look
 * at a word as it is: all but pw_value_is_lazy are false for a lazy value, even one that has been
 * decided. */
#ifndef PW_LANG_BEAM_VALUE_VALUE_H
#define PW_LANG_BEAM_VALUE_VALUE_H

#include "base/memory.h"
#include "term/term.h"

typedef uint64_t pw_value;

typedef enum pw_tag {
  PW_TAG_BOXED,
  PW_TAG_CONS,
  PW_TAG_SMALL,
  PW_TAG_ATOM,
  PW_TAG_INTEGER_TERM, /* a term of PW_SORT_INTEGER that is not a constant */
  PW_TAG_FLOAT_TERM,   /* a term of PW_SORT_DOUBLE that is not a constant, and is finite */
  PW_TAG_LAZY,
  PW_TAG_HANDLE /* nil, or a pid, reference or port: the kind in 5 bits, then a number */
} pw_tag;

/* In the order in which Erlang compares them, numbers aside. */
typedef enum pw_kind {
  PW_KIND_INTEGER,
  PW_KIND_FLOAT,
  PW_KIND_ATOM,
  PW_KIND_REFERENCE,
  PW_KIND_FUN,
  PW_KIND_PORT,
  PW_KIND_PID,
  PW_KIND_TUPLE,
  PW_KIND_MAP,
  PW_KIND_NIL,
  PW_KIND_CONS,
  PW_KIND_BITS,
  PW_KIND_INTERNAL /* a match context, and whatever else a program cannot see */
} pw_kind;

/* A set of kinds. */
typedef unsigned pw_kinds;
#define PW_KINDS(name) (1U << PW_KIND_##name)

#define PW_NO_VALUE ((pw_value)0)
#define PW_NIL ((pw_value)(PW_KIND_NIL << 3 | PW_TAG_HANDLE))
#define PW_SMALL_MAX ((INT64_C(1) << 60) - 1)
#define PW_SMALL_MIN (-PW_SMALL_MAX - 1)

/* The first member of every boxed object. */
typedef struct pw_box {
  uint32_t kind;
  uint32_t size; /* a tuple's arity; a bignum's limbs; a fun's captured values; a map's entries */
} pw_box;

typedef struct pw_cons {
  pw_value head, tail;
} pw_cons;

typedef struct pw_tuple {
  pw_box box;
  pw_value elements[];
} pw_tuple;

typedef struct pw_float {
  pw_box box;
  double number;
} pw_float;

/* Never within the range of a small integer. */
typedef struct pw_bignum {
  pw_box box;
  bool negative;
  mp_limb_t limbs[];
} pw_bignum;

static inline pw_tag pw_value_tag(pw_value value) { return (pw_tag)(value & 7); }
static inline void *pw_value_pointer(pw_value value) {
  return (void *)(uintptr_t)(value & ~(pw_value)7);
}
static inline pw_value pw_value_boxed(const void *box) { return (uintptr_t)box; }
static inline bool pw_value_is_lazy(pw_value value) { return pw_value_tag(value) == PW_TAG_LAZY; }

static inline bool pw_value_is_boxed(pw_value value, pw_kind kind) {
  return pw_value_tag(value) == PW_TAG_BOXED &&
         ((const pw_box *)pw_value_pointer(value))->kind == kind;
}

/* Of a value that is not lazy. */
static inline pw_kind pw_value_kind(pw_value value) {
  switch (pw_value_tag(value)) {
  case PW_TAG_BOXED: return (pw_kind)((const pw_box *)pw_value_pointer(value))->kind;
  case PW_TAG_CONS: return PW_KIND_CONS;
  case PW_TAG_ATOM: return PW_KIND_ATOM;
  case PW_TAG_FLOAT_TERM: return PW_KIND_FLOAT;
  case PW_TAG_HANDLE: return (pw_kind)(value >> 3 & 31);
  default: return PW_KIND_INTEGER;
  }
}

static inline bool pw_value_is_small(pw_value value) { return pw_value_tag(value) == PW_TAG_SMALL; }
static inline pw_value pw_value_small(int64_t number) {
  return (pw_value)number << 3 | PW_TAG_SMALL;
}
static inline int64_t pw_value_small_number(pw_value value) { return (int64_t)value >> 3; }

static inline bool pw_value_is_atom(pw_value value) { return pw_value_tag(value) == PW_TAG_ATOM; }
static inline bool pw_value_is_cons(pw_value value) { return pw_value_tag(value) == PW_TAG_CONS; }
static inline pw_cons *pw_value_cons(pw_value value) { return pw_value_pointer(value); }
static inline pw_tuple *pw_value_tuple(pw_value value) { return pw_value_pointer(value); }

static inline bool pw_value_is_term(pw_value value) {
  return pw_value_tag(value) == PW_TAG_INTEGER_TERM || pw_value_tag(value) == PW_TAG_FLOAT_TERM;
}
static inline pw_term pw_value_term(pw_value value) { return (pw_term)(value >> 3); }

/* A pid, reference or port. */
static inline pw_value pw_value_handle(pw_kind kind, uint64_t number) {
  return number << 8 | kind << 3 | PW_TAG_HANDLE;
}
static inline uint64_t pw_value_handle_number(pw_value value) { return value >> 8; }

/* ---- Building, in any arena ---- */

/* Uninitialised memory for a value, aligned to 8 bytes. */
static inline void *pw_value_allocate(pw_arena *heap, size_t size) {
  size = (size + 7) & ~(size_t)7;
  char *block = heap->next;
  /* Never filling a chunk makes an empty arena take the slow way too. */
  if (__builtin_expect(size >= (uintptr_t)heap->end - (uintptr_t)block, 0))
    return pw_arena_new(heap, 1, size);
  heap->next = block + size;
  return block;
}

static inline pw_value pw_value_new_cons(pw_arena *heap, pw_value head, pw_value tail) {
  pw_cons *cell = pw_value_allocate(heap, sizeof *cell);
  *cell = (pw_cons){head, tail};
  return (uintptr_t)cell | PW_TAG_CONS;
}

pw_value pw_value_new_list(pw_arena *heap, const pw_value *elements, size_t count, pw_value tail);
/* With NULL for `elements`, the caller fills them in. */
pw_value pw_value_new_tuple(pw_arena *heap, const pw_value *elements, size_t arity);
pw_value pw_value_new_float(pw_arena *heap, double number);
pw_value pw_value_new_integer(pw_arena *heap, int64_t number);
pw_value pw_value_new_bignum(pw_arena *heap, const mpz_t number); /* small if it fits */
/* A read-only view of a concrete integer, which needs no clearing. `limb` must outlive it. */
mpz_srcptr pw_value_view_integer(pw_value integer, mpz_t view, mp_limb_t *limb);

#define PW_TUPLE(heap, ...)                                                                        \
  pw_value_new_tuple(heap, (const pw_value[]){__VA_ARGS__},                                        \
                     PW_COUNT(((const pw_value[]){__VA_ARGS__})))

#endif
