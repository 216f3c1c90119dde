/* `bugs` through the main of each of these programs of GNU coreutils, from Debian's source.
 *
 * Usage: bench_coreutils [SECONDS [PROGRAM]...]
 * The source is fetched and configured once. The results are kept in the folder `coreutils` of the
 * build. */
#include "base/os/files.h"
#include "measure.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#define FOLDER "/tmp/pathwise-coreutils"
#define PROJECT FOLDER "/coreutils"

// clang-format off
static const char *const programs[] = {
    "basename", "cat", "chmod", "comm", "csplit", "cut", "date", "dd", "dirname", "du", "echo",
    "env", "expand", "expr", "factor", "fmt", "fold", "head", "id", "join", "ln", "mkdir", "mktemp",
    "nl", "numfmt", "od", "paste", "pr", "printf", "ptx", "realpath", "rm", "seq", "shuf", "sort",
    "split", "stat", "tac", "tail", "tee", "test", "touch", "tr", "tsort", "uniq", "wc"};
// clang-format on

static char results[PATH_MAX / 2];

static void require(bool holds, const measurement *run) {
  if (holds) return;
  fputs(pw_text_string(&run->completion.errors), stderr);
  exit(1);
}

/* The libraries that are left out would be machine code. Configure refuses to run as root. */
static void fetch(void) {
  enum { WORDS_FOR_ROOT = 4 };
  // clang-format off
  static const char *const words[] = {
      "setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups",
      "scripts/fetch-c-project", "coreutils", FOLDER, "--without-libgmp", "--without-openssl",
      "--without-selinux", "--disable-acl", "--disable-xattr", "--disable-libcap", NULL};
  // clang-format on
  measurement done = measure(words + (geteuid() ? WORDS_FOR_ROOT : 0), NULL, 1800);
  require(done.completion.status == 0, &done);
  measurement_free(&done);
}

static bool ends_with(const char *text, const char *end) {
  return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

static void show_share(const json_t *counts) {
  double lines = pw_json_number_at(counts, "lines");
  printf(" %.0f%% of %.0f |", lines ? 100 * pw_json_number_at(counts, "covered") / lines : 0,
         lines);
}

/* Each gap that ends a path, once and without its place. */
static void show_gaps(const json_t *gaps) {
  pw_names shown = {0};
  for (size_t i = 0; i < json_array_size(gaps); i++) {
    const json_t *gap = json_array_get(gaps, i);
    const char *kind = pw_json_string_at(gap, "kind"), *text = pw_json_string_at(gap, "text");
    if (!strcmp(kind, "time") || !strcmp(kind, "replay")) continue;
    if (strcmp(kind, "unsupported") != 0) text = kind;
    if (strrchr(text, ':')) text = strrchr(text, ':') + 2;
    size_t before = shown.count;
    pw_names_intern(&shown, text, strlen(text));
    if (shown.count > before) printf("%s %s", before ? ";" : "", text);
  }
  puts(" |");
  pw_names_free(&shown);
}

static void show_row(const char *name, const char *file, const json_t *result) {
  const json_t *coverage = json_object_get(result, "coverage"), *own = NULL;
  const json_t *files = json_object_get(coverage, "files");
  for (size_t i = 0; i < json_array_size(files); i++)
    if (ends_with(pw_json_string_at(json_array_get(files, i), "file"), file))
      own = json_array_get(files, i);
  printf("| `%s` |", name);
  show_share(own);
  show_share(coverage);
  size_t unconfirmed = json_array_size(json_object_get(result, "unconfirmed"));
  printf(" %zu", json_array_size(json_object_get(result, "findings")));
  printf(unconfirmed ? ", and %zu unconfirmed |" : " |", unconfirmed);
  show_gaps(json_object_get(result, "gaps"));
}

/* The first run only fills the cache of bitcode, so that the time is the search's. */
static void survey(const char *name, const char *seconds) {
  char file[64], saved[PATH_MAX];
  snprintf(file, sizeof file, "src/%s.c", name);
  snprintf(saved, sizeof saved, "%s/%s.json", results, name);
  measurement done = measure((const char *[]){PW_BINARY, "bugs", file, "--compile-commands", ".",
                                              "--depth", "1", "--no-fuzz", "--no-confirm", NULL},
                             NULL, 120);
  measurement_free(&done);
  unlink(saved);
  done = measure((const char *[]){PW_BINARY, "bugs", file, "--compile-commands", ".", "--timeout",
                                  seconds, "--json", saved, NULL},
                 NULL, strtod(seconds, NULL) + 60);
  done.result = json_load_file(saved, JSON_ALLOW_NUL, NULL);
  require(done.result, &done);
  show_row(name, file, done.result);
  measurement_free(&done);
}

int main(int count, char **arguments) {
  const char *seconds = count > 1 ? arguments[1] : "10";
  fetch();
  snprintf(results, sizeof results, "%.*s/coreutils", (int)(strrchr(PW_BINARY, '/') - PW_BINARY),
           PW_BINARY);
  if (!pw_files_make_folder(results, &(pw_error){0}) || chdir(PROJECT) != 0) return 1;
  puts("\n| Program | Lines of its own file | Lines that it can reach | Findings | What ends paths "
       "|\n"
       "| --- | --- | --- | --- | --- |");
  for (int i = 2; i < count; i++) survey(arguments[i], seconds);
  for (size_t i = 0; count <= 2 && i < PW_COUNT(programs); i++) survey(programs[i], seconds);
  return 0;
}
