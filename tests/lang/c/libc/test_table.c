/* Every function of our libc, in the interpreter, beside glibc's under AddressSanitizer. The rows
 * are in programs/libc, a table to a file. Each is also confirmed, and so runs in the native build
 * too. PATHWISE_TABLE, the absolute path of one table, leaves out the others. */
#include "base/os/files.h"
#include "lang/c/abi/embedded.h"
#include "lang/c/ir/ir.h"
#include "lang/c/load/clang.h"
#include "support/command.h"
#include "support/test.h"

#include <ctype.h>
#include <glob.h>
#include <llvm-c/BitReader.h>
#include <string.h>

static glob_t tables;

typedef struct row {
  int line;
  bool is_valid;
} row;

typedef PW_VECTOR(row) rows;

static pw_text read_table(const char *table) {
  pw_text source = {0};
  pw_error error;
  assert_true(pw_files_read(table, 1 << 20, &source, &error));
  return source;
}

static bool starts_with(const char *text, const char *start) {
  return !strncmp(text, start, strlen(start));
}

static rows list_rows(const char *table) {
  pw_text source = read_table(table);
  rows all = {0};
  int line = 1;
  for (const char *at = source.bytes; *at; at += strcspn(at, "\n") + 1, line++)
    if (starts_with(at, "  VALID(") || starts_with(at, "  INVALID("))
      PW_PUSH(all, (row){line, at[2] == 'V'});
  pw_text_free(&source);
  return all;
}

/* What the rows that survive print. Only those that are valid are run without the sanitizer. */
static const char *run_natively(scratch *files, const char *table, const rows *all,
                                bool is_sanitized) {
  RUN(files, 0, PW_CLANG, "-w", "-DNATIVE", "-fno-builtin", "-fno-pie", "-no-pie",
      is_sanitized ? "-fsanitize=address" : "-O0", table, "-lm", "-o", "native");
  pw_c_words words = {0};
  PW_PUSH(words, scratch_path(files, "native"));
  for (size_t i = 0; i < all->count; i++)
    if (is_sanitized || all->items[i].is_valid)
      PW_PUSH(words, pw_arena_format(&files->arena, "%d", all->items[i].line));
  PW_PUSH(words, NULL);
  const char *output = command_run(files, 0, words.items).output;
  PW_RELEASE(words);
  return output;
}

/* What pathwise finds on the line: "abort" if the row gives glibc's results. */
static const char *kind_on(const json_t *findings, int line) {
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *finding = json_array_get(findings, i);
    if (json_integer_value(command_field(finding, "inputs.row")) == line &&
        json_is_true(command_field(finding, "confirmed")))
      return pw_json_string_at(finding, "kind");
  }
  return "nothing that is confirmed";
}

static void check_table(const char *table) {
  scratch files = scratch_open();
  rows all = list_rows(table);
  const char *survivors = run_natively(&files, table, &all, true);
  /* The sanitizer has a strcmp of its own, whose results are not glibc's. */
  scratch_write(&files, "digests.h", run_natively(&files, table, &all, false));
  json_t *result = command_parse(PATHWISE(&files, 1, "bugs", table, "-I.", "--call", "run(int row)",
                                          "--size", "1", "--timeout", "600", "--json", "-")
                                     .output);
  const json_t *findings = command_field(result, "findings");
  size_t wrong = 0;
  for (const row *at = all.items; at < all.items + all.count; at++) {
    bool survives = strstr(survivors, pw_arena_format(&files.arena, "[%d]", at->line));
    const char *kind = kind_on(findings, at->line);
    bool fails = !starts_with(kind, "nothing") && strcmp(kind, "abort") != 0;
    if (survives == at->is_valid && (at->is_valid ? !strcmp(kind, "abort") : fails)) continue;
    print_error("%s:%d: glibc %s, and pathwise finds %s\n", table, at->line,
                survives ? "survives" : "fails", kind);
    wrong++;
  }
  assert_int_equal(wrong, 0);
  assert_int_equal(json_array_size(findings), all.count);
  assert_true(json_is_true(command_field(result, "complete")));
  json_decref(result);
  PW_RELEASE(all);
  scratch_close(&files);
}

TEST(every_row_gives_what_glibc_does_or_fails_where_it_does) {
  for (size_t i = 0; i < tables.gl_pathc; i++) check_table(tables.gl_pathv[i]);
}

/* Here the two are known to differ: only the system's log sets errno. */
TEST(a_mistake_of_our_libc_is_not_confirmed) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c",
                "#include <assert.h>\n#include <errno.h>\n#include <math.h>\n"
                "void f(int x) { if (x == 0) log(x), assert(errno == ERANGE); }\n");
  const char *output = PATHWISE(&files, 3, "bugs", "a.c", "--call", "f").output;
  assert_mentions(output, "it returned normally");
  assert_mentions(output, "the functions of math.h do not set errno");
  scratch_close(&files);
}

static bool mentions(const char *source, const char *name) {
  for (const char *at = source; (at = strstr(at + 1, name));)
    if (!isalnum((unsigned char)at[-1]) && at[-1] != '_' && strchr("(),", at[strlen(name)]))
      return true;
  return false;
}

/* glibc's headers give some functions a prefix. What harnesses call is not glibc's. */
static bool needs_row(const char **name) {
  if (starts_with(*name, "__isoc")) *name += strlen("__isoc99_");
  /* Harnesses, C++ and the processor have tests of their own. */
  static const char *const others[] = {"__pw_",        "klee_",  "__VERIFIER_",    "reach_error",
                                       "_Z",           "__cxa_", "__dynamic_cast", "__gxx_",
                                       "__once_proxy", "__cpu_"};
  for (size_t i = 0; i < PW_COUNT(others); i++)
    if (starts_with(*name, others[i])) return false;
  return true;
}

TEST(every_function_has_a_row) {
  if (getenv("PATHWISE_TABLE")) skip();
  pw_text source = {0};
  for (size_t i = 0; i < tables.gl_pathc; i++) {
    pw_text part = read_table(tables.gl_pathv[i]);
    pw_text_add(&source, part.bytes);
    pw_text_free(&part);
  }
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef bytes =
      LLVMCreateMemoryBufferWithMemoryRange((const char *)pw_c_libc, pw_c_libc_size, "libc", false);
  LLVMModuleRef libc;
  assert_false(LLVMParseBitcodeInContext2(context, bytes, &libc));
  size_t count = 0, missing = 0;
  PW_C_EACH_FUNCTION(function, libc) {
    const char *name = pw_c_ir_name(function);
    if (LLVMIsDeclaration(function) || pw_c_ir_is_static(function) || !needs_row(&name)) continue;
    count++;
    if (mentions(source.bytes, name)) continue;
    print_error("%s has no row\n", name);
    missing++;
  }
  assert_int_equal(missing, 0);
  assert_true(count > 0);
  LLVMDisposeMemoryBuffer(bytes);
  LLVMContextDispose(context);
  pw_text_free(&source);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_function_has_a_row),
      cmocka_unit_test(every_row_gives_what_glibc_does_or_fails_where_it_does),
      cmocka_unit_test(a_mistake_of_our_libc_is_not_confirmed),
  };
  const char *only = getenv("PATHWISE_TABLE");
  if (glob(only ? only : PW_SOURCE_FOLDER "/tests/lang/c/programs/libc/*.c", 0, NULL, &tables))
    return 1;
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  globfree(&tables);
  return failures;
}
