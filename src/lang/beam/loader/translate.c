/* From the Code chunk to the interpreter's instructions. */
#include "lang/beam/loader/opcodes.h"

#include <string.h>

static bool fits(const pw_beam_loader *loader, char letter, pw_beam_operand operand) {
  bool is_number = operand.kind == PW_BEAM_OPERAND_NUMBER;
  bool is_register = operand.kind == PW_BEAM_OPERAND_X ||
                     (operand.kind == PW_BEAM_OPERAND_Y && operand.number < loader->frame_size);
  switch (letter) {
  case 's': return is_register || operand.kind == PW_BEAM_OPERAND_CONSTANT;
  case 'd': return is_register;
  case 'v': return operand.kind == PW_BEAM_OPERAND_CONSTANT;
  case 'a': return operand.kind == PW_BEAM_OPERAND_CONSTANT && pw_beam_is_atom(operand.number);
  case 'u': return is_number;
  case 'n': return is_number && operand.number <= PW_BEAM_MAX_ARITY;
  case 'y': return is_number && operand.number <= loader->frame_size;
  case 'z': return is_number && operand.number <= PW_BEAM_REGISTERS;
  case 'e': return is_number && operand.number < loader->import_count;
  case 'l': return is_number && operand.number < loader->module->lambda_count;
  case 'c':
  case 'f': return operand.kind == PW_BEAM_OPERAND_LABEL && operand.number;
  case 'j': return operand.kind == PW_BEAM_OPERAND_LABEL;
  case '*': return operand.kind == PW_BEAM_OPERAND_LIST;
  default: return true;
  }
}

void pw_beam_loader_check(pw_beam_loader *loader, char letter, pw_beam_operand operand) {
  if (!fits(loader, letter, operand))
    pw_beam_loader_corrupt(loader, "an operand of %s is not valid", loader->instruction);
}

static uint64_t slot_of(pw_beam_loader *loader, pw_beam_operand operand) {
  if (operand.kind != PW_BEAM_OPERAND_CONSTANT)
    return pw_beam_slot(operand.kind == PW_BEAM_OPERAND_X ? PW_BEAM_BASE_X : PW_BEAM_BASE_Y,
                        operand.number * sizeof(pw_beam_value));
  pw_beam_value *constant = pw_beam_allocate(&loader->module->arena, sizeof *constant);
  *constant = operand.number;
  return pw_beam_slot(PW_BEAM_BASE_CONSTANT, (uintptr_t)constant);
}

void pw_beam_loader_append(pw_beam_loader *loader, char letter, pw_beam_operand operand) {
  pw_beam_module *module = loader->module;
  pw_beam_word word = {.number = operand.number};
  pw_beam_loader_check(loader, letter, operand);
  switch (letter) {
  case '_': return;
  case 's':
  case 'd': word.slot = slot_of(loader, operand); break;
  case 'e': word.function = loader->imports[operand.number]; break;
  case 'l': word.lambda = &module->lambdas[operand.number]; break;
  case 'z': loader->frame_size = PW_MAX(loader->frame_size, operand.number); break;
  case 'c':
  case 'f':
  case 'j':
    if (operand.number)
      PW_PUSH(loader->fixups, (pw_beam_fixup){(uint32_t)module->code.count, letter == 'c'});
    break;
  default: break;
  }
  PW_PUSH(module->code, word);
}

static void append_list(pw_beam_loader *loader, const char *pattern) {
  size_t length = strlen(pattern);
  pw_beam_loader_append(loader, 'u', pw_beam_operand_number(loader->items.count / length));
  for (size_t i = 0; i < loader->items.count; i++)
    pw_beam_loader_append(loader, pattern[i % length], loader->items.items[i]);
}

void pw_beam_loader_emit(pw_beam_loader *loader, pw_beam_instruction *run, const char *signature,
                         const pw_beam_operand *operands) {
  if (!loader->origin) pw_beam_loader_corrupt(loader, "%s is in no function", loader->instruction);
  PW_PUSH(loader->module->code, (pw_beam_word){.origin = loader->origin});
  PW_PUSH(loader->module->code, (pw_beam_word){.run = run});
  for (; *signature && *signature != '*'; signature++)
    pw_beam_loader_append(loader, *signature, *operands++);
  if (*signature) append_list(loader, signature + 1);
}

static void read_operands(pw_beam_loader *loader, const char *signature,
                          pw_beam_operand *operands) {
  for (; *signature; signature++, operands++) {
    *operands = pw_beam_loader_operand(loader);
    pw_beam_loader_check(loader, *signature, *operands);
    if (*signature != '*') continue;
    size_t length = strlen(++signature);
    if (loader->items.count % length)
      pw_beam_loader_corrupt(loader, "the list of %s is incomplete", loader->instruction);
    for (size_t i = 0; i < loader->items.count; i++)
      pw_beam_loader_check(loader, signature[i % length], loader->items.items[i]);
    return;
  }
}

static const pw_beam_opcode *read_opcode(pw_beam_loader *loader) {
  uint32_t number = pw_beam_loader_number(loader, 1);
  if (!number) pw_beam_loader_corrupt(loader, "an opcode is 0");
  if (number >= PW_BEAM_OPCODES)
    pw_beam_loader_fail(
        loader,
        "unknown instruction (opcode %u): it was compiled by a newer OTP than pathwise "
        "knows, or is corrupt",
        number);
  if (!pw_beam_opcodes[number].name)
    pw_beam_loader_fail(
        loader,
        "obsolete instruction (opcode %u): it was compiled by OTP 22 or earlier, or is "
        "corrupt; compile it again",
        number);
  return &pw_beam_opcodes[number];
}

pw_beam_definition *pw_beam_loader_definition(pw_beam_loader *loader, uint64_t label) {
  size_t index = pw_beam_loader_index(loader, label, loader->label_count, "a label");
  if (!loader->labels[index].definition)
    pw_beam_loader_corrupt(loader, "a label starts no function");
  return &loader->definitions.items[loader->labels[index].definition - 1];
}

static void resolve_labels(pw_beam_loader *loader) {
  pw_beam_module *module = loader->module;
  module->code.capacity = module->code.count;
  pw_beam_word *code = pw_memory_resize(module->code.items, module->code.count, sizeof *code);
  module->code.items = code;
  for (size_t i = 0; i < loader->fixups.count; i++) {
    pw_beam_word *word = &code[loader->fixups.items[i].offset];
    uint32_t offset = loader->labels[word->number].offset;
    if (!offset) pw_beam_loader_corrupt(loader, "a label is not defined");
    if (loader->fixups.items[i].is_call)
      word->function = pw_beam_loader_definition(loader, word->number)->function;
    else
      word->label = code + offset;
  }
}

void pw_beam_loader_translate(pw_beam_loader *loader) {
  PW_RESERVE(loader->module->code, 2 * (size_t)(loader->end - loader->next));
  const pw_beam_opcode *opcode;
  do {
    opcode = read_opcode(loader);
    loader->instruction = opcode->name;
    pw_beam_operand operands[PW_BEAM_MAX_OPERANDS];
    read_operands(loader, opcode->signature, operands);
    bool was_straight = loader->is_straight;
    loader->is_straight = false;
    if (opcode->rewrite == pw_beam_rewrite_straight || opcode->rewrite == pw_beam_rewrite_line ||
        opcode->rewrite == pw_beam_rewrite_call)
      loader->is_straight = was_straight;
    if (opcode->rewrite)
      opcode->rewrite(loader, opcode, operands);
    else if (opcode->run)
      pw_beam_loader_emit(loader, opcode->run, opcode->signature, operands);
  } while (opcode != &pw_beam_opcodes[PW_BEAM_OPCODE_END]);
  if (loader->awaits_entry) pw_beam_loader_corrupt(loader, "a function has no code");
  resolve_labels(loader);
}
