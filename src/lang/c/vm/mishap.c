#include "lang/c/vm/mishap.h"

#include <inttypes.h>

/* The least that a sanitizer leaves on each side of an object. */
enum { RED_ZONE = 16 };

void pw_c_blame_object(pw_machine *machine, uint32_t number) {
  machine->mishap.number = number;
  machine->mishap.object = machine->memory.objects.items[number];
}

/* Whether value - start is at least 0, and less than a red zone. */
static pw_term is_just_past(pw_terms *terms, pw_term value, pw_term start) {
  return pw_term_binary(terms, PW_OP_UNSIGNED_LESS,
                        pw_term_binary(terms, PW_OP_SUBTRACT, value, start),
                        pw_term_constant(terms, 64, RED_ZONE));
}

void pw_c_blame_access(pw_machine *machine, uint32_t number, const char *verb, pw_c_slot offset,
                       pw_c_slot size) {
  pw_c_mishap *mishap = &machine->mishap;
  pw_c_blame_object(machine, number);
  mishap->kind = PW_C_STRAY_ACCESS;
  mishap->verb = verb;
  mishap->operands[0] = offset;
  mishap->operands[1] = size;
  pw_terms *terms = machine->terms;
  pw_c_slot room = pw_c_room_of(&mishap->object);
  pw_term at = pw_c_term_of(machine, &offset, 64), *preferred = machine->path->preferred;
  preferred[0] = pw_c_term_of(machine, &room, PW_SORT_BOOL);
  preferred[1] = is_just_past(terms, at, pw_c_term_of(machine, &room, 64));
  preferred[2] = is_just_past(terms, at, pw_term_constant(terms, 64, (uint64_t)-RED_ZONE));
}

static int64_t value_of(const pw_machine *machine, pw_path *path, pw_c_slot slot) {
  if (!slot.term) return slot.bits;
  return (int64_t)pw_c_constant_value(machine->terms, pw_path_value(path, slot.term));
}

static const char *name_object(const pw_machine *machine) {
  const pw_c_mishap *mishap = &machine->mishap;
  if (mishap->object.kind == PW_C_LOCAL) return "a local";
  if (mishap->object.kind == PW_C_HEAP) return mishap->object.born ? "a heap block" : "an input";
  const char *name = machine->program->globals.items[mishap->number].name;
  return name[0] && name[0] != '.' ? name : "a constant";
}

static const char *explain_access(pw_machine *machine, pw_path *path, pw_arena *arena) {
  const pw_c_mishap *mishap = &machine->mishap;
  int64_t offset = value_of(machine, path, mishap->operands[0]);
  int64_t size = value_of(machine, path, mishap->operands[1]);
  int64_t room = value_of(machine, path, pw_c_room_of(&mishap->object));
  /* A sanitizer gives an empty block a byte, so a user's own run might not fail. */
  if (!room || offset < -RED_ZONE || offset >= room + RED_ZONE) path->outcome.cells |= 1U << 31;
  return pw_arena_format(
      arena, "%s of size %" PRIu64 " at offset %" PRId64 " in %s, whose size is %" PRId64,
      mishap->verb, (uint64_t)size, offset, name_object(machine), room);
}

static const char *explain_arithmetic(pw_machine *machine, pw_path *path, pw_arena *arena) {
  const pw_c_instruction *at = machine->at;
  int64_t left = value_of(machine, path, machine->mishap.operands[0]);
  int64_t right = value_of(machine, path, machine->mishap.operands[1]);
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

static void remark(const pw_machine *machine, pw_witness *witness, const char *text,
                   uint32_t place) {
  if (place) PW_PUSH(witness->remarks, (pw_remark){text, machine->program->places.items[place]});
}

void pw_c_explain_mishap(pw_machine *machine, pw_path *path, pw_witness *witness) {
  const pw_c_mishap *mishap = &machine->mishap;
  if (!pw_end_is_fault(path->outcome.end)) return;
  if (mishap->kind == PW_C_STRAY_ACCESS)
    witness->message = explain_access(machine, path, &witness->arena);
  if (mishap->kind == PW_C_BAD_ARITHMETIC)
    witness->message = explain_arithmetic(machine, path, &witness->arena);
  if (mishap->kind == PW_C_BAD_INDEX)
    witness->message =
        pw_arena_format(&witness->arena, "index %" PRId64 " in an array of %" PRId64,
                        value_of(machine, path, mishap->operands[0]), mishap->operands[1].bits);
  if (!mishap->number) return;
  bool is_local = mishap->object.kind == PW_C_LOCAL;
  remark(machine, witness, is_local ? "declared here" : "allocated here", mishap->object.born);
  remark(machine, witness, is_local ? "its scope ends here" : "freed here", mishap->object.died);
}
