#include "lang/c/fuzz/loops.h"

#include "lang/c/ir/ir.h"

#include <string.h>

typedef struct jump {
  LLVMBasicBlockRef from, to;
  bool is_back;
  size_t next; /* the next jump to the same block, plus 1; or 0 */
} jump;

typedef struct flow {
  PW_VECTOR(jump) jumps;
  pw_map first_jumps; /* by the block that they lead to, plus 1 */
} flow;

/* A depth-first search. A jump to a block that is still open goes back to the head of a loop. */
static void find_jumps(LLVMValueRef function, flow *found) {
  enum { NEW, OPEN, CLOSED };
  typedef struct visit {
    LLVMBasicBlockRef block;
    unsigned successor;
  } visit;
  PW_VECTOR(visit) stack = {0};
  pw_map states = {0};
  for (PW_PUSH(stack, (visit){LLVMGetEntryBasicBlock(function), 0}); stack.count;) {
    visit *top = &PW_LAST(stack);
    LLVMValueRef last = LLVMGetBasicBlockTerminator(top->block);
    if (top->successor == LLVMGetNumSuccessors(last)) {
      *pw_map_at(&states, (uintptr_t)PW_POP(stack).block) = CLOSED;
      continue;
    }
    LLVMBasicBlockRef to = LLVMGetSuccessor(last, top->successor++);
    uint64_t *state = pw_map_at(&states, (uintptr_t)to);
    uint64_t *first = pw_map_at(&found->first_jumps, (uintptr_t)to);
    PW_PUSH(found->jumps, (jump){top->block, to, *state == OPEN, *first});
    *first = found->jumps.count;
    if (*state != NEW) continue;
    *state = OPEN;
    PW_PUSH(stack, (visit){to, 0});
  }
  PW_RELEASE(stack);
  pw_map_free(&states);
}

static LLVMValueRef earlier_in_source(LLVMValueRef held, LLVMValueRef other) {
  unsigned line = LLVMGetDebugLocLine(other), held_line = LLVMGetDebugLocLine(held);
  return line && (!held_line || line < held_line) ? other : held;
}

/* Clang gives the jump back the line of the `for` or the `while`. */
static void add_loop(const flow *found, LLVMBasicBlockRef head, pw_c_loop_probes *probes) {
  const uint64_t *first = pw_map_find(&found->first_jumps, (uintptr_t)head);
  LLVMValueRef turn = LLVMGetBasicBlockTerminator(head), named = NULL;
  for (size_t at = first ? *first : 0; at; at = found->jumps.items[at - 1].next) {
    const jump *each = &found->jumps.items[at - 1];
    if (each->is_back)
      named = earlier_in_source(named ? named : turn, LLVMGetBasicBlockTerminator(each->from));
  }
  if (!named) return;
  PW_PUSH(*probes, (pw_c_loop_probe){PW_EDGE_LOOP, turn, NULL, named, false});
  for (size_t at = *first; at; at = found->jumps.items[at - 1].next) {
    const jump *each = &found->jumps.items[at - 1];
    LLVMValueRef entry = LLVMGetBasicBlockTerminator(each->from);
    if (!each->is_back)
      PW_PUSH(*probes, (pw_c_loop_probe){PW_EDGE_ENTRY, entry, NULL, named, false});
  }
}

/* The driver has its own forms of these, which count each byte. */
static bool reads_strings(LLVMValueRef call) {
  const char *name = pw_c_ir_name(pw_c_ir_uncast(LLVMGetCalledValue(call)));
  return !strncmp(name, PW_C_CHECK_PREFIX "str", strlen(PW_C_CHECK_PREFIX "str")) ||
         !strncmp(name, PW_C_CHECK_PREFIX "mem", strlen(PW_C_CHECK_PREFIX "mem"));
}

static bool may_work_long(LLVMValueRef call) {
  if (LLVMIsAMemIntrinsic(call)) return !LLVMIsAConstant(LLVMGetOperand(call, 2));
  if (LLVMIsAIntrinsicInst(call) || LLVMIsAInlineAsm(LLVMGetCalledValue(call))) return false;
  LLVMValueRef callee = pw_c_ir_uncast(LLVMGetCalledValue(call));
  if (!LLVMIsAFunction(callee)) return true;
  if (!LLVMIsDeclaration(callee)) return !pw_c_is_probed(callee);
  /* Of what the driver defines, only copies and the functions on strings take long. */
  return reads_strings(call) || !strncmp(pw_c_ir_name(callee), "mem", strlen("mem"));
}

/* The call takes its share out of `work`, so that none is counted twice through a callback. */
static void add_library_call(const pw_c_prober *prober, LLVMValueRef call,
                             pw_c_loop_probes *probes) {
  LLVMValueRef next = LLVMGetNextInstruction(call);
  LLVMPositionBuilderBefore(prober->builder, call);
  LLVMValueRef before = pw_c_probe_load(prober, prober->word, prober->work);
  LLVMPositionBuilderBefore(prober->builder, next);
  LLVMValueRef after = pw_c_probe_load(prober, prober->word, prober->work);
  pw_c_probe_store(prober, before, prober->work);
  LLVMValueRef amount = LLVMBuildSub(prober->builder, after, before, "");
  PW_PUSH(*probes, (pw_c_loop_probe){PW_EDGE_LOOP, next, amount, call, reads_strings(call)});
  PW_PUSH(*probes, (pw_c_loop_probe){PW_EDGE_ENTRY, call, NULL, call, false});
}

void pw_c_find_loops(const pw_c_prober *prober, LLVMValueRef function, pw_c_loop_probes *probes) {
  flow found = {0};
  find_jumps(function, &found);
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    add_loop(&found, block, probes);
  PW_RELEASE(found.jumps);
  pw_map_free(&found.first_jumps);
  PW_C_EACH_INSTRUCTION(at, function) {
    if (!LLVMIsACallInst(at)) continue;
    if (pw_c_ir_uncast(LLVMGetCalledValue(at)) == function)
      PW_PUSH(*probes, (pw_c_loop_probe){PW_EDGE_RECURSION, at, NULL, at, false});
    else if (may_work_long(at))
      add_library_call(prober, at, probes);
  }
}

void pw_c_count_library_work(const pw_c_prober *prober, LLVMValueRef function) {
  if (pw_c_ir_makes_arguments(function)) return;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block)) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    if (LLVMGetNumSuccessors(last) < 2) continue;
    LLVMPositionBuilderBefore(prober->builder, last);
    LLVMValueRef before = pw_c_probe_load(prober, prober->word, prober->work);
    pw_c_probe_store(
        prober, LLVMBuildAdd(prober->builder, before, LLVMConstInt(prober->word, 1, false), ""),
        prober->work);
  }
}
