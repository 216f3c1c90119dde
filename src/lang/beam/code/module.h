/* Loaded code, as the loader writes it and the interpreter reads it. */
#ifndef PW_LANG_BEAM_CODE_MODULE_H
#define PW_LANG_BEAM_CODE_MODULE_H

#include "base/vector.h"
#include "lang/beam/code/bif.h"
#include "lang/beam/loader/program.h"
#include "lang/beam/ops/match.h"

#include <stdatomic.h>

typedef union pw_beam_word pw_beam_word;
typedef struct pw_beam_function pw_beam_function;
typedef struct pw_beam_vm pw_beam_vm;

/* Runs the instruction at `pc`, and perhaps some after it. Returns the next to run. */
typedef const pw_beam_word *pw_beam_instruction(pw_beam_vm *vm, const pw_beam_word *pc);

/* Where a run of instructions came from. */
typedef struct pw_beam_origin {
  const pw_beam_function *function;
  pw_place place;
  const char *file; /* as the compiler named it */
  uint32_t offset;  /* of the run, in its module's code */
  bool counts;      /* for coverage and profiles */
} pw_beam_origin;

/* An instruction is its origin, then its handler, where `pc` points, then its operands. */
union pw_beam_word {
  const pw_beam_origin *origin; /* NULL outside any module */
  pw_beam_instruction *run;
  uint64_t slot; /* a register or a constant: see pw_beam_slot */
  uint64_t number;
  pw_beam_value value;
  const pw_beam_word *label;
  pw_beam_function *function;
  const pw_beam_lambda *lambda;
  pw_beam_segment_format format;
  const uint8_t *bytes;
};

enum { PW_BEAM_HEADER_WORDS = 2 };

/* A slot is an offset from one of three bases, so that reading one takes no branch. Float
 * registers hold boxed values, after the X registers. */
typedef enum pw_beam_base { PW_BEAM_BASE_CONSTANT, PW_BEAM_BASE_X, PW_BEAM_BASE_Y } pw_beam_base;
enum { PW_BEAM_REGISTERS = 1024, PW_BEAM_FLOAT_REGISTERS = 1024 };

static inline uint64_t pw_beam_slot(pw_beam_base base, uintptr_t offset) {
  return (uint64_t)offset << 2 | base;
}

typedef struct pw_beam_interception {
  pw_beam_interceptor *run;
  void *data;
  struct pw_beam_interception *next;
} pw_beam_interception;

/* One for each Module:Name/Arity that has been mentioned, whether or not it exists. */
struct pw_beam_function {
  /* Where calls from other modules, and from its own, go: to its body or to one of its stubs. */
  const pw_beam_word *_Atomic outside;
  const pw_beam_word *_Atomic inside;
  pw_beam_mfa name;
  const pw_beam_bif *builtin;
  pw_beam_interception *hooks;
  bool counted;

  /* Set as its module is loaded, and read only by those who have seen that happen. */
  bool exported, native, withheld;
  const pw_beam_module *module;
  const pw_beam_word *body;

  pw_beam_word enter[PW_BEAM_HEADER_WORDS + 1], resolve[PW_BEAM_HEADER_WORDS + 1];
};

typedef struct pw_beam_chunk {
  char name[5];
  const uint8_t *bytes;
  size_t size;
} pw_beam_chunk;

struct pw_beam_module {
  pw_arena arena; /* holds whatever is not said to be owned */
  pw_beam_program *program;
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

  /* A site is this plus an offset in the code. It comes from the name, and not from the order in
   * which modules were loaded. */
  uint32_t first_site;
  size_t first_line; /* the number of its first origin among those of all the user's modules */
};

/* A function's key in a pw_map. */
static inline uint64_t pw_beam_mfa_key(pw_beam_mfa name) {
  return (name.module >> 3) << 36 | (name.name >> 3) << 8 | name.arity;
}

/* Makes the record if there is none. Loads nothing. */
pw_beam_function *pw_beam_program_function(pw_beam_program *program, pw_beam_mfa name);
void pw_beam_module_free(pw_beam_module *module);

#endif
