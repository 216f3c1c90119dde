#include "lang/c/vm/primitives/messages.h"

#include "lang/c/ir/symbols.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/memory/contents.h"

/* As much of the program's string as is concrete, which may not end in a NUL. */
static const char *concrete_text(const pw_c_machine *machine, const pw_c_slot *text, int *length) {
  uint64_t number = (uint64_t)text->bits >> 32;
  *length = 0;
  if (text->term || number >= machine->memory.objects.count) return "";
  const pw_c_object *object = &machine->memory.objects.items[number];
  uint32_t offset = pw_c_offset_of(object, (uint64_t)text->bits), end = offset;
  while (end < object->size && object->bytes[end] && !pw_c_any_symbolic(object, end, 1)) end++;
  *length = (int)(end - offset);
  return *length ? (const char *)object->bytes + offset : "";
}

void pw_c_end_with_message(pw_c_machine *machine, pw_end end, const char *before,
                           const pw_c_slot *text) {
  int length;
  const char *bytes = concrete_text(machine, text, &length);
  pw_path_end(machine->path, end, "%s%.*s", before, length, bytes);
}

void pw_c_terminate(pw_c_machine *machine, const pw_c_slot *arguments) {
  pw_arena arena = {0};
  const char *texts[3];
  for (size_t i = 0; i < PW_COUNT(texts); i++) {
    int length;
    const char *bytes = concrete_text(machine, &arguments[i], &length);
    texts[i] = pw_arena_copy(&arena, bytes, (size_t)length);
  }
  pw_path_end(machine->path, PW_END_ABORT, "%s%s%s%s%s", texts[0], *texts[1] ? " " : "",
              pw_c_symbol_type(&arena, texts[1]), *texts[2] ? ": " : "", texts[2]);
  pw_arena_free(&arena);
}

void pw_c_run_note_assumption(pw_c_machine *machine, const pw_c_slot *text) {
  if (!pw_c_is_new_note(machine, (uint64_t)text->bits)) return;
  int length;
  const char *bytes = concrete_text(machine, text, &length);
  pw_path_note(machine->path, PW_NOTE_ASSUMPTION, "%.*s", length, bytes);
}

/* Whether all of the string is concrete, and not just because this run's inputs are. */
static bool is_fixed(const pw_c_machine *machine, const pw_c_slot *text, int length) {
  uint64_t number = (uint64_t)text->bits >> 32;
  if (!length) return false;
  const pw_c_object *object = &machine->memory.objects.items[number];
  uint32_t end = pw_c_offset_of(object, (uint64_t)text->bits) + (uint32_t)length;
  if (end == object->size || pw_c_any_symbolic(object, end, 1)) return false;
  const pw_path *path = machine->path;
  bool has_values = path->is_concrete || (path->inputs->count && path->inputs->items[0].values);
  return !has_values || object->kind == PW_C_READ_ONLY;
}

/* The name is spelled in printable ASCII, so that it can stand in any report. */
static void note_named(pw_c_machine *machine, const char *bytes, int length) {
  pw_text name = {0};
  for (int i = 0; i < length; i++)
    pw_text_format(&name, bytes[i] >= ' ' && bytes[i] <= '~' ? "%c" : "\\x%02x", (uint8_t)bytes[i]);
  pw_path_note(machine->path, PW_NOTE_ASSUMPTION,
               "'%.200s' does not exist; --file makes a real file readable", name.bytes);
  pw_text_free(&name);
}

void pw_c_run_note_missing(pw_c_machine *machine, const pw_c_slot *path) {
  enum { MOST_NAMED = 8 };
  static const char others[] = "no file exists but the inputs and those that --file names";
  int length;
  const char *bytes = concrete_text(machine, path, &length);
  if (is_fixed(machine, path, length)) {
    if (!pw_c_is_new_note(machine, pw_hash_bytes(bytes, (size_t)length))) return;
    /* Each name uses up one of a few keys. */
    for (size_t i = 1; i <= MOST_NAMED; i++) {
      if (!pw_c_is_new_note(machine, (uintptr_t)(others + i))) continue;
      note_named(machine, bytes, length);
      return;
    }
  }
  if (pw_c_is_new_note(machine, (uintptr_t)others))
    pw_path_note(machine->path, PW_NOTE_ASSUMPTION, "%s", others);
}
