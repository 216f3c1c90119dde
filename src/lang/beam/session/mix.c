#include "lang/beam/session/mix.h"

#include "base/os/cache.h"
#include "base/os/files.h"
#include "lang/beam/helper/launch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SHOWN_OUTPUT = 1200 };

bool pw_beam_mix_is_project(const char *path) {
  pw_text file = {0};
  pw_text_format(&file, "%s/mix.exs", path);
  bool exists = access(file.bytes, F_OK) == 0;
  pw_text_free(&file);
  return exists;
}

/* The user's own choice, or else the cache, or else the folder that goes with the helper. */
static const char *build_root(pw_arena *arena, const char *project, const char *helper_folder) {
  const char *chosen = getenv("MIX_BUILD_ROOT");
  if (chosen && *chosen) return chosen;
  char *real = realpath(project, NULL), *cache = pw_cache_folder("mix");
  uint64_t key = real ? pw_hash_bytes(real, strlen(real)) : 0;
  const char *root = cache ? pw_arena_format(arena, "%s/%016" PRIx64, cache, key) : NULL;
  free(real);
  free(cache);
  pw_error ignored;
  if (root && pw_files_make_folder(root, &ignored)) return root;
  return pw_arena_format(arena, "%s/%016" PRIx64, helper_folder, key);
}

/* Mix prints the cause last. */
static bool refuse(const char *project, pw_completion *run, pw_error *error) {
  if (run->timed_out) return pw_error_set(error, "%s: the time ran out while compiling", project);
  if (run->signal) {
    pw_error ending = pw_process_ending(run);
    return pw_error_set(error, "%s: Mix %s", project, ending.message);
  }
  pw_text_add(&run->output, pw_text_string(&run->errors));
  const char *said = pw_text_string(&run->output);
  if (run->output.size > SHOWN_OUTPUT) {
    said += run->output.size - SHOWN_OUTPUT;
    said += strcspn(said, "\n");
  }
  return pw_error_set(error, "%s: Mix cannot compile the project:\n%s", project,
                      said + strspn(said, "\n"));
}

/* With stubs, the compiler must not rely on what a module's own functions return. Elixir reads the
 * variable once, before any of our code runs. The user's value is one option or a list of them. */
static const char *options_for_stubs(pw_arena *arena) {
  const char *given = getenv("ERL_COMPILER_OPTIONS");
  given = given ? given + strspn(given, " \t\n") : "";
  const char *joint = !*given ? "" : *given == '[' ? " | " : ", ";
  return pw_arena_format(arena, "ERL_COMPILER_OPTIONS=[no_module_opt%s%s]", joint, given);
}

bool pw_beam_mix_compile(const char *project, const char *helper_folder, const char *facts,
                         bool has_stubs, const pw_target_request *request, pw_error *error) {
  pw_arena arena = {0};
  const char *script = pw_arena_format(&arena, "%s/project.exs", helper_folder);
  const char *arguments[] = {"elixir", "-r", script, "-S", "mix", "pathwise.project", facts, NULL};
  const char *given = getenv("ELIXIR_ERL_OPTIONS");
  const char *options = pw_arena_format(&arena, "ELIXIR_ERL_OPTIONS=%s %s",
                                        pw_beam_launch_name_flag(project), given ? given : "");
  const char *variables[] = {pw_arena_format(&arena, "MIX_BUILD_ROOT=%s%s",
                                             build_root(&arena, project, helper_folder),
                                             has_stubs ? "/stubs" : ""),
                             options,
                             "MIX_QUIET=1",
                             "ERL_CRASH_DUMP_SECONDS=0",
                             has_stubs ? options_for_stubs(&arena) : NULL,
                             NULL};
  pw_command command = {.arguments = arguments, .variables = variables, .folder = project};
  pw_completion run;
  bool compiled = pw_process_run(&command, &request->budget, &run, error) &&
                  (run.status == 0 || refuse(project, &run, error));
  pw_process_release(&run);
  pw_arena_free(&arena);
  return compiled;
}
