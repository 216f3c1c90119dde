/* Moving values, and making and taking apart lists, tuples, funs and maps. */
#include "lang/beam/vm/state.h"

#include "lang/beam/value/map.h"

/* Source, target. */
const pw_word *pw_do_move(pw_vm *vm, const pw_word *pc) {
  *pw_vm_at(vm, pc[2]) = *pw_vm_at(vm, pc[1]);
  return pw_vm_next(vm, pc, 2);
}

const pw_word *pw_do_swap(pw_vm *vm, const pw_word *pc) {
  pw_value *left = pw_vm_at(vm, pc[1]), *right = pw_vm_at(vm, pc[2]), held = *left;
  *left = *right;
  *right = held;
  return pw_vm_next(vm, pc, 2);
}

/* Count, registers. */
const pw_word *pw_do_clear(pw_vm *vm, const pw_word *pc) {
  size_t count = pc[1].number;
  for (size_t i = 0; i < count; i++) *pw_vm_at(vm, pc[2 + i]) = PW_NIL;
  return pw_vm_next(vm, pc, 1 + count);
}

/* The compiler has proved what the first operand is, but it may still be lazy. Forces it in its
 * register, for the instruction to run again. */
static PW_SLOW const pw_word *force_and_retry(pw_vm *vm, const pw_word *pc) {
  pw_value *source = pw_vm_at(vm, pc[1]);
  if (!pw_value_is_lazy(*source)) pw_vm_corrupt(vm, pc);
  *source = pw_beam_force(pw_vm_here(vm, pc), *source);
  return pc;
}

/* List, head, tail. */
const pw_word *pw_do_get_list(pw_vm *vm, const pw_word *pc) {
  pw_value list = *pw_vm_at(vm, pc[1]);
  if (!PW_LIKELY(pw_value_is_cons(list))) return force_and_retry(vm, pc);
  pw_cons cell = *pw_value_cons(list);
  *pw_vm_at(vm, pc[2]) = cell.head;
  *pw_vm_at(vm, pc[3]) = cell.tail;
  return pw_vm_next(vm, pc, 3);
}

/* List, target. */
static inline const pw_word *get_half(pw_vm *vm, const pw_word *pc, bool head) {
  pw_value list = *pw_vm_at(vm, pc[1]);
  if (!PW_LIKELY(pw_value_is_cons(list))) return force_and_retry(vm, pc);
  *pw_vm_at(vm, pc[2]) = head ? pw_value_cons(list)->head : pw_value_cons(list)->tail;
  return pw_vm_next(vm, pc, 2);
}

const pw_word *pw_do_get_head(pw_vm *vm, const pw_word *pc) { return get_half(vm, pc, true); }
const pw_word *pw_do_get_tail(pw_vm *vm, const pw_word *pc) { return get_half(vm, pc, false); }

/* Head, tail, target. */
const pw_word *pw_do_put_list(pw_vm *vm, const pw_word *pc) {
  pw_value list = pw_value_new_cons(&vm->heap, *pw_vm_at(vm, pc[1]), *pw_vm_at(vm, pc[2]));
  *pw_vm_at(vm, pc[3]) = list;
  return pw_vm_next(vm, pc, 3);
}

static inline bool has_element(pw_value tuple, uint64_t index) {
  return pw_value_is_boxed(tuple, PW_KIND_TUPLE) && index < pw_value_tuple(tuple)->box.size;
}

/* Tuple, index, target. */
const pw_word *pw_do_get_element(pw_vm *vm, const pw_word *pc) {
  pw_value tuple = *pw_vm_at(vm, pc[1]);
  if (!PW_LIKELY(has_element(tuple, pc[2].number))) return force_and_retry(vm, pc);
  *pw_vm_at(vm, pc[3]) = pw_value_tuple(tuple)->elements[pc[2].number];
  return pw_vm_next(vm, pc, 3);
}

/* Value, a tuple that setelement/3 has just made, index. */
const pw_word *pw_do_set_element(pw_vm *vm, const pw_word *pc) {
  pw_value tuple = *pw_vm_at(vm, pc[2]);
  if (!has_element(tuple, pc[3].number)) pw_vm_corrupt(vm, pc);
  pw_value_tuple(tuple)->elements[pc[3].number] = *pw_vm_at(vm, pc[1]);
  return pw_vm_next(vm, pc, 3);
}

/* Target, count, elements. */
const pw_word *pw_do_put_tuple(pw_vm *vm, const pw_word *pc) {
  size_t count = pc[2].number;
  pw_tuple *tuple = pw_value_allocate(&vm->heap, sizeof *tuple + count * sizeof(pw_value));
  tuple->box = (pw_box){PW_KIND_TUPLE, (uint32_t)count};
  for (size_t i = 0; i < count; i++) tuple->elements[i] = *pw_vm_at(vm, pc[3 + i]);
  *pw_vm_at(vm, pc[1]) = pw_value_boxed(tuple);
  return pw_vm_next(vm, pc, 2 + count);
}

/* Tuple, target, count, then each position, from 1, and its value. */
const pw_word *pw_do_update_record(pw_vm *vm, const pw_word *pc) {
  pw_value old = *pw_vm_at(vm, pc[1]);
  if (!PW_LIKELY(has_element(old, 0))) return force_and_retry(vm, pc);
  pw_value copy =
      pw_value_new_tuple(&vm->heap, pw_value_tuple(old)->elements, pw_value_tuple(old)->box.size);
  const pw_word *end = pc + 4 + 2 * pc[3].number;
  for (const pw_word *update = pc + 4; update < end; update += 2) {
    if (!has_element(copy, update[0].number - 1)) pw_vm_corrupt(vm, pc);
    pw_value_tuple(copy)->elements[update[0].number - 1] = *pw_vm_at(vm, update[1]);
  }
  *pw_vm_at(vm, pc[2]) = copy;
  return pw_vm_next(vm, pc, 3 + 2 * pc[3].number);
}

/* Lambda, target, count, captured values. */
const pw_word *pw_do_make_fun(pw_vm *vm, const pw_word *pc) {
  size_t count = pc[3].number;
  pw_value fun = pw_fun_new_local(&vm->heap, pc[1].lambda, NULL);
  for (size_t i = 0; i < count; i++) pw_value_fun(fun)->captured[i] = *pw_vm_at(vm, pc[4 + i]);
  *pw_vm_at(vm, pc[2]) = fun;
  return pw_vm_next(vm, pc, 3 + count);
}

/* ---- Maps. The first two operands are the label for failure and the map. ---- */

static pw_value map_operand(pw_vm *vm, const pw_word *pc) {
  pw_value map = *pw_vm_at(vm, pc[2]);
  vm->pc = pc;
  return pw_value_is_boxed(map, PW_KIND_MAP) ? map : pw_beam_expect_map(&vm->beam, map);
}

/* Then target, count, and each key and its value. */
const pw_word *pw_do_put_map(pw_vm *vm, const pw_word *pc) {
  enum { FEW = 16 };
  pw_value map = map_operand(vm, pc);
  size_t count = pc[4].number;
  pw_entry few[FEW];
  pw_entry *entries = count <= FEW ? few : pw_value_allocate(&vm->heap, count * sizeof *entries);
  for (size_t i = 0; i < count; i++)
    entries[i] = (pw_entry){*pw_vm_at(vm, pc[5 + 2 * i]), *pw_vm_at(vm, pc[6 + 2 * i])};
  map = pw_beam_map_put_all(&vm->beam, map, entries, count);
  *pw_vm_at(vm, pc[3]) = map;
  return pw_vm_after(pc, 4 + 2 * count);
}

const pw_word *pw_do_update_map(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = &vm->beam;
  pw_value map = map_operand(vm, pc);
  size_t count = pc[4].number;
  for (size_t i = 0; i < count; i++) {
    pw_value key = *pw_vm_at(vm, pc[5 + 2 * i]);
    map = pw_beam_map_update(beam, map, key, *pw_vm_at(vm, pc[6 + 2 * i]));
    if (map) continue;
    if (pc[1].label) return pc[1].label;
    pw_beam_error(beam, PW_TUPLE(beam->heap, PW_ATOM(beam, "badkey"), key));
  }
  *pw_vm_at(vm, pc[3]) = map;
  return pw_vm_after(pc, 4 + 2 * count);
}

/* Then count, and keys. */
const pw_word *pw_do_has_keys(pw_vm *vm, const pw_word *pc) {
  pw_value map = map_operand(vm, pc);
  for (size_t i = 0; i < pc[3].number; i++)
    if (!pw_beam_map_find(&vm->beam, map, *pw_vm_at(vm, pc[4 + i]))) return pc[1].label;
  return pw_vm_after(pc, 3 + pc[3].number);
}

/* Then count, and each key and its target. */
const pw_word *pw_do_get_values(pw_vm *vm, const pw_word *pc) {
  pw_value map = map_operand(vm, pc);
  for (size_t i = 0; i < pc[3].number; i++) {
    pw_value value = pw_beam_map_find(&vm->beam, map, *pw_vm_at(vm, pc[4 + 2 * i]));
    if (!value) return pc[1].label;
    *pw_vm_at(vm, pc[5 + 2 * i]) = value;
  }
  return pw_vm_after(pc, 3 + 2 * pc[3].number);
}
