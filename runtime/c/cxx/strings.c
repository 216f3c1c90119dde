/* std::string is all in its header. This stands in for one member; see passes/redirect_calls.c. */
#include "cxx.h"

bool __pw_is_outside_string(const string *self, const char *pointer) {
  return (uintptr_t)pointer - (uintptr_t)self->bytes > self->size;
}
