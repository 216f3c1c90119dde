/* Funs: closures, references to exported functions, and those that C code implements. */
#ifndef PW_LANG_BEAM_VALUE_FUN_H
#define PW_LANG_BEAM_VALUE_FUN_H

#include "lang/beam/value/value.h"

enum { PW_MAX_ARITY = 255 };

typedef struct pw_mfa {
  pw_value module, name; /* atoms */
  uint32_t arity;
} pw_mfa;

/* A fun expression in a module, which owns it. */
typedef struct pw_lambda {
  pw_mfa function; /* takes the fun's arguments, then its captured values */
  uint32_t captured, index, checksum;
  struct pw_function *code;
} pw_lambda;

/* In the order in which they compare. */
typedef enum pw_fun_kind { PW_FUN_LOCAL, PW_FUN_NATIVE, PW_FUN_EXTERNAL } pw_fun_kind;

struct pw_beam;
/* Runs as a built-in does. */
typedef pw_value pw_native_function(struct pw_beam *beam, const pw_value *arguments, void *data);

typedef struct pw_fun {
  pw_box box; /* its size counts `captured` */
  pw_fun_kind kind;
  uint32_t arity;
  union {
    const pw_lambda *lambda;
    struct {
      pw_value module, name;
    } external;
    struct {
      pw_native_function *run;
      void *data;
      uint32_t number;
    } native;
  };
  pw_value captured[];
} pw_fun;

static inline pw_fun *pw_value_fun(pw_value value) { return pw_value_pointer(value); }

/* With NULL for `captured`, the caller fills them in. */
pw_value pw_fun_new_local(pw_arena *heap, const pw_lambda *lambda, const pw_value *captured);
pw_value pw_fun_new_external(pw_arena *heap, pw_mfa function);
/* Native funs are equal if their numbers are. */
pw_value pw_fun_new_native(pw_arena *heap, uint32_t arity, pw_native_function *run, void *data,
                           uint32_t number);

/* Funs compare, and hash, as these small integers and atoms in order, then their captured values.
 * Funs with equal keys capture equally many. */
enum { PW_FUN_KEYS = 4 };
void pw_fun_keys(pw_value fun, pw_value keys[PW_FUN_KEYS]);

#endif
