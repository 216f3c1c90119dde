/* Reading a .beam file: its container, its tables, and then its instructions.
 *
 * Whatever an instruction names is checked to exist. As on the real VM, the instructions are not
 * proved to make sense together. */
#ifndef PW_LANG_BEAM_LOADER_LOADER_H
#define PW_LANG_BEAM_LOADER_LOADER_H

#include "base/text.h"
#include "lang/beam/code/module.h"

#include <setjmp.h>

enum { PW_BEAM_MAX_FILE_BYTES = 1 << 28, PW_BEAM_MAX_OPERANDS = 8 };

/* Fills in a module whose `program`, `file`, `is_users` and `first_line` are set, and whose `name`
 * is what the file must define or PW_BEAM_NO_VALUE. Takes the image. Changes no function unless it
 * succeeds. */
bool pw_beam_loader_run(pw_beam_module *module, pw_text *image, pw_error *error);

/* ---- Between the loader's files ---- */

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

typedef struct pw_beam_fixup {
  uint32_t offset;
  bool is_call;
} pw_beam_fixup;

typedef struct pw_beam_loader {
  pw_beam_module *module;
  pw_beam_atoms *atom_table;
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
  bool is_straight;         /* nothing but moves has been read since the entry */
  pw_beam_operand building; /* where bs_put instructions add their segments */
} pw_beam_loader;

/* "FILE: " and the message; the second also says that the file is damaged, and in which chunk. */
_Noreturn void pw_beam_loader_fail(pw_beam_loader *loader, const char *format, ...) PW_PRINTF(2, 3);
_Noreturn void pw_beam_loader_corrupt(pw_beam_loader *loader, const char *format, ...)
    PW_PRINTF(2, 3);

/* reader.c. An index must be below `count`, and a count leave `least` bytes for each item. */
const uint8_t *pw_beam_loader_take(pw_beam_loader *loader, size_t size);
uint32_t pw_beam_loader_number(pw_beam_loader *loader, size_t size);
size_t pw_beam_loader_index(pw_beam_loader *loader, uint64_t index, size_t count, const char *what);
size_t pw_beam_loader_count(pw_beam_loader *loader, uint64_t count, size_t least);
/* A number of the compact encoding, and its tag, which is not the extended one. */
enum { PW_BEAM_COMPACT_NUMBER, PW_BEAM_COMPACT_INTEGER, PW_BEAM_COMPACT_ATOM };
uint64_t pw_beam_loader_compact(pw_beam_loader *loader, unsigned *tag);
pw_beam_operand pw_beam_loader_operand(pw_beam_loader *loader);

/* translate.c: reads the instructions, after the Code chunk's header. */
void pw_beam_loader_translate(pw_beam_loader *loader);
pw_beam_definition *pw_beam_loader_definition(pw_beam_loader *loader, uint64_t label);
/* Appends an instruction; opcodes.h has the signature's letters. The second extends it. */
void pw_beam_loader_emit(pw_beam_loader *loader, pw_beam_instruction *run, const char *signature,
                         const pw_beam_operand *operands);
void pw_beam_loader_append(pw_beam_loader *loader, char letter, pw_beam_operand operand);

static inline pw_beam_operand pw_beam_operand_number(uint64_t number) {
  return (pw_beam_operand){PW_BEAM_OPERAND_NUMBER, number};
}
static inline pw_beam_operand pw_beam_operand_constant(pw_beam_value value) {
  return (pw_beam_operand){PW_BEAM_OPERAND_CONSTANT, value};
}
/* Whether the operand is the atom with this name. */
bool pw_beam_loader_is_atom(const pw_beam_loader *loader, pw_beam_operand operand,
                            const char *name);

/* program.c, for one who holds the program's lock. */
const char *pw_beam_program_source_locked(const pw_beam_program *program, pw_beam_value module);
bool pw_beam_program_has_module_locked(const pw_beam_program *program, pw_beam_value name);
pw_beam_function *pw_beam_program_function_locked(pw_beam_program *program, pw_beam_mfa name);

#endif
