#include "lang/c/abi/primitives.h"

#include "base/memory.h"

#include <string.h>

pw_c_builtin pw_c_find_primitive(const char *name) {
#define X(id, name) name,
  static const char *const plain[] = {"", PW_C_PRIMITIVES(X)};
#undef X
#define X(name, shape) {#name, #name "f", #name "l"},
  static const char *const math[][3] = {PW_C_MATH(X)};
#undef X
  for (size_t i = 1; i < PW_COUNT(plain); i++)
    if (strcmp(name, plain[i]) == 0) return (pw_c_builtin){.primitive = (uint8_t)i};
  for (size_t i = 0; i < PW_COUNT(math); i++)
    for (size_t precision = 0; precision < PW_COUNT(math[i]); precision++)
      if (strcmp(name, math[i][precision]) == 0)
        return (pw_c_builtin){PW_C_PRIMITIVE_MATH, (uint8_t)i, (uint8_t)precision};
  return (pw_c_builtin){0};
}
