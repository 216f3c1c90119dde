/* The general handlers for addresses, loads, stores and locals. */
#include "lang/c/vm/instructions/handlers.h"

#include "base/tunables.h"
#include "lang/c/vm/core/case_split.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/cells.h"
#include "lang/c/vm/memory/concrete.h"
#include "lang/c/vm/memory/contents.h"
#include "lang/c/vm/memory/load_masks.h"
#include "lang/c/vm/memory/objects.h"
#include "lang/c/vm/memory/resolve.h"
#include "lang/c/vm/memory/shadow.h"
#include "lang/c/vm/memory/tables.h"
#include "lang/c/vm/monitor/state_hash.h"

static pw_c_address address_of(pw_c_machine *machine, const pw_c_instruction *at) {
  return (pw_c_address){pw_c_fetch(machine, at->left, 64), pw_c_fetch(machine, at->right, 64),
                        at->immediate, at->scale};
}

/* A symbolic index may fork as a branch does, in a walk through a map or a table of transitions. So
 * the state is reported here too, and the index is split into cases. */
static bool prepare_index(pw_c_machine *machine, const pw_c_instruction *at) {
  pw_term index = pw_c_fetch(machine, at->right, 64)->term;
  if (!index || !machine->path->wants.splits_cases) return true;
  /* Between a row and its column, states would look alike that the row's fork has told apart. */
  bool follows_row = machine->hashing.last_row && at > machine->hashing.last_row &&
                     at - machine->hashing.last_row < PW_TUNED(c_row_window);
  machine->hashing.last_row = at->family == PW_C_ADDRESS ? at : NULL;
  if (machine->path->wants_state && !follows_row && !pw_c_report_state(machine)) return false;
  pw_c_split_cases(machine, index, PW_TUNED(c_case_split_least));
  return pw_c_running(machine);
}

/* The constant goes outermost, where the next step of pointer arithmetic folds into it. */
void pw_c_do_address(pw_c_machine *machine, const pw_c_instruction *at) {
  if (!prepare_index(machine, at)) return;
  pw_terms *terms = machine->terms;
  pw_c_slot index = *pw_c_fetch(machine, at->right, 64);
  if (index.term) {
    pw_term known = pw_c_settle_index(machine, index.term);
    if (!pw_c_running(machine)) return;
    pw_c_set_term(machine, &index, 64, known);
  }
  const pw_c_slot *base = pw_c_fetch(machine, at->left, 64);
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

static void zero_extend(const pw_c_machine *machine, pw_c_slot *slot, pw_sort from, pw_sort to) {
  if (!slot->term)
    slot->bits = (int64_t)pw_c_unsigned(from, slot->bits);
  else
    pw_c_set_term(
        machine, slot, to,
        pw_term_convert(machine->terms, PW_OP_ZERO_EXTEND, to, pw_c_term_of(machine, slot, from)));
}

/* Whether the access may be made without concretizing it. */
static bool is_symbolic(const pw_c_machine *machine, const pw_c_access *access) {
  return machine->path->wants.keeps_symbolic &&
         (access->index || machine->memory.objects.items[access->object].has_updates);
}

static bool load_symbolically(pw_c_machine *machine, const pw_c_instruction *at,
                              const pw_c_access *access, pw_c_slot *result) {
  const pw_c_object *object = &machine->memory.objects.items[access->object];
  bool is_pointer = at->flags & PW_C_POINTER;
  if (access->index && !is_pointer && !object->has_updates && !object->symbolic_size &&
      pw_c_look_up(machine, access, at->sort, result))
    return true;
  return is_symbolic(machine, access) &&
         pw_c_load_cells(machine, access, at->sort, is_pointer, result);
}

void pw_c_do_load(pw_c_machine *machine, const pw_c_instruction *at) {
  if (!prepare_index(machine, at)) return;
  pw_c_address address = address_of(machine, at);
  pw_c_slot *result = pw_c_slot_at(machine, at->result);
  pw_c_access access;
  if (!pw_c_resolve(machine, &address, pw_c_size(at->sort), "read", &access)) return;
  if (!load_symbolically(machine, at, &access, result)) {
    if (!pw_c_concretize_access(machine, &access)) return;
    pw_c_read(machine, &access, at->sort, result);
  }
  pw_c_fetch(machine, at->result, at->sort);
  pw_term mask = machine->result_mask = pw_c_load_mask(machine, at, &access);
  if (at->flags & PW_C_POINTER && machine->path->wants.keeps_symbolic)
    pw_c_choose_pointer(machine, result);
  if (at->detail) zero_extend(machine, result, at->sort, at->detail);
  result->unwritten = mask;
}

void pw_c_do_store(pw_c_machine *machine, const pw_c_instruction *at) {
  pw_c_address address = address_of(machine, at);
  pw_c_slot immediate[2] = {{.bits = (int32_t)at->third}};
  const pw_c_slot *value =
      at->flags & PW_C_IMMEDIATE ? immediate : pw_c_slot_at(machine, at->third);
  pw_c_access access;
  if (!pw_c_resolve(machine, &address, pw_c_size(at->sort), "write", &access)) return;
  bool has_mask = value->unwritten && !machine->frame->function->is_optimised;
  if (!has_mask && is_symbolic(machine, &access) &&
      pw_c_store_cells(machine, &access, at->sort, value))
    return;
  if (pw_c_concretize_access(machine, &access) &&
      pw_c_write_value(machine, &access, at->sort, value) && has_mask)
    pw_c_store_mask(machine, &access, at->sort, value);
}

void pw_c_do_allocate(pw_c_machine *machine, const pw_c_instruction *at) {
  pw_c_slot size[2] = {{.bits = at->immediate}};
  if (!(at->flags & PW_C_IMMEDIATE)) {
    pw_c_slot count[2] = {*pw_c_slot_at(machine, at->left)};
    if (at->sort < 64) zero_extend(machine, count, at->sort, 64);
    if (!pw_c_multiply_size(machine, count, size)) *size = (pw_c_slot){.bits = -1};
  }
  uint32_t object = pw_c_running(machine) ? pw_c_new_object_of_size(machine, PW_C_LOCAL, size) : 0;
  if (object && at->detail && machine->path->wants.finds_faults)
    pw_c_make_unwritten(machine, object);
  pw_c_put(pw_c_slot_at(machine, at->result), pw_c_pointer_to(object), PW_NO_TERM);
}

void pw_c_do_scope(pw_c_machine *machine, const pw_c_instruction *at) {
  const pw_c_slot *local = pw_c_slot_at(machine, at->left);
  uint64_t number = (uint64_t)local->bits >> 32;
  if (local->term || number >= machine->memory.objects.count) return;
  pw_c_object *object = &machine->memory.objects.items[number];
  if (object->kind != PW_C_LOCAL || object->dead) return;
  uint32_t place = pw_c_user_place(machine);
  object->is_out_of_scope = !at->detail;
  object->died = at->detail ? 0 : place;
  if (at->detail) object->born = place;
  if (at->detail && machine->path->wants.finds_faults && !machine->frame->function->is_optimised) {
    if (object->has_updates) pw_c_discard_updates(&machine->memory, (uint32_t)number);
    pw_c_make_unwritten(machine, (uint32_t)number);
  }
  pw_c_restore_limits(object);
  if (!object->version) object->writable = object->readable;
}

void pw_c_do_bound(pw_c_machine *machine, const pw_c_instruction *at) {
  const pw_c_slot *index = pw_c_fetch(machine, at->left, 64);
  pw_c_slot count[2] = {{.bits = at->immediate}};
  pw_term is_within = pw_c_relate(machine, PW_C_LESS, 64, index, count);
  if (!machine->path->wants.finds_faults ||
      pw_c_check(machine, PW_C_AT_CHECK, is_within, PW_END_OUT_OF_BOUNDS))
    return;
  machine->detail = (pw_c_fault_detail){.kind = PW_C_BAD_INDEX, .operands = {*index, *count}};
  machine->path->preferred[0] = pw_c_relate(machine, PW_C_EQUAL, 64, index, count);
}

/* A mark counts from the frame's first local, since a switch of threads moves both. */
void pw_c_do_mark(pw_c_machine *machine, const pw_c_instruction *at) {
  pw_c_put(pw_c_slot_at(machine, at->result),
           (int64_t)(machine->memory.locals.count - machine->frame->locals), PW_NO_TERM);
}

void pw_c_do_release(pw_c_machine *machine, const pw_c_instruction *at) {
  pw_c_release_locals(machine,
                      machine->frame->locals + (size_t)pw_c_slot_at(machine, at->left)->bits);
}
