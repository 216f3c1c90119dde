#include "library/analysis/languages.h"

#include "base/text.h"
#include "lang/beam/target.h"
#include "lang/c/target.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef PW_HAS_C
static pw_target *open_c(const pw_target_request *request, const pw_language_options *options,
                         pw_error *error) {
  return pw_c_open(request, &options->c, error);
}
#endif

#ifdef PW_HAS_BEAM
static pw_target *open_beam(const pw_target_request *request, const pw_language_options *options,
                            pw_error *error) {
  return pw_beam_open(request, &options->beam, error);
}
#define OPEN_BEAM open_beam
#else
#define OPEN_BEAM NULL
#endif

enum { C, ELIXIR, ERLANG };
enum { LARGEST_FILE = 256 << 20 };

static const pw_language languages[] = {
    [C] = {.name = "C",
           .extensions =
               (const char *const[]){".c", ".cc", ".cpp", ".cxx", ".c++", ".bc", ".ll", NULL},
           .companions = (const char *const[]){".h", ".hh", ".hpp", ".hxx", ".inc", ".def", NULL},
#ifdef PW_HAS_C
           .open = open_c,
#endif
           .needs = "LLVM and clang (on Debian or Ubuntu: sudo apt-get install clang llvm-dev)",
           .probe_source = "#include <stdlib.h>\nint probe(int x) { return abs(x); }\n",
           .probe_call = "probe(int x)"},
    [ELIXIR] = {.name = "Elixir",
                .extensions = (const char *const[]){".ex", ".exs", NULL},
                .companions = (const char *const[]){".app", NULL},
                .is_beam = true,
                .open = OPEN_BEAM,
                .needs = "Elixir 1.14 or later, and zlib (on Debian or Ubuntu: sudo apt-get "
                         "install elixir zlib1g-dev)",
                .probe_source = "defmodule Probe do\n  def run(x), do: abs(x)\nend\n",
                .probe_call = "Probe.run(int x)"},
    [ERLANG] = {.name = "Erlang",
                .extensions = (const char *const[]){".erl", ".beam", NULL},
                .companions = (const char *const[]){".hrl", ".app", NULL},
                .is_beam = true,
                .open = OPEN_BEAM,
                .needs = "Erlang/OTP 25 or later, and zlib (on Debian or Ubuntu: sudo apt-get "
                         "install erlang-base zlib1g-dev)",
                .probe_source = "-module(probe).\n-export([run/1]).\nrun(X) -> abs(X).\n",
                .probe_call = "probe:run(int x)"},
};

const pw_web_language pw_languages_php = {
    .name = "PHP",
    .extensions = (const char *const[]){".php", NULL},
#ifdef PW_HAS_PHP
    .open = pw_php_application_open,
#endif
    .needs = "PCRE2 (on Debian or Ubuntu: sudo apt-get install libpcre2-dev)"};

static bool ends_with_any(const char *path, const char *const *endings) {
  while (*endings && !pw_text_ends_with(path, *endings)) endings++;
  return *endings;
}

bool pw_languages_is_source(const char *path) {
  for (size_t i = 0; i < PW_COUNT(languages); i++)
    if (ends_with_any(path, languages[i].extensions) ||
        ends_with_any(path, languages[i].companions))
      return true;
  return ends_with_any(path, pw_languages_php.extensions);
}

bool pw_languages_refuse_unbuilt(const char *name, const char *needs, pw_error *error) {
  return pw_error_set(error, "this pathwise was built without %s: install %s, then build it again",
                      name, needs);
}

const pw_language *pw_languages_at(size_t index) {
  return index < PW_COUNT(languages) ? &languages[index] : NULL;
}

bool pw_languages_is_built(const pw_language *language, pw_error *error) {
  return language->open || pw_languages_refuse_unbuilt(language->name, language->needs, error);
}

static const pw_language *language_of(const char *file) {
  const char *dot = strrchr(file, '.');
  for (size_t i = 0; dot && i < PW_COUNT(languages); i++)
    for (const char *const *extension = languages[i].extensions; *extension; extension++)
      if (strcasecmp(dot, *extension) == 0) return &languages[i];
  return NULL;
}

static bool refuse_unknown(const char *file, const char *what, pw_error *error) {
  pw_error known = {""};
  for (size_t i = 0; i < PW_COUNT(languages); i++)
    for (const char *const *extension = languages[i].extensions; *extension; extension++)
      pw_error_set(&known, "%s %s", known.message, *extension);
  return pw_error_set(error,
                      "%s: %s; give files that end in one of%s, an ebin folder or a Mix project",
                      file, what, known.message);
}

static const pw_language *language_of_folder(const char *path) {
  const pw_language *language = NULL;
  DIR *folder = opendir(path);
  for (const struct dirent *entry; folder && !language && (entry = readdir(folder));) {
    if (strcmp(entry->d_name, "mix.exs") == 0) language = &languages[ELIXIR];
    if (pw_text_ends_with(entry->d_name, ".beam")) language = &languages[ERLANG];
  }
  if (folder) closedir(folder);
  return language;
}

static const pw_language *language_at(const char *path, pw_error *error) {
  struct stat status;
  if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
    pw_error_set(error, "%s: cannot read: %s", path, strerror(errno));
    return NULL;
  }
  bool is_folder = S_ISDIR(status.st_mode);
  if (!is_folder && (!S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE)) {
    if (S_ISREG(status.st_mode))
      pw_error_set(error, "%s: cannot read: larger than the limit of %d bytes", path, LARGEST_FILE);
    else
      pw_error_set(error, "%s: cannot read: it is a pipe or a device, not a file", path);
    return NULL;
  }
  const pw_language *language = is_folder ? language_of_folder(path) : language_of(path);
  if (!language)
    refuse_unknown(path,
                   is_folder ? "this is a folder with no mix.exs or .beam file"
                             : "not in a language that pathwise reads",
                   error);
  return language;
}

static const pw_language *language_of_files(const pw_target_request *request, pw_error *error) {
  const pw_language *first = NULL;
  for (size_t i = 0; i < request->file_count; i++) {
    const pw_language *language = language_at(request->files[i], error);
    if (!language) return NULL;
    if (!first) first = language;
    if (language == first || (language->is_beam && first->is_beam)) continue;
    pw_error_set(error, "%s: in %s, but %s is not; give files of one language", request->files[i],
                 language->name, request->files[0]);
    return NULL;
  }
  return first;
}

/* A module of OTP or Elixir, or on --code-path, needs no file. */
static const pw_language *language_of_call(const pw_target_request *request,
                                           const pw_language_options *options, pw_error *error) {
  if (options->c.compile_commands) return &languages[C];
  const char *call = request->call ? request->call : "";
  if (options->beam.modules.count || strcspn(call, ".:") < strcspn(call, "("))
    return &languages[ERLANG];
  pw_error_set(error, "no file to analyse: name the files that hold the code");
  return NULL;
}

static bool has_beam_flags(const pw_beam_flags *flags) {
  return flags->modules.count || flags->concrete.count || flags->allowed.count ||
         flags->stubs.count || flags->code_path.count || flags->settings.count ||
         flags->started.count || flags->setups.count || flags->check_specs || flags->any_term ||
         flags->allow_raises || flags->reorderings;
}

const pw_language *pw_languages_choose(const pw_target_request *request,
                                       const pw_language_options *options, pw_error *error) {
  const pw_language *language = request->file_count ? language_of_files(request, error)
                                                    : language_of_call(request, options, error);
  if (!language || !pw_languages_is_built(language, error)) return NULL;
  if (language != &languages[C] && (options->c.compile_commands || request->seed_count)) {
    pw_error_set(error, "%s is only for C",
                 request->seed_count ? "bugs --corpus" : "--compile-commands");
    return NULL;
  }
  if (language != &languages[C] && (options->c.variables.count || options->c.files.count)) {
    pw_error_set(error, "%s is only for C", options->c.files.count ? "--file" : "--env");
    return NULL;
  }
  if (language->is_beam || !has_beam_flags(&options->beam)) return language;
  pw_error_set(
      error, "%s is in %s, but an option is one of those that --help marks as for the BEAM",
      request->file_count ? request->files[0] : options->c.compile_commands, language->name);
  return NULL;
}
