#include "base/random.h"
#include "lang/beam/code/module.h"
#include "lang/beam/session/linkage.h"
#include "support/command.h"
#include "support/lang/beam_bench.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>

typedef struct fixture {
  beam_bench *bench;
  const char *image;
  size_t size;
  pw_error error;
} fixture;

static int open_fixture(void **state) {
  fixture *self = *state = pw_memory_new(1, sizeof *self);
  self->bench = beam_bench_open("instructions", "default");
  self->image = scratch_read(&self->bench->files, "default.beam", &self->size);
  return 0;
}

static int close_fixture(void **state) {
  beam_bench_close(((fixture *)*state)->bench);
  free(*state);
  return 0;
}

static bool loads(fixture *self, const void *bytes, size_t size) {
  pw_beam_program *program = pw_beam_program_new(&pw_beam_standard_linkage);
  bool loaded = pw_beam_program_add_module(program, "some.beam", bytes, size, true, &self->error);
  pw_beam_program_free(program);
  if (!loaded) assert_memory_equal(self->error.message, "some.beam: ", 11);
  return loaded;
}

static size_t load_matching(const char *pattern) {
  glob_t found;
  if (glob(pattern, 0, NULL, &found) != 0) return 0;
  pw_beam_program *program = pw_beam_program_new(&pw_beam_standard_linkage);
  pw_error error;
  size_t count = found.gl_pathc;
  for (size_t i = 0; i < count; i++)
    if (!pw_beam_program_add_file(program, found.gl_pathv[i], i % 2, &error))
      fail_msg("%s", error.message);
  pw_beam_program_free(program);
  globfree(&found);
  return count;
}

TEST(every_module_of_otp_and_elixir_loads) {
  beam_bench *bench = ((fixture *)*state)->bench;
  size_t count = 0;
  for (pw_beam_value rest = bench->folders; rest != PW_BEAM_NIL;
       rest = pw_beam_as_cons(rest)->tail) {
    const char *folder = pw_beam_atoms_text(bench->atoms, pw_beam_as_cons(rest)->head, NULL);
    count += load_matching(pw_arena_format(&bench->arena, "%s/*.beam", folder));
  }
  printed elixir = RUN(&bench->files, 0, "elixir", "-e", "IO.write(:code.lib_dir(:elixir))");
  size_t more = load_matching(pw_arena_format(&bench->arena, "%s/../*/ebin/*.beam", elixir.output));
  print_message("%zu modules of OTP and %zu of Elixir\n", count, more);
  assert_true(count > 200 && more > 200);
}

TEST(a_truncated_file_is_said_to_be_so) {
  fixture *self = *state;
  assert_true(loads(self, self->image, self->size));
  for (size_t size = 0; size < self->size; size += 1 + size / 8) {
    assert_false(loads(self, self->image, size));
    assert_mentions(self->error.message, "truncated");
  }
  assert_false(loads(self, "-module(source).", 16));
  assert_mentions(self->error.message, "not a .beam file");
  assert_false(loads(self, "\x1f\x8b\x08\0\0", 5));
  assert_mentions(self->error.message, "cannot be decompressed");
}

TEST(a_newer_instruction_is_named) {
  enum { FIRST_OPCODE = 8 + 4 + 16 };
  fixture *self = *state;
  char *copy = pw_memory_copy(self->image, self->size);
  char *code = memmem(copy, self->size, "Code", 4);
  code[FIRST_OPCODE] = (char)250;
  assert_false(loads(self, copy, self->size));
  assert_mentions(self->error.message, "opcode 250");
  assert_mentions(self->error.message, "newer OTP");
  free(copy);
}

TEST(a_corrupt_file_loads_or_gets_a_message) {
  fixture *self = *state;
  pw_random random = {1};
  size_t refused = 0;
  for (int i = 0; i < 600; i++) {
    char *copy = pw_memory_copy(self->image, self->size);
    copy[pw_random_below(&random, self->size)] = (char)pw_random_below(&random, 256);
    refused += !loads(self, copy, self->size);
    free(copy);
  }
  assert_true(refused > 100);
}

TEST(modules_are_found_on_the_code_path_by_name) {
  fixture *self = *state;
  beam_bench *bench = self->bench;
  const pw_beam_module *lists =
      pw_beam_program_module(bench->program, beam_bench_atom(bench, "lists"), &self->error);
  assert_true(pw_beam_module_function(lists, beam_bench_atom(bench, "sum"), 1)->exported);
  assert_false(pw_beam_module_function(lists, beam_bench_atom(bench, "sum"), 2)->exported);
  assert_null(pw_beam_module_function(lists, beam_bench_atom(bench, "sum"), 3));
  assert_false(lists->is_users);

  assert_null(pw_beam_program_module(bench->program, beam_bench_atom(bench, "../ebin/lists"),
                                     &self->error));
  assert_string_equal(self->error.message, "");
  pw_beam_program_add_folder(bench->program, bench->files.folder, true);
  assert_null(
      pw_beam_program_module(bench->program, beam_bench_atom(bench, "default"), &self->error));
  assert_mentions(self->error.message, "default.beam: it holds the module instructions");
  assert_null(pw_beam_program_add_module(bench->program, "a.beam", self->image, self->size, true,
                                         &self->error));
  assert_mentions(self->error.message, "defined twice");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_module_of_otp_and_elixir_loads),
      cmocka_unit_test(a_truncated_file_is_said_to_be_so),
      cmocka_unit_test(a_newer_instruction_is_named),
      cmocka_unit_test(a_corrupt_file_loads_or_gets_a_message),
      cmocka_unit_test(modules_are_found_on_the_code_path_by_name),
  };
  return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
