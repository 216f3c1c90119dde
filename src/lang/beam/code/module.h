/* Loaded code, as the loader writes it and the interpreter reads it. */
#ifndef PW_LANG_BEAM_CODE_MODULE_H
#define PW_LANG_BEAM_CODE_MODULE_H

#include "base/vector.h"
#include "lang/beam/bif/bif.h"
#include "lang/beam/code/program.h"
#include "lang/beam/value/segments.h"

#include <stdatomic.h>

typedef union pw_word pw_word;
typedef struct pw_function pw_function;
typedef struct pw_vm pw_vm;

/* Runs the instruction at `pc`, and perhaps some after it. Returns the next to run. */
typedef const pw_word *pw_instruction(pw_vm *vm, const pw_word *pc);

/* Where a run of instructions came from. */
typedef struct pw_origin {
  const pw_function *function;
  pw_place place;
  const char *file; /* as the compiler named it */
  uint32_t offset;  /* of the run, in its module's code */
  bool counts;      /* for coverage and profiles */
} pw_origin;

/* An instruction is its origin, then its handler, where `pc` points, then its operands. */
union pw_word {
  const pw_origin *origin; /* NULL outside any module */
  pw_instruction *run;
  uint64_t slot; /* a register or a constant: see pw_slot */
  uint64_t number;
  pw_value value;
  const pw_word *label;
  pw_function *function;
  const pw_lambda *lambda;
  pw_segment_format format;
  const uint8_t *bytes;
};

enum { PW_HEADER_WORDS = 2 };

/* A slot is an offset from one of three bases, so that reading one takes no branch. Float
 * registers hold boxed values, after the X registers. */
typedef enum pw_base { PW_BASE_CONSTANT, PW_BASE_X, PW_BASE_Y } pw_base;
enum { PW_REGISTERS = 1024, PW_FLOAT_REGISTERS = 1024 };

static inline uint64_t pw_slot(pw_base base, uintptr_t offset) {
  return (uint64_t)offset << 2 | base;
}

typedef struct pw_hook {
  pw_interceptor *run;
  void *data;
  struct pw_hook *next;
} pw_hook;

/* One for each Module:Name/Arity that has been mentioned, whether or not it exists. */
struct pw_function {
  /* Where calls from other modules, and from its own, go: to its body or to one of its stubs. */
  const pw_word *_Atomic outside;
  const pw_word *_Atomic inside;
  pw_mfa name;
  const pw_bif *builtin;
  pw_hook *hooks;
  bool counted;

  /* Set as its module is loaded, and read only by those who have seen that happen. */
  bool exported, native, withheld;
  const pw_module *module;
  const pw_word *body;

  pw_word enter[PW_HEADER_WORDS + 1], resolve[PW_HEADER_WORDS + 1];
};

typedef struct pw_chunk {
  char name[5];
  const uint8_t *bytes;
  size_t size;
} pw_chunk;

struct pw_module {
  pw_arena arena; /* holds whatever is not said to be owned */
  pw_program *program;
  pw_value name;
  const char *file;
  bool is_users, has_on_load;
  uint8_t *image; /* owned */
  PW_VECTOR(pw_chunk) chunks;

  const pw_value *atoms;
  size_t atom_count;
  pw_mfa *exports;
  pw_lambda *lambdas;
  size_t export_count, lambda_count;
  PW_VECTOR(pw_word) code;
  PW_VECTOR(const pw_origin *) origins; /* in the order of the code */
  PW_VECTOR(pw_function *) functions;

  /* A site is this plus an offset in the code. It comes from the name, and not from the order in
   * which modules were loaded. */
  uint32_t first_site;
  size_t first_line; /* the number of its first origin among those of all the user's modules */
};

/* A function's key in a pw_map. */
static inline uint64_t pw_mfa_key(pw_mfa name) {
  return (name.module >> 3) << 36 | (name.name >> 3) << 8 | name.arity;
}

/* Makes the record if there is none. Loads nothing. */
pw_function *pw_program_function(pw_program *program, pw_mfa name);
void pw_module_free(pw_module *module);

#endif
