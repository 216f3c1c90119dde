#include "lang/c/entry/infer.h"

#include "explore/call/scalar.h"
#include "lang/c/entry/types.h"

#include <fnmatch.h>
#include <string.h>

/* What an integer beside an array stands for, going by its name. */
static const struct {
  const char *value;
  const char *patterns[24];
} roles[] = {
    {"n", {"[nm]",  "[nm][0-9abxy]", "n_*",    "*_n",    "num_*", "num[A-Z]*", "*len",
           "len*",  "*length*",      "*size",  "size*",  "*sz",   "*count",    "cnt",
           "nmemb", "nelem*",        "nitems", "nbytes", "end",   "cap",       "*capacity"}},
    {"0", {"l", "lo", "low", "left", "start", "begin", "first"}},
    {"n-1", {"[hr]", "hi", "high", "right", "last"}},
};

static const char *role_of(const char *name, pw_c_canonical_type canonical) {
  if (canonical.class != PW_C_CLASS_INTEGER || canonical.size == 1) return NULL;
  for (size_t i = 0; i < PW_COUNT(roles); i++)
    for (const char *const *pattern = roles[i].patterns; *pattern; pattern++)
      if (fnmatch(*pattern, name, strstr(*pattern, "A-Z") ? 0 : FNM_CASEFOLD) == 0)
        return roles[i].value;
  return NULL;
}

static const char *role_by_name(const pw_c_parameter *parameter) {
  return role_of(parameter->name, parameter->canonical);
}

static bool is_text(const pw_c_parameter *parameter) {
  return parameter->element.class == PW_C_CLASS_INTEGER && !strcmp(parameter->element.name, "char");
}

static bool is_pointer(const pw_c_parameter *parameter) {
  return parameter->canonical.class == PW_C_CLASS_POINTER;
}

/* A pointer to a structure is to one of them, unless a length follows it and they are flat. */
static bool is_sequence(const pw_c_signature *signature, size_t index) {
  const pw_c_parameter *parameter = &signature->parameters[index];
  if (!is_pointer(parameter) || parameter->element.class == PW_C_CLASS_FUNCTION) return false;
  if (!parameter->is_grouped) return parameter->element.class != PW_C_CLASS_POINTER;
  const char *next = index + 1 < signature->count ? role_by_name(parameter + 1) : NULL;
  return next && !strcmp(next, "n") && parameter->is_flat;
}

/* The constant to pass for this parameter, or NULL if it is an input. */
static const char *constant_for(const pw_c_signature *signature, size_t index) {
  const pw_c_parameter *parameter = &signature->parameters[index];
  bool has_pointer = false, has_named_role = false;
  for (size_t i = 0; i < signature->count; i++) {
    has_pointer |= is_sequence(signature, i);
    has_named_role |= role_by_name(&signature->parameters[i]) != NULL;
  }
  if (!has_pointer) return NULL;
  if (has_named_role) return role_by_name(parameter);
  if (!index || parameter->canonical.class != PW_C_CLASS_INTEGER || parameter->canonical.size == 1)
    return NULL;
  const pw_c_parameter *before = parameter - 1;
  /* An int after a string is as likely a character or a flag as a length. */
  bool may_measure = !is_text(before) || parameter->canonical.size == sizeof(size_t);
  return is_sequence(signature, index - 1) && may_measure ? "n" : NULL;
}

static const pw_scalar *scalar_for(pw_c_canonical_type canonical) {
  if (canonical.class == PW_C_CLASS_BOOL) return pw_scalar_find("bool");
  if (canonical.class == PW_C_CLASS_VOID) return pw_scalar_find("unsigned char");
  bool is_number = canonical.class == PW_C_CLASS_INTEGER || canonical.class == PW_C_CLASS_FLOAT;
  return is_number ? pw_scalar_find(canonical.name) : NULL;
}

/* ---- Writing the call ---- */

enum { MOST_DEPTH = 4, MOST_LINKS = 2, MOST_STRUCTURES = 64, MOST_LISTED = 4096 };

typedef struct writer {
  pw_arena *arena;
  pw_text *call;
  pw_c_varying *varying;
  const pw_names *paths;
  size_t structures, streams;
  LLVMValueRef open[MOST_DEPTH]; /* the structures being written, outermost first */
  size_t depth;
} writer;

static bool write_value(writer *self, const pw_c_signature *group, size_t index, const char *name);

static pw_c_signature read_members(writer *self, LLVMValueRef structure) {
  pw_c_signature group = {0};
  size_t count;
  LLVMValueRef *members = pw_c_type_members(self->arena, structure, &count);
  group.parameters = pw_arena_new(self->arena, count + 1, sizeof(pw_c_parameter));
  for (size_t i = 0; i < count; i++) {
    pw_c_parameter *member = &group.parameters[group.count++];
    member->name = pw_c_type_name(self->arena, members[i]);
    pw_c_type_read(self->arena, pw_c_type_base(self->arena, members[i]), member);
  }
  return group;
}

/* A member that cannot be filled is left out, and so is zero. */
static void write_members(writer *self, LLVMValueRef structure, const char *prefix) {
  pw_c_signature group = read_members(self, structure);
  for (size_t i = 0; i < group.count; i++) {
    const pw_c_parameter *member = &group.parameters[i];
    if (!*member->name) {
      if (member->canonical.class == PW_C_CLASS_OTHER)
        write_members(self, pw_c_type_underlying(self->arena, member->type), prefix);
      continue;
    }
    size_t before = self->call->size;
    bool is_first = self->call->bytes[before - 1] == '{';
    pw_text_format(self->call, "%s.%s = ", is_first ? "" : ", ", member->name);
    if (write_value(self, &group, i, pw_arena_format(self->arena, "%s_%s", prefix, member->name)))
      continue;
    self->call->size = before;
    self->call->bytes[before] = '\0';
  }
}

/* `opening` is what comes before the brace. */
static bool write_structure(writer *self, LLVMValueRef structure, const char *opening,
                            const char *name) {
  size_t links = 0;
  for (size_t i = 0; i < self->depth; i++) links += self->open[i] == structure;
  if (links == MOST_LINKS) self->varying->links = MOST_LINKS;
  if (!pw_c_type_canonical(self->arena, structure).size || self->depth == MOST_DEPTH ||
      links == MOST_LINKS || ++self->structures > MOST_STRUCTURES)
    return false;
  self->open[self->depth++] = structure;
  pw_text_format(self->call, "%s{", opening);
  write_members(self, structure, name);
  pw_text_add(self->call, "}");
  self->depth--;
  return true;
}

/* The type of the numbers that an array is made of, and their count; or NULL. */
static const pw_scalar *array_elements(writer *self, LLVMValueRef array, size_t *count) {
  size_t size = pw_c_type_canonical(self->arena, array).size;
  while (pw_c_type_is_array(array))
    array = pw_c_type_underlying(self->arena, pw_c_type_base(self->arena, array));
  pw_c_canonical_type element = pw_c_type_canonical(self->arena, array);
  *count = element.size ? size / element.size : 0;
  return *count ? scalar_for(element) : NULL;
}

/* The length of a structure's one array of numbers; or 0. */
static size_t room_in(writer *self, const pw_c_signature *group) {
  size_t room = 0, arrays = 0;
  for (size_t i = 0; self->depth && i < group->count; i++) {
    LLVMValueRef type = pw_c_type_underlying(self->arena, group->parameters[i].type);
    if (pw_c_type_is_array(type)) arrays += array_elements(self, type, &room) ? 1 : 2;
  }
  return arrays == 1 ? room : 0;
}

/* The most that an integer named like a length can be, if it counts an array member; else 0. */
static size_t room_for(writer *self, const pw_c_signature *group, size_t index) {
  const char *role = role_by_name(&group->parameters[index]);
  bool is_beside_sequence = (index && is_sequence(group, index - 1)) ||
                            (index + 1 < group->count && is_sequence(group, index + 1));
  return role && !strcmp(role, "n") && !is_beside_sequence ? room_in(self, group) : 0;
}

static bool is_result(const pw_c_parameter *parameter) {
  static const char *const patterns[] = {"out*", "*out", "res*", "ret*", "end*", "err*"};
  for (size_t i = 0; i < PW_COUNT(patterns); i++)
    if (fnmatch(patterns[i], parameter->name, FNM_CASEFOLD) == 0) return true;
  return false;
}

/* ---- Which inputs may be shorter than n ---- */

typedef enum measure { UNMEASURED, PERHAPS_MEASURED, MEASURED } measure;

/* A length is of the sequence just before it, or else of the one just after. It may also be of the
 * others in that row; and of any, if it stands beside none. */
static measure measure_by(const pw_c_signature *group, size_t length, size_t index) {
  size_t first = length, end = length;
  while (first && constant_for(group, first - 1)) first--;
  while (end < group->count && constant_for(group, end)) end++;
  bool looks_back = first && is_sequence(group, first - 1);
  if (!looks_back && (end == group->count || !is_sequence(group, end))) return PERHAPS_MEASURED;
  size_t nearest = looks_back ? first - 1 : end;
  if (index == nearest) return MEASURED;
  if (looks_back != (index < nearest)) return UNMEASURED;
  for (size_t i = PW_MIN(index, nearest); i < PW_MAX(index, nearest); i++)
    if (!is_sequence(group, i)) return UNMEASURED;
  return PERHAPS_MEASURED;
}

/* Room for a result, or an array whose length the function is not told, stays as long as it can. */
static void note_length(writer *self, const pw_c_signature *group, size_t index, const char *name,
                        bool is_string) {
  const pw_c_parameter *value = &group->parameters[index];
  measure found = UNMEASURED;
  for (size_t i = 0; i < group->count; i++) {
    const char *constant = room_for(self, group, i) ? NULL : constant_for(group, i);
    if (!constant || *constant != 'n') continue;
    found = PW_MAX(found, measure_by(group, i, index));
    self->varying->passes_last |= !strcmp(constant, "n-1");
  }
  bool is_constant = value->type && strstr(pw_c_type_spell(self->arena, value->type), "const");
  bool is_output =
      !is_constant && (is_result(value) || !fnmatch("d*st*", value->name, FNM_CASEFOLD));
  if (found == MEASURED || (found == PERHAPS_MEASURED && is_string && is_constant))
    pw_names_intern(&self->varying->measured, name, strlen(name));
  else if (found == UNMEASURED && is_string && !is_output)
    pw_names_intern(&self->varying->strings, name, strlen(name));
}

/* ---- Values ---- */

static bool write_aggregate(writer *self, const pw_c_parameter *value, const char *name) {
  LLVMValueRef type = pw_c_type_underlying(self->arena, value->type);
  if (!pw_c_type_is_array(type)) {
    const char *spelling = pw_c_type_spell(self->arena, value->type);
    return write_structure(self, type,
                           self->depth ? "" : pw_arena_format(self->arena, "(%s)", spelling), name);
  }
  size_t count;
  const pw_scalar *element = array_elements(self, type, &count);
  if (!element || count > MOST_LISTED) return false;
  /* Text keeps room for its NUL. */
  bool is_string = !strcmp(element->name, "char") && count > 1;
  pw_text_format(self->call, "{...%s %s[%zu]}", element->name, name, count - is_string);
  return true;
}

static bool write_pointer_to_group(writer *self, const pw_c_signature *group, size_t index,
                                   const char *name) {
  const pw_c_parameter *value = &group->parameters[index];
  LLVMValueRef pointee =
      pw_c_type_base(self->arena, pw_c_type_underlying(self->arena, value->type));
  LLVMValueRef structure = pw_c_type_underlying(self->arena, pointee);
  size_t size = pw_c_type_canonical(self->arena, structure).size;
  const pw_scalar *element = scalar_for(value->element);
  if (size && (is_sequence(group, index) || (element && pw_c_type_is_array(structure)))) {
    if (!element) element = pw_scalar_find("unsigned char");
    pw_text_format(self->call, "%s %s[n][%zu]", element->name, name,
                   size / pw_scalar_size(element->sort));
    note_length(self, group, index, name, false);
    return true;
  }
  const char *spelling = pw_c_type_spell(self->arena, pointee);
  if (!strcmp(spelling, "FILE")) {
    if (strstr(name, "out") || strstr(name, "log") || !fnmatch("d*st*", name, FNM_CASEFOLD))
      pw_text_add(self->call, "stdout");
    else if (self->depth || !self->streams++)
      pw_text_add(self->call, "stdin");
    else
      pw_text_format(self->call, "file %s[n]", name);
    return true;
  }
  /* Only a typedef of the pointer names a structure that has no tag. */
  if (pw_text_ends_with(spelling, " "))
    spelling = pw_arena_format(self->arena, "__typeof__(*(%s)0)",
                               pw_c_type_spell(self->arena, value->type));
  return !pw_c_type_is_array(structure) &&
         write_structure(self, structure, pw_arena_format(self->arena, "&(%s)", spelling), name);
}

/* Whether it points to one length, which the function fills in or counts up. */
static bool is_length_result(const pw_c_signature *group, size_t index) {
  const pw_c_parameter *value = &group->parameters[index];
  const char *role = is_pointer(value) ? role_of(value->name, value->element) : NULL;
  bool is_measured = index + 1 < group->count && role_by_name(value + 1);
  /* One or two letters, as in `m`, are as likely a matrix. */
  return role && !strcmp(role, "n") && !is_measured && strlen(value->name) > 2 &&
         !pw_text_ends_with(value->name, "s") && !strstr(value->text, "const");
}

static bool write_value(writer *self, const pw_c_signature *group, size_t index, const char *name) {
  const pw_c_parameter *value = &group->parameters[index];
  size_t room = room_for(self, group, index);
  const char *constant = room ? NULL : constant_for(group, index);
  if (constant) {
    pw_text_add(self->call, constant);
    return true;
  }
  if (!self->depth && pw_names_find(self->paths, name, strlen(name)) != PW_NO_NAME) {
    pw_text_format(self->call, "file %s[n]", name);
    return true;
  }
  if (value->type && value->canonical.class == PW_C_CLASS_OTHER)
    return write_aggregate(self, value, name);
  if (value->is_grouped) return write_pointer_to_group(self, group, index, name);
  if (is_pointer(value) && value->element.class == PW_C_CLASS_POINTER) {
    pw_text_format(self->call, "&%s", name);
    return !self->depth && is_result(value);
  }
  if (!self->depth && is_length_result(group, index)) {
    pw_text_format(self->call, "&%s", name);
    return true;
  }
  const pw_scalar *type = scalar_for(is_pointer(value) ? value->element : value->canonical);
  if (!type) return false;
  const char *next = index + 1 < group->count ? constant_for(group, index + 1) : NULL;
  bool is_string = is_text(value) && !(next && !strcmp(next, "n"));
  pw_text_format(self->call, "%s %s%s", is_string ? "string" : type->name, name,
                 is_pointer(value) ? "[n]" : "");
  if (is_pointer(value)) note_length(self, group, index, name, is_string);
  if (room) pw_text_format(self->call, " in 0..%zu", room);
  return true;
}

bool pw_c_infer_call(const char *function, const pw_c_signature *signature, const pw_names *paths,
                     pw_text *call, pw_c_varying *varying, pw_error *error) {
  pw_arena arena = {0};
  writer self = {.arena = &arena, .call = call, .varying = varying, .paths = paths};
  pw_text_format(call, "%s(", function);
  size_t done = 0;
  for (; done < signature->count; done++) {
    if (done) pw_text_add(call, ", ");
    if (!write_value(&self, signature, done, signature->parameters[done].name)) break;
  }
  pw_text_add(call, ")");
  pw_arena_free(&arena);
  return done == signature->count ||
         pw_error_set(error,
                      "%s: cannot tell what to pass for '%s' in %s; write the call out, "
                      "as in 'sort(int a[n], n)', or wrap the function",
                      signature->place, signature->parameters[done].text, signature->text);
}
