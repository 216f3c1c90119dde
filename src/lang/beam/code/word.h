/* Direct-threaded code: an array of words, in which each instruction holds the address of its
 * handler. */
#ifndef PW_LANG_BEAM_CODE_WORD_H
#define PW_LANG_BEAM_CODE_WORD_H

#include "base/place.h"
#include "lang/beam/code/segment.h"
#include "lang/beam/value/fun.h"

#include <assert.h>

typedef union pw_beam_word pw_beam_word;
typedef struct pw_beam_function pw_beam_function;
typedef struct pw_beam_vm pw_beam_vm;
/* Runs the instruction at `pc`, and perhaps some after it. Returns the next to run. */
typedef const pw_beam_word *pw_beam_instruction(pw_beam_vm *vm, const pw_beam_word *pc);
/* The source of a run of instructions that are all from one line of one function. */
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

/* The size of every instruction that a call can return after. */
enum { PW_BEAM_CALL_WORDS = PW_BEAM_HEADER_WORDS + 2 };

/* A slot is an offset from one of three bases, so that reading one takes no branch. Float
 * registers hold boxed values, after the X registers. */
typedef enum pw_beam_base { PW_BEAM_BASE_CONSTANT, PW_BEAM_BASE_X, PW_BEAM_BASE_Y } pw_beam_base;

enum { PW_BEAM_REGISTERS = 1024, PW_BEAM_FLOAT_REGISTERS = 1024 };

static inline uint64_t pw_beam_slot(pw_beam_base base, uintptr_t offset) {
  assert(offset <= UINT64_MAX >> 2);
  return (uint64_t)offset << 2 | base;
}

#endif
