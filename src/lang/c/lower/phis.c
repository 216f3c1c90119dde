#include "lang/c/lower/phis.h"

#include "base/tunables.h"
#include "lang/c/ir/ir.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"

typedef struct move {
  pw_c_register to;
  pw_c_operand from;
  bool sole; /* nothing else reads the source */
} move;

typedef PW_VECTOR(move) moves;

/* Edges are mostly lowered in the phi's order or its reverse, so the search spreads from the last
 * one found. A phi after a wide switch has thousands. */
static unsigned find_edge(pw_c_lowering *lowering, LLVMValueRef phi, LLVMBasicBlockRef from) {
  unsigned count = LLVMCountIncoming(phi), start = lowering->last_edge % count, edge = start;
  for (unsigned i = 1; i < count && LLVMGetIncomingBlock(phi, edge) != from; i++)
    edge = (start + (i % 2 ? (i + 1) / 2 : count - i / 2)) % count;
  return lowering->last_edge = edge;
}

static void collect(pw_c_lowering *lowering, LLVMValueRef phi, LLVMBasicBlockRef from,
                    moves *pending) {
  /* Whatever makes or uses such a value ends its path, but the other paths may pass. */
  if (!pw_c_is_supported(lowering, LLVMTypeOf(phi))) return;
  LLVMValueRef value = LLVMGetIncomingValue(phi, find_edge(lowering, phi, from));
  pw_c_operand source = pw_c_operand_of(lowering, value);
  pw_c_register result = pw_c_result_of(lowering, phi);
  if (source.base == result && !source.index && !source.offset) return;
  uint32_t span = pw_c_span_of(lowering, LLVMTypeOf(phi));
  bool computed = LLVMIsABinaryOperator(value) || LLVMIsALoadInst(value) || LLVMIsACmpInst(value) ||
                  LLVMIsATruncInst(value) || LLVMIsAZExtInst(value);
  bool sole = computed && span == PW_C_REGISTER_SIZE && pw_c_ir_has_one_use(value);
  for (pw_c_register at = 0; at < span; at += PW_C_REGISTER_SIZE)
    PW_PUSH(*pending, (move){result + at, pw_c_part(source, at), sole});
}

/* Whether another of the moves still needs what this one overwrites. */
static bool is_blocked(const moves *pending, size_t index) {
  pw_c_register to = pending->items[index].to;
  for (size_t i = 0; i < pending->count; i++) {
    pw_c_operand from = pending->items[i].from;
    if (i != index && (from.base == to || from.index == to)) return true;
  }
  return false;
}

/* Has the instruction that computes the value write it straight to the phi's register. */
static bool redirect(pw_c_lowering *lowering, const move *wanted) {
  pw_c_instruction *code = lowering->program->code.items;
  size_t end = lowering->program->code.count;
  for (size_t i = end; i-- > lowering->run_start && end - i <= PW_TUNED(c_coalescing_window);) {
    if (code[i].family > PW_C_STORE) return false;
    if (code[i].family != PW_C_STORE && code[i].result == wanted->from.base) {
      code[i].result = wanted->to;
      return true;
    }
    if (code[i].left == wanted->to || code[i].right == wanted->to || code[i].third == wanted->to)
      return false;
  }
  return false;
}

static void drop(moves *pending, size_t index) {
  pending->items[index] = pending->items[pending->count - 1];
  pending->count--;
}

void pw_c_emit_phi_moves(pw_c_lowering *lowering, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  moves pending = {0};
  for (LLVMValueRef phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi);
       phi = LLVMGetNextInstruction(phi))
    collect(lowering, phi, from, &pending);
  for (size_t i = pending.count; i--;)
    if (pending.items[i].sole && !is_blocked(&pending, i) && redirect(lowering, &pending.items[i]))
      drop(&pending, i);
  /* The moves happen at once. In a cycle, one source at a time is set aside until it breaks. */
  for (size_t saved = 0; pending.count;) {
    size_t ready = 0;
    while (ready < pending.count && is_blocked(&pending, ready)) ready++;
    if (ready < pending.count) {
      pw_c_emit_move(lowering, pending.items[ready].to, pending.items[ready].from);
      drop(&pending, ready);
    } else {
      move *next = &pending.items[saved++ % pending.count];
      pw_c_register aside = pw_c_temporary(lowering, PW_C_REGISTER_SIZE);
      pw_c_emit_move(lowering, aside, next->from);
      next->from = pw_c_held_in(aside);
    }
  }
  PW_RELEASE(pending);
}
