/* Reading a .beam file: its container, its tables, and then its instructions.
 *
 * Whatever an instruction names is checked to exist. As on the real VM, the instructions are not
 * proved to make sense together. */
#ifndef PW_LANG_BEAM_CODE_LOADER_H
#define PW_LANG_BEAM_CODE_LOADER_H

#include "base/text.h"
#include "lang/beam/code/module.h"

#include <setjmp.h>

enum { PW_MAX_BEAM_BYTES = 1 << 28, PW_MAX_OPERANDS = 8 };

/* Fills in a module whose `program`, `file`, `is_users` and `first_line` are set, and whose `name`
 * is what the file must define or PW_NO_VALUE. Takes the image. Changes no function unless it
 * succeeds. */
bool pw_loader_run(pw_module *module, pw_text *image, pw_error *error);

/* ---- Between the loader's files ---- */

typedef enum pw_operand_kind {
  PW_OPERAND_NUMBER,
  PW_OPERAND_CONSTANT,
  PW_OPERAND_X,
  PW_OPERAND_Y,
  PW_OPERAND_LABEL,
  PW_OPERAND_LIST, /* its items are the loader's `items` */
  PW_OPERAND_OTHER
} pw_operand_kind;

typedef struct pw_operand {
  pw_operand_kind kind;
  uint64_t number; /* for a constant, its pw_value */
} pw_operand;

/* A function of the module, until the whole module is known to be valid. */
typedef struct pw_definition {
  pw_function *function;
  uint32_t label;
  uint32_t forwards_to; /* the label of the function that it does nothing but call, or 0 */
  bool exported, native;
} pw_definition;

typedef struct pw_label {
  uint32_t offset;     /* 0 until it is defined */
  uint32_t definition; /* 1 + the index of the function that starts here, or 0 */
} pw_label;

typedef struct pw_fixup {
  uint32_t offset;
  bool is_call;
} pw_fixup;

typedef struct pw_loader {
  pw_module *module;
  pw_atoms *atom_table;
  pw_error *error;
  jmp_buf failed;
  pw_arena scratch;
  pw_text inflated;

  const char *chunk; /* the one being read */
  const uint8_t *next, *end;

  pw_value *atoms, *literals;
  pw_function **imports;
  pw_place *lines;
  const char *source; /* see pw_program_set_source; may be NULL */
  pw_label *labels;
  const uint8_t *strings;
  size_t atom_count, literal_count, import_count, line_count, label_count, string_size;
  PW_VECTOR(pw_definition) definitions;
  PW_VECTOR(pw_fixup) fixups;

  /* The instruction being translated, and the function that it is in. */
  const char *instruction;
  PW_VECTOR(pw_operand) items;
  const pw_origin *origin;
  pw_place place;
  uint64_t frame_size; /* the largest so far */
  bool awaits_entry;   /* func_info has been read, and the label after it has not */
  bool is_straight;    /* nothing but moves has been read since the entry */
  pw_operand building; /* where bs_put instructions add their segments */
} pw_loader;

/* "FILE: " and the message; the second also says that the file is damaged, and in which chunk. */
_Noreturn void pw_loader_fail(pw_loader *loader, const char *format, ...) PW_PRINTF(2, 3);
_Noreturn void pw_loader_corrupt(pw_loader *loader, const char *format, ...) PW_PRINTF(2, 3);

/* reader.c. An index must be below `count`, and a count leave `least` bytes for each item. */
const uint8_t *pw_loader_take(pw_loader *loader, size_t size);
uint32_t pw_loader_number(pw_loader *loader, size_t size);
size_t pw_loader_index(pw_loader *loader, uint64_t index, size_t count, const char *what);
size_t pw_loader_count(pw_loader *loader, uint64_t count, size_t least);
/* A number of the compact encoding, and its tag, which is not the extended one. */
enum { PW_COMPACT_NUMBER, PW_COMPACT_INTEGER, PW_COMPACT_ATOM };
uint64_t pw_loader_compact(pw_loader *loader, unsigned *tag);
pw_operand pw_loader_operand(pw_loader *loader);

/* translate.c: reads the instructions, after the Code chunk's header. */
void pw_loader_translate(pw_loader *loader);
pw_definition *pw_loader_definition(pw_loader *loader, uint64_t label);
/* Appends an instruction; opcodes.h has the signature's letters. The second extends it. */
void pw_loader_emit(pw_loader *loader, pw_instruction *run, const char *signature,
                    const pw_operand *operands);
void pw_loader_append(pw_loader *loader, char letter, pw_operand operand);

static inline pw_operand pw_operand_number(uint64_t number) {
  return (pw_operand){PW_OPERAND_NUMBER, number};
}
static inline pw_operand pw_operand_constant(pw_value value) {
  return (pw_operand){PW_OPERAND_CONSTANT, value};
}
/* Whether the operand is the atom with this name. */
bool pw_loader_is_atom(const pw_loader *loader, pw_operand operand, const char *name);

/* program.c, for one who holds the program's lock. */
const char *pw_program_source_locked(const pw_program *program, pw_value module);
bool pw_program_has_module_locked(const pw_program *program, pw_value name);
pw_function *pw_program_function_locked(pw_program *program, pw_mfa name);

#endif
