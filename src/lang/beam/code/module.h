/* A loaded module: its threaded code, and the tables that reflection and reports read. */
#ifndef PW_LANG_BEAM_CODE_MODULE_H
#define PW_LANG_BEAM_CODE_MODULE_H

#include "base/vector.h"
#include "lang/beam/code/function.h"

typedef struct pw_beam_chunk {
  char name[5];
  const uint8_t *bytes;
  size_t size;
} pw_beam_chunk;

/* A constant that a function's code mentions. */
typedef struct pw_beam_literal {
  const pw_beam_function *function;
  pw_beam_value value;
} pw_beam_literal;

struct pw_beam_module {
  pw_arena arena; /* holds whatever is not said to be owned */

  pw_beam_value name;
  const char *file;
  bool is_users, has_on_load;
  uint8_t *image; /* owned */
  PW_VECTOR(pw_beam_chunk) chunks;

  const pw_beam_value *atoms;
  size_t atom_count;
  pw_beam_mfa *exports;
  pw_beam_lambda *lambdas;
  size_t export_count, lambda_count;
  PW_VECTOR(pw_beam_word) code;
  PW_VECTOR(const pw_beam_origin *) origins; /* in the order of the code */
  PW_VECTOR(pw_beam_function *) functions;
  /* Only of the user's modules, and in the order of the code: the offset of each instruction that
   * has a label among its operands, and the constants. */
  PW_VECTOR(uint32_t) jumps;
  PW_VECTOR(pw_beam_literal) literals;

  /* A site is this plus an offset in the code. It comes from the name, and not from the order in
   * which modules were loaded. */
  uint32_t first_site;
  size_t first_line; /* the number of its first origin among those of all the user's modules */
};

void pw_beam_module_free(pw_beam_module *module);

/* The function, exported or not; NULL if the module lacks it. */
const pw_beam_function *pw_beam_module_function(const pw_beam_module *module, pw_beam_value name,
                                                unsigned arity);
/* Where a function starts; no file if the module lacks it, or has no line numbers. */
pw_place pw_beam_module_function_place(const pw_beam_module *module, pw_beam_value name,
                                       unsigned arity);
/* The bytes of a chunk such as "Dbgi", "Attr" or "CInf", or NULL if there is none. */
const uint8_t *pw_beam_module_chunk(const pw_beam_module *module, const char *name, size_t *size);

#endif
