/* Erlang terms as the interpreter holds them: tagged words. They are called values here, since a
 * term is the solver's.
 *
 * What a value points to never changes, and lives in an arena: the program's for literals, and
 * the path's for the rest. All processes of a path share that heap, so a message is not copied.
 * Nothing in it ever moves, though a long path's garbage is freed: see machine/heap.h.
 *
 * Only integers, floats, and the bytes and size of a bitstring can be solver terms. Any other
 * part of an input is a lazy value until the program looks at it. To this folder a lazy value is
 * an opaque word: every test here but pw_beam_is_lazy is false for it, even once it has been
 * decided. A value with nothing lazy or symbolic in it, at any depth, is called ground. */
#ifndef PW_LANG_BEAM_VALUE_VALUE_H
#define PW_LANG_BEAM_VALUE_VALUE_H

#include "base/memory.h"
#include "term/node.h"

#include <assert.h>
#include <gmp.h>

typedef uint64_t pw_beam_value;

typedef enum pw_beam_tag {
  PW_BEAM_TAG_BOXED,
  PW_BEAM_TAG_CONS,
  PW_BEAM_TAG_SMALL,
  PW_BEAM_TAG_ATOM,
  PW_BEAM_TAG_INTEGER_TERM, /* a term of PW_SORT_INTEGER that is not a constant */
  PW_BEAM_TAG_FLOAT_TERM,   /* a term of PW_SORT_DOUBLE that is not a constant, and is finite */
  PW_BEAM_TAG_LAZY,
  PW_BEAM_TAG_HANDLE /* nil, or a pid, reference or port: the kind in 5 bits, then a number */
} pw_beam_tag;

/* In the order in which Erlang compares them, numbers aside. */
typedef enum pw_beam_kind {
  PW_BEAM_KIND_INTEGER,
  PW_BEAM_KIND_FLOAT,
  PW_BEAM_KIND_ATOM,
  PW_BEAM_KIND_REFERENCE,
  PW_BEAM_KIND_FUN,
  PW_BEAM_KIND_PORT,
  PW_BEAM_KIND_PID,
  PW_BEAM_KIND_TUPLE,
  PW_BEAM_KIND_MAP,
  PW_BEAM_KIND_NIL,
  PW_BEAM_KIND_CONS,
  PW_BEAM_KIND_BITS,
  PW_BEAM_KIND_INTERNAL /* a match context, and whatever else a program cannot see */
} pw_beam_kind;

/* A set of kinds. */
typedef unsigned pw_beam_kinds;
#define PW_BEAM_KINDS(name) (1U << PW_BEAM_KIND_##name)

#define PW_BEAM_KINDS_NUMBER (PW_BEAM_KINDS(INTEGER) | PW_BEAM_KINDS(FLOAT))
#define PW_BEAM_KINDS_LIST (PW_BEAM_KINDS(NIL) | PW_BEAM_KINDS(CONS))

#define PW_BEAM_NO_VALUE ((pw_beam_value)0)
#define PW_BEAM_NIL ((pw_beam_value)(PW_BEAM_KIND_NIL << 3 | PW_BEAM_TAG_HANDLE))
#define PW_BEAM_SMALL_MAX ((INT64_C(1) << 60) - 1)
#define PW_BEAM_SMALL_MIN (-PW_BEAM_SMALL_MAX - 1)

/* The first member of every boxed object. */
typedef struct pw_beam_box {
  uint32_t kind;
  uint32_t size; /* a tuple's arity; a bignum's limbs; a fun's captured values; a map's entries */
} pw_beam_box;

typedef struct pw_beam_cons {
  pw_beam_value head, tail;
} pw_beam_cons;

typedef struct pw_beam_tuple {
  pw_beam_box box;
  pw_beam_value elements[];
} pw_beam_tuple;

typedef struct pw_beam_float {
  pw_beam_box box;
  double number;
} pw_beam_float;

/* Never within the range of a small integer. */
typedef struct pw_beam_bignum {
  pw_beam_box box;
  bool negative;
  mp_limb_t limbs[];
} pw_beam_bignum;

static inline pw_beam_tag pw_beam_tag_of(pw_beam_value value) { return (pw_beam_tag)(value & 7); }
static inline void *pw_beam_pointer_of(pw_beam_value value) {
  return (void *)(uintptr_t)(value & ~(pw_beam_value)7);
}
static inline pw_beam_value pw_beam_boxed(const void *box) {
  assert(box && !((uintptr_t)box & 7));
  return (uintptr_t)box;
}
static inline bool pw_beam_is_lazy(pw_beam_value value) {
  return pw_beam_tag_of(value) == PW_BEAM_TAG_LAZY;
}

static inline bool pw_beam_is_boxed(pw_beam_value value, pw_beam_kind kind) {
  return pw_beam_tag_of(value) == PW_BEAM_TAG_BOXED &&
         ((const pw_beam_box *)pw_beam_pointer_of(value))->kind == kind;
}

/* Of a value that is not lazy. */
static inline pw_beam_kind pw_beam_kind_of(pw_beam_value value) {
  assert(value && !pw_beam_is_lazy(value));
  switch (pw_beam_tag_of(value)) {
  case PW_BEAM_TAG_BOXED:
    return (pw_beam_kind)((const pw_beam_box *)pw_beam_pointer_of(value))->kind;
  case PW_BEAM_TAG_CONS: return PW_BEAM_KIND_CONS;
  case PW_BEAM_TAG_ATOM: return PW_BEAM_KIND_ATOM;
  case PW_BEAM_TAG_FLOAT_TERM: return PW_BEAM_KIND_FLOAT;
  case PW_BEAM_TAG_HANDLE: return (pw_beam_kind)(value >> 3 & 31);
  default: return PW_BEAM_KIND_INTEGER;
  }
}

static inline bool pw_beam_is_small(pw_beam_value value) {
  return pw_beam_tag_of(value) == PW_BEAM_TAG_SMALL;
}
static inline pw_beam_value pw_beam_small(int64_t number) {
  return (pw_beam_value)number << 3 | PW_BEAM_TAG_SMALL;
}
static inline int64_t pw_beam_small_number(pw_beam_value value) { return (int64_t)value >> 3; }

static inline bool pw_beam_is_atom(pw_beam_value value) {
  return pw_beam_tag_of(value) == PW_BEAM_TAG_ATOM;
}
/* A small integer, an atom or a handle. It is exactly equal only to the very same word, though a
 * small integer may be == to a float. */
static inline bool pw_beam_is_immediate(pw_beam_value value) {
  return (1U << PW_BEAM_TAG_SMALL | 1U << PW_BEAM_TAG_ATOM | 1U << PW_BEAM_TAG_HANDLE) >>
             pw_beam_tag_of(value) &
         1;
}

static inline bool pw_beam_is_cons(pw_beam_value value) {
  return pw_beam_tag_of(value) == PW_BEAM_TAG_CONS;
}
static inline pw_beam_cons *pw_beam_as_cons(pw_beam_value value) {
  assert(pw_beam_is_cons(value));
  return pw_beam_pointer_of(value);
}
static inline pw_beam_tuple *pw_beam_as_tuple(pw_beam_value value) {
  assert(pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE));
  return pw_beam_pointer_of(value);
}

static inline bool pw_beam_is_term(pw_beam_value value) {
  return pw_beam_tag_of(value) == PW_BEAM_TAG_INTEGER_TERM ||
         pw_beam_tag_of(value) == PW_BEAM_TAG_FLOAT_TERM;
}

static inline pw_term pw_beam_as_term(pw_beam_value value) {
  assert(pw_beam_is_term(value));
  return (pw_term)(value >> 3);
}

/* A pid, reference or port. */
static inline pw_beam_value pw_beam_handle(pw_beam_kind kind, uint64_t number) {
  assert(kind == PW_BEAM_KIND_PID || kind == PW_BEAM_KIND_REFERENCE || kind == PW_BEAM_KIND_PORT);
  return number << 8 | kind << 3 | PW_BEAM_TAG_HANDLE;
}
static inline uint64_t pw_beam_handle_number(pw_beam_value value) {
  assert(pw_beam_tag_of(value) == PW_BEAM_TAG_HANDLE);
  return value >> 8;
}

/* ---- Building, in any arena ---- */

/* The slow half of pw_beam_allocate. */
void *pw_beam_allocate_slowly(pw_arena *heap, size_t size) __attribute__((returns_nonnull));

/* Uninitialised memory for a value, aligned to 8 bytes. */
static inline void *pw_beam_allocate(pw_arena *heap, size_t size) {
  size = (size + 7) & ~(size_t)7;
  char *block = heap->next;
  assert(!((uintptr_t)block & 7) && (uintptr_t)block <= (uintptr_t)heap->end);
  /* Never filling a chunk makes an empty arena take the slow way too. */
  if (__builtin_expect(size >= (uintptr_t)heap->end - (uintptr_t)block, 0))
    return pw_beam_allocate_slowly(heap, size);
  heap->next = block + size;
  return block;
}

static inline pw_beam_value pw_beam_new_cons(pw_arena *heap, pw_beam_value head,
                                             pw_beam_value tail) {
  pw_beam_cons *cell = pw_beam_allocate(heap, sizeof *cell);
  *cell = (pw_beam_cons){head, tail};
  return (uintptr_t)cell | PW_BEAM_TAG_CONS;
}

pw_beam_value pw_beam_new_list(pw_arena *heap, const pw_beam_value *elements, size_t count,
                               pw_beam_value tail);
/* With NULL for `elements`, the caller fills them in. */
pw_beam_value pw_beam_new_tuple(pw_arena *heap, const pw_beam_value *elements, size_t arity);
pw_beam_value pw_beam_new_float(pw_arena *heap, double number);
pw_beam_value pw_beam_new_integer(pw_arena *heap, int64_t number);
pw_beam_value pw_beam_new_bignum(pw_arena *heap, const mpz_t number); /* small if it fits */
/* A read-only view of a concrete integer, which needs no clearing. `limb` must outlive it. */
mpz_srcptr pw_beam_view_integer(pw_beam_value integer, mpz_t view, mp_limb_t *limb);

#define PW_BEAM_TUPLE(heap, ...)                                                                   \
  pw_beam_new_tuple(heap, (const pw_beam_value[]){__VA_ARGS__},                                    \
                    PW_COUNT(((const pw_beam_value[]){__VA_ARGS__})))

/* ---- Reading values whose shape is known ---- */

static inline bool pw_beam_is_tuple_of(pw_beam_value value, uint64_t arity) {
  return pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE) && pw_beam_as_tuple(value)->box.size == arity;
}
/* Counted from 0. */
static inline pw_beam_value pw_beam_element(pw_beam_value tuple, size_t index) {
  assert(pw_beam_is_boxed(tuple, PW_BEAM_KIND_TUPLE) && index < pw_beam_as_tuple(tuple)->box.size);
  return pw_beam_as_tuple(tuple)->elements[index];
}

#endif
