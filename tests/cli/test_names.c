/* Every language through names and locales that users have, with every output. */
#include "base/os/files.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>

typedef struct subject {
  const char *extension, *source;
  const char *bugs_call, *worst_call; /* NULL for PHP */
  const char *shown;                  /* what the report must hold, in any locale */
} subject;

/* Each has one finding, on line 2. */
static const subject subjects[] = {
    {".c", "int f(double x) { /* é */\n  return 1 / (x != 1.5);\n}\n", "f(double x)", "f(double x)",
     "1.5"},
    {".ex", "defmodule M do\n  def f(x), do: if(x === 1.5, do: raise(\"é\"), else: x)\nend\n",
     "M.f(0.25)", "M.f(int x)", "M.f(1.5)"},
    {".erl", "-module(m). -export([f/1]).\nf(X) when X =/= 1.5 -> \"é\".\n", "m:f(0.25)",
     "m:f(int x)", "m:f(1.5)"},
    {".php", "<?php // é\necho '<p>', 3 / 2, fdiv(5, 2), $_GET['é'], '</p>';\n", NULL, NULL,
     "1.52.5"},
};

/* Clang cannot keep its temporary files in a folder with % in its name. */
static const char temporary[] = "-it's \"é\" [1]";

typedef struct trial {
  scratch *files;
  const char *name;   /* of the folder, and the start of each name in it */
  const char *in_uri; /* how a URI spells it */
  const char *locale;
} trial;

static const char *named(const trial *self, const char *suffix) {
  return pw_arena_format(&self->files->arena, "%s/%s%s", self->name, self->name, suffix);
}

static const char *option(const trial *self, const char *name, const char *suffix) {
  return pw_arena_format(&self->files->arena, "%s=%s", name, named(self, suffix));
}

static const char *setting(const trial *self, const char *name, const char *value) {
  return pw_arena_format(&self->files->arena, "%s=%s", name, value);
}

#define TRY(self, status, command, ...)                                                            \
  RUN((self)->files, status, "env", setting(self, "LC_ALL", (self)->locale),                       \
      setting(self, "LOCPATH", (self)->files->folder), setting(self, "TMPDIR", temporary),         \
      PW_BINARY, command, option(self, "--json", ".json"), option(self, "--html", ".html"),        \
      option(self, "--sarif", ".sarif"), __VA_ARGS__)

static const char *content(const trial *self, const char *suffix) {
  return scratch_read(self->files, named(self, suffix), NULL);
}

static void assert_saved(const trial *self, const char *suffix, const char *path,
                         const char *wanted) {
  json_t *document = command_parse(content(self, suffix));
  assert_string_equal(json_string_value(command_field(document, path)), wanted);
  json_decref(document);
}

static void assert_located(const trial *self, const char *extension) {
  assert_saved(
      self, ".sarif", "runs.0.results.0.locations.0.physicalLocation.artifactLocation.uri",
      pw_arena_format(&self->files->arena, "%s/%s%s", self->in_uri, self->in_uri, extension));
  assert_mentions(content(self, ".html"), "id=\"source-0\"");
  assert_mentions(content(self, ".json"), "\"line\":2");
}

static void try_report(const trial *self, const char *extension) {
  const char *saved = named(self, " saved.json");
  scratch_write(self->files, saved, content(self, ".json"));
  TRY(self, 1, "report", "--", saved);
  assert_located(self, extension);
}

static void try_program(const trial *self, const subject *program, const char *file) {
  const char *out = option(self, "--out", " out");
  printed said = TRY(self, 0, "worst", "--call", program->worst_call, "--size", "1", "--method",
                     "exhaustive", "--verify-seconds", "90.5", "--timeout", "900.5", out,
                     option(self, "--emit-smt", ".smt2"), "--", file);
  if (strstr(said.errors, "not verified")) fail_msg("%s", said.errors);
  said = TRY(self, 1, "bugs", "--call", program->bugs_call, "--timeout", "900.5", out, "--", file);
  assert_mentions(said.output, program->shown);
  assert_saved(self, ".json", "findings.0.replay.status", "confirmed");
}

static void try_page(const trial *self, const subject *page) {
  printed said =
      TRY(self, 1, "output", "--check", "all", "--format", "annotated", "--", self->name);
  assert_mentions(said.output, page->shown);
}

static void try_all(trial self) {
  pw_error error;
  assert_true(pw_files_make_folder(scratch_path(self.files, self.name), &error));
  assert_true(pw_files_make_folder(scratch_path(self.files, temporary), &error));
  for (const subject *each = subjects; each < subjects + PW_COUNT(subjects); each++) {
    const char *file = named(&self, each->extension);
    print_message("%s\n", file);
    scratch_write(self.files, file, each->source);
    if (each->bugs_call)
      try_program(&self, each, file);
    else
      try_page(&self, each);
    assert_located(&self, each->extension);
    try_report(&self, each->extension);
  }
}

TEST(spaces_accents_and_a_dash_in_the_c_locale) {
  try_all((trial){*state, "-my café", "-my%20caf%C3%A9", "C"});
}

TEST(quotes_and_patterns_in_a_locale_with_decimal_commas) {
  RUN(*state, 0, "localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE");
  try_all((trial){*state, "é'\"$(x)%s#{*}[1]~p\\",
                  "%C3%A9%27%22%24%28x%29%25s%23%7B%2A%7D%5B1%5D~p%5C", "de_DE"});
}

TEST(a_mix_project_with_an_accent_builds_in_the_c_locale) {
  RUN(*state, 0, "mkdir", "-p", "café/lib");
  scratch_write(*state, "café/mix.exs",
                "defmodule P do\n  use Mix.Project\n"
                "  def project, do: [app: :p, version: \"1.0.0\"]\nend\n");
  scratch_write(*state, "café/lib/m.ex", subjects[1].source);
  printed said = RUN(*state, 1, "env", "LC_ALL=C", "XDG_CACHE_HOME=none", PW_BINARY, "bugs", "café",
                     "--call", "M.f(0.25)", "--timeout", "900");
  assert_mentions(said.output, "café/lib/m.ex:2");
}

TEST(the_erlang_vm_starts_in_a_folder_named_in_latin1) {
  RUN(*state, 0, "mkdir", "caf\xe9");
  scratch_write(*state, "caf\xe9/m.erl", subjects[2].source);
  printed said = RUN(*state, 1, "env", "-C", "caf\xe9", PW_BINARY, "bugs", "m.erl", "--call",
                     "m:f(0.25)", "--timeout", "900");
  assert_mentions(said.output, "m.erl:2");
}

#define WITH_FILES(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FILES(spaces_accents_and_a_dash_in_the_c_locale),
      WITH_FILES(quotes_and_patterns_in_a_locale_with_decimal_commas),
      WITH_FILES(a_mix_project_with_an_accent_builds_in_the_c_locale),
      WITH_FILES(the_erlang_vm_starts_in_a_folder_named_in_latin1),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
