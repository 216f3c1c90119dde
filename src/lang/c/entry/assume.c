#include "lang/c/entry/assume.h"

#include "explore/scalar.h"

#include <fnmatch.h>
#include <string.h>

/* What an integer beside an array stands for, going by its name. */
static const struct {
  const char *value;
  const char *patterns[20];
} roles[] = {
    {"n",
     {"[nm]", "[nm][0-9abxy]", "n_*", "*_n", "num_*", "num[A-Z]*", "*len", "len*", "*length*",
      "*size", "size*", "*sz", "*count", "cnt", "nmemb", "nelem*", "nitems", "nbytes", "end"}},
    {"0", {"l", "lo", "low", "left", "start", "begin", "first"}},
    {"n-1", {"[hr]", "hi", "high", "right", "last"}},
};

static const char *role_by_name(const pw_c_parameter *parameter) {
  if (parameter->shape.class != PW_C_CLASS_INTEGER || parameter->shape.size == 1) return NULL;
  for (size_t i = 0; i < PW_COUNT(roles); i++)
    for (const char *const *pattern = roles[i].patterns; *pattern; pattern++)
      if (fnmatch(*pattern, parameter->name, strstr(*pattern, "A-Z") ? 0 : FNM_CASEFOLD) == 0)
        return roles[i].value;
  return NULL;
}

static bool is_text(const pw_c_parameter *parameter) {
  return parameter->element.class == PW_C_CLASS_INTEGER && !strcmp(parameter->element.name, "char");
}

/* The constant to pass for this parameter, or NULL if it is an input. */
static const char *constant_for(const pw_c_signature *signature, size_t index) {
  const pw_c_parameter *parameter = &signature->parameters[index];
  bool has_pointer = false, has_named_role = false;
  for (size_t i = 0; i < signature->count; i++) {
    has_pointer |= signature->parameters[i].shape.class == PW_C_CLASS_POINTER;
    has_named_role |= role_by_name(&signature->parameters[i]) != NULL;
  }
  if (!has_pointer) return NULL;
  if (has_named_role) return role_by_name(parameter);
  if (!index || parameter->shape.class != PW_C_CLASS_INTEGER || parameter->shape.size == 1)
    return NULL;
  const pw_c_parameter *before = parameter - 1;
  /* An int after a string is as likely a character or a flag as a length. */
  bool may_measure = !is_text(before) || parameter->shape.size == sizeof(size_t);
  return before->shape.class == PW_C_CLASS_POINTER && may_measure ? "n" : NULL;
}

static const pw_scalar *scalar_for(pw_c_shape shape) {
  if (shape.class == PW_C_CLASS_BOOL) return pw_scalar_find("bool");
  if (shape.class == PW_C_CLASS_VOID) return pw_scalar_find("unsigned char");
  bool is_number = shape.class == PW_C_CLASS_INTEGER || shape.class == PW_C_CLASS_FLOAT;
  return is_number ? pw_scalar_find(shape.name) : NULL;
}

static bool write_argument(const pw_c_signature *signature, size_t index, pw_text *call) {
  const pw_c_parameter *parameter = &signature->parameters[index];
  const char *constant = constant_for(signature, index);
  if (constant) {
    pw_text_add(call, constant);
    return true;
  }
  bool is_pointer = parameter->shape.class == PW_C_CLASS_POINTER;
  const pw_scalar *type = scalar_for(is_pointer ? parameter->element : parameter->shape);
  if (!type || parameter->is_grouped) return false;
  const char *next = index + 1 < signature->count ? constant_for(signature, index + 1) : NULL;
  bool is_string = is_text(parameter) && !(next && !strcmp(next, "n"));
  pw_text_format(call, "%s %s%s", is_string ? "string" : type->name, parameter->name,
                 is_pointer ? "[n]" : "");
  return true;
}

bool pw_c_assume_call(const char *function, const pw_c_signature *signature, pw_text *call,
                      pw_error *error) {
  pw_text_format(call, "%s(", function);
  for (size_t i = 0; i < signature->count; i++) {
    if (i) pw_text_add(call, ", ");
    if (!write_argument(signature, i, call))
      return pw_error_set(error,
                          "%s: cannot tell what to pass for '%s' in %s; write the call out, "
                          "as in 'sort(int a[n], n)', or wrap the function",
                          signature->place, signature->parameters[i].text, signature->text);
  }
  pw_text_add(call, ")");
  return true;
}
