/* Moving values, and making and taking apart lists, tuples, funs and maps. */
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/machine/limits.h"

/* Source, target. */
const pw_beam_word *pw_beam_do_move(pw_beam_vm *vm, const pw_beam_word *pc) {
  *pw_beam_vm_at(vm, pc[2]) = *pw_beam_vm_at(vm, pc[1]);
  return pw_beam_vm_next(vm, pc, 2);
}

const pw_beam_word *pw_beam_do_swap(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value *left = pw_beam_vm_at(vm, pc[1]), *right = pw_beam_vm_at(vm, pc[2]), held = *left;
  *left = *right;
  *right = held;
  return pw_beam_vm_next(vm, pc, 2);
}

/* Count, registers. */
const pw_beam_word *pw_beam_do_clear(pw_beam_vm *vm, const pw_beam_word *pc) {
  size_t count = pc[1].number;
  for (size_t i = 0; i < count; i++) *pw_beam_vm_at(vm, pc[2 + i]) = PW_BEAM_NIL;
  return pw_beam_vm_next(vm, pc, 1 + count);
}

/* The compiler has proved the first operand's type, but it may still be lazy. This forces it in its
 * register, and runs the instruction again. */
static PW_BEAM_SLOW const pw_beam_word *force_and_retry(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value *source = pw_beam_vm_at(vm, pc[1]);
  if (!pw_beam_is_lazy(*source)) pw_beam_vm_corrupt(vm, pc);
  *source = pw_beam_force(pw_beam_vm_here(vm, pc), *source);
  return pc;
}

/* List, head, tail. */
const pw_beam_word *pw_beam_do_get_list(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value list = *pw_beam_vm_at(vm, pc[1]);
  if (!PW_BEAM_LIKELY(pw_beam_is_cons(list))) return force_and_retry(vm, pc);
  pw_beam_cons cell = *pw_beam_as_cons(list);
  *pw_beam_vm_at(vm, pc[2]) = cell.head;
  *pw_beam_vm_at(vm, pc[3]) = cell.tail;
  return pw_beam_vm_next(vm, pc, 3);
}

/* List, target. */
static inline const pw_beam_word *get_half(pw_beam_vm *vm, const pw_beam_word *pc, bool head) {
  pw_beam_value list = *pw_beam_vm_at(vm, pc[1]);
  if (!PW_BEAM_LIKELY(pw_beam_is_cons(list))) return force_and_retry(vm, pc);
  *pw_beam_vm_at(vm, pc[2]) = head ? pw_beam_as_cons(list)->head : pw_beam_as_cons(list)->tail;
  return pw_beam_vm_next(vm, pc, 2);
}

const pw_beam_word *pw_beam_do_get_head(pw_beam_vm *vm, const pw_beam_word *pc) {
  return get_half(vm, pc, true);
}
const pw_beam_word *pw_beam_do_get_tail(pw_beam_vm *vm, const pw_beam_word *pc) {
  return get_half(vm, pc, false);
}

/* Head, tail, target. */
const pw_beam_word *pw_beam_do_put_list(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value list =
      pw_beam_new_cons(&vm->heap, *pw_beam_vm_at(vm, pc[1]), *pw_beam_vm_at(vm, pc[2]));
  *pw_beam_vm_at(vm, pc[3]) = list;
  return pw_beam_vm_next(vm, pc, 3);
}

static inline bool has_element(pw_beam_value tuple, uint64_t index) {
  return pw_beam_is_boxed(tuple, PW_BEAM_KIND_TUPLE) && index < pw_beam_as_tuple(tuple)->box.size;
}

/* Tuple, index, target. */
const pw_beam_word *pw_beam_do_get_element(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value tuple = *pw_beam_vm_at(vm, pc[1]);
  if (!PW_BEAM_LIKELY(has_element(tuple, pc[2].number))) return force_and_retry(vm, pc);
  *pw_beam_vm_at(vm, pc[3]) = pw_beam_as_tuple(tuple)->elements[pc[2].number];
  return pw_beam_vm_next(vm, pc, 3);
}

/* Value, a tuple that setelement/3 has just made, index. */
const pw_beam_word *pw_beam_do_set_element(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value tuple = *pw_beam_vm_at(vm, pc[2]);
  if (!has_element(tuple, pc[3].number)) pw_beam_vm_corrupt(vm, pc);
  pw_beam_as_tuple(tuple)->elements[pc[3].number] = *pw_beam_vm_at(vm, pc[1]);
  return pw_beam_vm_next(vm, pc, 3);
}

/* Target, count, elements. */
const pw_beam_word *pw_beam_do_put_tuple(pw_beam_vm *vm, const pw_beam_word *pc) {
  size_t count = pc[2].number;
  pw_beam_tuple *tuple = pw_beam_allocate(&vm->heap, sizeof *tuple + count * sizeof(pw_beam_value));
  tuple->box = (pw_beam_box){PW_BEAM_KIND_TUPLE, (uint32_t)count};
  for (size_t i = 0; i < count; i++) tuple->elements[i] = *pw_beam_vm_at(vm, pc[3 + i]);
  *pw_beam_vm_at(vm, pc[1]) = pw_beam_boxed(tuple);
  return pw_beam_vm_next(vm, pc, 2 + count);
}

/* Tuple, target, count, then each position, from 1, and its value. */
const pw_beam_word *pw_beam_do_update_record(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value old = *pw_beam_vm_at(vm, pc[1]);
  if (!PW_BEAM_LIKELY(has_element(old, 0))) return force_and_retry(vm, pc);
  pw_beam_value copy = pw_beam_new_tuple(&vm->heap, pw_beam_as_tuple(old)->elements,
                                         pw_beam_as_tuple(old)->box.size);
  const pw_beam_word *end = pc + 4 + 2 * pc[3].number;
  for (const pw_beam_word *update = pc + 4; update < end; update += 2) {
    if (!has_element(copy, update[0].number - 1)) pw_beam_vm_corrupt(vm, pc);
    pw_beam_as_tuple(copy)->elements[update[0].number - 1] = *pw_beam_vm_at(vm, update[1]);
  }
  *pw_beam_vm_at(vm, pc[2]) = copy;
  return pw_beam_vm_next(vm, pc, 3 + 2 * pc[3].number);
}

/* Lambda, target, count, captured values. */
const pw_beam_word *pw_beam_do_make_fun(pw_beam_vm *vm, const pw_beam_word *pc) {
  size_t count = pc[3].number;
  pw_beam_value fun = pw_beam_fun_new_local(&vm->heap, pc[1].lambda, NULL);
  for (size_t i = 0; i < count; i++)
    pw_beam_as_fun(fun)->captured[i] = *pw_beam_vm_at(vm, pc[4 + i]);
  *pw_beam_vm_at(vm, pc[2]) = fun;
  return pw_beam_vm_next(vm, pc, 3 + count);
}

/* ---- Maps. The first two operands are the label for failure and the map. ---- */

static pw_beam_value map_operand(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value map = *pw_beam_vm_at(vm, pc[2]);
  vm->pc = pc;
  return pw_beam_is_boxed(map, PW_BEAM_KIND_MAP) ? map : pw_beam_expect_map(&vm->beam, map);
}

/* Then target, count, and each key and its value. */
const pw_beam_word *pw_beam_do_put_map(pw_beam_vm *vm, const pw_beam_word *pc) {
  enum { FEW = 16 };
  pw_beam_value map = map_operand(vm, pc);
  size_t count = pc[4].number;
  pw_beam_map_entry few[FEW];
  pw_beam_map_entry *entries =
      count <= FEW ? few : pw_beam_allocate(&vm->heap, count * sizeof *entries);
  for (size_t i = 0; i < count; i++)
    entries[i] =
        (pw_beam_map_entry){*pw_beam_vm_at(vm, pc[5 + 2 * i]), *pw_beam_vm_at(vm, pc[6 + 2 * i])};
  map = pw_beam_map_put_all(&vm->beam, map, entries, count);
  *pw_beam_vm_at(vm, pc[3]) = map;
  return pw_beam_vm_after(pc, 4 + 2 * count);
}

const pw_beam_word *pw_beam_do_update_map(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = &vm->beam;
  pw_beam_value map = map_operand(vm, pc);
  size_t count = pc[4].number;
  for (size_t i = 0; i < count; i++) {
    pw_beam_value key = *pw_beam_vm_at(vm, pc[5 + 2 * i]);
    map = pw_beam_map_update(beam, map, key, *pw_beam_vm_at(vm, pc[6 + 2 * i]));
    if (map) continue;
    if (pc[1].label) return pc[1].label;
    pw_beam_error(beam, PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "badkey"), key));
  }
  *pw_beam_vm_at(vm, pc[3]) = map;
  return pw_beam_vm_after(pc, 4 + 2 * count);
}

/* Then count, and keys. */
const pw_beam_word *pw_beam_do_has_keys(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value map = map_operand(vm, pc);
  for (size_t i = 0; i < pc[3].number; i++)
    if (!pw_beam_map_find(&vm->beam, map, *pw_beam_vm_at(vm, pc[4 + i])))
      return pw_beam_vm_choose(vm, pc, pc[1].label);
  return pw_beam_vm_choose(vm, pc, pw_beam_vm_after(pc, 3 + pc[3].number));
}

/* Then count, and each key and its target. */
const pw_beam_word *pw_beam_do_get_values(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value map = map_operand(vm, pc);
  for (size_t i = 0; i < pc[3].number; i++) {
    pw_beam_value value = pw_beam_map_find(&vm->beam, map, *pw_beam_vm_at(vm, pc[4 + 2 * i]));
    if (!value) return pw_beam_vm_choose(vm, pc, pc[1].label);
    *pw_beam_vm_at(vm, pc[5 + 2 * i]) = value;
  }
  return pw_beam_vm_choose(vm, pc, pw_beam_vm_after(pc, 3 + 2 * pc[3].number));
}
