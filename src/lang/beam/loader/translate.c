#include "lang/beam/loader/translate.h"

#include "lang/beam/code/module.h"
#include "lang/beam/loader/emit.h"
#include "lang/beam/loader/reader.h"
#include "lang/beam/loader/rewrite.h"

#include <string.h>

enum { MAX_OPERANDS = 8 };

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
    pw_beam_operand operands[MAX_OPERANDS];
    read_operands(loader, opcode->signature, operands);
    bool was_in_prologue = loader->is_in_prologue;
    loader->is_in_prologue = false;
    if (opcode->rewrite == pw_beam_rewrite_prologue || opcode->rewrite == pw_beam_rewrite_line ||
        opcode->rewrite == pw_beam_rewrite_call)
      loader->is_in_prologue = was_in_prologue;
    if (opcode->rewrite)
      opcode->rewrite(loader, opcode, operands);
    else if (opcode->operation)
      pw_beam_loader_emit(loader, opcode->operation, opcode->signature, operands);
  } while (opcode != &pw_beam_opcodes[PW_BEAM_OPCODE_END]);
  if (loader->awaits_entry) pw_beam_loader_corrupt(loader, "a function has no code");
  resolve_labels(loader);
}
