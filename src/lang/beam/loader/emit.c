#include "lang/beam/loader/emit.h"

#include "lang/beam/code/module.h"
#include "lang/beam/loader/reader.h"

#include <assert.h>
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
  if (module->is_users && operand.kind == PW_BEAM_OPERAND_CONSTANT && operand.number)
    PW_PUSH(module->literals, (pw_beam_literal){loader->origin->function, operand.number});
  PW_PUSH(module->code, word);
}

static void append_list(pw_beam_loader *loader, const char *pattern) {
  size_t length = strlen(pattern);
  pw_beam_loader_append(loader, 'u', pw_beam_operand_number(loader->items.count / length));
  for (size_t i = 0; i < loader->items.count; i++)
    pw_beam_loader_append(loader, pattern[i % length], loader->items.items[i]);
}

void pw_beam_loader_emit(pw_beam_loader *loader, pw_beam_operation operation, const char *signature,
                         const pw_beam_operand *operands) {
  assert(operation > PW_BEAM_OP_NONE && operation < PW_BEAM_OP_COUNT);
  if (!loader->origin) pw_beam_loader_corrupt(loader, "%s is in no function", loader->instruction);
  PW_PUSH(loader->module->code, (pw_beam_word){.origin = loader->origin});
  if (loader->module->is_users && strpbrk(signature, "fj"))
    PW_PUSH(loader->module->jumps, (uint32_t)loader->module->code.count);
  PW_PUSH(loader->module->code,
          (pw_beam_word){.run = loader->linker->linkage->handlers[operation]});
  for (; *signature && *signature != '*'; signature++)
    pw_beam_loader_append(loader, *signature, *operands++);
  if (*signature) append_list(loader, signature + 1);
}
