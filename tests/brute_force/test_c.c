/* Generated C programs. The native build finds faults in arithmetic with clang's own checks, and
 * those in memory with the checks that programs/c.grammar writes out. */
#include "brute_force/oracle.h"
#include "lang/c/target.h"
#include "support/command.h"
#include "support/test.h"

#include <inttypes.h>

#define FOLDER PW_SOURCE_FOLDER "/tests/brute_force/programs/"

/* One call serves every program: it declares an input of each type for each parameter. */
static const struct {
  const char *name;
  range values;
} types[] = {
    {"int", {INT32_MIN, INT32_MAX}},   {"unsigned", {0, UINT32_MAX}},
    {"long", {INT64_MIN, INT64_MAX}},  {"unsigned long", {0, INT64_MAX}},
    {"short", {INT16_MIN, INT16_MAX}}, {"unsigned char", {0, UINT8_MAX}},
};
static const char parameters[PROGRAM_INPUTS] = {'x', 'y', 'z'};

/* Half are int, as in real programs. */
static size_t type_of(const program *one, size_t input) {
  size_t type = pw_hash_mix(one->seed, input) % (2 * PW_COUNT(types) - 2);
  return type < PW_COUNT(types) ? type : 0;
}

static void write_program(batch *all, size_t index) {
  program *one = &all->programs[index];
  pw_text *source = &all->source;
  pw_text_format(source, "static long program%zu(", index);
  for (size_t i = 0; i < PROGRAM_INPUTS; i++)
    pw_text_format(source, "%s %c%s", types[type_of(one, i)].name, parameters[i],
                   i + 1 < PROGRAM_INPUTS ? ", " : ") {\n");
  for (size_t i = 0; i < PROGRAM_INPUTS; i++) {
    range values = one->inputs[i] = oracle_range(&one->random, types[type_of(one, i)].values);
    if (one->fences[i] == GUARDED)
      pw_text_format(source, "if (%c < %" PRId64 " || %c > %" PRId64 ") return 0;\n", parameters[i],
                     values.low, parameters[i], values.high);
    if (one->fences[i] == FOLDED)
      pw_text_format(source, "FOLD(%c, %" PRId64 "L, %" PRId64 "L);\n", parameters[i], values.low,
                     values.high);
  }
  grammar_expand(all->grammar, "body", &one->random, one->inputs, source);
  pw_text_add(source, "\n}\n");
}

static void add_declarations(pw_text *text) {
  for (size_t i = 0; i < PROGRAM_INPUTS; i++)
    for (size_t type = 0; type < PW_COUNT(types); type++)
      pw_text_format(text, ", %s %c%zu", types[type].name, parameters[i], type);
}

/* `run` is the search's way in, and `run_natively` is for programs/every_input.c. */
static void add_entries(batch *all) {
  pw_text *source = &all->source;
  pw_text_add(source, "long run(int index");
  add_declarations(source);
  pw_text_add(source, ") {\n");
  for (size_t i = 0; i < all->count; i++) {
    const program *one = &all->programs[i];
    pw_text_format(source, "if (index == %zu) return program%zu(x%zu, y%zu, z%zu);\n", i, i,
                   type_of(one, 0), type_of(one, 1), type_of(one, 2));
  }
  pw_text_add(source, "return 0;\n}\nvoid run_natively(void) {\n");
  for (size_t i = 0; i < all->count; i++) {
    pw_text_format(source, "EVERY_INPUT(%zu", i);
    for (const range *values = all->programs[i].inputs;
         values < all->programs[i].inputs + PROGRAM_INPUTS; values++)
      pw_text_format(source, ", %" PRId64 ", %" PRId64, values->low, values->high);
    pw_text_add(source, ");\n");
  }
  pw_text_add(source, "}\n");
}

static const char *run_every_input(batch *all) {
  add_entries(all);
  const char *source = scratch_write(&all->files, "programs.c", all->source.bytes);
  RUN(&all->files, 0, PW_CLANG, "-DNATIVE", "-w", "-fno-builtin", "-ffp-contract=off",
      "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent",
      "-fno-sanitize-link-runtime", source, FOLDER "every_input.c", "-lm", "-o", "native");
  return RUN(&all->files, 0, scratch_path(&all->files, "native")).output;
}

static const program *selected;
static bool (*describe_call)(const pw_target *, uint64_t, pw_inputs *, pw_error *);

/* Gives the selected program's inputs their ranges, as `in LOW..HIGH` would. */
static bool describe(const pw_target *target, uint64_t size, pw_inputs *inputs, pw_error *error) {
  if (!describe_call(target, size, inputs, error)) return false;
  for (size_t i = 0; i < PROGRAM_INPUTS; i++) {
    pw_input *input = &inputs->items[i * PW_COUNT(types) + type_of(selected, i)];
    input->bounded = selected->fences[i] == DECLARED;
    input->low = selected->inputs[i].low;
    input->high = selected->inputs[i].high;
  }
  return true;
}

static pw_target *open_target(batch *all, pw_error *error) {
  static const char *file;
  file = scratch_path(&all->files, "programs.c");
  pw_text declared = {0};
  add_declarations(&declared);
  all->request.files = &file;
  all->request.file_count = 1;
  all->request.call = pw_arena_format(&all->files.arena, "run(n%s)", declared.bytes);
  pw_text_free(&declared);
  pw_target *target = pw_c_open(&all->request, &(pw_c_options){0}, error);
  if (!target) return NULL;
  describe_call = target->describe;
  target->describe = describe;
  return target;
}

static void select_program(const batch *all, size_t index, pw_bugs_options *options) {
  selected = &all->programs[index];
  options->size = index;
}

TEST(a_complete_search_fails_where_brute_force_does) {
  oracle_compare(&(language){.grammar = FOLDER "c.grammar",
                             .prelude = FOLDER "prelude.c",
                             .usual_count = 200,
                             .write = write_program,
                             .run = run_every_input,
                             .open = open_target,
                             .select = select_program});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_complete_search_fails_where_brute_force_does)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
