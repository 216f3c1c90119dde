/* PHP: the parser beside PHP's own, the analysis of real applications, how it scales,
 * and what the checks add. */
#include "base/os/files.h"
#include "lang/php/project/open.h"
#include "measure.h"

#include <string.h>
#include <time.h>

#ifdef PW_HAS_PHP

static const struct {
  const char *package, *folder;
} applications[] = {{"adminer", "adminer"},
                    {"phpldapadmin", "phpldapadmin"},
                    {"cacti", "cacti/site"},
                    {"wordpress", "wordpress"}};

static void require(bool holds, const char *message) {
  if (holds) return;
  fprintf(stderr, "%s\n", message);
  exit(1);
}

static void run(const char *const *arguments) {
  measurement done = measure(arguments, NULL, 600);
  require(done.completion.status == 0, pw_text_string(&done.completion.errors));
  measurement_free(&done);
}

static const char *fetch(pw_arena *arena, size_t index) {
  const char *package = applications[index].package;
  int size = (int)(strrchr(PW_BINARY, '/') - PW_BINARY);
  const char *cache = pw_arena_format(arena, "%.*s/applications", size, PW_BINARY);
  run((const char *const[]){"scripts/fetch-php-application", package, cache, NULL});
  return pw_arena_format(arena, "%s/%s/usr/share/%s", cache, package, applications[index].folder);
}

/* Both read each file, and keep its tree. PHP's start is not counted. */
static void compare_parsers(const char *name, const char *folder) {
  static const char script[] =
      "function cpu() { $u = getrusage(); return $u['ru_utime.tv_sec'] + $u['ru_stime.tv_sec']"
      " + ($u['ru_utime.tv_usec'] + $u['ru_stime.tv_usec']) / 1e6; }"
      "gc_disable(); $paths = file('php://stdin', FILE_IGNORE_NEW_LINES); $start = cpu();"
      "foreach ($paths as $path) try { $trees[] = @ast\\parse_file($path, 80); } catch (Error) {}"
      "echo cpu() - $start;";
  pw_php_flags flags = {0};
  pw_ledger ledger = {0};
  pw_error error;
  pw_php_program *program = pw_php_program_open(folder, &flags, &ledger, &error);
  require(program, error.message);
  uint32_t count = pw_php_program_own_count(program);
  pw_text paths = {0};
  clock_t start = clock();
  for (uint32_t i = 0; i < count; i++)
    pw_text_format(&paths, "%s\n", pw_php_program_file(program, i)->path);
  double ours = (double)(clock() - start) / CLOCKS_PER_SEC;
  measurement theirs = measure(
      (const char *const[]){"php", "-d", "memory_limit=-1", "-r", script, NULL}, &paths, 600);
  require(theirs.completion.status == 0, "php-ast failed");
  printf("| %s | %u | %.0f ms | %.0f ms |\n", name, count, 1000 * ours,
         1000 * strtod(pw_text_string(&theirs.completion.output), NULL));
  measurement_free(&theirs);
  pw_text_free(&paths);
  pw_php_program_close(program);
  pw_ledger_free(&ledger);
}

static void analyse(const char *name, const char *folder) {
  measurement done = measure(
      (const char *const[]){PW_BINARY, "output", folder, "--timeout", "900", "--json", "-", NULL},
      NULL, 960);
  done.result = json_loads(pw_text_string(&done.completion.output), 0, NULL);
  require(done.result, pw_text_string(&done.completion.errors));
  const char *limit = pw_json_string_at(done.result, "stopped_by");
  const json_t *coverage = json_object_get(done.result, "coverage");
  printf("| %s%s%s | %zu | %.0f | %.1f%% | %.1f%% | %.1f%% | %.2f s | %.2f s | %.0f MiB |\n", name,
         *limit ? ", stopped by " : "", limit,
         json_array_size(json_object_get(done.result, "entries")),
         pw_json_number_at(coverage, "candidates"), 100 * pw_json_number_at(coverage, "reach"),
         100 * pw_json_number_at(coverage, "output"), 100 * pw_json_number_at(coverage, "loss"),
         done.completion.seconds, done.cpu_seconds,
         pw_json_number_at(done.result, "peak_memory") / (1 << 20));
  measurement_free(&done);
}

/* The result's two times are the workers' processor time, in one run. */
static void check(const char *name, const char *folder) {
  measurement done = measure((const char *const[]){PW_BINARY, "output", folder, "--check", "all",
                                                   "--timeout", "590", "--json", "-", NULL},
                             NULL, 600);
  done.result = json_loads(pw_text_string(&done.completion.output), 0, NULL);
  require(done.result, pw_text_string(&done.completion.errors));
  double model = measured_stage(&done, "model"), checks = measured_stage(&done, "checks");
  printf("| %s | %.2f s | %.2f s | %.0f%% | %zu | %zu |\n", name, model, checks,
         100 * checks / model, json_array_size(json_object_get(done.result, "findings")),
         json_array_size(json_object_get(done.result, "possible")));
  measurement_free(&done);
}

static void analyse_ten_copies(pw_arena *arena, const char *name, const char *folder) {
  pw_error error;
  char *copies = pw_files_make_temporary(&error);
  require(copies, error.message);
  for (int i = 0; i < 10; i++)
    run((const char *const[]){"cp", "-a", folder, pw_arena_format(arena, "%s/%d", copies, i),
                              NULL});
  analyse(pw_arena_format(arena, "%s, ten copies", name), copies);
  pw_files_remove_tree(copies);
  free(copies);
}

int main(void) {
  pw_arena arena = {0};
  puts("\n| Application | Files | Our parser | php-ast |\n| --- | --- | --- | --- |");
  for (size_t i = 0; i < PW_COUNT(applications); i++)
    compare_parsers(applications[i].package, fetch(&arena, i));
  puts("\n| Application | Entry points | Candidates | Reach | Output | Loss | Time | CPU time | "
       "Peak memory |\n"
       "| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
  for (size_t i = 0; i < PW_COUNT(applications); i++) {
    analyse(applications[i].package, fetch(&arena, i));
    if (!i) analyse_ten_copies(&arena, applications[i].package, fetch(&arena, i));
  }
  puts("\n| Application | Model | Checks | Added | Findings | Possible |\n"
       "| --- | --- | --- | --- | --- | --- |");
  for (size_t i = 0; i < PW_COUNT(applications); i++)
    check(applications[i].package, fetch(&arena, i));
  pw_arena_free(&arena);
  return 0;
}

#else

int main(void) { return puts("Built without PHP: nothing to measure") < 0; }

#endif
