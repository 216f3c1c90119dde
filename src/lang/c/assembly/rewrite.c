#include "lang/c/assembly/rewrite.h"

#include "lang/c/assembly/processor.h"
#include "lang/c/assembly/syntax.h"
#include "lang/c/assembly/template.h"
#include "lang/c/ir/ir.h"

#include <ctype.h>
#include <llvm-c/Target.h>
#include <stdlib.h>
#include <string.h>

static const char culprit_attribute[] = "pathwise-culprit";

/* What leaves the statement: as a part of its result, or through a pointer. */
typedef struct output {
  pw_c_asm_operand source;
  const char *condition; /* if it is a flag */
  LLVMTypeRef type;
  LLVMValueRef address;
} output;

typedef struct statement {
  pw_c_asm_state state;
  LLVMValueRef call;
  LLVMTargetDataRef layout;
  unsigned arguments, results; /* how many of each have been bound */
  output outputs[PW_C_MOST_ASM_OPERANDS];
  unsigned output_count;
} statement;

/* ---- The text. LLVM's C API gives it only in print, before version 18. ---- */

/* Reads the string that the quote opens, and returns what follows it. */
static const char *unquote(const char *at, pw_text *text) {
  pw_text_add(text, "");
  for (at++; *at != '"'; at++) {
    char byte = *at;
    if (byte == '\\' && *++at != '\\') {
      byte = (char)strtol((char[]){at[0], at[1], '\0'}, NULL, 16);
      at++;
    }
    pw_text_append(text, &byte, 1);
  }
  return at + 1;
}

/* Returns whether it is in Intel's syntax. */
static bool read_statement(LLVMValueRef assembly, pw_text *template, pw_text *constraints) {
  char *printed = LLVMPrintValueToString(assembly);
  const char *keyword = strstr(printed, "asm "), *quote = strchr(keyword, '"');
  const char *dialect = strstr(keyword, "inteldialect");
  bool is_intel = dialect && dialect < quote;
  unquote(strchr(unquote(quote, template), '"'), constraints);
  LLVMDisposeMessage(printed);
  return is_intel;
}

/* ---- Constraints ---- */

static LLVMTypeRef next_result(statement *self) {
  LLVMTypeRef type = LLVMTypeOf(self->call);
  bool has_several = LLVMGetTypeKind(type) == LLVMStructTypeKind;
  return has_several ? LLVMStructGetTypeAtIndex(type, self->results++) : type;
}

static LLVMTypeRef pointee_of_last(const statement *self) {
  return LLVMGetTypeAttributeValue(LLVMGetCallSiteEnumAttribute(
      self->call, self->arguments, pw_c_ir_attribute_kind("elementtype")));
}

/* The register that the constraint names, as in "{ax}", or else one of the operand's own. */
static pw_c_asm_operand register_for(const statement *self, const char *constraint,
                                     LLVMTypeRef type) {
  pw_c_asm_operand operand =
      pw_c_asm_register(PW_C_MACHINE_REGISTERS + self->state.operand_count, 0);
  const char *brace = strchr(constraint, '{');
  if (brace) pw_c_asm_find_register(brace + 1, strcspn(brace + 1, "}"), &operand);
  operand.width = PW_MAX((unsigned)LLVMSizeOfTypeInBits(self->layout, type), 8);
  return operand;
}

/* Whether the constraint allows any of these letters, outside braces. */
static bool allows(const char *constraint, const char *letters) {
  for (const char *at = constraint; *at; at++) {
    if (*at == '{')
      at += strcspn(at, "}") - 1;
    else if (strchr(letters, *at))
      return true;
  }
  return false;
}

static pw_c_asm_operand bind_output(statement *self, const char *constraint, LLVMValueRef address) {
  const char *flag = strstr(constraint, "{@cc");
  output *made = &self->outputs[self->output_count++];
  *made = (output){.condition = flag ? flag + strlen("{@cc") : NULL, .address = address};
  made->type = address ? pointee_of_last(self) : next_result(self);
  return made->source = register_for(self, constraint, made->type);
}

static pw_c_asm_operand bind_input(statement *self, const char *constraint, LLVMValueRef value) {
  pw_c_asm_state *state = &self->state;
  if (LLVMIsAConstantInt(value) && allows(constraint, "inIJKLMNOeZX"))
    return (pw_c_asm_operand){PW_C_IN_CODE, .value = value};
  pw_c_asm_operand operand = register_for(self, constraint, LLVMTypeOf(value));
  if (isdigit((unsigned char)*constraint)) {
    const pw_c_asm_operand *tied = &state->operands[strtoul(constraint, NULL, 10)];
    state->failed |= tied->kind != PW_C_IN_REGISTER;
    operand.number = tied->number;
  }
  state->registers[operand.number] = value;
  return operand;
}

/* An output that may be in memory or in a register takes a register. */
static bool is_in_memory(const char *constraint) {
  return strchr(constraint, '*') && (*constraint != '=' || !allows(constraint, "rqQRlxX"));
}

static void bind(statement *self, const char *constraint) {
  pw_c_asm_state *state = &self->state;
  bool has_argument = *constraint != '=' || strchr(constraint, '*');
  LLVMValueRef argument = has_argument ? LLVMGetOperand(self->call, self->arguments++) : NULL;
  pw_c_asm_operand operand = {PW_C_IN_MEMORY, .value = argument};
  if (!is_in_memory(constraint))
    operand = *constraint == '=' ? bind_output(self, constraint, argument)
                                 : bind_input(self, constraint, argument);
  state->operands[state->operand_count++] = operand;
}

/* Cuts the text into its constraints. */
static void bind_all(statement *self, char *constraints) {
  for (char *constraint; !self->state.failed && (constraint = strsep(&constraints, ","));) {
    if (!*constraint || *constraint == '~') return; /* what is clobbered comes last */
    self->state.failed = self->state.operand_count == PW_C_MOST_ASM_OPERANDS;
    if (!self->state.failed) bind(self, constraint + (*constraint == '%'));
    if (strstr(constraint, "{@cc")) constraint[strcspn(constraint, "}")] = '\0';
  }
}

/* ---- Outputs ---- */

static LLVMValueRef value_of(statement *self, const output *wanted) {
  pw_c_asm_state *state = &self->state;
  LLVMValueRef value = wanted->condition ? pw_c_asm_condition(state, wanted->condition)
                                         : state->registers[wanted->source.number];
  if (value && LLVMTypeOf(value) == wanted->type) return value;
  if (!wanted->condition) value = pw_c_asm_read(state, wanted->source, wanted->source.width);
  switch (LLVMGetTypeKind(wanted->type)) {
  case LLVMIntegerTypeKind:
    return pw_c_asm_resize(state, value, LLVMGetIntTypeWidth(wanted->type), false);
  case LLVMPointerTypeKind: return LLVMBuildIntToPtr(state->builder, value, wanted->type, "");
  case LLVMFloatTypeKind:
  case LLVMDoubleTypeKind: return LLVMBuildBitCast(state->builder, value, wanted->type, "");
  default: state->failed = true; return LLVMConstNull(wanted->type);
  }
}

/* The call's result; NULL if it has none. */
static LLVMValueRef deliver(statement *self) {
  LLVMTypeRef type = LLVMTypeOf(self->call);
  bool has_several = LLVMGetTypeKind(type) == LLVMStructTypeKind;
  LLVMValueRef result = has_several ? LLVMConstNull(type) : NULL;
  for (unsigned i = 0, part = 0; i < self->output_count; i++) {
    const output *each = &self->outputs[i];
    LLVMValueRef value = value_of(self, each);
    if (each->address)
      LLVMSetAlignment(LLVMBuildStore(self->state.builder, value, each->address), 1);
    else
      result = has_several ? LLVMBuildInsertValue(self->state.builder, result, value, part++, "")
                           : value;
  }
  return result;
}

/* ---- Statements ---- */

static bool only_computes(LLVMValueRef at) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(at);
  return !LLVMIsALoadInst(at) && !LLVMIsAStoreInst(at) && !LLVMIsACallInst(at) &&
         opcode != LLVMUDiv && opcode != LLVMSDiv;
}

/* Erases what was built after `start`, which may be NULL: all of it, or what nothing needs. */
static void sweep(LLVMValueRef start, LLVMValueRef end, bool erases_all) {
  for (LLVMValueRef at = LLVMGetPreviousInstruction(end), before; at != start; at = before) {
    before = LLVMGetPreviousInstruction(at);
    if (erases_all || (!LLVMGetFirstUse(at) && only_computes(at)))
      LLVMInstructionEraseFromParent(at);
  }
}

static void blame(LLVMValueRef call, const pw_text *culprit) {
  LLVMAddCallSiteAttribute(
      call, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
      LLVMCreateStringAttribute(LLVMGetTypeContext(LLVMTypeOf(call)), culprit_attribute,
                                sizeof culprit_attribute - 1, pw_text_string(culprit),
                                (unsigned)culprit->size));
}

static void rewrite(LLVMModuleRef module, LLVMBuilderRef builder, LLVMValueRef call) {
  statement self = {.state = {.builder = builder, .context = LLVMGetModuleContext(module)},
                    .call = call,
                    .layout = LLVMGetModuleDataLayout(module)};
  pw_text template = {0}, constraints = {0}, culprit = {0};
  bool is_x86 = !read_statement(LLVMGetCalledValue(call), &template, &constraints) &&
                !strncmp(LLVMGetTarget(module), "x86_64", strlen("x86_64"));
  LLVMValueRef start = LLVMGetPreviousInstruction(call), result = NULL;
  LLVMPositionBuilderBefore(builder, call);
  bind_all(&self, constraints.bytes);
  pw_c_asm_run_template(&self.state, template.bytes, is_x86, &culprit);
  if (!self.state.failed) {
    pw_text_clear(&culprit);
    result = deliver(&self);
  }
  if (result && !self.state.failed) LLVMReplaceAllUsesWith(call, result);
  sweep(start, call, self.state.failed);
  if (self.state.failed)
    blame(call, &culprit);
  else
    LLVMInstructionEraseFromParent(call);
  PW_RELEASE(self.state.stack);
  pw_text_free(&template);
  pw_text_free(&constraints);
  pw_text_free(&culprit);
}

void pw_c_rewrite_assembly(LLVMModuleRef module) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  PW_C_EACH_FUNCTION(function, module) {
    for (LLVMValueRef at = pw_c_ir_first_in(LLVMGetFirstBasicBlock(function)), next; at;
         at = next) {
      next = pw_c_ir_next(at);
      if (LLVMIsACallInst(at) && LLVMIsAInlineAsm(LLVMGetCalledValue(at)))
        rewrite(module, builder, at);
    }
  }
  LLVMDisposeBuilder(builder);
  pw_c_rewrite_processor_queries(module);
}

const char *pw_c_assembly_culprit(LLVMValueRef call, unsigned *size) {
  LLVMAttributeRef mark =
      LLVMGetCallSiteStringAttribute(call, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                     culprit_attribute, sizeof culprit_attribute - 1);
  *size = 0;
  const char *text = mark ? LLVMGetStringAttributeValue(mark, size) : NULL;
  return *size ? text : "";
}
