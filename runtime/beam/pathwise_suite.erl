%% Writes the files of --out: tests for findings, and a script that runs a worst case.
-module(pathwise_suite).
-export([findings/2, driver/2]).
-import(pathwise_helper, [text/1]).

-type file() :: {binary(), binary()}.

%% In words. A call that never returns may fill the memory long before its test's timeout.
-define(HEAP_LIMIT, "100_000_000").

%% Each test fails until its call returns. `Folder` is where the files will be: absolute, no links.
-spec findings([{binary(), binary(), binary()}], binary()) -> [file()].
findings(Witnesses, Folder) ->
    Tests = [(pathwise_finding:recall(Encoded))#{title => title(Number, Place, Message)}
             || {Number, {Encoded, Place, Message}} <- lists:enumerate(Witnesses)],
    In = fun(Wanted) -> [Test || #{language := Language} = Test <- Tests, Language =:= Wanted] end,
    [{<<"pathwise_findings_test.exs">>, text(exunit(In(elixir), Folder))} || In(elixir) =/= []] ++
        [{<<"pathwise_findings_tests.erl">>, text(eunit(In(erlang)))} || In(erlang) =/= []].

%% ExUnit makes an atom of a title, so it must be short.
title(Number, Place, Message) ->
    Whole = [integer_to_list(Number), ". ", text(filename:basename(Place)), ": ", text(Message)],
    [if Code < $\s; Code > $~ -> $?; true -> Code end
     || Code <- lists:sublist(unicode:characters_to_list(Whole), 150)].

%% The caller need not notice the crash of a supervised process, so the test traces exits.
statements(Language, Body, #{traits := Traits}) ->
    pathwise_start:source(Language) ++
        case {lists:member(supervised, Traits), Language} of
            {false, _} -> [Body];
            {true, elixir} ->
                [":erlang.trace(:all, true, [:procs])", Body,
                 "receive do\n      {:trace, _, :exit, why} when why not in [:normal, :shutdown] -> "
                 "exit(why)\n    after\n      1000 -> :ok\n    end"];
            {true, erlang} ->
                ["erlang:trace(all, true, [procs])", Body,
                 "receive {trace, _, exit, Why} when Why =/= normal, Why =/= shutdown -> exit(Why)"
                 "\n        after 1000 -> ok end"]
        end.

exunit([#{module := Module} | _] = Tests, Folder) ->
    ["# Found by pathwise. Each test fails until its call returns.\n"
     "# Run this file with `elixir`, or in a Mix project with `mix test`.\n"
     "Process.whereis(ExUnit.Server) || ExUnit.start()\n", elixir_loader(Module, Folder),
     "\ndefmodule PathwiseFindingsTest do\n  use ExUnit.Case\n  @moduletag timeout: 10_000\n",
     [["\n", exunit_skip(Test),
       "  test ", pathwise_print:value(elixir, text(Title)), " do\n    ",
       lists:join("\n    ", statements(elixir, exunit_body(Test), Test)), "\n  end\n"]
      || #{title := Title} = Test <- Tests],
     "end\n"].

exunit_skip(#{answers := [_ | _]}) -> "  @tag skip: \"it needs the stubs in its title\"\n";
exunit_skip(#{schedule := Schedule}) ->
    ["  @tag skip: \"it needs the schedule that --check race shows\"\n"
     || pathwise_schedule:is_race(Schedule)].

exunit_body(#{class := returned, call := Call, reason := Value}) ->
    ["refute ", Call, " === ", pathwise_print:value(elixir, Value)];
exunit_body(#{class := hang, call := Call}) ->
    ["Process.flag(:max_heap_size, " ?HEAP_LIMIT ")\n    ", Call];
exunit_body(#{call := Call}) -> Call.

eunit(Tests) ->
    ["%% Found by pathwise. Each test fails until its call returns.\n"
     "%% Compile this with the code under test, and run eunit:test(pathwise_findings_tests).\n"
     "-module(pathwise_findings_tests).\n-include_lib(\"eunit/include/eunit.hrl\").\n",
     [eunit_test(Number, Test) || {Number, Test} <- lists:enumerate(Tests)],
     "\n%% In a process of its own, so that an exit signal or a hang fails one test only.\n"
     "returns(Call) ->\n"
     "    {Pid, Monitor} = spawn_monitor(fun() -> Call(), exit(returned) end),\n"
     "    receive\n        {'DOWN', Monitor, _, _, Reason} -> ?assertEqual(returned, Reason)\n"
     "    after 10000 -> exit(Pid, kill), error(timeout)\n    end.\n"].

eunit_test(_, #{title := Title, answers := [_ | _], call := Call}) ->
    ["\n%% ", Title, "\n%% It fails only with stubs: ", string:replace(Call, "\n", " ", all), "\n"];
eunit_test(Number, #{title := Title, schedule := Schedule} = Test) ->
    [["\n%% It fails only with the schedule that --check race shows, so it may pass by chance."
      || pathwise_schedule:is_race(Schedule)],
     "\nfinding_", integer_to_list(Number), "_test_() ->\n    {", io_lib:write_string(Title),
     ",\n     {timeout, 15, ?_test(returns(fun() -> ",
     lists:join(",\n        ", statements(erlang, eunit_body(Test), Test)), " end))}}.\n"].

eunit_body(#{class := returned, call := Call, reason := Value}) ->
    ["?assertNotEqual(", pathwise_print:value(erlang, Value), ", ", Call, ")"];
eunit_body(#{class := hang, call := Call}) ->
    ["process_flag(max_heap_size, " ?HEAP_LIMIT "), ", Call];
eunit_body(#{call := Call}) -> Call.

-spec driver({pathwise_read:language(), {module(), atom(), [term()]}}, binary()) -> [file()].
driver({Language, {Module, Function, Arguments}}, Folder) ->
    Names = [[pathwise_print:value(Language, Name), ", "] || Name <- [Module, Function]],
    [{<<"arguments.etf">>, term_to_binary(Arguments)}, script(Language, Module, Names, Folder)].

script(elixir, Module, Names, Folder) ->
    {<<"run.exs">>,
     text(["# Times the call on the input that pathwise found. Use `elixir` or `mix run`.\n",
           elixir_loader(Module, Folder), [["\n", Line, "\n"] || Line <- pathwise_start:source(elixir)],
           "\nbytes = File.read!(Path.expand(\"arguments.etf\", __DIR__))\n"
           "arguments = :erlang.binary_to_term(bytes)\n"
           "{microseconds, _} = :timer.tc(", Names,
           "arguments)\nIO.puts(\"#{microseconds} us\")\n"])};
script(erlang, _, Names, Folder) ->
    {<<"run.escript">>,
     text(["#!/usr/bin/env escript\n"
           "%% Times the call on the input that pathwise found.\nmain(_) ->\n"
           "    ok = file:set_cwd(filename:dirname(escript:script_name())),\n",
           [["    ", erlang_load(Kind, io_lib:write_string(pathwise_load:name(Path))), ",\n"]
            || {Kind, Path} <- sources(Folder), Kind =/= elixir],
           [["    ", Line, ",\n"] || Line <- pathwise_start:source(erlang)],
           "    {ok, Bytes} = file:read_file(\"arguments.etf\"),\n"
           "    {Microseconds, _} = timer:tc(", Names, "binary_to_term(Bytes)),\n"
           "    io:format(\"~b us~n\", [Microseconds]).\n"])}.

erlang_load(erlang, Path) ->
    ["[code:load_binary(M, \"\", Code) || {ok, M, Code} <- [compile:file(", Path, ", [binary])]]"];
erlang_load(folder, Path) -> ["code:add_patha(", Path, ")"].

%% ---- Finding the user's code from the written file ----

elixir_loader(Module, Folder) ->
    Sources = [{Kind, ["Path.expand(", pathwise_print:value(elixir, Path), ", __DIR__)"]}
               || {Kind, Path} <- sources(Folder)],
    Elixir = [Path || {elixir, Path} <- Sources],
    [["\nif !Code.ensure_loaded?(", pathwise_print:value(elixir, Module), ") do\n",
      [["  Code.prepend_path(", Path, ")\n"] || {folder, Path} <- Sources],
      [["  {:ok, module, code} = :compile.file(to_charlist(", Path, "), [:binary])\n"
        "  :code.load_binary(module, [], code)\n"] || {erlang, Path} <- Sources],
      [["  Kernel.ParallelCompiler.require([", lists:join(", ", Elixir), "])\n"] || Elixir =/= []],
      "end\n"] || Sources =/= []].

sources(Folder) ->
    [case Kind of
         beam -> {folder, relative(filename:dirname(File), Folder)};
         _ -> {Kind, relative(File, Folder)}
     end || {Kind, File} <- persistent_term:get(?MODULE)].

relative(Path, Folder) -> text(filename:join(["." | climb(parts(Path), parts(Folder))])).

climb([Same | Path], [Same | Folder]) -> climb(Path, Folder);
climb(Path, Folder) -> [".." || _ <- Folder] ++ Path.

parts(Path) -> [Part || Part <- filename:split(text(Path)), Part =/= <<".">>].
