#include "lang/beam/loader/rewrite_bits.h"

#include "lang/beam/code/module.h"
#include "lang/beam/loader/emit.h"
#include "lang/beam/loader/reader.h"
#include "lang/beam/value/bits.h"

#include <string.h>

enum { FLAG_LITTLE = 2, FLAG_SIGNED = 4, FLAG_NATIVE = 16, MAX_UNIT = 256 };

static const pw_beam_operand no_size = {PW_BEAM_OPERAND_CONSTANT, PW_BEAM_NO_VALUE};

/* Flags are a number in older instructions, and a list of atoms in newer ones. */
static uint64_t read_flags(const pw_beam_loader *loader, pw_beam_operand flags) {
  if (flags.kind != PW_BEAM_OPERAND_CONSTANT) return flags.number;
  uint64_t bits = 0;
  for (pw_beam_value list = flags.number; pw_beam_is_cons(list);
       list = pw_beam_as_cons(list)->tail) {
    pw_beam_operand flag = pw_beam_operand_constant(pw_beam_as_cons(list)->head);
    if (pw_beam_loader_is_atom(loader, flag, "little")) bits |= FLAG_LITTLE;
    if (pw_beam_loader_is_atom(loader, flag, "signed")) bits |= FLAG_SIGNED;
    if (pw_beam_loader_is_atom(loader, flag, "native")) bits |= FLAG_NATIVE;
  }
  return bits;
}

static uint32_t read_unit(pw_beam_loader *loader, pw_beam_operand unit) {
  pw_beam_loader_check(loader, 'u', unit);
  return (uint32_t)pw_beam_loader_index(loader, PW_MAX(unit.number, 1), MAX_UNIT + 1, "a unit");
}

static pw_beam_segment_format make_format(pw_beam_loader *loader, unsigned type,
                                          pw_beam_operand unit, pw_beam_operand flags) {
  uint64_t bits = read_flags(loader, flags);
  uint64_t little = FLAG_LITTLE | (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? FLAG_NATIVE : 0);
  return (pw_beam_segment_format){.type = (uint8_t)type,
                                  .little = bits & little,
                                  .is_signed = bits & FLAG_SIGNED,
                                  .unit = read_unit(loader, unit)};
}

static pw_beam_segment_format whole_format(uint32_t unit) {
  return (pw_beam_segment_format){.type = PW_BEAM_SEGMENT_BINARY, .unit = unit};
}

static void append_format(pw_beam_loader *loader, pw_beam_segment_format format,
                          pw_beam_operand size) {
  bool is_whole =
      format.type == PW_BEAM_SEGMENT_BINARY && pw_beam_loader_is_atom(loader, size, "all");
  PW_PUSH(loader->module->code, (pw_beam_word){.format = format});
  pw_beam_loader_append(loader, 's',
                        is_whole || format.type >= PW_BEAM_SEGMENT_UTF8 ? no_size : size);
}

static const uint8_t *find_string(pw_beam_loader *loader, pw_beam_operand offset, uint64_t size) {
  pw_beam_loader_check(loader, 'u', offset);
  pw_beam_loader_index(loader, offset.number, loader->string_size + 1, "a string");
  pw_beam_loader_index(loader, size, loader->string_size - offset.number + 1, "a string");
  return size ? loader->strings + offset.number : (const uint8_t *)"";
}

static pw_beam_operand string_constant(pw_beam_loader *loader, pw_beam_operand offset,
                                       uint64_t size) {
  const uint8_t *bytes = find_string(loader, offset, size);
  return pw_beam_operand_constant(pw_beam_new_bits(&loader->module->arena, bytes, 8 * size));
}

/* ---- Building ---- */

static void start_build(pw_beam_loader *loader, pw_beam_operand failure, pw_beam_operand target,
                        size_t count) {
  pw_beam_loader_emit(loader, PW_BEAM_OP_BUILD_BITS, "jdu",
                      (pw_beam_operand[]){failure, target, pw_beam_operand_number(count)});
}

static void add_segment(pw_beam_loader *loader, pw_beam_segment_format format, pw_beam_operand size,
                        pw_beam_operand value) {
  append_format(loader, format, size);
  pw_beam_loader_append(loader, 's', value);
}

/* Type, number, unit, flags, value, size. */
static void add_listed_segment(pw_beam_loader *loader, const pw_beam_operand *items) {
  static const char *const types[] = {"integer", "float", "binary", "utf8", "utf16", "utf32"};
  for (unsigned type = 0; type < PW_COUNT(types); type++) {
    if (!pw_beam_loader_is_atom(loader, items[0], types[type])) continue;
    add_segment(loader, make_format(loader, type, items[2], items[3]), items[5], items[4]);
    return;
  }
  if (pw_beam_loader_is_atom(loader, items[0], "string")) {
    pw_beam_loader_check(loader, 'v', items[5]);
    uint64_t size = (uint64_t)pw_beam_small_number(items[5].number);
    add_segment(loader, whole_format(8), no_size, string_constant(loader, items[4], size));
  } else if (pw_beam_loader_is_atom(loader, items[0], "append") ||
             pw_beam_loader_is_atom(loader, items[0], "private_append")) {
    add_segment(loader, whole_format(read_unit(loader, items[2])), no_size, items[4]);
  } else {
    pw_beam_loader_fail(loader,
                        "unknown kind of segment: it was compiled by a newer OTP than pathwise "
                        "knows, or is corrupt");
  }
}

void pw_beam_rewrite_create(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                            const pw_beam_operand *operands) {
  size_t width = strlen(strchr(opcode->signature, '*') + 1);
  start_build(loader, operands[0], operands[4], loader->items.count / width);
  for (size_t i = 0; i < loader->items.count; i += width)
    add_listed_segment(loader, &loader->items.items[i]);
}

/* Older code makes a bitstring of the full size and then fills it in. Here it starts empty, or as
 * what is appended to (the detail says where its unit is), and each bs_put extends it. */
void pw_beam_rewrite_begin(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                           const pw_beam_operand *operands) {
  size_t count = strlen(opcode->signature);
  loader->building = count ? operands[count - 1] : (pw_beam_operand){PW_BEAM_OPERAND_X, 0};
  pw_beam_operand failure = count ? operands[0] : (pw_beam_operand){PW_BEAM_OPERAND_LABEL, 0};
  start_build(loader, failure, loader->building, opcode->detail != 0);
  if (opcode->detail)
    add_segment(loader, whole_format(read_unit(loader, operands[opcode->detail])), no_size,
                operands[opcode->detail + 1]);
}

static void start_put(pw_beam_loader *loader, pw_beam_operand failure) {
  start_build(loader, failure, loader->building, 2);
  add_segment(loader, whole_format(1), no_size, loader->building);
}

void pw_beam_rewrite_put(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                         const pw_beam_operand *operands) {
  bool has_size = opcode->detail < PW_BEAM_SEGMENT_UTF8;
  const pw_beam_operand *flags = &operands[has_size ? 3 : 1];
  pw_beam_operand unit = has_size ? operands[2] : pw_beam_operand_number(1);
  start_put(loader, operands[0]);
  add_segment(loader, make_format(loader, opcode->detail, unit, *flags), operands[1], flags[1]);
}

void pw_beam_rewrite_put_string(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                                const pw_beam_operand *operands) {
  (void)opcode;
  start_put(loader, (pw_beam_operand){PW_BEAM_OPERAND_LABEL, 0});
  add_segment(loader, whole_format(8), no_size,
              string_constant(loader, operands[1], operands[0].number));
}

/* For a result that only instructions which ignore it will read. */
void pw_beam_rewrite_size(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                          const pw_beam_operand *operands) {
  pw_beam_operand target = operands[strlen(opcode->signature) - 1];
  pw_beam_loader_emit(loader, PW_BEAM_OP_MOVE, "sd",
                      (pw_beam_operand[]){pw_beam_operand_constant(pw_beam_small(0)), target});
}

/* ---- Matching. The first two operands are the label for failure and the context. ---- */

/* The label may be an atom, which says that the match cannot fail. */
void pw_beam_rewrite_start_match(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                                 const pw_beam_operand *operands) {
  (void)opcode;
  pw_beam_operand failure = {PW_BEAM_OPERAND_LABEL, 0};
  if (operands[0].kind == PW_BEAM_OPERAND_LABEL) failure = operands[0];
  pw_beam_loader_emit(loader, PW_BEAM_OP_START_MATCH, "jsd",
                      (pw_beam_operand[]){failure, operands[2], operands[3]});
}

/* With NULL for `target`, skips the segment. */
static void emit_read(pw_beam_loader *loader, const pw_beam_operand *operands,
                      pw_beam_segment_format format, pw_beam_operand size,
                      const pw_beam_operand *target) {
  pw_beam_loader_emit(loader, target ? PW_BEAM_OP_GET_SEGMENT : PW_BEAM_OP_SKIP_SEGMENT, "js",
                      operands);
  append_format(loader, format, size);
  if (target) pw_beam_loader_append(loader, 'd', *target);
}

/* The operands end with the size and the unit, if the type has them, the flags, and any target. */
void pw_beam_rewrite_get(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                         const pw_beam_operand *operands) {
  size_t last = strlen(opcode->signature) - 1;
  const pw_beam_operand *target = opcode->signature[last] == 'd' ? &operands[last--] : NULL;
  bool has_size = opcode->detail < PW_BEAM_SEGMENT_UTF8;
  pw_beam_operand unit = has_size ? operands[last - 1] : pw_beam_operand_number(1);
  emit_read(loader, operands, make_format(loader, opcode->detail, unit, operands[last]),
            has_size ? operands[last - 2] : no_size, target);
}

static void emit_literal(pw_beam_loader *loader, const pw_beam_operand *operands,
                         const uint8_t *bytes, pw_beam_operand size) {
  pw_beam_loader_emit(loader, PW_BEAM_OP_MATCH_LITERAL, "jsu",
                      (pw_beam_operand[]){operands[0], operands[1], size});
  PW_PUSH(loader->module->code, (pw_beam_word){.bytes = bytes});
}

void pw_beam_rewrite_match_string(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                                  const pw_beam_operand *operands) {
  (void)opcode;
  uint64_t size = operands[2].number / 8 + (operands[2].number % 8 != 0);
  emit_literal(loader, operands, find_string(loader, operands[3], size), operands[2]);
}

static void emit_has(pw_beam_loader *loader, const pw_beam_operand *operands, pw_beam_operand size,
                     pw_beam_operand unit) {
  unit = pw_beam_operand_number(read_unit(loader, unit));
  pw_beam_loader_emit(loader, PW_BEAM_OP_HAS_BITS, "jsuu",
                      (pw_beam_operand[]){operands[0], operands[1], size, unit});
}

void pw_beam_rewrite_test_unit(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                               const pw_beam_operand *operands) {
  (void)opcode;
  emit_has(loader, operands, pw_beam_operand_number(0), operands[2]);
}

static pw_beam_operand size_constant(pw_beam_loader *loader, pw_beam_operand size) {
  pw_beam_loader_check(loader, 'u', size);
  return pw_beam_operand_constant(
      pw_beam_new_integer(&loader->module->arena, (int64_t)size.number));
}

static void emit_number(pw_beam_loader *loader, const pw_beam_operand *operands,
                        pw_beam_operand size, pw_beam_operand number) {
  pw_beam_loader_check(loader, 'u', number);
  pw_beam_loader_index(loader, size.number - 1, 64, "a size");
  uint64_t bits = number.number << (64 - size.number);
  uint8_t *bytes = pw_beam_allocate(&loader->module->arena, sizeof bits);
  for (size_t i = 0; i < sizeof bits; i++) bytes[i] = (uint8_t)(bits >> (56 - 8 * i));
  emit_literal(loader, operands, bytes, size);
}

typedef enum command { AT_LEAST, EXACTLY, INTEGER, BINARY, SKIP, TAIL, EQUAL, COMMANDS } command;

static void emit_command(pw_beam_loader *loader, const pw_beam_operand *operands, command kind,
                         const pw_beam_operand *items) {
  switch (kind) {
  case AT_LEAST: emit_has(loader, operands, items[0], items[1]); break;
  case EXACTLY:
    pw_beam_loader_emit(loader, PW_BEAM_OP_HAS_EXACTLY, "jsu",
                        (pw_beam_operand[]){operands[0], operands[1], items[0]});
    break;
  case INTEGER:
  case BINARY: {
    unsigned type = kind == INTEGER ? PW_BEAM_SEGMENT_INTEGER : PW_BEAM_SEGMENT_BINARY;
    emit_read(loader, operands, make_format(loader, type, items[3], items[1]),
              size_constant(loader, items[2]), &items[4]);
    break;
  }
  case SKIP:
    emit_read(loader, operands, whole_format(1), size_constant(loader, items[0]), NULL);
    break;
  case TAIL:
    pw_beam_loader_emit(loader, PW_BEAM_OP_GET_REST, "sd",
                        (pw_beam_operand[]){operands[1], items[2]});
    break;
  default: emit_number(loader, operands, items[1], items[2]);
  }
}

void pw_beam_rewrite_match(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                           const pw_beam_operand *operands) {
  static const struct {
    const char *name;
    size_t arity;
  } commands[COMMANDS] = {{"ensure_at_least", 2},
                          {"ensure_exactly", 1},
                          {"integer", 5},
                          {"binary", 5},
                          {"skip", 1},
                          {"get_tail", 3},
                          {"=:=", 3}};
  const pw_beam_operand *items = loader->items.items;
  for (size_t i = 0; i < loader->items.count;) {
    command kind = AT_LEAST;
    while (kind < COMMANDS && !pw_beam_loader_is_atom(loader, items[i], commands[kind].name))
      kind++;
    if (kind == COMMANDS || commands[kind].arity >= loader->items.count - i)
      pw_beam_loader_fail(
          loader,
          "unknown form of %s: it was compiled by a newer OTP than pathwise knows, or "
          "is corrupt",
          opcode->name);
    emit_command(loader, operands, kind, &items[i + 1]);
    i += 1 + commands[kind].arity;
  }
}
