#include "lang/c/vm/primitives/ubsan.h"

#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"

#include <limits.h>

/* What the sanitizer's handlers are told of a check, and of a type. */
typedef struct check_data {
  uint64_t file, line_and_column, types[2];
} check_data;

typedef struct type_data {
  uint16_t kind, size; /* an integer has twice the logarithm of its width, and a float the width */
  char name[];
} type_data;

/* The first value of a global that has at least this size; or NULL. */
static const void *global_at(const pw_c_program *program, uint64_t pointer, size_t size) {
  uint64_t number = pointer >> 32;
  bool is_there = number < program->globals.count && program->globals.items[number].size >= size;
  return is_there ? program->globals.items[number].bytes : NULL;
}

void pw_c_fail_check(pw_c_machine *machine, pw_end fault, const pw_c_slot *arguments) {
  const pw_c_program *program = machine->program;
  pw_path_end(machine->path, fault, "a check of UndefinedBehaviorSanitizer fails");
  const check_data *data = global_at(program, (uint64_t)arguments->bits, sizeof *data);
  if (!data) return;
  bool converts = fault == PW_END_FLOAT_CONVERSION;
  const type_data *operand = global_at(program, data->types[0], sizeof *operand);
  const type_data *result = global_at(program, data->types[converts], sizeof *result);
  if (!operand || !result) return;
  machine->detail =
      (pw_c_fault_detail){.kind = PW_C_CHECK_FAILED,
                          .operands = {arguments[1], arguments[2]},
                          .verb = result->name,
                          .width = converts ? operand->size : 1U << (operand->size / 2 % CHAR_BIT)};
  /* In place of a second type stands the logarithm of the alignment. */
  if (fault == PW_END_MISALIGNED)
    machine->detail.operands[1] = (pw_c_slot){.bits = 1LL << data->types[1] % 32};
}

void pw_c_check_poison(pw_c_machine *machine, const pw_c_slot *arguments) {
  pw_term happened = pw_c_term_of(machine, arguments, PW_SORT_BOOL);
  pw_c_check(machine, PW_C_AT_CHECK, pw_term_not(machine->terms, happened),
             arguments[1].bits ? PW_END_INVALID_SHIFT : PW_END_SIGNED_OVERFLOW);
}
