#include "explore/call/sizes.h"

#include "base/text.h"
#include "explore/call/call.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static pw_named_size *find(const pw_named_sizes *sizes, const char *name) {
  for (size_t i = 0; i < sizes->count; i++)
    if (!strcmp(sizes->items[i].name, name)) return &sizes->items[i];
  return NULL;
}

static bool read_size(pw_named_sizes *sizes, const char *text, pw_error *error) {
  const char *equals = pw_call_skip_word(text);
  char *end = NULL;
  bool has_name = equals > text && !isdigit((unsigned char)*text) && *equals == '=';
  uint64_t value =
      has_name && isdigit((unsigned char)equals[1]) ? strtoull(equals + 1, &end, 10) : 0;
  if (!end || *end || value > INT32_MAX || !strncmp(text, "n=", 2))
    return pw_error_set(error,
                        "a further size is a name other than n and a whole number below "
                        "2^31, as in m=50; not '%s'",
                        text);
  const char *name = pw_arena_copy(&sizes->arena, text, (size_t)(equals - text));
  if (!find(sizes, name)) PW_PUSH(*sizes, (pw_named_size){.name = name});
  find(sizes, name)->value = value;
  return true;
}

bool pw_named_sizes_read(pw_named_sizes *sizes, const pw_strings *texts, pw_error *error) {
  for (size_t i = 0; i < texts->count; i++)
    if (!read_size(sizes, texts->items[i], error)) return false;
  return true;
}

const pw_named_size *pw_named_sizes_use(pw_named_sizes *sizes, const char *name) {
  pw_named_size *size = find(sizes, name);
  if (size) size->is_used = true;
  return size;
}

/* A member, an atom, a key, a function or a module may have the name of a size. */
static bool is_operand(const char *start, const char *end) {
  bool is_member = (start[-1] == '.' && start[-2] != '.') || (start[-1] == '>' && start[-2] == '-');
  bool is_qualifier = *end == ':' || *end == '(' || (*end == '.' && end[1] != '.');
  return !is_member && start[-1] != ':' && !is_qualifier;
}

const char *pw_named_sizes_apply(pw_named_sizes *sizes, const char *call, pw_error *error) {
  const char *open = strchr(call, '(');
  if (!open || !sizes->count) return call;
  pw_text text = {0};
  pw_text_append(&text, call, (size_t)(open + 1 - call));
  bool follows_type = false;
  for (const char *at = open + 1, *end; *at; at = end) {
    /* The parser will say what is wrong with a quote that never closes. */
    end = pw_call_skip_token(at, error);
    if (!end) end = strchr(at, '\0');
    const char *token = pw_arena_copy(&sizes->arena, at, (size_t)(end - at));
    const pw_named_size *size = is_operand(at, end) ? pw_named_sizes_use(sizes, token) : NULL;
    if (size && follows_type) {
      pw_error_set(error, "the call '%.300s': %s is both an input and a --size", call, token);
      pw_text_free(&text);
      return NULL;
    }
    if (size)
      pw_text_format(&text, "%" PRIu64, size->value);
    else
      pw_text_add(&text, token);
    if (!isspace((unsigned char)*at)) follows_type = pw_scalar_find(token) != NULL;
  }
  call = pw_arena_copy(&sizes->arena, text.bytes, text.size);
  pw_text_free(&text);
  return call;
}

bool pw_named_sizes_check(const pw_named_sizes *sizes, pw_error *error) {
  for (const pw_named_size *size = sizes->items; size < sizes->items + sizes->count; size++)
    if (!size->is_used)
      return pw_error_set(error,
                          "--size %s=%" PRIu64 ": the call has no %s; use it as in 'int a[%s]'",
                          size->name, size->value, size->name, size->name);
  return true;
}

void pw_named_sizes_free(pw_named_sizes *sizes) {
  PW_RELEASE(*sizes);
  pw_arena_free(&sizes->arena);
}
