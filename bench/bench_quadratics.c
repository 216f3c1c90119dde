/* `pathwise worst --max-growth 'n log n'` on libraries from Debian's sources, and on some of them
 * beside libFuzzer with cost as feedback.
 *
 * Usage: bench_quadratics [SECONDS [LIBRARY]...]
 * Each tool has one core and no seeds. pathwise builds on its own time. libFuzzer first spends a
 * sixth of that time, which is not counted, on inputs of up to 256 bytes. It then has found a
 * super-linear input once one of up to 4,096 bytes costs four times as much for each byte. */
#include "base/os/files.h"
#include "base/os/parallel.h"
#include "base/system.h"
#include "libraries.h"

#include <string.h>

enum { SMALL_BYTES = 256, LARGE_BYTES = 4096, DENSITY_FACTOR = 4 };

static const struct {
  const char *name;
  bool has_peer;
} contests[] = {{"cjson", true},     {"cmark", true},    {"md4c-html", true},  {"libyaml", true},
                {"expat", false},    {"jansson", false}, {"libconfig", false}, {"libcsv", false},
                {"libpng", false},   {"lua", false},     {"mxml", false},      {"pcre2", false},
                {"tinyxml2", false}, {"yajl", false},    {"zlib", false}};

/* One tool on one library. */
typedef struct trial {
  const library *library;
  bool is_peer;
  pw_arena arena;
  measurement done; /* pathwise's */
  double first;     /* seconds to the first super-linear input, or 0 */
} trial;

static double seconds = 40;

static void try_pathwise(trial *self) {
  self->done = library_run(self->library,
                           pw_arena_format(&self->arena,
                                           "env PATHWISE_CACHE=off " PW_BINARY
                                           " worst --jobs 1 --size 20000 --max-growth nlogn "
                                           "--timeout %g --json -",
                                           seconds),
                           2 * seconds);
  self->done.result = json_loads(pw_text_string(&self->done.completion.output), 0, NULL);
  if (!self->done.result) measurement_require(self->done);
  if (json_array_size(json_object_get(self->done.result, "findings")))
    self->first =
        measured_stage(&self->done, "compile") + measured_stage(&self->done, "first_loop");
}

/* The last record that the fuzzer prints, and when it came. */
static double fuzz(trial *self, const char *folder, int bytes, double limit, double goal,
                   double *when) {
  measurement done = library_run(
      NULL,
      pw_arena_format(&self->arena,
                      "env GOAL=%g %s/fuzzer -max_len=%d -len_control=0 -max_total_time=%.0f "
                      "-seed=1 -verbosity=0 -artifact_prefix=%s/",
                      goal, folder, bytes, limit, folder),
      2 * limit);
  double record = 0;
  for (char *at = done.completion.output.bytes; at && at[0] && at[1];) {
    record = strtod(at, &at);
    *when = strtod(at, &at);
  }
  measurement_free(&done);
  return record;
}

static void try_libfuzzer(trial *self) {
  pw_error error;
  char *folder = pw_files_make_temporary(&error);
  if (!folder) exit(fprintf(stderr, "%s\n", error.message) != 0);
  measurement_require(library_run(
      NULL,
      pw_arena_format(&self->arena, "clang -O2 -c bench/programs/growth_fuzzer.c -o %s/cost.o",
                      folder),
      BUILD_SECONDS));
  measurement_require(library_run(
      self->library,
      pw_arena_format(&self->arena,
                      "clang -w -O1 -fsanitize=fuzzer -fsanitize-coverage=trace-pc %s/cost.o -o "
                      "%s/fuzzer -Wl,--wrap=__sanitizer_cov_trace_pc,--wrap=LLVMFuzzerTestOneInput",
                      folder, folder),
      BUILD_SECONDS));
  double when = 0;
  double goal = DENSITY_FACTOR * fuzz(self, folder, SMALL_BYTES, seconds / 6, 1e30, &when);
  if (fuzz(self, folder, LARGE_BYTES, seconds, goal, &when) >= goal) self->first = when;
  pw_files_remove_tree(folder);
  free(folder);
}

static void try_tool(void *trials, unsigned worker, size_t index) {
  (void)worker;
  trial *self = (trial *)trials + index;
  (self->is_peer ? try_libfuzzer : try_pathwise)(self);
}

static void show_first(const char *tool, const trial *row) {
  if (row->first > 0)
    printf("  %s: first super-linear input after %.1f s\n", tool, row->first);
  else
    printf("  %s: no super-linear input\n", tool);
}

static void show_loop(const json_t *loop) {
  const char *file = pw_json_string_at(loop, "file"), *slash = strrchr(file, '/');
  const char *input =
      json_string_value(json_array_get(json_object_get(json_object_get(loop, "model"), "text"), 0));
  printf("    %s:%.0f, %s; %s\n      %.150s\n", slash ? slash + 1 : file,
         pw_json_number_at(loop, "line"),
         pw_json_string_at(json_object_get(loop, "loop"), "growth"),
         pw_json_string_at(json_object_get(loop, "timing"), "text"), input ? input : "");
}

static void show_result(const trial *row) {
  const json_t *search = json_object_get(row->done.result, "search");
  const json_t *loops = json_object_get(row->done.result, "findings");
  const json_t *gaps = json_object_get(row->done.result, "gaps");
  printf("\n%s: exit %d after %.0f s; %.0f patterns reached %.0f of %.0f edges\n",
         row->library->name, row->done.completion.status, measured_stage(&row->done, "total"),
         pw_json_number_at(search, "patterns"), pw_json_number_at(search, "covered"),
         pw_json_number_at(search, "total"));
  show_first("pathwise", row);
  for (size_t i = 0; i < json_array_size(loops); i++) show_loop(json_array_get(loops, i));
  for (size_t i = 0; i < json_array_size(gaps); i++)
    printf("    gap: %s\n", pw_json_string_at(json_array_get(gaps, i), "text"));
}

int main(int count, char **arguments) {
  if (count > 1) seconds = strtod(arguments[1], NULL);
  static trial trials[2 * PW_COUNT(contests)];
  size_t made = 0;
  for (size_t i = 0; i < PW_COUNT(contests); i++) {
    if (!library_is_chosen(contests[i].name, count, arguments)) continue;
    const library *fetched = library_fetch(contests[i].name);
    for (int is_peer = 0; is_peer <= contests[i].has_peer; is_peer++)
      trials[made++] = (trial){.library = fetched, .is_peer = is_peer};
  }
  pw_parallel_run(made, pw_system_cores(), 1 << 23, try_tool, trials);
  for (trial *row = trials; row < trials + made; row++) {
    if (row->is_peer)
      show_first("libFuzzer", row);
    else
      show_result(row);
    measurement_free(&row->done);
    pw_arena_free(&row->arena);
  }
  return 0;
}
