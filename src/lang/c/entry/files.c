#include "lang/c/entry/files.h"

#include "lang/c/abi/streams.h"
#include "lang/c/entry/binding.h"

#include <inttypes.h>
#include <string.h>

#define SUFFIX ".bin"

/* Each is one letter, so that a search soon makes an argument name it. */
static const char *const offered[] = {"A", "B"};

static bool is_taken(const pw_call *call, const char *name) {
  for (size_t i = 0; i < call->arguments.count; i++)
    if (call->arguments.items[i].type && !strcmp(call->arguments.items[i].name, name)) return true;
  return false;
}

static bool check_name(const pw_argument *file, pw_error *error) {
  char name[PW_C_NAME_SIZE];
  pw_c_stream_name(file->name, name);
  if (!strcmp(name, "stdin") || !strcmp(name, PW_C_OTHER_STREAMS))
    return pw_error_set(error, "the call's argument '%s': the name %s is reserved", file->text,
                        name);
  return !strcmp(name, file->name) ||
         pw_error_set(error,
                      "the call's argument '%.300s': a file's name is up to %d bytes of ASCII",
                      file->text, PW_C_NAME_SIZE - 1);
}

static void write_rest(const pw_call *call, pw_text *rest) {
  pw_text_format(rest, "%s(", call->function);
  for (size_t i = 0; i < call->arguments.count; i++) {
    const pw_argument *argument = &call->arguments.items[i];
    if (i) pw_text_add(rest, ", ");
    if (pw_c_is_file(argument))
      pw_text_format(rest, "\"%s" SUFFIX "\"", argument->name);
    else
      pw_text_add(rest, argument->text);
  }
  pw_text_add(rest, ")");
}

bool pw_c_files_take(pw_c_files *files, const pw_call *call, pw_text *rest, pw_error *error) {
  pw_text list = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < call->arguments.count; i++) {
    const pw_argument *argument = &call->arguments.items[i];
    if (!pw_c_is_file(argument)) continue;
    ok = check_name(argument, error);
    pw_text_format(&list, ", %s", argument->text);
    files->declared++;
  }
  /* Room is left for standard input, and for what carries the streams to a native run. */
  size_t room = PW_MAX_INPUTS - 2;
  if (ok && files->declared && call->input_count > room)
    ok = pw_error_set(error, "the limit is %zu inputs for a call that has files", room);
  for (size_t i = 0; files->are_offered && i < PW_COUNT(offered); i++)
    if (call->input_count + i < room && !is_taken(call, offered[i]))
      pw_text_format(&list, ", file %s[n]", offered[i]);
  if (ok && list.size) {
    pw_text text = {0};
    pw_text_format(&text, "files(%s)", list.bytes + strlen(", "));
    ok = pw_call_parse(text.bytes, &files->inputs, error);
    pw_text_free(&text);
  }
  pw_text_free(&list);
  if (ok && files->declared) write_rest(call, rest);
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

const char *pw_c_files_path(const pw_c_files *files, size_t input, pw_arena *arena) {
  return pw_arena_format(arena, "%s%s", files->inputs.arguments.items[input].name,
                         input < files->declared ? SUFFIX : "");
}

void pw_c_files_free(pw_c_files *files) {
  pw_call_free(&files->inputs);
  PW_RELEASE(files->copies);
}
