/* Funs: closures, references to exported functions, and those that C code implements. */
#ifndef PW_LANG_BEAM_VALUE_FUN_H
#define PW_LANG_BEAM_VALUE_FUN_H

#include "lang/beam/value/value.h"

#include <assert.h>

enum { PW_BEAM_MAX_ARITY = 255 };

typedef struct pw_beam_mfa {
  pw_beam_value module, name; /* atoms */
  uint32_t arity;
} pw_beam_mfa;

/* A fun expression in a module, which owns it. */
typedef struct pw_beam_lambda {
  pw_beam_mfa function; /* takes the fun's arguments, then its captured values */
  uint32_t captured, index, checksum;
  struct pw_beam_function *code;
} pw_beam_lambda;

/* In the order in which they compare. */
typedef enum pw_beam_fun_kind {
  PW_BEAM_FUN_LOCAL,
  PW_BEAM_FUN_NATIVE,
  PW_BEAM_FUN_EXTERNAL
} pw_beam_fun_kind;

struct pw_beam;
/* Runs as a built-in does. The machine is opaque here. */
typedef pw_beam_value pw_beam_native_function(struct pw_beam *beam, const pw_beam_value *arguments,
                                              void *data);

typedef struct pw_beam_fun {
  pw_beam_box box; /* its size counts `captured` */
  pw_beam_fun_kind kind;
  uint32_t arity;
  union {
    const pw_beam_lambda *lambda;
    struct {
      pw_beam_value module, name;
    } external;
    struct {
      pw_beam_native_function *run;
      void *data;
      uint32_t number;
    } native;
  };
  pw_beam_value captured[];
} pw_beam_fun;

static inline pw_beam_fun *pw_beam_as_fun(pw_beam_value value) {
  assert(pw_beam_is_boxed(value, PW_BEAM_KIND_FUN));
  return pw_beam_pointer_of(value);
}

/* With NULL for `captured`, the caller fills them in. */
pw_beam_value pw_beam_fun_new_local(pw_arena *heap, const pw_beam_lambda *lambda,
                                    const pw_beam_value *captured);
pw_beam_value pw_beam_fun_new_external(pw_arena *heap, pw_beam_mfa function);
/* Native funs are equal if their numbers are. */
pw_beam_value pw_beam_fun_new_native(pw_arena *heap, uint32_t arity, pw_beam_native_function *run,
                                     void *data, uint32_t number);

/* Funs compare, and hash, as these small integers and atoms in order, then their captured values.
 * Funs with equal keys capture equally many. */
enum { PW_BEAM_FUN_KEYS = 4 };
void pw_beam_fun_keys(pw_beam_value fun, pw_beam_value keys[PW_BEAM_FUN_KEYS]);

/* From {Module, Name, Arity}. */
static inline pw_beam_mfa pw_beam_mfa_of_tuple(pw_beam_value tuple) {
  return (pw_beam_mfa){pw_beam_element(tuple, 0), pw_beam_element(tuple, 1),
                       (uint32_t)pw_beam_small_number(pw_beam_element(tuple, 2))};
}

#endif
