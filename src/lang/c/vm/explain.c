#include "lang/c/vm/explain.h"

#include <inttypes.h>
#include <limits.h>

/* The least that a sanitizer leaves on each side of an object. */
enum { RED_ZONE = 16 };

void pw_c_detail_object(pw_machine *machine, uint32_t number) {
  machine->detail.number = number;
  machine->detail.object = machine->memory.objects.items[number];
}

/* Whether value - start is at least 0, and less than a red zone. */
static pw_term is_just_past(pw_terms *terms, pw_term value, pw_term start) {
  return pw_term_binary(terms, PW_OP_UNSIGNED_LESS,
                        pw_term_binary(terms, PW_OP_SUBTRACT, value, start),
                        pw_term_constant(terms, 64, RED_ZONE));
}

void pw_c_detail_access(pw_machine *machine, uint32_t number, const char *verb, pw_c_slot offset,
                        pw_c_slot size) {
  pw_c_fault_detail *detail = &machine->detail;
  pw_c_detail_object(machine, number);
  detail->kind = PW_C_BAD_ACCESS;
  detail->verb = verb;
  detail->operands[0] = offset;
  detail->operands[1] = size;
  pw_terms *terms = machine->terms;
  pw_c_slot room = pw_c_size_of(&detail->object);
  pw_term at = pw_c_term_of(machine, &offset, 64), *preferred = machine->path->preferred;
  preferred[0] = pw_c_term_of(machine, &room, PW_SORT_BOOL);
  preferred[1] = is_just_past(terms, at, pw_c_term_of(machine, &room, 64));
  preferred[2] = is_just_past(terms, at, pw_term_constant(terms, 64, (uint64_t)-RED_ZONE));
}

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

void pw_c_fail_check(pw_machine *machine, pw_end fault, const pw_c_slot *arguments) {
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

static int64_t value_of(const pw_machine *machine, pw_path *path, pw_c_slot slot) {
  if (!slot.term) return slot.bits;
  return (int64_t)pw_c_constant_value(machine->terms, pw_path_value(path, slot.term));
}

static const char *name_object(const pw_machine *machine) {
  const pw_c_fault_detail *detail = &machine->detail;
  if (detail->object.kind == PW_C_LOCAL) return "a local";
  if (detail->object.kind == PW_C_HEAP) return detail->object.born ? "a heap block" : "an input";
  const char *name = machine->program->globals.items[detail->number].name;
  return name[0] && name[0] != '.' ? name : "a constant";
}

static const char *explain_access(pw_machine *machine, pw_path *path, pw_arena *arena) {
  const pw_c_fault_detail *detail = &machine->detail;
  int64_t offset = value_of(machine, path, detail->operands[0]);
  int64_t size = value_of(machine, path, detail->operands[1]);
  int64_t room = value_of(machine, path, pw_c_size_of(&detail->object));
  /* A sanitizer gives an empty block a byte, so a user's own run might not fail. */
  if (!room || offset < -RED_ZONE || offset >= room + RED_ZONE) path->outcome.cells |= 1U << 31;
  return pw_arena_format(
      arena, "%s of size %" PRIu64 " at offset %" PRId64 " in %s, whose size is %" PRId64,
      detail->verb, (uint64_t)size, offset, name_object(machine), room);
}

static const char *explain_arithmetic(pw_machine *machine, pw_path *path, pw_arena *arena) {
  const pw_c_instruction *at = machine->at;
  int64_t left = value_of(machine, path, machine->detail.operands[0]);
  int64_t right = value_of(machine, path, machine->detail.operands[1]);
  if (path->outcome.end == PW_END_INVALID_SHIFT)
    return pw_arena_format(arena, "shift of a %u-bit number by %" PRId64, at->sort, right);
  if (path->outcome.end == PW_END_DIVISION_BY_ZERO) return "division by zero";
  const char *symbol = at->detail == PW_OP_ADD             ? "+"
                       : at->detail == PW_OP_SUBTRACT      ? "-"
                       : at->detail == PW_OP_MULTIPLY      ? "*"
                       : at->detail == PW_OP_SIGNED_DIVIDE ? "/"
                                                           : "%";
  return pw_arena_format(arena, "%" PRId64 " %s %" PRId64 " does not fit in %u bits", left, symbol,
                         right, at->sort);
}

/* A number of more than 64 bits is passed in memory, and is not shown. */
static const char *explain_check(pw_machine *machine, pw_path *path, pw_arena *arena) {
  const pw_c_fault_detail *detail = &machine->detail;
  int64_t left = value_of(machine, path, detail->operands[0]);
  int64_t right = value_of(machine, path, detail->operands[1]);
  if (path->outcome.end == PW_END_MISALIGNED)
    return pw_arena_format(arena,
                           "%s needs an address that is a multiple of %" PRId64
                           ", and this is %" PRId64 " past one",
                           detail->verb, right, left & (right - 1));
  if (detail->width > 64)
    return pw_arena_format(arena, "the result does not fit in %s", detail->verb);
  if (path->outcome.end == PW_END_FLOAT_CONVERSION)
    return pw_arena_format(arena, "%Lg does not fit in %s",
                           pw_c_to_real(detail->width == 32 ? PW_SORT_FLOAT : PW_SORT_DOUBLE, left),
                           detail->verb);
  left = (int64_t)pw_c_wrap((pw_sort)detail->width, (uint64_t)left);
  return pw_arena_format(arena, "%" PRId64 " << %" PRId64 " %s %s", left, right,
                         left < 0 ? "shifts a negative" : "does not fit in", detail->verb);
}

static void remark(const pw_machine *machine, pw_witness *witness, const char *text,
                   uint32_t place) {
  if (place) pw_witness_add_remark(witness, text, machine->program->places.items[place]);
}

void pw_c_explain_fault(pw_machine *machine, pw_path *path, pw_witness *witness) {
  const pw_c_fault_detail *detail = &machine->detail;
  if (!pw_end_is_fault(path->outcome.end)) return;
  if (detail->kind == PW_C_BAD_ACCESS)
    witness->finding.message = explain_access(machine, path, &witness->arena);
  if (detail->kind == PW_C_BAD_ARITHMETIC)
    witness->finding.message = explain_arithmetic(machine, path, &witness->arena);
  if (detail->kind == PW_C_BAD_INDEX)
    witness->finding.message =
        pw_arena_format(&witness->arena, "index %" PRId64 " in an array of %" PRId64,
                        value_of(machine, path, detail->operands[0]), detail->operands[1].bits);
  if (detail->kind == PW_C_CHECK_FAILED)
    witness->finding.message = explain_check(machine, path, &witness->arena);
  if (detail->kind == PW_C_LEAKED) {
    witness->finding.message = pw_arena_format(
        &witness->arena, "a block of size %" PRId64 " is out of reach, and was not freed",
        value_of(machine, path, pw_c_size_of(&detail->object)));
    return;
  }
  /* Masks do not carry their origin, so it is known only if the line itself read it. */
  if (path->outcome.end == PW_END_UNINITIALISED &&
      machine->last_unwritten.place == pw_c_user_place(machine))
    remark(machine, witness, machine->last_unwritten.is_local ? "declared here" : "allocated here",
           machine->last_unwritten.born);
  if (!detail->number) return;
  bool is_local = detail->object.kind == PW_C_LOCAL;
  remark(machine, witness, is_local ? "declared here" : "allocated here", detail->object.born);
  remark(machine, witness, is_local ? "its scope ends here" : "freed here", detail->object.died);
}
