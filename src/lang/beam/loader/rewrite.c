#include "lang/beam/loader/rewrite.h"

#include "lang/beam/code/module.h"
#include "lang/beam/loader/emit.h"
#include "lang/beam/loader/reader.h"

#include <stdlib.h>
#include <string.h>

static const char *text_of(const pw_beam_loader *loader, pw_beam_value atom) {
  return pw_beam_atoms_text(loader->linker->atoms, atom, NULL);
}

static bool is_erlangs(const pw_beam_loader *loader, pw_beam_mfa function, const char *name) {
  return !strcmp(text_of(loader, function.name), name) &&
         !strcmp(text_of(loader, function.module), "erlang");
}

/* Elixir's compiler adds functions such as __info__/1, and funs within them, that nobody wrote. */
static bool is_generated(const pw_beam_loader *loader, const pw_beam_function *function) {
  const char *name = text_of(loader, function->name.name);
  return !strncmp(name + (*name == '-'), "__", 2);
}

static const char *last_part(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

static pw_beam_origin *start_origin(pw_beam_loader *loader, const pw_beam_function *function) {
  pw_beam_module *module = loader->module;
  const char *file = loader->place.file;
  pw_beam_origin *origin = pw_beam_allocate(&module->arena, sizeof *origin);
  *origin = (pw_beam_origin){function, loader->place, file, (uint32_t)module->code.count, false};
  if (file && loader->source && !strcmp(last_part(file), last_part(loader->source)))
    origin->place.file = loader->source;
  PW_PUSH(module->origins, origin);
  loader->origin = origin;
  return origin;
}

static void start_line(pw_beam_loader *loader) {
  pw_beam_origin *origin = start_origin(loader, loader->origin->function);
  origin->counts =
      loader->module->is_users && origin->place.line && !is_generated(loader, origin->function);
  pw_beam_operand index =
      pw_beam_operand_number(loader->module->first_line + loader->module->origins.count - 1);
  if (origin->counts) pw_beam_loader_emit(loader, PW_BEAM_OP_LINE, "u", &index);
}

void pw_beam_rewrite_label(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                           const pw_beam_operand *operands) {
  size_t number =
      pw_beam_loader_index(loader, operands[0].number, loader->label_count, opcode->name);
  pw_beam_label *label = &loader->labels[number];
  if (label->offset) pw_beam_loader_corrupt(loader, "a label is defined twice");
  label->offset = (uint32_t)loader->module->code.count + 1;
  if (!loader->awaits_entry) return;
  loader->awaits_entry = false;
  loader->is_in_prologue = true;
  label->definition = (uint32_t)loader->definitions.count;
  PW_LAST(loader->definitions).label = (uint32_t)number;
  start_line(loader);
}

void pw_beam_rewrite_function(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                              const pw_beam_operand *operands) {
  if (loader->awaits_entry || operands[0].number != loader->module->name)
    pw_beam_loader_corrupt(loader, "%s is out of place", opcode->name);
  pw_beam_mfa name = {operands[0].number, operands[1].number, (uint32_t)operands[2].number};
  pw_beam_function *function = pw_beam_linker_function(loader->linker, name);
  PW_PUSH(loader->definitions, (pw_beam_definition){.function = function});
  loader->awaits_entry = true;
  loader->frame_size = 0;
  start_origin(loader, function);
  pw_beam_loader_emit(loader, PW_BEAM_OP_FUNCTION_CLAUSE, "", NULL);
}

void pw_beam_rewrite_on_load(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                             const pw_beam_operand *operands) {
  (void)opcode, (void)operands;
  loader->module->has_on_load = true;
}

void pw_beam_rewrite_line(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                          const pw_beam_operand *operands) {
  enum { FUNC_INFO = 2 };
  if (!loader->lines) return;
  uint64_t index = operands[opcode->detail].number;
  loader->place = loader->lines[pw_beam_loader_index(loader, index, loader->line_count, "a line")];
  bool heads_function = loader->next < loader->end && *loader->next == FUNC_INFO;
  if (loader->origin && !heads_function) start_line(loader);
}

/* For the instructions that a NIF's stub may run before it raises. translate.c knows them by this
 * rewriter. */
void pw_beam_rewrite_prologue(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                              const pw_beam_operand *operands) {
  if (opcode->operation)
    pw_beam_loader_emit(loader, opcode->operation, opcode->signature, operands);
}

static bool loads_nifs(const pw_beam_loader *loader) {
  for (size_t i = 0; i < loader->import_count; i++)
    if (is_erlangs(loader, loader->imports[i]->name, "load_nif")) return true;
  return false;
}

/* Whether a function that starts with this call stands in for a NIF. Not all use nif_error: in a
 * module that loads NIFs, any way to raise counts, as does making an exception of Elixir's. */
static bool is_missing_nif(const pw_beam_loader *loader, pw_beam_mfa called) {
  if (is_erlangs(loader, called, "nif_error")) return true;
  return (is_erlangs(loader, called, "error") || is_erlangs(loader, called, "exit") ||
          is_erlangs(loader, called, "throw") ||
          !strcmp(text_of(loader, called.name), "exception")) &&
         loads_nifs(loader);
}

void pw_beam_rewrite_call(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                          const pw_beam_operand *operands) {
  pw_beam_loader_emit(loader, opcode->operation, opcode->signature, operands);
  if (!loader->is_in_prologue) return;
  loader->is_in_prologue = false;
  pw_beam_definition *definition = &PW_LAST(loader->definitions);
  if (opcode->signature[1] == 'e')
    definition->native = is_missing_nif(loader, loader->imports[operands[1].number]->name);
  else if (opcode->operation != PW_BEAM_OP_CALL)
    definition->forwards_to = (uint32_t)operands[1].number;
}

/* The fun, or the module to apply, is in the register after the arguments. */
void pw_beam_rewrite_call_fun(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                              const pw_beam_operand *operands) {
  pw_beam_loader_emit(loader, opcode->operation ? opcode->operation : PW_BEAM_OP_CALL_FUN, "ns",
                      (pw_beam_operand[]){operands[0], {PW_BEAM_OPERAND_X, operands[0].number}});
}

void pw_beam_rewrite_make_fun(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                              const pw_beam_operand *operands) {
  uint32_t captured = loader->module->lambdas[operands[0].number].captured;
  pw_beam_operand target = {PW_BEAM_OPERAND_X, 0};
  if (opcode->operation) {
    target = operands[1];
  } else {
    loader->items.count = 0;
    for (uint32_t i = 0; i < captured; i++)
      PW_PUSH(loader->items, (pw_beam_operand){PW_BEAM_OPERAND_X, i});
  }
  if (loader->items.count != captured) pw_beam_loader_corrupt(loader, "a fun has the wrong size");
  pw_beam_loader_emit(loader, PW_BEAM_OP_MAKE_FUN, "ld*s",
                      (pw_beam_operand[]){operands[0], target});
}

static pw_beam_operation bif_operation(const pw_beam_loader *loader, pw_beam_mfa function) {
  static const struct {
    const char *name;
    uint32_t arity;
    pw_beam_operation operation;
  } fast_paths[] = {
      {"+", 2, PW_BEAM_OP_ADD},   {"-", 2, PW_BEAM_OP_SUBTRACT},      {"*", 2, PW_BEAM_OP_MULTIPLY},
      {"div", 2, PW_BEAM_OP_DIV}, {"rem", 2, PW_BEAM_OP_REM},         {"band", 2, PW_BEAM_OP_BAND},
      {"bor", 2, PW_BEAM_OP_BOR}, {"bxor", 2, PW_BEAM_OP_BXOR},       {"bsl", 2, PW_BEAM_OP_BSL},
      {"bsr", 2, PW_BEAM_OP_BSR}, {"element", 2, PW_BEAM_OP_ELEMENT},
  };
  for (size_t i = 0; i < PW_COUNT(fast_paths); i++)
    if (function.arity == fast_paths[i].arity && is_erlangs(loader, function, fast_paths[i].name))
      return fast_paths[i].operation;
  return PW_BEAM_OP_BIF;
}

void pw_beam_rewrite_bif(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                         const pw_beam_operand *operands) {
  const pw_beam_operand *import = &operands[opcode->detail];
  pw_beam_mfa function = loader->imports[import->number]->name;
  size_t arity = strlen(opcode->signature) - opcode->detail - 2;
  if (function.arity != arity)
    pw_beam_loader_corrupt(loader, "%s has the wrong arity", opcode->name);
  pw_beam_operand failure =
      opcode->detail ? operands[0] : (pw_beam_operand){PW_BEAM_OPERAND_LABEL, 0};
  pw_beam_loader_emit(loader, bif_operation(loader, function), "jed",
                      (pw_beam_operand[]){failure, *import, import[arity + 1]});
  for (size_t i = 1; i <= arity; i++) pw_beam_loader_append(loader, 's', import[i]);
}

static int compare_cases(const void *a, const void *b) {
  uint64_t left = ((const pw_beam_operand *)a)->number,
           right = ((const pw_beam_operand *)b)->number;
  return (left > right) - (left < right);
}

/* A symbolic value is tried against the cases in the file's order, which is the same in every run.
 * A long table is followed by a copy that is sorted by the cases' words, for a binary search. */
void pw_beam_rewrite_select(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                            const pw_beam_operand *operands) {
  pw_beam_loader_emit(loader, opcode->operation, opcode->signature, operands);
  size_t count = loader->items.count / 2;
  if (count <= PW_BEAM_SHORT_SELECT) return;
  qsort(loader->items.items, count, 2 * sizeof(pw_beam_operand), compare_cases);
  for (size_t i = 0; i < 2 * count; i++)
    pw_beam_loader_append(loader, "vf"[i % 2], loader -> items.items[i]);
}

void pw_beam_rewrite_unsupported(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                                 const pw_beam_operand *operands) {
  (void)operands;
  pw_beam_operand name = pw_beam_operand_number((uintptr_t)opcode->name);
  pw_beam_loader_emit(loader, PW_BEAM_OP_UNSUPPORTED, "u", &name);
}
