/* What the BEAM front end takes, and what it refuses. */
#include "lang/beam/helper/helper.h"
#include "lang/beam/value/bits.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

static const char ERLANG[] =
    "-module(m).\n-export([f/1]).\nf(7) -> error(seven);\nf(X) -> g(X).\ng(X) -> X.\n";

typedef struct refusal {
  const char *message, *files, *calls, *modules, *stubs;
} refusal;

/* The helper's `open` request, with one value at most for each option. */
static pw_beam_value request_for(const refusal *bad, scratch *files, pw_beam_atoms *atoms) {
  const char *options[][2] = {{"files", bad->files ? scratch_path(files, bad->files) : NULL},
                              {"calls", bad->calls},
                              {"modules", bad->modules},
                              {"stubs", bad->stubs},
                              {"inputs", "well_formed"},
                              {"examples", "600000"},
                              {"projects"},
                              {"flags"},
                              {"concrete"},
                              {"allowed"},
                              {"code_path"},
                              {"settings"}};
  pw_arena *heap = &files->arena;
  pw_beam_value request = PW_BEAM_NIL;
  for (size_t i = 0; i < PW_COUNT(options); i++) {
    pw_beam_value values = PW_BEAM_NIL;
    if (options[i][1])
      values = pw_beam_new_cons(heap, pw_beam_binary_of_string(heap, options[i][1]), values);
    request = pw_beam_new_cons(
        heap, PW_BEAM_TUPLE(heap, pw_beam_atom_named(atoms, options[i][0]), values), request);
  }
  return request;
}

/* One VM is asked them all, since starting it is most of the cost. */
TEST(bad_input_names_its_cause) {
  static const refusal cases[] = {
      {"unknown module n; did you mean m?", .files = "m.erl", .calls = "n:f(1)"},
      {"lists has no function revers; did you mean reverse?", .calls = "lists:revers([])"},
      {"wrong arity: there is no m:f/2, only m:f/1", .files = "m.erl", .calls = "m:f(1, 2)"},
      {"m does not export g", .files = "m.erl", .calls = "m:g(1)"},
      {"does not parse as Erlang", .files = "m.erl", .calls = "m:f([1)"},
      {"does not parse as Elixir", .calls = "Enum.sum([1)"},
      {"no exported function has a spec", .files = "m.erl", .modules = "m"},
      {"expected a list of the values", .files = "m.erl", .calls = "m:f(1)", .stubs = "m:f/1=3"},
      {"bad.erl:2: ", .files = "bad.erl", .calls = "bad:f(1)"},
      {"bad.ex:3: ", .files = "bad.ex", .calls = "Bad.f(1)"},
  };
  scratch files = scratch_open();
  scratch_write(&files, "m.erl", ERLANG);
  scratch_write(&files, "bad.erl", "-module(bad).\nf(X) -> Y.\n");
  scratch_write(&files, "bad.ex", "defmodule Bad do\n  def f(x) do\n    missing(x)\n  end\nend\n");
  pw_error error;
  pw_beam_atoms *atoms = pw_beam_atoms_new();
  pw_beam_helper *helper = pw_beam_helper_start(atoms, &error);
  assert_non_null(helper);
  pw_budget budget = pw_budget_start(180, 0);
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_beam_value reply, request = request_for(&cases[i], &files, atoms);
    assert_false(
        pw_beam_helper_ask(helper, "open", request, &budget, &files.arena, &reply, &error));
    assert_mentions(error.message, cases[i].message);
  }
  pw_beam_helper_free(helper);
  pw_beam_atoms_free(atoms);
  scratch_close(&files);
}

TEST(a_refusal_is_exit_status_2) {
  scratch files = scratch_open();
  scratch_write(&files, "cut.beam", "FOR1\1\1\1\1BEAMAtU8\1");
  assert_mentions(PATHWISE(&files, 2, "bugs", "cut.beam", "--call=cut:f(1)").errors,
                  "cut.beam: the .beam file is truncated");
  assert_mentions(RUN(&files, 2, "env", "PATH=/nowhere", PW_BINARY, "bugs", "cut.beam").errors,
                  "cannot run erl");
  scratch_close(&files);
}

TEST(files_work_as_users_save_them) {
  scratch files = scratch_open();
  scratch_write(&files, "my $(m) é.erl",
                "-module(m).\r\n-export([f/1]).\r\n% caf\xe9\r\nf(X) when X =/= $\xe9 -> ok.\r\n");
  scratch_write(&files, "n.erl", "\xef\xbb\xbf-module(n).\n");
  const char *report =
      PATHWISE(&files, 1, "bugs", "my $(m) é.erl", "n.erl", "--call=m:f(0)").output;
  assert_mentions(report, "m:f(233)");
  assert_mentions(report, "my $(m) é.erl:4");

  scratch_write(&files, "keep", "");
  scratch_write(
      &files, "a b.exs",
      "\xef\xbb\xbf"
      "defmodule A do\r\n  def f(%B{n: n}) when n != 3, do: n\r\nend\r\nFile.rm!(\"keep\")\r\n");
  scratch_write(&files, "b.ex", "defmodule B do\n  use GenServer\n  defstruct n: 0\nend\n");
  report = PATHWISE(&files, 1, "bugs", "a b.exs", "b.ex", "--call=A.f(%B{})").output;
  assert_mentions(report, "A.f(%B{n: 3})");
  assert_mentions(report, "a b.exs:2");
  assert_null(strstr(report, "gen_server"));
  scratch_read(&files, "keep", NULL);
  scratch_close(&files);
}

TEST(compiled_code_works_without_debug_info) {
  scratch files = scratch_open();
  scratch_write(&files, "m.erl", ERLANG);
  RUN(&files, 0, "erlc", "m.erl");
  assert_mentions(PATHWISE(&files, 1, "bugs", "m.beam", "--call=m:f(0)").errors,
                  "specs were not read");
  assert_mentions(PATHWISE(&files, 1, "bugs", ".", "--call=m:f(0)").output, "m.erl:3");
  scratch_close(&files);
}

TEST(a_mix_project_is_configured_and_left_alone) {
  scratch files = scratch_open();
  RUN(&files, 0, "mkdir", "-p", "shop/lib", "shop/config");
  scratch_write(&files, "shop/mix.exs",
                "defmodule Shop.MixProject do\n  use Mix.Project\n"
                "  def project, do: [app: :shop, version: \"1.0.0\"]\nend\n");
  scratch_write(&files, "shop/config/config.exs", "import Config\nconfig :shop, limit: 41\n");
  scratch_write(
      &files, "shop/lib/shop.ex",
      "defmodule Shop do\n  defstruct n: 0\n  def buy(%Shop{n: n}) do\n"
      "    if n == Enum.sum(1..1) + Application.fetch_env!(:shop, :limit), do: raise(\"over\")\n"
      "  end\nend\n");
  const char *cache = pw_arena_format(&files.arena, "XDG_CACHE_HOME=%s", files.folder);
  const char *report = RUN(&files, 1, "env", cache, PW_BINARY, "bugs", "shop",
                           "--call=Shop.buy(%Shop{})", "--out=shop/test")
                           .output;
  assert_mentions(report, "Shop.buy(%Shop{n: 42})");
  assert_mentions(report, "shop/lib/shop.ex:4");
  assert_int_not_equal(access(scratch_path(&files, "shop/_build"), F_OK), 0);
  assert_null(strstr(scratch_read(&files, "shop/test/pathwise_findings_test.exs", NULL), "ebin"));
  scratch_close(&files);
}

TEST(a_mix_build_goes_by_content) {
  scratch files = scratch_open();
  RUN(&files, 0, "mkdir", "lib");
  scratch_write(&files, "mix.exs",
                "defmodule P.MixProject do\n  use Mix.Project\n"
                "  def project, do: [app: :p, version: \"1.0.0\"]\nend\n");
  const char *cache = pw_arena_format(&files.arena, "XDG_CACHE_HOME=%s", files.folder);
  for (int is_faulty = 0; is_faulty <= 1; is_faulty++) {
    scratch_write(
        &files, "lib/p.ex",
        pw_arena_format(&files.arena,
                        "defmodule P do\n  @on_load :init\n"
                        "  def init, do: File.write!(\"marker\", \"\")\n"
                        "  def mode, do: :safe\n"
                        "  def f(x), do: if(mode() == :safe, do: x, else: div(x, %d))\nend\n",
                        !is_faulty));
    RUN(&files, 0, "touch", "-t", "200101010000", "lib/p.ex");
    RUN(&files, is_faulty, "env", cache, "MIX_BUILD_PATH=shared", PW_BINARY, "bugs", ".",
        "--call=P.f(1)", "--stub=P.mode/0=[:fast]");
  }
  RUN(&files, 1, "test", "-e", "shared", "-o", "-e", "marker");
  scratch_close(&files);
}

TEST(a_real_run_has_no_effects) {
  scratch files = scratch_open();
  const char *keep = scratch_write(&files, "keep", "");
  scratch_write(
      &files, "m.erl",
      pw_arena_format(&files.arena,
                      "-module(m).\n-export([f/1]).\n"
                      "f(L) -> length(L) > 5000 andalso file:delete(\"%s\"), lists:max([0 | L]).\n",
                      keep));
  printed run =
      PATHWISE(&files, 3, "worst", "m.erl", "--call=m:f(int a[n])", "--size=6000", "--timeout=5");
  assert_mentions(run.errors, "file:delete");
  scratch_read(&files, "keep", NULL);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(bad_input_names_its_cause),
                                     cmocka_unit_test(a_refusal_is_exit_status_2),
                                     cmocka_unit_test(files_work_as_users_save_them),
                                     cmocka_unit_test(compiled_code_works_without_debug_info),
                                     cmocka_unit_test(a_mix_project_is_configured_and_left_alone),
                                     cmocka_unit_test(a_mix_build_goes_by_content),
                                     cmocka_unit_test(a_real_run_has_no_effects)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
