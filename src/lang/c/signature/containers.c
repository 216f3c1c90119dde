#include "lang/c/signature/containers.h"

#include "explore/call/scalar.h"

#include <string.h>

void pw_c_read_container(pw_arena *arena, pw_c_parameter *parameter) {
  static const char *const templates[] = {"basic_string<", "basic_string_view<", "vector<",
                                          "span<"};
  const char *name =
      parameter->canonical.class == PW_C_CLASS_OTHER ? parameter->canonical.name : "";
  for (size_t i = 0; i < PW_COUNT(templates); i++) {
    size_t size = strlen(templates[i]);
    if (strncmp(name, templates[i], size) != 0) continue;
    const pw_scalar *element =
        pw_scalar_find(pw_arena_copy(arena, name + size, strcspn(name + size, ",>")));
    if (!element) return;
    pw_c_class class = element->kind == PW_SCALAR_BOOL   ? PW_C_CLASS_BOOL
                       : pw_sort_is_float(element->sort) ? PW_C_CLASS_FLOAT
                                                         : PW_C_CLASS_INTEGER;
    parameter->container = pw_arena_format(arena, "std::%s", name);
    parameter->element = (pw_c_canonical_type){class, pw_scalar_size(element->sort), element->name};
    parameter->canonical = (pw_c_canonical_type){PW_C_CLASS_POINTER, sizeof(void *), name};
  }
}
