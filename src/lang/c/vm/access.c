/* The general handlers for addresses, loads, stores and locals. */
#include "lang/c/vm/machine.h"

static pw_c_address address_of(const pw_machine *machine, const pw_c_instruction *at) {
  return (pw_c_address){pw_c_slot_at(machine, at->left), pw_c_slot_at(machine, at->right),
                        at->immediate, at->scale};
}

/* The constant goes outermost, where the next step of pointer arithmetic folds into it. */
void pw_c_do_address(pw_machine *machine, const pw_c_instruction *at) {
  pw_terms *terms = machine->terms;
  pw_c_slot index = *pw_c_slot_at(machine, at->right);
  if (index.term) {
    pw_term known = pw_path_known(machine->path, index.term);
    if (!pw_c_running(machine)) return;
    pw_c_set_term(machine, &index, 64, known);
  }
  const pw_c_slot *base = pw_c_slot_at(machine, at->left);
  uint64_t constant = (uint64_t)at->immediate + (base->term ? 0 : (uint64_t)base->bits) +
                      (index.term ? 0 : (uint64_t)index.bits * at->scale);
  pw_term varying = base->term ? pw_c_term_of(machine, base, 64) : PW_NO_TERM;
  pw_node node = pw_term_node(terms, varying);
  if (varying && node.op == PW_OP_ADD && pw_term_is_constant(terms, node.words[1])) {
    varying = node.words[0];
    constant += pw_term_bits(terms, node.words[1]);
  }
  if (index.term) {
    pw_term scaled = pw_term_binary(terms, PW_OP_MULTIPLY, pw_c_term_of(machine, &index, 64),
                                    pw_term_constant(terms, 64, at->scale));
    varying = varying ? pw_term_binary(terms, PW_OP_ADD, varying, scaled) : scaled;
  }
  pw_term fixed = pw_term_constant(terms, 64, constant);
  pw_c_set_term(machine, pw_c_slot_at(machine, at->result), 64,
                varying ? pw_term_binary(terms, PW_OP_ADD, varying, fixed) : fixed);
}

static void zero_extend(const pw_machine *machine, pw_c_slot *slot, pw_sort from, pw_sort to) {
  if (!slot->term)
    slot->bits = (int64_t)pw_c_unsigned(from, slot->bits);
  else
    pw_c_set_term(
        machine, slot, to,
        pw_term_convert(machine->terms, PW_OP_ZERO_EXTEND, to, pw_c_term_of(machine, slot, from)));
}

void pw_c_do_load(pw_machine *machine, const pw_c_instruction *at) {
  pw_c_address address = address_of(machine, at);
  pw_c_slot *result = pw_c_slot_at(machine, at->result);
  pw_c_spot spot;
  if (!pw_c_resolve(machine, &address, pw_c_size(at->sort), "read", &spot)) return;
  if (!spot.index || at->flags & PW_C_POINTER || !pw_c_look_up(machine, &spot, at->sort, result)) {
    if (!pw_c_pin(machine, &spot)) return;
    pw_c_read(machine, &spot, at->sort, result);
  }
  if (at->detail) zero_extend(machine, result, at->sort, at->detail);
}

void pw_c_do_store(pw_machine *machine, const pw_c_instruction *at) {
  pw_c_address address = address_of(machine, at);
  pw_c_slot immediate[2] = {{.bits = (int32_t)at->third}};
  pw_c_spot spot;
  if (pw_c_resolve(machine, &address, pw_c_size(at->sort), "write", &spot) &&
      pw_c_pin(machine, &spot))
    pw_c_write_value(machine, &spot, at->sort,
                     at->flags & PW_C_IMMEDIATE ? immediate : pw_c_slot_at(machine, at->third));
}

void pw_c_do_allocate(pw_machine *machine, const pw_c_instruction *at) {
  pw_c_scalar count = 1;
  if (!(at->flags & PW_C_IMMEDIATE) &&
      !pw_c_fix(machine, pw_c_slot_at(machine, at->left), at->sort, &count))
    return;
  uint64_t size;
  if (__builtin_mul_overflow(pw_c_unsigned(at->sort, count), at->immediate, &size))
    size = UINT64_MAX;
  uint32_t object = pw_c_new_object(machine, PW_C_LOCAL, size);
  pw_c_put(pw_c_slot_at(machine, at->result), pw_c_pointer_to(object), PW_NO_TERM);
}

void pw_c_do_mark(pw_machine *machine, const pw_c_instruction *at) {
  pw_c_put(pw_c_slot_at(machine, at->result), (int64_t)machine->memory.locals.count, PW_NO_TERM);
}

void pw_c_do_release(pw_machine *machine, const pw_c_instruction *at) {
  pw_c_release_locals(machine, (size_t)pw_c_slot_at(machine, at->left)->bits);
}
