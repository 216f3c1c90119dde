#include "lang/c/entry/files.h"

#include "lang/c/abi/streams.h"
#include "lang/c/entry/binding.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* Room is left for standard input, and for what carries the streams to a native run. */
enum { MOST_INPUTS = PW_MAX_INPUTS - 2 };

/* Each is one letter, so that a search soon makes an argument name it. */
static const char *const offered[] = {"A", "B"};

typedef struct collector {
  pw_c_files *files;
  const pw_call *call;
  pw_named_sizes *sizes;
  pw_text list;       /* the declarations, each after a comma */
  size_t input_count; /* of any kind */
  pw_names names;     /* likewise */
  pw_error *error;
} collector;

static void add(collector *self, const char *name, const char *shape, const char *path) {
  pw_text_format(&self->list, ", file %s%s", name, shape);
  pw_names_intern(&self->names, name, strlen(name));
  PW_PUSH(self->files->paths, path);
  self->input_count++;
}

static bool is_taken(const collector *self, const char *name) {
  return pw_names_find(&self->names, name, strlen(name)) != PW_NO_NAME;
}

static bool check_name(const collector *self, const char *given, const char *place) {
  char name[PW_C_NAME_SIZE];
  pw_c_stream_name(given, name);
  if (!strcmp(name, "stdin") || !strcmp(name, PW_C_OTHER_STREAMS))
    return pw_error_set(self->error, "'%.300s': the name %s is reserved", place, name);
  return !strcmp(name, given) ||
         pw_error_set(self->error, "'%.300s': a file's name is up to %d bytes of ASCII", place,
                      PW_C_NAME_SIZE - 1);
}

static bool add_passed(collector *self, pw_text *rest) {
  pw_c_files *files = self->files;
  pw_text_format(rest, "%s(", self->call->function);
  for (size_t i = 0; i < self->call->arguments.count; i++) {
    const pw_argument *argument = &self->call->arguments.items[i];
    const char *name = argument->name;
    if (i) pw_text_add(rest, ", ");
    if (pw_c_is_file(argument)) {
      if (!check_name(self, name, argument->text)) return false;
      add(self, name, strchr(argument->text, '['), pw_arena_format(&files->arena, "%s.bin", name));
      pw_text_format(rest, "\"%s\"", PW_LAST(files->paths));
      continue;
    }
    pw_text_add(rest, argument->text);
    if (argument->type) pw_names_intern(&self->names, name, strlen(name));
    self->input_count += argument->type != NULL;
  }
  pw_text_add(rest, ")");
  files->passed = files->paths.count;
  if (!files->passed) pw_text_clear(rest);
  return true;
}

bool pw_c_files_declares(const char *option) {
  return strchr(option, '[') && pw_text_ends_with(option, "]") && access(option, F_OK) != 0;
}

/* The input is named as the file is, with _ for what cannot be in an identifier. */
static bool add_placed(collector *self, const char *option) {
  pw_arena *arena = &self->files->arena;
  const char *shape = strrchr(option, '[');
  const char *path = pw_arena_copy(arena, option, (size_t)(shape - option));
  const char *last = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  if (!last[strspn(last, ".")])
    return pw_error_set(self->error, "--file '%.300s': the path names no file", option);
  char *name = pw_arena_format(arena, "%s%.*s", isdigit((unsigned char)*last) ? "_" : "",
                               PW_C_NAME_SIZE - 2, last);
  for (char *at = name; *at; at++)
    if (!isalnum((unsigned char)*at)) *at = '_';
  if (is_taken(self, name))
    return pw_error_set(self->error, "--file '%.300s': two inputs are named %s", option, name);
  add(self, name, shape, path);
  return check_name(self, name, option);
}

static bool collect(collector *self, const pw_strings *options, pw_text *rest) {
  pw_c_files *files = self->files;
  if (!add_passed(self, rest)) return false;
  for (size_t i = 0; i < options->count; i++)
    if (pw_c_files_declares(options->items[i]) && !add_placed(self, options->items[i]))
      return false;
  files->declared = files->paths.count;
  if (files->declared && self->input_count > MOST_INPUTS)
    return pw_error_set(self->error, "the limit is %d inputs where some are files", MOST_INPUTS);
  for (size_t i = 0; files->are_offered && i < PW_COUNT(offered); i++)
    if (self->input_count < MOST_INPUTS && !is_taken(self, offered[i]))
      add(self, offered[i], "[n]", offered[i]);
  if (!self->list.size) return true;
  const char *text = pw_arena_format(&files->arena, "files(%s)", self->list.bytes + strlen(", "));
  if (self->sizes) text = pw_named_sizes_apply(self->sizes, text, self->error);
  return text && pw_call_parse(text, &files->inputs, self->error);
}

bool pw_c_files_take(pw_c_files *files, const pw_call *call, const pw_strings *options,
                     pw_named_sizes *sizes, pw_text *rest, pw_error *error) {
  collector self = {files, call, sizes, .error = error};
  bool ok = collect(&self, options, rest);
  pw_text_free(&self.list);
  pw_names_free(&self.names);
  return ok;
}

bool pw_c_files_describe(const pw_c_files *files, bool is_exact, pw_inputs *inputs,
                         pw_error *error) {
  pw_inputs own;
  if (!files->declared) return true;
  if (!pw_call_describe(&files->inputs, inputs->size, &own, error)) return false;
  for (size_t k = 0; is_exact && k < files->declared; k++)
    inputs->items[inputs->count++] = own.items[k];
  return pw_inputs_elements(inputs) <= PW_MAX_ELEMENTS ||
         pw_error_set(error, "at n = %" PRIu64 " the inputs pass the limit of %d elements",
                      inputs->size, PW_MAX_ELEMENTS);
}

bool pw_c_files_is_outside(const char *path) { return *path == '/' || strstr(path, ".."); }

void pw_c_files_free(pw_c_files *files) {
  pw_call_free(&files->inputs);
  PW_RELEASE(files->paths);
  PW_RELEASE(files->copies);
  pw_arena_free(&files->arena);
}
