/* The primitives other than libm and the heap: copying, checks, ending the program, and floats as
 * text. */
#include "lang/c/ir/cost.h"
#include "lang/c/vm/explain.h"
#include "lang/c/vm/primitives/heap.h"
#include "lang/c/vm/primitives/requirements.h"
#include "lang/c/vm/primitives/streams.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PRECISION = 100000 };

/* For memmove and memset, which share their first and last parameters and their result. False if
 * there is nothing to write. */
static bool begin_writing(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result,
                          uint64_t *size, pw_c_access *to) {
  *result = arguments[0];
  if (!pw_c_check_length(machine, arguments, arguments + 2, "write", PW_C_AT_CHECK) ||
      !pw_c_concretize_number(machine, arguments + 2, size) || !*size ||
      !pw_c_resolve_pointer(machine, arguments, *size, "write", to))
    return false;
  if (!(machine->at->flags & PW_C_UNCOUNTED))
    pw_c_charge(machine, PW_COST_STEPS, pw_c_copy_cost(*size));
  return true;
}

/* Compilers copy a structure onto itself with memcpy, so that much is allowed. */
static bool check_apart(pw_machine *machine, const pw_c_access *to, const pw_c_access *from) {
  uint32_t distance = PW_MAX(to->offset, from->offset) - PW_MIN(to->offset, from->offset);
  if (!machine->path->wants.finds_faults || to->object != from->object || !distance ||
      distance >= to->size)
    return true;
  pw_c_detail_object(machine, to->object);
  machine->path->outcome.reason = "overlap";
  pw_path_end(machine->path, PW_END_OUT_OF_BOUNDS,
              "memcpy of %u bytes from offset %u to offset %u of one object, which overlap",
              to->size, from->offset, to->offset);
  return false;
}

static void run_copy(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result,
                     bool may_overlap) {
  uint64_t size;
  pw_c_access to, from;
  if (pw_c_check_length(machine, arguments + 1, arguments + 2, "read", PW_C_AT_SECOND_CHECK) &&
      begin_writing(machine, arguments, result, &size, &to) &&
      pw_c_resolve_pointer(machine, arguments + 1, size, "read", &from) &&
      (may_overlap || check_apart(machine, &to, &from)))
    pw_c_copy(machine, &to, &from, (uint32_t)size);
}

/* Fills part of a large block without fixing the length. False if this is no such fill. */
static bool fill_symbolically(pw_machine *machine, const pw_c_slot *arguments) {
  enum { LONGEST_FIXED = 64 };
  uint64_t number = (uint64_t)arguments->bits >> 32;
  if (!machine->path->wants.keeps_symbolic || !arguments[2].term || arguments->term ||
      number >= machine->memory.objects.count)
    return false;
  pw_c_object *object = &machine->memory.objects.items[number];
  pw_c_access access = {.object = (uint32_t)number,
                        .offset = pw_c_offset_of(object, (uint64_t)arguments->bits)};
  uint32_t room = object->symbolic_size ? PW_C_MAX_OBJECT : object->size;
  if (room < (uint64_t)access.offset + LONGEST_FIXED || object->is_out_of_scope ||
      object->kind == PW_C_READ_ONLY)
    return false;
  pw_c_slot byte = arguments[1];
  if (!access.offset && object->symbolic_size == pw_c_term_of(machine, arguments + 2, 64))
    pw_c_drop_written(&machine->memory, object);
  bool changes_nothing =
      !object->size && !object->has_updates && !object->written && !byte.term && !byte.bits;
  if (pw_c_check_length(machine, arguments, arguments + 2, "write", PW_C_AT_CHECK) &&
      !changes_nothing)
    pw_c_updates_add(machine, (pw_c_update){access, pw_c_term_of(machine, &byte, 8),
                                            pw_c_term_of(machine, arguments + 2, 64)});
  return true;
}

static void run_memset(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  uint64_t size;
  pw_c_access to;
  *result = arguments[0];
  if (!fill_symbolically(machine, arguments) &&
      begin_writing(machine, arguments, result, &size, &to))
    pw_c_fill(machine, &to, arguments + 1, (uint32_t)size);
}

/* As much of the program's string as is concrete, which may not end in a NUL. */
static const char *concrete_text(const pw_machine *machine, const pw_c_slot *text, int *length) {
  uint64_t number = (uint64_t)text->bits >> 32;
  *length = 0;
  if (text->term || number >= machine->memory.objects.count) return "";
  const pw_c_object *object = &machine->memory.objects.items[number];
  uint32_t offset = pw_c_offset_of(object, (uint64_t)text->bits), end = offset;
  while (end < object->size && object->bytes[end] && !pw_c_any_symbolic(object, end, 1)) end++;
  *length = (int)(end - offset);
  return *length ? (const char *)object->bytes + offset : "";
}

static void end_quoting(pw_machine *machine, pw_end end, const char *before,
                        const pw_c_slot *text) {
  int length;
  const char *bytes = concrete_text(machine, text, &length);
  pw_path_end(machine->path, end, "%s%.*s", before, length, bytes);
}

static void note_assumption(pw_machine *machine, const pw_c_slot *text) {
  if (!pw_c_is_new_note(machine, (uint64_t)text->bits)) return;
  int length;
  const char *bytes = concrete_text(machine, text, &length);
  pw_path_note(machine->path, PW_NOTE_ASSUMPTION, "%.*s", length, bytes);
}

static void require_range(pw_machine *machine, const pw_c_slot *arguments, bool writes) {
  const char *verb = writes ? "write" : "read";
  pw_c_slot start[2] = {arguments[0]}, size[2] = {arguments[1]};
  uint64_t pointer;
  if (size->term && start->term) {
    if (!pw_c_concretize_number(machine, start, &pointer)) return;
    pw_c_put(start, (int64_t)pointer, PW_NO_TERM);
  }
  pw_c_access access;
  if (!pw_c_check_length(machine, start, size, verb, PW_C_AT_SECOND_CHECK) ||
      (size->term && pw_c_is_within_reach(machine, (uint64_t)start->bits, writes)) ||
      !pw_c_decide(machine, PW_C_AT_DECISION, pw_c_term_of(machine, size, PW_SORT_BOOL)) ||
      !pw_c_resolve(machine, &(pw_c_address){.base = start}, size->term ? 1 : (uint64_t)size->bits,
                    verb, &access))
    return;
  if (writes) pw_c_check_writable(machine, access.object);
}

static bool write_number(pw_machine *machine, const pw_c_slot *pointer, pw_sort sort,
                         int64_t number) {
  pw_c_access access;
  return pw_c_resolve_pointer(machine, pointer, pw_c_size(sort), "write", &access) &&
         pw_c_write_bytes(machine, &access, &number, pw_c_size(sort));
}

static int format_real(char *text, size_t size, const char *format, int precision, bool is_long,
                       long double value) {
  return is_long ? snprintf(text, size, format, precision, value)
                 : snprintf(text, size, format, precision, (double)value);
}

static void run_format_float(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  enum { SIZE = 1, CONVERSION, PRECISION, ALTERNATE, IS_LONG, VALUE };
  uint64_t in[VALUE];
  pw_c_scalar bits;
  for (int i = SIZE; i < VALUE; i++)
    if (!pw_c_concretize_number(machine, arguments + i, &in[i])) return;
  if (!pw_c_concretize(machine, arguments + VALUE, PW_C_SORT_EXTENDED, &bits)) return;
  char conversion = (char)in[CONVERSION], format[8];
  int precision = (int)in[PRECISION];
  if (!conversion || !strchr("aAeEfFgG", conversion) || precision > MAX_PRECISION) {
    pw_path_end(machine->path, PW_END_UNSUPPORTED, "this format for a floating-point number");
    return;
  }
  (void)snprintf(format, sizeof format, "%%%s.*%s%c", in[ALTERNATE] ? "#" : "",
                 in[IS_LONG] ? "L" : "", conversion);
  long double value = pw_c_to_real(PW_C_SORT_EXTENDED, bits);
  result->bits = format_real(NULL, 0, format, precision, in[IS_LONG], value);
  size_t size = PW_MIN(in[SIZE], (size_t)result->bits + 1);
  pw_c_access access;
  if (!size || !pw_c_resolve_pointer(machine, arguments, size, "write", &access)) return;
  char *text = pw_memory_new(size, 1);
  format_real(text, size, format, precision, in[IS_LONG], value);
  pw_c_write_bytes(machine, &access, text, (uint32_t)size);
  free(text);
}

/* A concrete copy of the bytes, with a NUL after them, which the caller frees; or NULL. */
static char *concretize_text(pw_machine *machine, const pw_c_slot *pointer, uint64_t length) {
  pw_c_access access = {0};
  if (length && !pw_c_resolve_pointer(machine, pointer, length, "read", &access)) return NULL;
  char *text = pw_memory_new(length + 1, 1);
  for (uint64_t i = 0, byte; i < length; i++, access.offset++) {
    pw_c_slot value[2];
    pw_c_read(machine, &access, 8, value);
    if (!pw_c_concretize_number(machine, value, &byte)) {
      free(text);
      return NULL;
    }
    text[i] = (char)byte;
  }
  return text;
}

static void run_parse_float(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  enum { TEXT, LENGTH, SIZE, USED, OUT_OF_RANGE };
  uint64_t length, size;
  if (!pw_c_concretize_number(machine, arguments + LENGTH, &length) ||
      !pw_c_concretize_number(machine, arguments + SIZE, &size))
    return;
  char *text = concretize_text(machine, arguments + TEXT, length), *end;
  if (!text) return;
  errno = 0;
  long double value = size == 4   ? strtof(text, &end)
                      : size == 8 ? strtod(text, &end)
                                  : strtold(text, &end);
  bool out_of_range = errno == ERANGE;
  pw_c_set(result, PW_C_SORT_EXTENDED, pw_c_from_real(PW_C_SORT_EXTENDED, value));
  if (write_number(machine, arguments + USED, 64, end - text))
    write_number(machine, arguments + OUT_OF_RANGE, 32, out_of_range);
  free(text);
}

static void assume(pw_machine *machine, const pw_c_slot *argument) {
  pw_term condition = pw_c_term_of(machine, argument, PW_SORT_BOOL);
  if (condition == PW_FALSE)
    pw_path_end(machine->path, PW_END_INFEASIBLE, "an assumption does not hold");
  else if (condition != PW_TRUE)
    pw_path_assume(machine->path, condition);
}

static void check_poison(pw_machine *machine, const pw_c_slot *arguments) {
  pw_term happened = pw_c_term_of(machine, arguments, PW_SORT_BOOL);
  pw_c_check(machine, PW_C_AT_CHECK, pw_term_not(machine->terms, happened),
             arguments[1].bits ? PW_END_INVALID_SHIFT : PW_END_SIGNED_OVERFLOW);
}

void pw_c_run_primitive(pw_machine *machine, pw_c_builtin builtin, const pw_c_slot *arguments,
                        pw_c_slot *result) {
  switch ((pw_c_primitive)builtin.primitive) {
  case PW_C_PRIMITIVE_MALLOC: pw_c_run_malloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_CALLOC: pw_c_run_calloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_REALLOC: pw_c_run_realloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_ALIGNED_ALLOC: pw_c_run_aligned_alloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_FREE: pw_c_run_free(machine, arguments); break;
  case PW_C_PRIMITIVE_MEMCPY: run_copy(machine, arguments, result, false); break;
  case PW_C_PRIMITIVE_MEMMOVE: run_copy(machine, arguments, result, true); break;
  case PW_C_PRIMITIVE_MEMSET: run_memset(machine, arguments, result); break;
  case PW_C_PRIMITIVE_ABORT: pw_path_end(machine->path, PW_END_ABORT, "call to abort"); break;
  case PW_C_PRIMITIVE_EXIT:
  case PW_C_PRIMITIVE_EXIT_NOW:
  case PW_C_PRIMITIVE_EXIT_NOW_ISO: machine->path->outcome.end = PW_END_RETURNED; break;
  case PW_C_PRIMITIVE_ASSERT_FAIL:
    end_quoting(machine, PW_END_ASSERTION, "assertion failed: ", arguments);
    break;
  case PW_C_PRIMITIVE_UNSUPPORTED: end_quoting(machine, PW_END_UNSUPPORTED, "", arguments); break;
  case PW_C_PRIMITIVE_SETJMP:
  case PW_C_PRIMITIVE_SETJMP_ISO:
  case PW_C_PRIMITIVE_SETJMP_MASK: pw_c_run_setjmp(machine, arguments); break;
  case PW_C_PRIMITIVE_LONGJMP:
  case PW_C_PRIMITIVE_LONGJMP_ISO:
  case PW_C_PRIMITIVE_LONGJMP_MASK:
  case PW_C_PRIMITIVE_LONGJMP_CHECKED: pw_c_run_longjmp(machine, arguments); break;
  case PW_C_PRIMITIVE_FORMAT_FLOAT: run_format_float(machine, arguments, result); break;
  case PW_C_PRIMITIVE_PARSE_FLOAT: run_parse_float(machine, arguments, result); break;
  case PW_C_PRIMITIVE_INPUT: pw_c_run_input(machine, arguments, result); break;
  case PW_C_PRIMITIVE_ATTACH: break;
  case PW_C_PRIMITIVE_ASSUME: assume(machine, arguments); break;
  case PW_C_PRIMITIVE_NOTE_ASSUMPTION: note_assumption(machine, arguments); break;
  case PW_C_PRIMITIVE_REQUIRE_READABLE: require_range(machine, arguments, false); break;
  case PW_C_PRIMITIVE_REQUIRE_WRITABLE: require_range(machine, arguments, true); break;
  case PW_C_PRIMITIVE_REQUIRE_APART: pw_c_require_apart(machine, arguments); break;
  case PW_C_PRIMITIVE_REQUIRE_CHARACTER: pw_c_require_character(machine, arguments); break;
  case PW_C_PRIMITIVE_MISALIGNED: pw_c_fail_check(machine, PW_END_MISALIGNED, arguments); break;
  case PW_C_PRIMITIVE_SHIFT_OVERFLOW:
    pw_c_fail_check(machine, PW_END_SHIFT_OVERFLOW, arguments);
    break;
  case PW_C_PRIMITIVE_FLOAT_CONVERSION:
    pw_c_fail_check(machine, PW_END_FLOAT_CONVERSION, arguments);
    break;
  case PW_C_PRIMITIVE_POISONED: check_poison(machine, arguments); break;
  case PW_C_PRIMITIVE_MATH: pw_c_run_math(machine, builtin, arguments, result); break;
  case PW_C_NO_PRIMITIVE: break;
  }
}
