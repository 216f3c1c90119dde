#include "lang/c/vm/explain.h"

#include "lang/c/vm/core/detail.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/primitives/heap.h"

#include <inttypes.h>

enum { MOST_FRAMES_EXPLAINED = 64 };

static int64_t value_of(const pw_c_machine *machine, pw_path *path, pw_c_slot slot) {
  if (!slot.term) return slot.bits;
  return (int64_t)pw_c_constant_value(machine->terms, pw_path_value(path, slot.term));
}

static const char *name_object(const pw_c_machine *machine) {
  const pw_c_fault_detail *detail = &machine->detail;
  if (detail->object.kind == PW_C_LOCAL) return "a local";
  if (detail->object.kind == PW_C_HEAP) return detail->object.born ? "a heap block" : "an input";
  const char *name = machine->program->globals.items[detail->number].name;
  return name[0] && name[0] != '.' ? name : "a constant";
}

static const char *explain_access(pw_c_machine *machine, pw_path *path, pw_arena *arena) {
  const pw_c_fault_detail *detail = &machine->detail;
  int64_t offset = value_of(machine, path, detail->operands[0]);
  int64_t size = value_of(machine, path, detail->operands[1]);
  int64_t room = value_of(machine, path, pw_c_object_size(&detail->object));
  /* A sanitizer misses an access far from its object, and gives an empty block a byte. A user's own
   * run might not fail, so any other witness is preferred to this one. */
  if (!room || offset < -PW_C_RED_ZONE || offset >= room + PW_C_RED_ZONE)
    path->outcome.cells |= 1U << 31;
  return pw_arena_format(
      arena, "%s of size %" PRIu64 " at offset %" PRId64 " in %s, whose size is %" PRId64,
      detail->verb, (uint64_t)size, offset, name_object(machine), room);
}

static const char *explain_arithmetic(pw_c_machine *machine, pw_path *path, pw_arena *arena) {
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
static const char *explain_check(pw_c_machine *machine, pw_path *path, pw_arena *arena) {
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

static void remark(const pw_c_machine *machine, pw_witness *witness, const char *text,
                   uint32_t place) {
  if (place) pw_witness_add_remark(witness, text, machine->program->places.items[place]);
}

static void explain_fault(pw_c_machine *machine, pw_path *path, pw_witness *witness) {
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
        value_of(machine, path, pw_c_object_size(&detail->object)));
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

/* The frames are still there after the path has ended. The outermost two are function 0 and the
 * generated entry, or else the start of a thread. */
void pw_c_machine_explain(pw_c_machine *machine, pw_path *path, pw_witness *witness) {
  const pw_c_program *program = machine->program;
  const pw_c_instruction *at = machine->at;
  pw_c_lengths_explain(&machine->lengths, path, witness);
  explain_fault(machine, path, witness);
  pw_c_explain_allocations(machine, witness);
  if (path->outcome.end == PW_END_LEAK) return; /* the calls that made the block are over */
  for (const pw_c_frame *frame = machine->frame;
       frame > machine->frames + 1 + machine->progress.beneath.frames &&
       witness->stack.count < MOST_FRAMES_EXPLAINED;
       at = frame->call, frame--) {
    /* Of the libc, only the function that the program has called is shown. */
    if (frame->function->is_library && frame[-1].function->is_library) continue;
    uint32_t place = program->origins.items[at - machine->code].place;
    pw_witness_add_frame(witness, frame->function->name, program->places.items[place]);
  }
}
