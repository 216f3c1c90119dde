/* The state of the loader while it reads one .beam file. Private to this folder. */
#ifndef PW_LANG_BEAM_LOADER_STATE_H
#define PW_LANG_BEAM_LOADER_STATE_H

#include "base/diagnostic.h"
#include "base/text.h"
#include "base/vector.h"
#include "lang/beam/code/linker.h"

#include <setjmp.h>

enum { PW_BEAM_MAX_FILE_BYTES = 1 << 28 };

typedef enum pw_beam_operand_kind {
  PW_BEAM_OPERAND_NUMBER,
  PW_BEAM_OPERAND_CONSTANT,
  PW_BEAM_OPERAND_X,
  PW_BEAM_OPERAND_Y,
  PW_BEAM_OPERAND_LABEL,
  PW_BEAM_OPERAND_LIST, /* its items are the loader's `items` */
  PW_BEAM_OPERAND_OTHER
} pw_beam_operand_kind;

typedef struct pw_beam_operand {
  pw_beam_operand_kind kind;
  uint64_t number; /* for a constant, its pw_beam_value */
} pw_beam_operand;

static inline pw_beam_operand pw_beam_operand_number(uint64_t number) {
  return (pw_beam_operand){PW_BEAM_OPERAND_NUMBER, number};
}

static inline pw_beam_operand pw_beam_operand_constant(pw_beam_value value) {
  return (pw_beam_operand){PW_BEAM_OPERAND_CONSTANT, value};
}

/* A function of the module, until the whole module is known to be valid. */
typedef struct pw_beam_definition {
  pw_beam_function *function;
  uint32_t label;
  uint32_t forwards_to; /* the label of the function that it does nothing but call, or 0 */
  bool exported, native;
} pw_beam_definition;

typedef struct pw_beam_label {
  uint32_t offset;     /* 0 until it is defined */
  uint32_t definition; /* 1 + the index of the function that starts here, or 0 */
} pw_beam_label;

/* A word of the code that holds a label, until all labels have addresses. */
typedef struct pw_beam_fixup {
  uint32_t offset;
  bool is_call;
} pw_beam_fixup;

typedef struct pw_beam_loader {
  pw_beam_module *module;
  pw_beam_linker *linker;
  pw_error *error;
  jmp_buf failed;
  pw_arena scratch;
  pw_text inflated;

  const char *chunk; /* the one being read */
  const uint8_t *next, *end;

  pw_beam_value *atoms, *literals;
  pw_beam_function **imports;
  pw_place *lines;
  const char *source; /* see pw_beam_program_set_source; may be NULL */
  pw_beam_label *labels;
  const uint8_t *strings;
  size_t atom_count, literal_count, import_count, line_count, label_count, string_size;
  PW_VECTOR(pw_beam_definition) definitions;
  PW_VECTOR(pw_beam_fixup) fixups;

  /* The instruction being translated, and the function that it is in. */
  const char *instruction;
  PW_VECTOR(pw_beam_operand) items;
  const pw_beam_origin *origin;
  pw_place place;
  uint64_t frame_size;      /* the largest so far */
  bool awaits_entry;        /* func_info has been read, and the label after it has not */
  bool is_in_prologue;      /* only what a NIF's stub may do before it raises has been read */
  pw_beam_operand building; /* where bs_put instructions add their segments */
} pw_beam_loader;

#endif
