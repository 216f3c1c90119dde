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
  const pw_beam_word *next; /* NULL if the byte has no case */
  uint64_t target;          /* the register's slot, or 0 for none */
  uint64_t integer;
} arm;

static bool is(const pw_beam_vm *vm, const pw_beam_word *pc, pw_beam_operation operation) {
  return pc->run == vm->handlers[operation];
}

static arm read_arm(const pw_beam_vm *vm, const pw_beam_word *pc) {
  if (!is(vm, pc, PW_BEAM_OP_MOVE) || (pc[1].slot & 3) != PW_BEAM_BASE_CONSTANT)
    return (arm){pc, 0, 0};
  pw_beam_value moved = *pw_beam_vm_at(vm, pc[1]);
  if (!pw_beam_is_small(moved) || pw_beam_small_number(moved) < 0) return (arm){pc, 0, 0};
  const pw_beam_word *next = pw_beam_vm_after(pc, 2);
  return (arm){is(vm, next, PW_BEAM_OP_JUMP) ? next[1].label : next, pc[2].slot,
               (uint64_t)pw_beam_small_number(moved)};
}

/* Each clause of a function has a return of its own. */
static bool are_alike(const pw_beam_vm *vm, arm a, arm b) {
  if (!b.next || a.target != b.target) return false;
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

/* Whether the byte has one of the arms that are like that of `first`. It takes them all out. */
static bool takes_group(pw_beam_vm *vm, arm *arms, size_t first, pw_beam_value byte, bool *merged) {
  pw_beam *beam = &vm->beam;
  uint64_t members[BYTES] = {0}, integers[BYTES] = {0};
  arm model = arms[first];
  unsigned count = 0;
  for (size_t i = first; i < BYTES; i++) {
    if (!are_alike(vm, model, arms[i])) continue;
    members[i] = 1;
    integers[i] = arms[i].integer;
    arms[i].next = NULL;
    count++;
  }
  if (count < PW_TUNED(beam_merged_cases)) return false;
  for (size_t i = first; i < BYTES; i++) merged[i] |= members[i];
  pw_term is_member = pw_term_binary(beam->terms, PW_OP_EQUAL, look_up(beam, members, byte),
                                     pw_term_constant(beam->terms, 1, 1));
  if (model.target) pw_path_lean(beam->path, is_member);
  if (!pw_beam_branch(beam, is_member)) return false;
  if (model.target)
    *pw_beam_vm_at(vm, (pw_beam_word){.slot = model.target}) =
        pw_beam_number_from_term(beam, look_up(beam, integers, byte));
  return true;
}

static size_t byte_of_case(const pw_beam_word *entry) {
  bool is_byte =
      pw_beam_is_small(entry->value) && (uint64_t)pw_beam_small_number(entry->value) < BYTES;
  return is_byte ? (size_t)pw_beam_small_number(entry->value) : BYTES;
}

const pw_beam_word *pw_beam_switch_by_table(pw_beam_vm *vm, const pw_beam_word *pc,
                                            pw_beam_value byte, bool merged[256]) {
  if (!PW_TUNED(beam_merged_cases) || pc[3].number < PW_TUNED(beam_merged_cases) ||
      !vm->beam.path->wants.keeps_symbolic || !is_symbolic_byte(&vm->beam, byte))
    return NULL;
  arm arms[BYTES + 1] = {0};
  uint32_t offsets[BYTES + 1];
  for (uint32_t at = PW_BEAM_FIRST_CASE; at < PW_BEAM_FIRST_CASE + 2 * pc[3].number; at += 2) {
    arms[byte_of_case(&pc[at])] = read_arm(vm, pc[at + 1].label);
    offsets[byte_of_case(&pc[at])] = at;
  }
  for (size_t first = 0; first < BYTES; first++) {
    const pw_beam_word *next = arms[first].next;
    if (!next) continue;
    vm->site_offset = offsets[first];
    if (takes_group(vm, arms, first, byte, merged)) return next;
  }
  return NULL;
}
