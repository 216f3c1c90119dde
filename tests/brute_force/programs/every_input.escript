#!/usr/bin/env escript
%%! +S 1 +sbwt none +sbwtdcpu none +sbwtdio none
%% Compiles programs.erl, and runs each program on every input that its `inputs` attribute gives.
-mode(compile).

-spec main([string()]) -> ok.
main([]) ->
    {ok, Forms} = epp:parse_file("programs.erl", []),
    Programs = [Program || {attribute, _, inputs, Program} <- Forms],
    Exports = [{element(2, Program), 4} || Program <- Programs],
    Module = lists:flatmap(fun({attribute, _, inputs, _}) -> [];
                              ({attribute, At, module, _} = Form) -> [Form, {attribute, At, export, Exports}];
                              (Form) -> [Form]
                           end, Forms),
    ok = file:write_file("programs.beam", bytecode(compile:forms(Module, [debug_info, return_errors]))),
    lists:foreach(fun run/1, Programs).

-spec bytecode(tuple()) -> binary().
bytecode({ok, programs, Bytecode}) -> Bytecode;
bytecode({error, Errors, _}) -> io:format(standard_error, "~p~n", [Errors]), halt(1).

-spec run(tuple()) -> ok.
run({Index, Name, Xs, Ys, Zs, Type}) ->
    Inputs = [[X, Y, Z, T] || X <- values(Xs), Y <- values(Ys), Z <- values(Zs), T <- values(Type)],
    Failures = lists:foldl(fun(Input, Found) -> try_input(Name, Input, Found) end, #{}, Inputs),
    maps:foreach(fun(Line, Input) -> io:format("~b ~b ~w~n", [Index, Line, Input]) end, Failures).

-spec values({integer(), integer()} | nil | shape) -> [term()].
values({Low, High}) -> lists:seq(Low, High);
values(nil) -> [[]];
values(shape) ->
    [none, true, false, -1, 0, 1, [], {ok, 0}, {ok, 1}, {error, a}, {error, b}, {0, 1, 2}, #{},
     #{key => 0}, #{key => 1} | [<<Bits:2>> || Bits <- [0, 1, 2, 3]]].

%% If the program fails, files the input under its innermost line.
-spec try_input(atom(), [term()], Found) -> Found when Found :: #{pos_integer() => [term()]}.
try_input(Name, Input, Found) ->
    try apply(programs, Name, Input) of
        _ -> Found
    catch
        _:_:Stack ->
            Found#{hd([Line || {programs, _, _, Place} <- Stack, {line, Line} <- Place]) => Input}
    end.
