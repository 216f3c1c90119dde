#!/usr/bin/env escript
%%! +S 1
%% PropEr's side of bench_proper, and the judge of both sides' faults.
%%
%%   list MODULE               its .beam file, and then each function whose spec PropEr can read
%%   run MODULE SECONDS FILE   tests those, and writes every call to FILE as an application environment
%%   judge MODULE              runs the calls on standard input, each after the seconds it was found at
%%
%% The last two print the seconds to each fault, and its name.
-mode(compile).

%% One call that takes this long ends its round.
-define(STUCK_MILLISECONDS, 500).

main(["list", Name]) ->
    Module = list_to_atom(Name),
    io:format("~s~n", [code:which(Module)]),
    [io:format("~s:~s/~b~n", [M, F, A]) || {{M, F, A}, _} <- generators(Module)];
main(["run", Name, Seconds, File]) ->
    Generators = generators(list_to_atom(Name)),
    ets:new(calls, [named_table, public]),
    ets:new(faults, [named_table, public]),
    rounds(Generators, now_seconds(), list_to_integer(Seconds)),
    Calls = [Call || {Call} <- ets:tab2list(calls)],
    ok = file:write_file(File, term_to_binary([{replay, [{calls, Calls}]}])),
    [io:format("~.3f ~ts~n", [When, Fault]) || {Fault, When} <- ets:tab2list(faults)];
main(["judge", Name]) ->
    judge(list_to_atom(Name), io:get_line("")).

now_seconds() -> erlang:monotonic_time(microsecond) / 1.0e6.

%% ---- PropEr ----

%% The generators of its own check_spec, which would stop at the first failure and let badarg pass.
generators(Module) ->
    ok = logger:set_primary_config(level, none),
    process_flag(trap_exit, true),
    ok = proper:global_state_init_size(1),
    {ok, Specced} = proper_typeserver:get_exp_specced(Module),
    Generators = lists:flatmap(fun generator/1, lists:sort(Specced)),
    proper:global_state_erase(),
    Generators.

%% Some types crash its server.
generator(MFA) ->
    try proper_typeserver:create_spec_test(MFA, infinity, undefined) of
        {ok, {forall, Type, _}} -> [{MFA, Type}];
        _ -> []
    catch
        exit:_ ->
            proper_typeserver:start(),
            []
    end.

%% Each function in turn gets a hundred tests, of the usual growing sizes.
rounds([Next | Rest], Began, Seconds) ->
    case now_seconds() - Began < Seconds of
        true ->
            {Pid, Monitor} = spawn_monitor(fun() -> test(Next, Began) end),
            await(Pid, Monitor, ets:info(calls, size)),
            rounds(Rest ++ [Next], Began, Seconds);
        false ->
            ok
    end.

await(Pid, Monitor, Calls) ->
    receive
        {'DOWN', Monitor, process, Pid, _} -> ok
    after ?STUCK_MILLISECONDS ->
        case ets:info(calls, size) of
            Calls -> exit(Pid, kill);
            _ -> ok
        end,
        await(Pid, Monitor, ets:info(calls, size))
    end.

test({{Module, Name, _}, Type}, Began) ->
    Property = fun(Arguments) ->
                   case fault(Module, Name, Arguments) of
                       none -> ok;
                       Fault -> ets:insert_new(faults, {Fault, now_seconds() - Began})
                   end,
                   ets:insert(calls, {{Module, Name, Arguments}})
               end,
    catch proper:quickcheck(proper:forall(Type, Property), [quiet]).

%% ---- Faults ----

%% A fault is the innermost line of the module on the real stack, and the tag of the reason.
fault(Module, Name, Arguments) ->
    try apply(Module, Name, Arguments) of
        _ -> none
    catch
        _:Reason:Stack ->
            Lines = [integer_to_list(Line) || {M, _, _, Place} <- Stack, M =:= Module, {line, Line} <- Place],
            Where = hd(Lines ++ [atom_to_list(Name)]),
            lists:flatten(io_lib:format("~s:~s ~s", [Module, Where, tag(Reason)]))
    end.

tag(Reason) when is_atom(Reason) -> Reason;
tag(Reason) when tuple_size(Reason) > 0 -> tag(element(1, Reason));
tag(_) -> other.

judge(_, eof) ->
    ok;
judge(Module, Line) ->
    [When, Text] = string:split(unicode:characters_to_list(list_to_binary(Line)), " "),
    {ok, Tokens, _} = erl_scan:string(Text ++ "."),
    {ok, [{call, _, {remote, _, _, {atom, _, Name}}, Written}]} = erl_parse:parse_exprs(Tokens),
    {Arguments, _} = erl_eval:expr_list(Written, erl_eval:new_bindings()),
    case fault(Module, Name, Arguments) of
        none -> ok;
        Fault -> io:format("~s ~ts~n", [When, Fault])
    end,
    judge(Module, io:get_line("")).
