#include "lang/c/signature/roles.h"

#include <fnmatch.h>
#include <string.h>

/* What an integer beside an array stands for, going by its name. */
static const struct {
  const char *value;
  const char *patterns[24];
} roles[] = {
    {"n", {"[nm]",     "[nm][0-9abxy]", "n_*",   "*_n", "num_*",     "num[A-Z]*", "*len",  "len*",
           "*length*", "*size",         "size*", "*sz", "*count",    "cnt",       "nmemb", "nelem*",
           "nitems",   "nbytes",        "end",   "cap", "*capacity", "*argc"}},
    {"0", {"l", "lo", "low", "left", "start", "begin", "first"}},
    {"n-1", {"[hr]", "hi", "high", "right", "last"}},
};

const char *pw_c_role_of(const char *name, pw_c_canonical_type canonical) {
  if (canonical.class != PW_C_CLASS_INTEGER || canonical.size == 1) return NULL;
  for (size_t i = 0; i < PW_COUNT(roles); i++)
    for (const char *const *pattern = roles[i].patterns; *pattern; pattern++)
      if (fnmatch(*pattern, name, strstr(*pattern, "A-Z") ? 0 : FNM_CASEFOLD) == 0)
        return roles[i].value;
  return NULL;
}

const char *pw_c_role_by_name(const pw_c_parameter *parameter) {
  return pw_c_role_of(parameter->name, parameter->canonical);
}

bool pw_c_is_text(const pw_c_parameter *parameter) {
  return parameter->element.class == PW_C_CLASS_INTEGER && !strcmp(parameter->element.name, "char");
}

bool pw_c_is_pointer(const pw_c_parameter *parameter) {
  return parameter->canonical.class == PW_C_CLASS_POINTER;
}

bool pw_c_is_named(const char *name, const char *const *patterns) {
  while (*patterns && fnmatch(*patterns, name, FNM_CASEFOLD) != 0) patterns++;
  return *patterns != NULL;
}

bool pw_c_is_result(const pw_c_parameter *parameter) {
  return pw_c_is_named(parameter->name,
                       (const char *[]){"out*", "*out", "res*", "ret*", "end*", "err*", NULL});
}

bool pw_c_is_count(const pw_c_parameter *parameter) {
  const char *role = pw_c_role_by_name(parameter);
  return role && !strcmp(role, "n");
}

static bool is_counted(const pw_c_signature *signature, size_t index) {
  const pw_c_parameter *parameter = &signature->parameters[index];
  if (index && pw_c_is_count(parameter - 1)) return true;
  return index + 1 < signature->count && pw_c_is_count(parameter + 1);
}

bool pw_c_is_sequence(const pw_c_signature *signature, size_t index) {
  const pw_c_parameter *parameter = &signature->parameters[index];
  if (!pw_c_is_pointer(parameter) || parameter->element.class == PW_C_CLASS_FUNCTION ||
      parameter->container)
    return false;
  if (parameter->row_element.class)
    return !pw_c_is_result(parameter) && is_counted(signature, index);
  if (!parameter->is_grouped) return parameter->element.class != PW_C_CLASS_POINTER;
  const char *next = index + 1 < signature->count ? pw_c_role_by_name(parameter + 1) : NULL;
  return next && !strcmp(next, "n") && parameter->is_flat;
}

const char *pw_c_constant_for(const pw_c_signature *signature, size_t index) {
  const pw_c_parameter *parameter = &signature->parameters[index];
  bool has_pointer = false, has_named_role = false;
  for (size_t i = 0; i < signature->count; i++) {
    has_pointer |= pw_c_is_sequence(signature, i);
    has_named_role |= pw_c_role_by_name(&signature->parameters[i]) != NULL;
  }
  if (!has_pointer) return NULL;
  if (has_named_role) return pw_c_role_by_name(parameter);
  if (!index || parameter->canonical.class != PW_C_CLASS_INTEGER || parameter->canonical.size == 1)
    return NULL;
  const pw_c_parameter *before = parameter - 1;
  /* An int after a string is as likely a character or a flag as a length. */
  bool may_measure = !pw_c_is_text(before) || parameter->canonical.size == sizeof(size_t);
  return pw_c_is_sequence(signature, index - 1) && may_measure ? "n" : NULL;
}

pw_c_measure pw_c_measure_by(const pw_c_signature *group, size_t length, size_t index) {
  size_t first = length, end = length;
  while (first && pw_c_constant_for(group, first - 1)) first--;
  while (end < group->count && pw_c_constant_for(group, end)) end++;
  bool looks_back = first && pw_c_is_sequence(group, first - 1);
  if (!looks_back && (end == group->count || !pw_c_is_sequence(group, end)))
    return PW_C_PERHAPS_MEASURED;
  size_t nearest = looks_back ? first - 1 : end;
  if (index == nearest) return PW_C_MEASURED;
  if (looks_back != (index < nearest)) return PW_C_UNMEASURED;
  for (size_t i = PW_MIN(index, nearest); i < PW_MAX(index, nearest); i++)
    if (!pw_c_is_sequence(group, i)) return PW_C_UNMEASURED;
  return PW_C_PERHAPS_MEASURED;
}
