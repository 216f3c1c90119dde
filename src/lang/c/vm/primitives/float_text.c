#include "lang/c/vm/primitives/float_text.h"

#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/memory/concrete.h"
#include "lang/c/vm/memory/contents.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PRECISION = 100000 };

static bool write_number(pw_c_machine *machine, const pw_c_slot *pointer, pw_sort sort,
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

void pw_c_run_format_float(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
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
static char *concretize_text(pw_c_machine *machine, const pw_c_slot *pointer, uint64_t length) {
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

void pw_c_run_parse_float(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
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
