/* Programs from csmith, in the machine and natively. PATHWISE_CSMITH_COUNT says how many seeds are
 * tried, from PATHWISE_CSMITH_SEED on. */
#include "base/os/process.h"
#include "support/lang/c_compare.h"
#include "support/needs.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_COUNT = 6 };

static long setting(const char *name, long otherwise) {
  const char *text = getenv(name);
  return text ? strtol(text, NULL, 10) : otherwise;
}

/* Mixes an input, which is 0, into each byte of the integer globals, so that they become terms. */
static void add_taints(pw_text *source, const char *program) {
  for (const char *line = program; (line = strstr(line, "\nstatic ")); line++) {
    size_t length = strcspn(line + 1, "=(\n");
    const char *name = memmem(line, length, " g_", 3);
    if (!name || memmem(line, length, "const", 5) || memchr(line, '*', length)) continue;
    int width = (int)strcspn(name + 1, " [;") + 1;
    pw_text_format(source,
                   "  for (unsigned i = 0; i < sizeof%.*s; i++) ((char *)&%.*s)[i] ^= *in;\n",
                   width, name, width, name);
  }
}

static void generate(c_target *program, long seed) {
  char number[24];
  (void)snprintf(number, sizeof number, "%ld", seed);
  pw_command command = {.arguments =
                            (const char *[]){"csmith", "--no-argc", "--seed", number, NULL},
                        .folder = program->scratch.folder};
  pw_completion done;
  assert_true(pw_process_run(&command, &program->request.budget, &done, &program->error));
  assert_int_equal(done.status, 0);
  pw_text source = {0};
  pw_text_format(&source, "#include \"see.h\"\n#define main generated\n%s\n", done.output.bytes);
  pw_text_add(&source, "void run(const long *in) {\n");
  add_taints(&source, done.output.bytes);
  pw_text_add(&source, "  generated();\n  SEE(crc32_context);\n}\n");
  c_target_add(program, "generated.c", source.bytes);
  pw_text_free(&source);
  pw_process_release(&done);
}

/* The headers lie beside the program: in /usr/include/csmith for /usr/bin/csmith. */
static void find_headers(pw_text *flag) {
  needs_program("csmith");
  char *csmith = pw_process_find("csmith");
  *strrchr(csmith, '/') = '\0';
  pw_text_format(flag, "-I%s/../include/csmith", csmith);
  free(csmith);
}

TEST(generated_programs_agree) {
  static const int64_t zeros[1][C_COMPARE_INPUTS] = {{0}};
  pw_text headers = {0};
  find_headers(&headers);
  const char *flags[] = {headers.bytes, "-Itests/lang/c/programs/vm"};
  long first = setting("PATHWISE_CSMITH_SEED", 1), compared = 0;
  long count = setting("PATHWISE_CSMITH_COUNT", DEFAULT_COUNT);
  for (long seed = first; seed < first + count; seed++) {
    c_target *program = c_target_new(NULL);
    program->request.flags = flags;
    program->request.flag_count = PW_COUNT(flags);
    generate(program, seed);
    /* Some generated programs run for ever. */
    bool finished = c_compare(&(c_comparison){program, zeros, 1, 0.3, 5000});
    print_message("seed %ld: %s\n", seed, finished ? "equal" : "too slow natively");
    compared += finished;
    c_target_free(program);
  }
  pw_text_free(&headers);
  assert_true(compared > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(generated_programs_agree)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
