/* `pathwise bugs` beside libFuzzer and AFL++ with CmpLog, on libraries from Debian's sources.
 *
 * Usage: bench_fuzzers [SECONDS [LIBRARY]...]
 * Each tool has one core and no seeds. The peers are built at -O1 with AddressSanitizer before
 * their clock starts, and pathwise builds on its own time. One plain build with libFuzzer's
 * counters measures the edges of every corpus. */
#include "base/os/files.h"
#include "base/os/parallel.h"
#include "base/system.h"
#include "libraries.h"

#include <glob.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each library, and the size of its inputs. */
static const char *const contests[][2] = {{"md4c", "64"},    {"libyaml", "64"}, {"lua", "64"},
                                          {"jansson", "64"}, {"expat", "128"},  {"pcre2", "64"},
                                          {"libpng", "256"}};

typedef enum tool { PATHWISE, LIBFUZZER, AFL, TOOL_COUNT } tool;
static const char *const tool_names[] = {"pathwise", "libFuzzer", "AFL++"};

/* As shares of the time. */
static const double checkpoints[] = {1.0 / 6, 1.0 / 3, 2.0 / 3, 1};
enum { CHECKPOINTS = PW_COUNT(checkpoints), MOST_BYTES = 1 << 28 };

typedef struct fault {
  const char *place;
  double seconds;
} fault;

/* One tool on one library. */
typedef struct trial {
  const library *library;
  const char *size;
  tool tool;
  pw_arena arena;
  const char *folder, *corpus;
  double started;
  atomic_bool has_ended;
  long edges[CHECKPOINTS];
  PW_VECTOR(fault) faults;
} trial;

static double seconds = 30;

/* ---- Commands ---- */

static const char *inside(trial *self, const char *name) {
  return pw_arena_format(&self->arena, "%s/%s", self->folder, name);
}

/* `command` is a list of words. The library's own follow it if it builds. */
static measurement run(trial *self, const char *command, bool builds, double limit) {
  return library_run(builds ? self->library : NULL, command, limit);
}

/* At a random address, a program may land in what an older sanitizer keeps for itself. */
static void build(trial *self, const char *compiler, const char *name) {
  measurement_require(
      run(self,
          pw_arena_format(&self->arena, "%s -w -no-pie -o %s -Wl,--no-as-needed -lstdc++ -lm",
                          compiler, inside(self, name)),
          true, BUILD_SECONDS));
}

/* ---- Faults ---- */

static void add_fault(trial *self, const char *path, size_t size, double when) {
  const char *place = pw_arena_copy(&self->arena, path, size);
  if (strrchr(place, '/')) place = strrchr(place, '/') + 1;
  for (fault *known = self->faults.items; known < self->faults.items + self->faults.count;
       known++) {
    if (strcmp(known->place, place) != 0) continue;
    known->seconds = PW_MIN(known->seconds, when);
    return;
  }
  PW_PUSH(self->faults, (fault){place, when});
}

/* A report's place is its first frame in the library, without the column. */
static void read_reports(trial *self, const char *text, double when) {
  while ((text = strstr(text, "ERROR: AddressSanitizer")) && (text = strstr(text, SOURCES))) {
    size_t size = strcspn(text, ":") + 1;
    add_fault(self, text, size + strspn(text + size, "0123456789"), when);
  }
}

static void read_logs(trial *self, const char *pattern) {
  glob_t logs;
  glob(pattern, 0, NULL, &logs);
  for (size_t i = 0; i < logs.gl_pathc; i++) {
    pw_text text = {0};
    if (pw_files_read(logs.gl_pathv[i], MOST_BYTES, &text, &(pw_error){0}))
      read_reports(self, pw_text_string(&text), pw_budget_now() - self->started);
    pw_text_free(&text);
  }
  globfree(&logs);
}

/* ---- Watching a run. Only the watcher uses the trial's arena meanwhile. ---- */

static void take_snapshot(trial *self, size_t number) {
  const char *folder = pw_arena_format(&self->arena, "%s/snapshot%zu", self->folder, number);
  mkdir(folder, S_IRWXU);
  glob_t files;
  glob(pw_arena_format(&self->arena, "%s/*", self->corpus), 0, NULL, &files);
  for (size_t i = 0; i < files.gl_pathc; i++)
    if (link(files.gl_pathv[i], pw_arena_format(&self->arena, "%s/%zu", folder, i)) != 0) continue;
  globfree(&files);
}

static void *watch(void *context) {
  trial *self = context;
  const char *logs = inside(self, "report.*");
  for (size_t next = 0; next < CHECKPOINTS; usleep(100000)) {
    bool has_ended = self->has_ended;
    read_logs(self, logs);
    while (next < CHECKPOINTS &&
           (has_ended || (next + 1 < CHECKPOINTS &&
                          pw_budget_now() - self->started >= checkpoints[next] * seconds)))
      take_snapshot(self, next++);
  }
  return NULL;
}

/* libFuzzer stops at a fault that the sanitizer cannot go on from, and is then started again. */
static measurement run_watched(trial *self, const char *command) {
  pthread_t watcher;
  self->started = pw_budget_now();
  if (pthread_create(&watcher, NULL, watch, self) != 0) exit(1);
  measurement done =
      run(self, command, self->tool == PATHWISE, self->tool == LIBFUZZER ? seconds : 2 * seconds);
  while (self->tool == LIBFUZZER && !done.completion.timed_out) {
    measurement_free(&done);
    done = run(self, command, false, self->started + seconds - pw_budget_now());
  }
  self->has_ended = true;
  pthread_join(watcher, NULL);
  return done;
}

/* ---- The tools ---- */

static void try_pathwise(trial *self) {
  measurement done = run_watched(self, pw_arena_format(&self->arena,
                                                       "env PATHWISE_CACHE=off " PW_BINARY
                                                       " bugs --jobs 1 --size %s --timeout %g "
                                                       "--corpus %s --update-corpus --json -",
                                                       self->size, seconds, self->corpus));
  done.result = json_loads(pw_text_string(&done.completion.output), 0, NULL);
  if (!done.result) measurement_require(done);
  const json_t *findings = json_object_get(done.result, "findings");
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *found = json_array_get(findings, i);
    const char *place = pw_arena_format(&self->arena, "%s:%.0f", pw_json_string_at(found, "file"),
                                        pw_json_number_at(found, "line"));
    const char *kind = pw_json_string_at(found, "kind");
    if (strcmp(kind, "out-of-bounds") != 0)
      place = pw_arena_format(&self->arena, "%s, %s", place, kind);
    add_fault(self, place, strlen(place),
              measured_stage(&done, "compile") + pw_json_number_at(found, "found_after"));
  }
  measurement_free(&done);
}

static void try_libfuzzer(trial *self) {
  build(self, "clang -O1 -g -fsanitize=fuzzer,address -fsanitize-recover=address", "fuzzer");
  measurement done = run_watched(
      self,
      pw_arena_format(
          &self->arena,
          "env ASAN_OPTIONS=halt_on_error=0:detect_leaks=0:allocator_may_return_null=1:log_path=%s "
          "%s %s -max_len=%s -len_control=0 -timeout=2 -detect_leaks=0 -verbosity=0 "
          "-close_fd_mask=1 -artifact_prefix=%s/",
          inside(self, "report"), inside(self, "fuzzer"), self->corpus, self->size, self->folder));
  measurement_free(&done);
}

/* AFL++ puts the milliseconds in the name of each crash. */
static void replay_crashes(trial *self) {
  glob_t crashes;
  glob(inside(self, "out/default/crashes/id*"), 0, NULL, &crashes);
  for (size_t i = 0; i < crashes.gl_pathc; i++) {
    const char *time = strstr(crashes.gl_pathv[i], "time:");
    measurement done =
        measure((const char *[]){inside(self, "fuzzer"), crashes.gl_pathv[i], NULL}, NULL, 10);
    if (time)
      read_reports(self, pw_text_string(&done.completion.errors),
                   strtod(time + strlen("time:"), NULL) / 1000);
    measurement_free(&done);
  }
  globfree(&crashes);
}

static void try_afl(trial *self) {
  build(
      self,
      "env AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 AFL_USE_ASAN=1 afl-clang-fast -O1 -g -fsanitize=fuzzer",
      "fuzzer");
  build(
      self,
      "env AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 AFL_LLVM_CMPLOG=1 afl-clang-fast -O1 -fsanitize=fuzzer",
      "cmplog");
  const char *seeds = self->corpus;
  pw_files_write(pw_arena_format(&self->arena, "%s/first", seeds), "\n", 1, &(pw_error){0});
  self->corpus = inside(self, "out/default/queue");
  measurement_require(
      run_watched(self, pw_arena_format(&self->arena,
                                        "env AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 "
                                        "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 "
                                        "afl-fuzz -i %s -o %s -V %.0f -G %s -c %s -- %s",
                                        seeds, inside(self, "out"), ceil(seconds), self->size,
                                        inside(self, "cmplog"), inside(self, "fuzzer"))));
  replay_crashes(self);
}

static void count_edges(trial *self) {
  build(self, "clang -O0 -fsanitize=fuzzer", "counter");
  for (size_t i = 0; i < CHECKPOINTS; i++) {
    const char *merged = pw_arena_format(&self->arena, "%s/merged%zu", self->folder, i);
    mkdir(merged, S_IRWXU);
    measurement done =
        run(self,
            pw_arena_format(&self->arena,
                            "%s -merge=1 -timeout=2 -artifact_prefix=%s/ %s %s/snapshot%zu",
                            inside(self, "counter"), self->folder, merged, self->folder, i),
            false, BUILD_SECONDS);
    const char *said = strstr(pw_text_string(&done.completion.errors), " new features added; ");
    self->edges[i] = said ? strtol(strchr(said, ';') + 1, NULL, 10) : 0;
    measurement_free(&done);
  }
}

static void try_tool(void *trials, unsigned worker, size_t index) {
  (void)worker;
  trial *self = (trial *)trials + index;
  pw_error error;
  char *folder = pw_files_make_temporary(&error);
  if (!folder) exit(fprintf(stderr, "%s\n", error.message) != 0);
  self->folder = folder;
  mkdir(self->corpus = inside(self, "corpus"), S_IRWXU);
  (self->tool == PATHWISE ? try_pathwise : self->tool == LIBFUZZER ? try_libfuzzer : try_afl)(self);
  count_edges(self);
  pw_files_remove_tree(folder);
  free(folder);
}

/* ---- The tables ---- */

static void show_edges(const trial *trials, size_t count) {
  printf("\nEdges after %g, %g, %g and %g s, and pathwise's last over each peer's.\n\n",
         checkpoints[0] * seconds, checkpoints[1] * seconds, checkpoints[2] * seconds, seconds);
  double logs[TOOL_COUNT] = {0};
  for (size_t i = 0; i < count; i++) {
    const trial *row = &trials[i], *ours = row - row->tool;
    double ratio = (double)ours->edges[CHECKPOINTS - 1] / (double)row->edges[CHECKPOINTS - 1];
    logs[row->tool] += log(ratio) * TOOL_COUNT / (double)count;
    printf("%-8s %-10s", row->tool ? "" : row->library->name, tool_names[row->tool]);
    for (size_t k = 0; k < CHECKPOINTS; k++) printf(" %6ld", row->edges[k]);
    if (row->tool) printf(" %6.2f", ratio);
    printf("\n");
  }
  printf("\nGeometric mean: %.2f times libFuzzer's edges, and %.2f times AFL++'s.\n",
         exp(logs[LIBFUZZER]), exp(logs[AFL]));
}

static const fault *find_fault(const trial *in, const char *place) {
  for (size_t i = 0; i < in->faults.count; i++)
    if (!strcmp(in->faults.items[i].place, place)) return &in->faults.items[i];
  return NULL;
}

static void show_faults(const trial *trials, size_t count) {
  printf("\nSeconds to each fault.\n\n%-46s %10s %10s %10s\n", "", tool_names[0], tool_names[1],
         tool_names[2]);
  for (const trial *row = trials; row < trials + count; row++)
    for (size_t i = 0; i < row->faults.count; i++) {
      const char *place = row->faults.items[i].place;
      const trial *first = row - row->tool, *finder = first;
      while (!find_fault(finder, place)) finder++;
      if (finder != row) continue;
      printf("%-46s", place);
      for (tool by = 0; by < TOOL_COUNT; by++)
        if (find_fault(first + by, place))
          printf(" %10.1f", find_fault(first + by, place)->seconds);
        else
          printf(" %10s", "-");
      printf("\n");
    }
}

int main(int count, char **arguments) {
  if (count > 1) seconds = strtod(arguments[1], NULL);
  static trial trials[PW_COUNT(contests) * TOOL_COUNT];
  size_t made = 0;
  for (size_t i = 0; i < PW_COUNT(contests); i++) {
    if (!library_is_chosen(contests[i][0], count, arguments)) continue;
    const library *fetched = library_fetch(contests[i][0]);
    for (tool by = 0; by < TOOL_COUNT; by++)
      trials[made++] = (trial){.library = fetched, .size = contests[i][1], .tool = by};
  }
  pw_parallel_run(made, pw_system_cores(), 1 << 23, try_tool, trials);
  show_edges(trials, made);
  show_faults(trials, made);
  for (size_t i = 0; i < made; i++) {
    PW_RELEASE(trials[i].faults);
    pw_arena_free(&trials[i].arena);
  }
  return 0;
}
