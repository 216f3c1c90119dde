#include "lang/c/assembly/instructions.h"

#include "lang/c/assembly/processor.h"
#include "lang/c/assembly/syntax.h"
#include "lang/c/ir/ir.h"

#include <string.h>

/* One instruction, with its row of the table. The destination is its last operand. */
typedef struct instruction {
  pw_c_asm_state *state;
  LLVMBuilderRef builder;
  pw_c_asm_operand operands[PW_C_MOST_INSTRUCTION_OPERANDS];
  unsigned count, width;
  int detail;
  const char *condition;
} instruction;

static pw_c_asm_operand last(const instruction *at) { return at->operands[at->count - 1]; }

static LLVMValueRef get(const instruction *at, unsigned index) {
  return pw_c_asm_read(at->state, at->operands[index], at->width);
}

static LLVMValueRef get_last(const instruction *at) { return get(at, at->count - 1); }
static void give(const instruction *at, LLVMValueRef value) {
  pw_c_asm_write(at->state, last(at), value);
}

static LLVMValueRef get_register(const instruction *at, unsigned number) {
  return pw_c_asm_read(at->state, pw_c_asm_register(number, at->width), at->width);
}

static void set_register(const instruction *at, unsigned number, LLVMValueRef value) {
  pw_c_asm_write(at->state, pw_c_asm_register(number, 0), value);
}

static unsigned width_of(LLVMValueRef value) { return LLVMGetIntTypeWidth(LLVMTypeOf(value)); }

static LLVMValueRef apply(const instruction *at, int opcode, LLVMValueRef left,
                          LLVMValueRef right) {
  return LLVMBuildBinOp(at->builder, (LLVMOpcode)opcode, left, right, "");
}

static LLVMValueRef with_number(const instruction *at, int opcode, LLVMValueRef left,
                                int64_t right) {
  return apply(at, opcode, left, pw_c_asm_number(at->state, width_of(left), right));
}

static LLVMValueRef compare(const instruction *at, LLVMIntPredicate predicate, LLVMValueRef left,
                            LLVMValueRef right) {
  return LLVMBuildICmp(at->builder, predicate, left,
                       right ? right : LLVMConstNull(LLVMTypeOf(left)), "");
}

static LLVMValueRef pick(const instruction *at, LLVMValueRef condition, LLVMValueRef then,
                         LLVMValueRef otherwise) {
  return LLVMBuildSelect(at->builder, condition, then, otherwise, "");
}

static LLVMValueRef narrow(const instruction *at, LLVMValueRef value) {
  return pw_c_asm_resize(at->state, value, at->width, false);
}

static void set_flags(const instruction *at, LLVMValueRef result, LLVMValueRef carry,
                      LLVMValueRef overflow) {
  at->state->flags = (pw_c_asm_flags){carry, compare(at, LLVMIntEQ, result, NULL),
                                      compare(at, LLVMIntSLT, result, NULL), overflow};
}

/* ---- Moves ---- */

static bool are_registers(const instruction *at) {
  return at->count == 2 && at->operands[0].kind == PW_C_IN_REGISTER &&
         at->operands[1].kind == PW_C_IN_REGISTER;
}

/* What need not be known to be moved. It is NULL if it is not. */
static LLVMValueRef get_any(const instruction *at, unsigned index) {
  pw_c_asm_operand operand = at->operands[index];
  if (operand.kind != PW_C_IN_REGISTER || at->width < 32) return get(at, index);
  LLVMValueRef value = at->state->registers[operand.number];
  return !value || at->width == 64 ? value : get(at, index);
}

static void set_any(const instruction *at, unsigned index, LLVMValueRef value) {
  pw_c_asm_operand operand = at->operands[index];
  if (operand.kind == PW_C_IN_REGISTER && operand.number != PW_C_RSP && at->width >= 32)
    at->state->registers[operand.number] = value;
  else if (value && LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind)
    pw_c_asm_write(at->state, operand, narrow(at, value));
  else
    at->state->failed = true;
}

static LLVMValueRef get_moved(const instruction *at, unsigned index) {
  return are_registers(at) ? get_any(at, index) : get(at, index);
}

static void move(const instruction *at) { set_any(at, 1, get_moved(at, 0)); }
static void push(const instruction *at) { PW_PUSH(at->state->stack, get_any(at, 0)); }

static void pop(const instruction *at) {
  at->state->failed |= !at->state->stack.count;
  if (at->state->stack.count) set_any(at, 0, PW_POP(at->state->stack));
}

static void exchange(const instruction *at) {
  LLVMValueRef first = get_moved(at, 0), second = get_moved(at, 1);
  set_any(at, 0, second);
  set_any(at, 1, first);
}

/* The detail is the source's width, negated if it is signed. */
static void extend(const instruction *at) {
  LLVMValueRef value =
      pw_c_asm_read(at->state, at->operands[0], (unsigned)PW_MAX(at->detail, -at->detail));
  give(at, pw_c_asm_resize(at->state, value, at->width, at->detail < 0));
}

static void spread_sign(const instruction *at) {
  LLVMValueRef value =
      pw_c_asm_read(at->state, pw_c_asm_register(PW_C_RAX, 0), (unsigned)at->detail);
  set_register(at, PW_C_RDX, with_number(at, LLVMAShr, value, at->detail - 1));
}

static void load_address(const instruction *at) {
  LLVMValueRef address = at->operands[0].value;
  at->state->failed |= at->operands[0].kind != PW_C_IN_MEMORY || !address;
  if (at->state->failed) return;
  give(at, LLVMBuildPtrToInt(at->builder, address,
                             LLVMIntTypeInContext(at->state->context, at->width), ""));
}

static void set_if(const instruction *at) {
  give(at, pw_c_asm_resize(at->state, pw_c_asm_condition(at->state, at->condition), 8, false));
}

static void move_if(const instruction *at) {
  LLVMValueRef source = get(at, 0), old = get(at, 1);
  give(at, pick(at, pw_c_asm_condition(at->state, at->condition), source, old));
}

/* ---- Sums and logic ---- */

/* Adds or subtracts, and sets the flags. `carry` may be NULL. */
static LLVMValueRef sum(const instruction *at, int opcode, LLVMValueRef left, LLVMValueRef right,
                        LLVMValueRef carry) {
  LLVMValueRef result = apply(at, opcode, left, right);
  if (carry) result = apply(at, opcode, result, narrow(at, carry));
  LLVMValueRef low = opcode == LLVMAdd ? result : left, high = opcode == LLVMAdd ? left : right;
  LLVMValueRef carries = compare(at, LLVMIntULT, low, high);
  if (carry)
    carries =
        apply(at, LLVMOr, carries, apply(at, LLVMAnd, carry, compare(at, LLVMIntEQ, low, high)));
  LLVMValueRef signs = apply(at, LLVMAnd, apply(at, LLVMXor, left, result),
                             apply(at, LLVMXor, opcode == LLVMAdd ? result : left, right));
  set_flags(at, result, carries, compare(at, LLVMIntSLT, signs, NULL));
  return result;
}

static LLVMValueRef operate(const instruction *at, LLVMValueRef carry) {
  const pw_c_asm_operand *both = at->operands;
  /* To subtract a register from itself needs no knowledge of it. */
  bool cancels = (at->detail == LLVMXor || at->detail == LLVMSub) && are_registers(at) &&
                 both[0].number == both[1].number && both[0].is_high == both[1].is_high;
  LLVMValueRef left = cancels ? pw_c_asm_number(at->state, at->width, 0) : get(at, 1);
  LLVMValueRef right = cancels ? left : get(at, 0);
  if (at->detail == LLVMAdd || at->detail == LLVMSub)
    return sum(at, at->detail, left, right, carry);
  LLVMValueRef result = apply(at, at->detail, left, right), no = pw_c_asm_number(at->state, 1, 0);
  set_flags(at, result, no, no);
  return result;
}

/* To add 0 to a word of the stack, under a lock, is a fence. */
static bool is_fence(const instruction *at) {
  return at->detail != LLVMAnd && last(at).kind == PW_C_IN_MEMORY && !last(at).value &&
         at->operands[0].kind == PW_C_IN_CODE && LLVMIsNull(at->operands[0].value);
}

static void binary(const instruction *at) {
  if (is_fence(at))
    at->state->flags = (pw_c_asm_flags){0};
  else
    give(at, operate(at, NULL));
}

static void with_carry(const instruction *at) {
  give(at, operate(at, pw_c_asm_condition(at->state, "c")));
}

static void test(const instruction *at) { operate(at, NULL); }
static void invert(const instruction *at) { give(at, LLVMBuildNot(at->builder, get(at, 0), "")); }

static void set_carry(const instruction *at) {
  at->state->flags.carry = pw_c_asm_number(at->state, 1, at->detail);
}

static void negate(const instruction *at) {
  give(at, sum(at, LLVMSub, pw_c_asm_number(at->state, at->width, 0), get(at, 0), NULL));
}

static void step(const instruction *at) {
  LLVMValueRef carry = at->state->flags.carry;
  give(at, sum(at, at->detail, get(at, 0), pw_c_asm_number(at->state, at->width, 1), NULL));
  at->state->flags.carry = carry;
}

static void exchange_and_add(const instruction *at) {
  LLVMValueRef old = get(at, 1), total = sum(at, LLVMAdd, old, get(at, 0), NULL);
  pw_c_asm_write(at->state, at->operands[0], old);
  give(at, total);
}

static void compare_and_exchange(const instruction *at) {
  LLVMValueRef old = get(at, 1), expected = get_register(at, PW_C_RAX);
  sum(at, LLVMSub, expected, old, NULL);
  at->state->flags.zero = compare(at, LLVMIntEQ, expected, old);
  give(at, pick(at, at->state->flags.zero, get(at, 0), old));
  set_register(at, PW_C_RAX, old);
}

/* ---- Products and quotients. The detail says whether they are signed. ---- */

static LLVMValueRef widen(const instruction *at, LLVMValueRef value) {
  return pw_c_asm_resize(at->state, value, 2 * at->width, at->detail);
}

static LLVMValueRef high_half(const instruction *at, LLVMValueRef value) {
  return narrow(at, with_number(at, LLVMLShr, value, at->width));
}

static LLVMValueRef overflows(const instruction *at, LLVMValueRef wide) {
  return compare(at, LLVMIntNE, widen(at, narrow(at, wide)), wide);
}

/* The pair of registers that holds a value of twice the width. */
static pw_c_asm_operand high_register(const instruction *at) {
  return (pw_c_asm_operand){.number = at->width == 8 ? PW_C_RAX : PW_C_RDX,
                            .is_high = at->width == 8};
}

static void multiply(const instruction *at) {
  LLVMValueRef left = get(at, 0), right = at->count == 1 ? get_register(at, PW_C_RAX) : get(at, 1);
  LLVMValueRef product = apply(at, LLVMMul, widen(at, left), widen(at, right));
  LLVMValueRef spills = overflows(at, product);
  at->state->flags = (pw_c_asm_flags){.carry = spills, .overflow = spills};
  if (at->count > 1) {
    give(at, apply(at, LLVMMul, left, right));
    return;
  }
  set_register(at, PW_C_RAX, narrow(at, product));
  pw_c_asm_write(at->state, high_register(at), high_half(at, product));
}

static void multiply_freely(const instruction *at) {
  LLVMValueRef left = widen(at, get(at, 0));
  LLVMValueRef product = apply(at, LLVMMul, left, widen(at, get_register(at, PW_C_RDX)));
  pw_c_asm_write(at->state, at->operands[1], narrow(at, product));
  give(at, high_half(at, product));
}

/* The builder would fold a division by a constant 0 away, and its trap with it. */
static LLVMValueRef as_divisor(const instruction *at, LLVMValueRef value) {
  return LLVMIsAConstant(value) ? LLVMBuildFreeze(at->builder, value, "") : value;
}

static void divide(const instruction *at) {
  LLVMValueRef high = widen(at, pw_c_asm_read(at->state, high_register(at), at->width));
  LLVMValueRef low = pw_c_asm_resize(at->state, get_register(at, PW_C_RAX), 2 * at->width, false);
  LLVMValueRef dividend = apply(at, LLVMOr, with_number(at, LLVMShl, high, at->width), low);
  LLVMValueRef divisor = as_divisor(at, widen(at, get(at, 0)));
  LLVMValueRef quotient = apply(at, at->detail ? LLVMSDiv : LLVMUDiv, dividend, divisor);
  LLVMValueRef remainder = apply(at, at->detail ? LLVMSRem : LLVMURem, dividend, divisor);
  /* A quotient that does not fit traps as a division by zero does. */
  LLVMValueRef fits = narrow(at, LLVMBuildNot(at->builder, overflows(at, quotient), ""));
  apply(at, LLVMUDiv, pw_c_asm_number(at->state, at->width, 1), fits);
  set_register(at, PW_C_RAX, narrow(at, quotient));
  pw_c_asm_write(at->state, high_register(at), narrow(at, remainder));
  at->state->flags = (pw_c_asm_flags){0};
}

/* ---- Bits ---- */

/* The count of a shift, in this width. One that is left out is 1. */
static LLVMValueRef get_count(const instruction *at, unsigned width) {
  at->state->flags = (pw_c_asm_flags){0};
  if (at->count == 1) return pw_c_asm_number(at->state, width, 1);
  LLVMValueRef count = pw_c_asm_read(at->state, at->operands[0], 8);
  count = with_number(at, LLVMAnd, count, at->width == 64 ? 63 : 31);
  return pw_c_asm_resize(at->state, count, width, false);
}

static void shift(const instruction *at) {
  unsigned width = PW_MAX(at->width, 32);
  LLVMValueRef value = pw_c_asm_resize(at->state, get_last(at), width, at->detail == LLVMAShr);
  give(at, narrow(at, apply(at, at->detail, value, get_count(at, width))));
}

/* A rotation, or with three operands a shift that draws its bits from the second. */
static void funnel(const instruction *at) {
  LLVMValueRef own = get_last(at), other = at->count == 3 ? get(at, 1) : own;
  bool is_left = at->detail == LLVMShl;
  LLVMValueRef operands[] = {is_left ? own : other, is_left ? other : own,
                             get_count(at, at->width)};
  give(at, pw_c_ir_call_intrinsic(at->builder, is_left ? "llvm.fshl" : "llvm.fshr", operands, 3));
}

static void swap_bytes(const instruction *at) {
  LLVMValueRef value = get(at, 0);
  at->state->failed |= at->width == 8;
  if (at->width > 8) give(at, pw_c_ir_call_intrinsic(at->builder, "llvm.bswap", &value, 1));
}

enum { ONES, LEADING_ZEROS, TRAILING_ZEROS };

static LLVMValueRef count_in(const instruction *at, LLVMValueRef value) {
  static const char *const names[] = {"llvm.ctpop", "llvm.ctlz", "llvm.cttz"};
  return pw_c_ir_call_intrinsic(at->builder, names[at->detail],
                                (LLVMValueRef[]){value, pw_c_asm_number(at->state, 1, 0)},
                                at->detail == ONES ? 1 : 2);
}

static void count_bits(const instruction *at) {
  LLVMValueRef value = get(at, 0), count = count_in(at, value);
  at->state->flags =
      (pw_c_asm_flags){.carry = at->detail == ONES ? NULL : compare(at, LLVMIntEQ, value, NULL),
                       .zero = compare(at, LLVMIntEQ, count, NULL)};
  give(at, count);
}

/* With no bit set, the destination stays as it is. */
static void scan_bits(const instruction *at) {
  LLVMValueRef value = get(at, 0), index = count_in(at, value);
  if (at->detail == LEADING_ZEROS) index = with_number(at, LLVMXor, index, at->width - 1);
  at->state->flags = (pw_c_asm_flags){.zero = compare(at, LLVMIntEQ, value, NULL)};
  if (at->state->registers[last(at).number])
    index = pick(at, at->state->flags.zero, get(at, 1), index);
  give(at, index);
}

/* The detail is what is done to the bit, or 0. In memory, a register may count past one word. */
static void test_bit(const instruction *at) {
  LLVMValueRef index = get(at, 0);
  pw_c_asm_operand word = last(at);
  if (word.kind == PW_C_IN_MEMORY && word.value && at->operands[0].kind == PW_C_IN_REGISTER) {
    LLVMTypeRef type = LLVMTypeOf(index);
    LLVMValueRef words = with_number(at, LLVMAShr, index, __builtin_ctz(at->width));
    words = pw_c_asm_resize(at->state, words, 64, true);
    word.value = LLVMBuildPointerCast(at->builder, word.value, LLVMPointerType(type, 0), "");
    word.value = LLVMBuildGEP2(at->builder, type, word.value, &words, 1, "");
  }
  LLVMValueRef old = pw_c_asm_read(at->state, word, at->width);
  LLVMValueRef bit = apply(at, LLVMShl, pw_c_asm_number(at->state, at->width, 1),
                           with_number(at, LLVMAnd, index, at->width - 1));
  at->state->flags =
      (pw_c_asm_flags){.carry = compare(at, LLVMIntNE, apply(at, LLVMAnd, old, bit), NULL),
                       .zero = at->state->flags.zero};
  if (at->detail == LLVMAnd) bit = LLVMBuildNot(at->builder, bit, "");
  if (at->detail) pw_c_asm_write(at->state, word, apply(at, at->detail, old, bit));
}

static void checksum(const instruction *at) {
  LLVMValueRef before = pw_c_asm_read(at->state, last(at), 32);
  give(at, pw_c_build_crc32(at->builder, before, get(at, 0)));
}

/* ---- The processor ---- */

static void identify(const instruction *at) {
  LLVMValueRef leaf = pw_c_asm_read(at->state, pw_c_asm_register(PW_C_RAX, 32), 32);
  for (unsigned number = PW_C_RAX; number <= PW_C_RBX; number++)
    set_register(at, number, pw_c_build_cpuid(at->builder, leaf, number));
}

static void give_halves(const instruction *at, LLVMValueRef value) {
  set_register(at, PW_C_RAX, pw_c_asm_resize(at->state, value, 32, false));
  set_register(at, PW_C_RDX,
               pw_c_asm_resize(at->state, with_number(at, LLVMLShr, value, 32), 32, false));
}

static void read_control(const instruction *at) { give_halves(at, pw_c_build_xgetbv(at->builder)); }

static void read_time(const instruction *at) {
  give_halves(at, pw_c_build_timestamp(at->builder));
  if (at->detail) set_register(at, PW_C_RCX, pw_c_asm_number(at->state, 32, 0));
}

static void trap(const instruction *at) {
  LLVMModuleRef module =
      LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(at->builder)));
  LLVMValueRef callee = LLVMGetIntrinsicDeclaration(
      module, LLVMLookupIntrinsicID("llvm.trap", strlen("llvm.trap")), NULL, 0);
  LLVMBuildCall2(at->builder, LLVMGlobalGetValueType(callee), callee, NULL, 0, "");
}

/* ---- The table ---- */

typedef struct row {
  const char *name;
  const char *counts; /* of operands, as digits */
  void (*build)(const instruction *at);
  int detail;
} row;

// clang-format off
static const row rows[] = {
    {"mov", "2", move, 0}, {"movabs", "2", move, 0}, {"xchg", "2", exchange, 0},
    {"lea", "2", load_address, 0}, {"push", "1", push, 0}, {"pop", "1", pop, 0},
    {"movzb", "2", extend, 8}, {"movzw", "2", extend, 16},
    {"movsb", "2", extend, -8}, {"movsw", "2", extend, -16}, {"movsl", "2", extend, -32},
    {"cltd", "0", spread_sign, 32}, {"cdq", "0", spread_sign, 32},
    {"cqto", "0", spread_sign, 64}, {"cqo", "0", spread_sign, 64},
    {"add", "2", binary, LLVMAdd}, {"sub", "2", binary, LLVMSub}, {"and", "2", binary, LLVMAnd},
    {"or", "2", binary, LLVMOr}, {"xor", "2", binary, LLVMXor},
    {"adc", "2", with_carry, LLVMAdd}, {"sbb", "2", with_carry, LLVMSub},
    {"cmp", "2", test, LLVMSub}, {"test", "2", test, LLVMAnd},
    {"inc", "1", step, LLVMAdd}, {"dec", "1", step, LLVMSub}, {"neg", "1", negate, 0},
    {"not", "1", invert, 0}, {"clc", "0", set_carry, 0}, {"stc", "0", set_carry, 1},
    {"xadd", "2", exchange_and_add, 0}, {"cmpxchg", "2", compare_and_exchange, 0},
    {"mul", "1", multiply, false}, {"imul", "123", multiply, true},
    {"mulx", "3", multiply_freely, 0}, {"div", "1", divide, false}, {"idiv", "1", divide, true},
    {"shl", "12", shift, LLVMShl}, {"sal", "12", shift, LLVMShl}, {"shr", "12", shift, LLVMLShr},
    {"sar", "12", shift, LLVMAShr}, {"rol", "12", funnel, LLVMShl}, {"ror", "12", funnel, LLVMLShr},
    {"shld", "3", funnel, LLVMShl}, {"shrd", "3", funnel, LLVMLShr},
    {"bswap", "1", swap_bytes, 0}, {"movbe", "2", swap_bytes, 0},
    {"popcnt", "2", count_bits, ONES}, {"lzcnt", "2", count_bits, LEADING_ZEROS},
    {"tzcnt", "2", count_bits, TRAILING_ZEROS},
    {"bsr", "2", scan_bits, LEADING_ZEROS}, {"bsf", "2", scan_bits, TRAILING_ZEROS},
    {"bt", "2", test_bit, 0}, {"bts", "2", test_bit, LLVMOr}, {"btr", "2", test_bit, LLVMAnd},
    {"btc", "2", test_bit, LLVMXor}, {"crc32", "2", checksum, 0},
    {"cpuid", "0", identify, 0}, {"xgetbv", "0", read_control, 0},
    {"rdtsc", "0", read_time, false}, {"rdtscp", "0", read_time, true},
    {"ud2", "0", trap, 0}, {"int3", "0", trap, 0}};
static const row conditional_rows[] = {{"set", "1", set_if, 0}, {"cmov", "2", move_if, 0}};
// clang-format on

static const row *find_row(const char *name, instruction *at) {
  for (size_t i = 0; i < PW_COUNT(rows); i++)
    if (!strcmp(rows[i].name, name)) return &rows[i];
  for (size_t i = 0; i < PW_COUNT(conditional_rows); i++) {
    size_t size = strlen(conditional_rows[i].name);
    if (strncmp(conditional_rows[i].name, name, size) != 0 || !pw_c_asm_is_condition(name + size))
      continue;
    at->condition = name + size;
    return &conditional_rows[i];
  }
  return NULL;
}

/* Without a suffix, the width is that of the last register; but a checksum's is that of its data.
 */
static unsigned implied_width(const instruction *at, const row *found) {
  if (found->build == set_if || !at->count) return 8;
  for (unsigned i = found->build == checksum ? 1 : at->count; i--;)
    if (at->operands[i].kind == PW_C_IN_REGISTER) return at->operands[i].width;
  return 0;
}

void pw_c_asm_translate(pw_c_asm_state *state, const char *mnemonic, const char *operands) {
  static const char suffixes[] = "bwlq";
  instruction at = {.state = state, .builder = state->builder};
  char stem[16] = "";
  size_t size = strlen(mnemonic);
  const row *found = find_row(mnemonic, &at);
  const char *suffix = size && size < sizeof stem ? strchr(suffixes, mnemonic[size - 1]) : NULL;
  if (!found && suffix) {
    found = find_row(memcpy(stem, mnemonic, size - 1), &at);
    at.width = 8U << (suffix - suffixes);
  }
  if (found) at.count = pw_c_asm_parse_operands(state, operands, at.operands);
  if (found && !at.width) at.width = implied_width(&at, found);
  state->failed |= !found || !strchr(found->counts, '0' + (int)at.count) || at.width < 8 ||
                   at.width > 64 || (at.width & (at.width - 1));
  if (!found || state->failed) return;
  at.detail = found->detail;
  found->build(&at);
}
