#include "lang/beam/interpreter/switch_table.h"

#include "base/tunables.h"
#include "lang/beam/code/operation.h"
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/interval.h"

enum { BYTES = 256 };

/* What a case does: it may put an integer that is not negative in a register, and then goes on. */
typedef struct arm {
  const pw_beam_word *next;
  uint64_t target; /* the register's slot, or 0 for none */
  uint64_t integer;
  uint32_t offset; /* of the case, in the switch */
  uint8_t byte;
} arm;

static bool is(const pw_beam_vm *vm, const pw_beam_word *pc, pw_beam_operation operation) {
  return pc->run == vm->handlers[operation];
}

static arm read_arm(const pw_beam_vm *vm, const pw_beam_word *pc) {
  if (!is(vm, pc, PW_BEAM_OP_MOVE) || (pc[1].slot & 3) != PW_BEAM_BASE_CONSTANT)
    return (arm){.next = pc};
  pw_beam_value moved = *pw_beam_vm_at(vm, pc[1]);
  if (!pw_beam_is_small(moved) || pw_beam_small_number(moved) < 0) return (arm){.next = pc};
  const pw_beam_word *next = pw_beam_vm_after(pc, 2);
  return (arm){.next = is(vm, next, PW_BEAM_OP_JUMP) ? next[1].label : next,
               .target = pc[2].slot,
               .integer = (uint64_t)pw_beam_small_number(moved)};
}

/* Each clause of a function has a return of its own. */
static bool are_alike(const pw_beam_vm *vm, arm a, arm b) {
  if (a.target != b.target) return false;
  if (a.next == b.next) return true;
  if (is(vm, a.next, PW_BEAM_OP_DEALLOCATE) && is(vm, b.next, PW_BEAM_OP_DEALLOCATE) &&
      a.next[1].number == b.next[1].number) {
    a.next = pw_beam_vm_after(a.next, 1);
    b.next = pw_beam_vm_after(b.next, 1);
  }
  return is(vm, a.next, PW_BEAM_OP_RETURN) && is(vm, b.next, PW_BEAM_OP_RETURN);
}

static pw_term look_up(pw_beam *beam, const uint64_t *cells, pw_beam_value byte) {
  uint64_t most = 0;
  for (size_t i = 0; i < BYTES; i++) most |= cells[i];
  pw_sort sort = (pw_sort)pw_beam_interval_width((pw_beam_interval){0, most});
  return pw_term_lookup(beam->terms, pw_term_table(beam->terms, sort, cells, BYTES),
                        pw_beam_number_low_bits(beam, byte, 8));
}

static bool is_symbolic_byte(pw_beam *beam, pw_beam_value value) {
  if (pw_beam_tag_of(value) != PW_BEAM_TAG_INTEGER_TERM ||
      !pw_beam_is_packed(beam->terms, pw_beam_as_term(value)))
    return false;
  pw_beam_interval range = pw_beam_interval_of(beam->terms, pw_beam_as_term(value));
  return range.low >= 0 && range.high < BYTES;
}

/* Moves the arms that are like the first to the front, and counts them. */
static size_t gather_group(const pw_beam_vm *vm, arm *arms, size_t count) {
  size_t size = 1;
  for (size_t i = 1; i < count; i++) {
    if (!are_alike(vm, arms[0], arms[i])) continue;
    arm member = arms[i];
    arms[i] = arms[size];
    arms[size++] = member;
  }
  return size;
}

static bool takes_group(pw_beam_vm *vm, const arm *group, size_t size, pw_beam_value byte,
                        bool *merged) {
  pw_beam *beam = &vm->beam;
  uint64_t members[BYTES] = {0}, integers[BYTES] = {0};
  for (const arm *one = group; one < group + size; one++) {
    members[one->byte] = merged[one->byte] = true;
    integers[one->byte] = one->integer;
  }
  pw_term is_member = pw_term_binary(beam->terms, PW_OP_EQUAL, look_up(beam, members, byte),
                                     pw_term_constant(beam->terms, 1, 1));
  if (group->target) pw_path_lean(beam->path, is_member);
  vm->site_offset = group->offset;
  if (!pw_beam_branch(beam, is_member)) return false;
  if (group->target)
    *pw_beam_vm_at(vm, (pw_beam_word){.slot = group->target}) =
        pw_beam_number_from_term(beam, look_up(beam, integers, byte));
  return true;
}

const pw_beam_word *pw_beam_switch_by_table(pw_beam_vm *vm, const pw_beam_word *pc,
                                            pw_beam_value byte, bool merged[256]) {
  size_t least = PW_TUNED(beam_merged_cases), count = 0;
  if (!least || pc[3].number < least || !vm->beam.path->wants.keeps_symbolic ||
      !is_symbolic_byte(&vm->beam, byte))
    return NULL;
  arm arms[BYTES];
  for (uint32_t at = PW_BEAM_FIRST_CASE;
       at < PW_BEAM_FIRST_CASE + 2 * pc[3].number && count < BYTES; at += 2) {
    uint64_t number = (uint64_t)pw_beam_small_number(pc[at].value);
    if (!pw_beam_is_small(pc[at].value) || number >= BYTES) continue;
    arms[count] = read_arm(vm, pc[at + 1].label);
    arms[count].byte = (uint8_t)number;
    arms[count++].offset = at;
  }
  for (size_t first = 0, size; first + least <= count; first += size) {
    size = gather_group(vm, arms + first, count - first);
    if (size >= least && takes_group(vm, arms + first, size, byte, merged)) return arms[first].next;
  }
  return NULL;
}
