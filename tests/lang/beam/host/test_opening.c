/* What the BEAM front end takes, and what it refuses. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

static const char ERLANG[] =
    "-module(m).\n-export([f/1]).\nf(7) -> error(seven);\nf(X) -> g(X).\ng(X) -> X.\n";

TEST(bad_input_names_its_cause) {
  static const struct {
    const char *message, *arguments[4];
  } cases[] = {
      {"unknown module n; did you mean m?", {"m.erl", "--call=n:f(1)"}},
      {"lists has no function revers; did you mean reverse?", {"--call=lists:revers([])"}},
      {"wrong arity: there is no m:f/2, only m:f/1", {"m.erl", "--call=m:f(1, 2)"}},
      {"m does not export g", {"m.erl", "--call=m:g(1)"}},
      {"does not parse as Erlang", {"m.erl", "--call=m:f([1)"}},
      {"does not parse as Elixir", {"--call=Enum.sum([1)"}},
      {"no exported function has a spec", {"m.erl", "--module=m"}},
      {"expected a list of the values", {"m.erl", "--call=m:f(1)", "--stub=m:f/1=3"}},
      {"bad.erl:2: ", {"bad.erl", "--call=bad:f(1)"}},
      {"bad.ex:3: ", {"bad.ex", "--call=Bad.f(1)"}},
      {"cut.beam: the .beam file is truncated", {"cut.beam", "--call=cut:f(1)"}},
  };
  scratch files = scratch_open();
  scratch_write(&files, "m.erl", ERLANG);
  scratch_write(&files, "bad.erl", "-module(bad).\nf(X) -> Y.\n");
  scratch_write(&files, "bad.ex", "defmodule Bad do\n  def f(x) do\n    missing(x)\n  end\nend\n");
  scratch_write(&files, "cut.beam", "FOR1\1\1\1\1BEAMAtU8\1");
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    const char *const *words = cases[i].arguments;
    assert_mentions(PATHWISE(&files, 2, "bugs", words[0], words[1], words[2]).errors,
                    cases[i].message);
  }
  assert_mentions(RUN(&files, 2, "env", "PATH=/nowhere", PW_BINARY, "bugs", "m.erl").errors,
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
                                     cmocka_unit_test(files_work_as_users_save_them),
                                     cmocka_unit_test(compiled_code_works_without_debug_info),
                                     cmocka_unit_test(a_mix_project_is_configured_and_left_alone),
                                     cmocka_unit_test(a_real_run_has_no_effects)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
