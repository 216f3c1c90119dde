#include "lang/c/corpus.h"

#include "base/os/files.h"
#include "lang/c/native/packing.h"

static bool write_bytes(const pw_input *input, const char *path, pw_error *error) {
  pw_text bytes = {0};
  pw_c_input_bytes(input, &bytes);
  bool ok = pw_files_write(path, pw_text_string(&bytes), bytes.size, error);
  pw_text_free(&bytes);
  return ok;
}

static bool write_ktest(const pw_witness *witness, const char *path, pw_error *error) {
  return pw_files_write(path, witness->encoding.bytes, witness->encoding.size, error);
}

static bool write_inputs(pw_arena *arena, const pw_witness *witness, const char *folder,
                         pw_error *error) {
  bool ok = pw_files_make_folder(folder, error);
  for (size_t k = 0; ok && k < witness->inputs->count; k++) {
    const pw_input *input = &witness->inputs->items[k];
    ok = write_bytes(input, pw_arena_format(arena, "%s/%s.bin", folder, input->name), error);
  }
  return ok && (!witness->encoding.size ||
                write_ktest(witness, pw_arena_format(arena, "%s/input.ktest", folder), error));
}

static bool write_test(const pw_c_harness *harness, const pw_witness *witness, const char *path,
                       pw_arena *arena, pw_error *error) {
  const pw_inputs *inputs = witness->inputs;
  if (witness->encoding.size && !harness->call.input_count && !harness->reads_stdin)
    return write_ktest(witness, pw_arena_format(arena, "%s.ktest", path), error);
  bool is_raw =
      inputs->count == 1 && !harness->linked.makes_objects && !inputs->items[0].terminated;
  return is_raw ? write_bytes(inputs->items, pw_arena_format(arena, "%s.bin", path), error)
                : write_inputs(arena, witness, path, error);
}

bool pw_c_write_corpus(const pw_c_harness *harness, const pw_witness *const *witnesses,
                       size_t count, const char *folder, pw_error *error) {
  pw_arena arena = {0};
  folder = pw_arena_format(&arena, "%s/corpus", folder);
  bool ok = pw_files_make_folder(folder, error);
  for (size_t i = 0; ok && i < count; i++)
    ok = write_test(harness, witnesses[i], pw_arena_format(&arena, "%s/test%06zu", folder, i + 1),
                    &arena, error);
  pw_arena_free(&arena);
  return ok;
}
