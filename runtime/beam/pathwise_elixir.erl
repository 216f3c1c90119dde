%% Finds and starts Elixir, and compiles its sources in memory.
-module(pathwise_elixir).
-export([start/0, compile/1, compile_for/2, checked/1, defines/1]).
-import(pathwise_helper, [refuse/2, text/1]).

-spec start() -> ok.
start() ->
    case whereis(elixir_config) of
        undefined -> load();
        _ -> ok
    end.

load() ->
    case code:where_is_file("elixir.app") of
        non_existing ->
            Root = libraries(),
            code:add_pathsz([filename:join(Root, Ebin)
                             || Ebin <- filelib:wildcard("*/ebin", Root)]);
        _ -> ok
    end,
    case catch application:ensure_all_started(elixir) of
        {ok, _} -> ok;
        _ -> refuse("the Elixir in ~ts does not start on the Erlang/OTP ~s on PATH",
                    [code:lib_dir(elixir), erlang:system_info(otp_release)])
    end,
    _ = application:load(logger),
    ok = logger:set_primary_config(level, all),
    _ = 'Elixir.Code':compiler_options([{ignore_module_conflict, true}]),
    ok.

%% The folder that holds elixir/ebin, logger/ebin and the rest.
libraries() ->
    Program = os:find_executable("elixir"),
    Program =/= false orelse refuse("cannot run elixir: it is not on PATH", []),
    Beside = filename:join([filename:dirname(follow(Program, 40)), "..", "lib"]),
    case filelib:is_file(filename:join(Beside, "elixir/ebin/elixir.app")) of
        true -> Beside;
        false -> pathwise_intercept:lifted(fun() -> ask(Program) end)
    end.

follow(Path, Links) ->
    case file:read_link(Path) of
        {ok, Target} when Links > 0 ->
            follow(filename:absname(Target, filename:dirname(Path)), Links - 1);
        _ -> Path
    end.

%% A version manager's shim says nothing of where the real thing is.
ask(Program) ->
    Script = "IO.puts([\"\\nlibraries=\", Path.dirname(:code.lib_dir(:elixir))])",
    Options = [{args, ["-e", Script]}, {line, 8192}, binary, eof],
    Port = open_port({spawn_executable, Program}, Options),
    receive
        {Port, {data, {eol, <<"libraries=", Folder/binary>>}}} -> pathwise_load:name(Folder);
        {Port, eof} -> refuse("~ts does not run Elixir", [Program])
    end.

%% ---- Compiling ----

-spec compile([binary()]) -> [pathwise_load:unit()].
compile([]) -> [];
compile([File]) ->
    start(),
    units(File, compile_file(File));
compile(Files) ->
    %% Only the parallel compiler can order files that need each other, and it takes nothing but
    %% names of files. So it gets one line for each, which calls compile_for/2.
    start(),
    Numbered = lists:enumerate(Files),
    persistent_term:put(?MODULE, {self(), Numbered}),
    _ = 'Elixir.Kernel.ParallelCompiler':compile([stand_in(Number) || {Number, _} <- Numbered]),
    Results = [receive {?MODULE, File, Result} -> {File, Result} end || _ <- Files],
    lists:append([units(File, Result) || {File, Result} <- Results]).

stand_in(Number) ->
    File = text(filename:join(pathwise_helper:folder(), integer_to_list(Number) ++ ".ex")),
    ok = file:write_file(File,
                         io_lib:format(":~s.compile_for(:~s, ~b)", [?MODULE, ?MODULE, Number])),
    File.

-spec compile_for(atom(), pos_integer()) -> term().
compile_for(Key, Number) ->
    {Parent, Numbered} = persistent_term:get(Key),
    {_, File} = lists:keyfind(Number, 1, Numbered),
    Parent ! {?MODULE, File, compile_file(File)}.

units(File, {ok, Modules}) ->
    [begin
         persistent_term:put({pathwise_load, Module}, Image),
         {Module, text(File), Image}
     end || {Module, Image} <- Modules];
units(File, {error, 0, Cause}) -> refuse("~ts: ~ts", [text(File), Cause]);
units(File, {error, Line, Cause}) -> refuse("~ts:~b: ~ts", [text(File), Line, Cause]).

compile_file(File) ->
    Name = text(File),
    checked(fun() ->
                Source = case pathwise_load:read(File) of
                             <<16#FEFF/utf8, Rest/binary>> -> text(Rest);
                             Bytes -> text(Bytes)
                         end,
                Quoted = 'Elixir.Code':'string_to_quoted!'(Source, [{file, Name}]),
                'Elixir.Code':compile_quoted(definitions(Quoted), Name)
            end).

%% A script's statements would have their effects if it were compiled whole.
definitions({'__block__', Meta, Statements}) ->
    {'__block__', Meta, kept(lists:reverse(Statements), [])};
definitions(Statement) -> definitions({'__block__', [], [Statement]}).

kept([], Later) -> Later;
kept([Statement | Earlier], Later) ->
    case defines(Statement) orelse prepares(Statement, Later) of
        true -> kept(Earlier, [Statement | Later]);
        false -> kept(Earlier, Later)
    end.

%% Whether the code defines a module.
-spec defines(term()) -> boolean().
defines(Quoted) ->
    lists:any(fun({Name, _, [_ | _]}) -> lists:member(Name, [defmodule, defprotocol, defimpl]);
                 (_) -> false
              end, nodes_of(Quoted)).

prepares({'=', _, [Pattern, _]}, Later) ->
    variables(Pattern) -- variables(Later) =/= variables(Pattern);
prepares({{'.', _, [{'__aliases__', _, [Module]}, _]}, _, _}, _) ->
    lists:member(Module, ['Code', 'Protocol', 'Application', 'ExUnit']);
prepares({Name, _, _}, _) -> lists:member(Name, [alias, import, require, use]);
prepares(_, _) -> false.

variables(Quoted) -> [Name || {Name, _, nil} <- nodes_of(Quoted), Name =/= '_'].

nodes_of(Quoted) -> 'Elixir.Enum':to_list('Elixir.Macro':prewalker(Quoted)).

%% Runs something that compiles, and gives its first error with the line, or 0.
-spec checked(fun(() -> Result)) -> {ok, Result} | {error, non_neg_integer(), binary()}.
checked(Work) ->
    Attempt = fun() ->
                  try {ok, Work()}
                  catch Class:Reason:Stack -> explain(Class, Reason, Stack)
                  end
              end,
    %% From Elixir 1.15 the exception says only that errors have been logged.
    {module, Code} = code:ensure_loaded('Elixir.Code'),
    case erlang:function_exported(Code, with_diagnostics, 1) of
        true -> first_error(Code:with_diagnostics(Attempt));
        false -> Attempt()
    end.

first_error({{ok, _} = Result, _}) -> Result;
first_error({Error, Diagnostics}) ->
    Errors = [{error, case Position of {Line, _} -> Line; Line -> Line end, text(Message)}
              || #{severity := error, position := Position, message := Message} <- Diagnostics],
    hd(lists:sort(Errors) ++ [Error]).

explain(throw, {refused, Message}, _) -> {error, 0, Message};
explain(error, #{description := Cause, line := Line}, _) when is_binary(Cause) ->
    {error, if is_integer(Line) -> Line; true -> 0 end, Cause};
explain(Class, Reason, Stack) ->
    Lines = [Line || {_, Name, _, Place} <- Stack, {line, Line} <- Place,
                     Name =:= '__MODULE__' orelse Name =:= '__FILE__'],
    {error, hd(Lines ++ [0]), pathwise_finding:message(elixir, Class, Reason, Stack)}.
