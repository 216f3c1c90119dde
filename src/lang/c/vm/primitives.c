/* The primitives other than libm: the heap, copying, ending the program, and floats as text. */
#include "lang/c/lower/cost.h"
#include "lang/c/vm/machine.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PRECISION = 100000 };

static uint32_t allocate(pw_machine *machine, uint64_t size, pw_c_slot *result) {
  uint32_t object = pw_c_new_object(machine, PW_C_HEAP, size);
  if (object) pw_c_charge(machine, PW_COST_BYTES, size);
  result->bits = pw_c_pointer_to(object);
  return object;
}

static void run_malloc(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  uint64_t size;
  if (pw_c_fix_number(machine, arguments, &size)) allocate(machine, size, result);
}

static void run_calloc(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  uint64_t count, each, size;
  if (pw_c_fix_number(machine, arguments, &count) &&
      pw_c_fix_number(machine, arguments + 1, &each) && !__builtin_mul_overflow(count, each, &size))
    allocate(machine, size, result);
}

/* The heap block that the pointer is the start of; 0 for a null pointer, or if the path has ended.
 */
static uint32_t block_to_free(pw_machine *machine, const pw_c_slot *argument) {
  uint64_t pointer;
  if (!pw_c_fix_number(machine, argument, &pointer) || !pointer) return 0;
  uint32_t number = pw_c_nearest_object(pointer);
  if (!number || number >= machine->memory.objects.count) {
    pw_path_end(machine->path, PW_END_INVALID_FREE, "free of a pointer to no object");
    return 0;
  }
  const pw_c_object *object = &machine->memory.objects.items[number];
  bool inside = (uint32_t)pointer != 0, heap = object->kind == PW_C_HEAP;
  if (heap && !inside && !object->dead) return number;
  char text[160];
  pw_c_describe_object(machine, number, text, sizeof text);
  pw_path_end(machine->path, PW_END_INVALID_FREE, "%s %s",
              inside ? "free of a pointer into"
              : heap ? "second free of"
                     : "free of",
              text);
  return 0;
}

static void run_free(pw_machine *machine, const pw_c_slot *arguments) {
  uint32_t object = block_to_free(machine, arguments);
  if (object) pw_c_kill_object(machine, object);
}

/* The block always moves, so that a stale pointer is caught whatever the sizes. */
static void run_realloc(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  uint64_t size;
  uint32_t old = block_to_free(machine, arguments);
  if (!pw_c_running(machine) || !pw_c_fix_number(machine, arguments + 1, &size)) return;
  uint32_t moved = size || !old ? allocate(machine, size, result) : 0;
  if (!old || !pw_c_running(machine)) return;
  uint32_t kept = (uint32_t)PW_MIN(size, machine->memory.objects.items[old].size);
  if (kept) pw_c_copy(machine, &(pw_c_spot){.object = moved}, &(pw_c_spot){.object = old}, kept);
  pw_c_charge(machine, PW_COST_STEPS, pw_c_copy_cost(kept));
  pw_c_kill_object(machine, old);
}

/* Checks a symbolic length against the room behind a pointer, so that an overrun is found with one
 * question rather than by trying every length. */
static bool check_length(pw_machine *machine, const pw_c_slot *pointer, const pw_c_slot *length,
                         uint32_t question) {
  uint64_t number = (uint64_t)pointer->bits >> 32;
  if (!length->term || pointer->term || number >= machine->memory.objects.count) return true;
  uint32_t size = machine->memory.objects.items[number].size, offset = (uint32_t)pointer->bits;
  if (!size || offset > size) return true;
  pw_c_slot room[2] = {{.bits = size - offset}};
  pw_term fits = pw_c_relate(machine, PW_C_LESS | PW_C_EQUAL, 64, length, room);
  return pw_c_check(machine, question, fits, PW_END_OUT_OF_BOUNDS);
}

/* For memmove and memset, which share their first and last parameters and their result. False if
 * there is nothing to write. */
static bool begin_writing(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result,
                          uint64_t *size, pw_c_spot *to) {
  *result = arguments[0];
  if (!check_length(machine, arguments, arguments + 2, PW_C_AT_CHECK) ||
      !pw_c_fix_number(machine, arguments + 2, size) || !*size ||
      !pw_c_reach(machine, arguments, *size, "write", to))
    return false;
  if (!(machine->at->flags & PW_C_UNCOUNTED))
    pw_c_charge(machine, PW_COST_STEPS, pw_c_copy_cost(*size));
  return true;
}

static void run_memmove(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  uint64_t size;
  pw_c_spot to, from;
  if (check_length(machine, arguments + 1, arguments + 2, PW_C_AT_SECOND_CHECK) &&
      begin_writing(machine, arguments, result, &size, &to) &&
      pw_c_reach(machine, arguments + 1, size, "read", &from))
    pw_c_copy(machine, &to, &from, (uint32_t)size);
}

static void run_memset(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  uint64_t size;
  pw_c_spot to;
  if (begin_writing(machine, arguments, result, &size, &to))
    pw_c_fill(machine, &to, arguments + 1, (uint32_t)size);
}

/* Ends the path with a message that holds as much of the program's string as is concrete. */
static void end_quoting(pw_machine *machine, pw_end end, const char *before,
                        const pw_c_slot *text) {
  uint64_t number = (uint64_t)text->bits >> 32;
  uint32_t offset = (uint32_t)text->bits, length = 0;
  const char *bytes = "";
  if (!text->term && number < machine->memory.objects.count) {
    const pw_c_object *object = &machine->memory.objects.items[number];
    if (offset < object->size) bytes = (const char *)object->bytes + offset;
    while (offset + length < object->size && bytes[length] &&
           !pw_c_any_marked(object, offset + length, 1))
      length++;
  }
  pw_path_end(machine->path, end, "%s%.*s", before, (int)length, bytes);
}

static bool write_number(pw_machine *machine, const pw_c_slot *pointer, pw_sort sort,
                         int64_t number) {
  pw_c_spot spot;
  return pw_c_reach(machine, pointer, pw_c_size(sort), "write", &spot) &&
         pw_c_write_bytes(machine, &spot, &number, pw_c_size(sort));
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
    if (!pw_c_fix_number(machine, arguments + i, &in[i])) return;
  if (!pw_c_fix(machine, arguments + VALUE, PW_C_SORT_EXTENDED, &bits)) return;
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
  pw_c_spot spot;
  if (!size || !pw_c_reach(machine, arguments, size, "write", &spot)) return;
  char *text = pw_memory_new(size, 1);
  format_real(text, size, format, precision, in[IS_LONG], value);
  pw_c_write_bytes(machine, &spot, text, (uint32_t)size);
  free(text);
}

/* A concrete copy of the bytes, with a NUL after them, which the caller frees; or NULL. */
static char *fix_text(pw_machine *machine, const pw_c_slot *pointer, uint64_t length) {
  pw_c_spot spot = {0};
  if (length && !pw_c_reach(machine, pointer, length, "read", &spot)) return NULL;
  char *text = pw_memory_new(length + 1, 1);
  for (uint64_t i = 0, byte; i < length; i++, spot.offset++) {
    pw_c_slot value[2];
    pw_c_read(machine, &spot, 8, value);
    if (!pw_c_fix_number(machine, value, &byte)) {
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
  if (!pw_c_fix_number(machine, arguments + LENGTH, &length) ||
      !pw_c_fix_number(machine, arguments + SIZE, &size))
    return;
  char *text = fix_text(machine, arguments + TEXT, length), *end;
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

void pw_c_run_primitive(pw_machine *machine, pw_c_builtin builtin, const pw_c_slot *arguments,
                        pw_c_slot *result) {
  switch ((pw_c_primitive)builtin.primitive) {
  case PW_C_PRIMITIVE_MALLOC: run_malloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_CALLOC: run_calloc(machine, arguments, result); break;
  case PW_C_PRIMITIVE_REALLOC: run_realloc(machine, arguments, result); break;
  /* Every object starts at a multiple of 2^32. */
  case PW_C_PRIMITIVE_ALIGNED_ALLOC: run_malloc(machine, arguments + 1, result); break;
  case PW_C_PRIMITIVE_FREE: run_free(machine, arguments); break;
  case PW_C_PRIMITIVE_MEMCPY:
  case PW_C_PRIMITIVE_MEMMOVE: run_memmove(machine, arguments, result); break;
  case PW_C_PRIMITIVE_MEMSET: run_memset(machine, arguments, result); break;
  case PW_C_PRIMITIVE_ABORT: pw_path_end(machine->path, PW_END_ABORT, "call to abort"); break;
  case PW_C_PRIMITIVE_EXIT:
  case PW_C_PRIMITIVE_EXIT_NOW:
  case PW_C_PRIMITIVE_EXIT_NOW_ISO: machine->path->outcome.end = PW_END_RETURNED; break;
  case PW_C_PRIMITIVE_ASSERT_FAIL:
    end_quoting(machine, PW_END_ASSERTION, "assertion failed: ", arguments);
    break;
  case PW_C_PRIMITIVE_UNSUPPORTED: end_quoting(machine, PW_END_UNSUPPORTED, "", arguments); break;
  case PW_C_PRIMITIVE_FORMAT_FLOAT: run_format_float(machine, arguments, result); break;
  case PW_C_PRIMITIVE_PARSE_FLOAT: run_parse_float(machine, arguments, result); break;
  case PW_C_PRIMITIVE_ASSUME: assume(machine, arguments); break;
  case PW_C_PRIMITIVE_MATH: pw_c_run_math(machine, builtin, arguments, result); break;
  case PW_C_NO_PRIMITIVE: break;
  }
}
