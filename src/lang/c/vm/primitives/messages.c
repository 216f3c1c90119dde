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
