/* A lowered program, as machines read it. It never changes, so workers share one. */
#ifndef PW_LANG_C_BYTECODE_PROGRAM_H
#define PW_LANG_C_BYTECODE_PROGRAM_H

#include "explore/target/target.h"
#include "lang/c/abi/primitives.h"
#include "lang/c/bytecode/bytecode.h"

/* Offsets past this are taken to lie before the next object. */
enum { PW_C_MAX_OBJECT = 1 << 30 };

typedef struct pw_c_function {
  const char *name;
  pw_c_builtin builtin;
  bool defined, is_optimised, is_harness, is_free, is_library;
  uint32_t entry, entry_cost;
  uint32_t size;       /* instructions */
  uint32_t parameters; /* registers */
  uint32_t frame_size; /* bytes */
} pw_c_function;

typedef enum pw_c_object_kind {
  PW_C_NULL,
  PW_C_VARIABLE,
  PW_C_READ_ONLY,
  PW_C_CODE,
  PW_C_UNDEFINED, /* a global with no definition, or with one that cannot be held */
  PW_C_HEAP,
  PW_C_LOCAL
} pw_c_object_kind;

/* The objects that exist before a path starts. An object's number is its index. */
typedef struct pw_c_global {
  const char *name;
  const char *problem; /* why it is undefined */
  pw_c_object_kind kind;
  uint32_t size, function;
  uint8_t *bytes; /* NULL if they are all zero */
} pw_c_global;

/* An instruction has a location number for each kind of question that it asks. A switch has one
 * more for each of its jumps, and then for each block of cases, if it is wide. */
enum { PW_C_AT_DECISION, PW_C_AT_VALUE, PW_C_AT_CHECK, PW_C_AT_SECOND_CHECK, PW_C_LOCATIONS };

typedef struct pw_c_origin {
  uint32_t location;
  uint32_t place; /* 0 outside the user's code */
  /* At the start of a block in `plain_code`: its cost, line by line. */
  uint32_t first_charge, charge_count;
} pw_c_origin;

typedef struct pw_c_line_charge {
  uint32_t place, cost;
} pw_c_line_charge;

typedef struct pw_c_program {
  pw_cost_kind cost;
  bool rounds_pointers; /* see ir/pointer_rounding.h */
  unsigned checks;      /* pw_optional bits */
  PW_VECTOR(pw_c_instruction) code;
  /* The same code with no jump skipped, so that a profile sees every block. */
  pw_c_instruction *plain_code;
  PW_VECTOR(pw_c_origin) origins; /* one for each instruction */
  PW_VECTOR(pw_c_argument) arguments;
  PW_VECTOR(pw_c_case) cases;
  PW_VECTOR(pw_c_line_charge) charges;
  PW_VECTOR(pw_place) places;
  PW_VECTOR(uint32_t) locations; /* the place of each */
  /* Function 0 is where a path starts. It has the entry's parameters, and is never called. */
  PW_VECTOR(pw_c_function) functions;
  PW_VECTOR(pw_c_global) globals;
  pw_names names; /* of files and symbols, and messages */
} pw_c_program;

/* Where a site is. Its file is NULL if that is in the libc. */
pw_place pw_c_program_locate(const pw_c_program *program, pw_site site);
void pw_c_program_free(pw_c_program *program);

#endif
