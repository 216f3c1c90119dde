%% Finds sample arguments in the examples of a module's documentation: the lines after Elixir's
%% `iex>` or the Erlang shell's `1>`. The examples are run, confined, and each call of the module's
%% own functions that returns is noted.
-module(pathwise_doctest).
-export([examples/2, exceptions/1, call/3]).

-define(MOST_EXAMPLES, 12).
-define(MOST_BYTES, 16384).
-define(SECONDS_EACH, 3).

%% The argument lists of each function, in the order of the documentation. `Deadline` is by the
%% monotonic clock, in seconds.
-spec examples(module(), number()) -> #{{atom(), arity()} => [[term()]]}.
examples(Module, Deadline) ->
    pathwise_helper:remembered({?MODULE, Module}, fun() -> gather(Module, Deadline) end).

gather(Module, Deadline) ->
    Sessions = sessions(Module),
    Run = fun() -> [run(Module, Session, Deadline) || Session <- Sessions] end,
    Calls = lists:append(pathwise_replay:keeping_folder(Run)),
    Groups = maps:groups_from_list(fun({Name, Arguments}) -> {Name, length(Arguments)} end,
                                   fun({_, Arguments}) -> Arguments end, lists:uniq(Calls)),
    maps:map(fun(_, Examples) -> lists:sublist(Examples, ?MOST_EXAMPLES) end, Groups).

run(Module, Session, Deadline) ->
    Work = fun() ->
               put(?MODULE, {Module, []}),
               _ = Session(),
               lists:reverse(element(2, get(?MODULE)))
           end,
    case Deadline - erlang:monotonic_time(millisecond) / 1000 of
        Left when Left > 0 ->
            case pathwise_replay:run(Work, [], #{seconds => min(Left, ?SECONDS_EACH)}) of
                {returned, Calls} -> Calls;
                _ -> []
            end;
        _ ->
            pathwise_helper:note(bound, "there was time for only some of the examples of ~ts",
                                 [pathwise_print:module(Module)]),
            []
    end.

%% What the examples call in place of a function.
-spec call(module(), atom(), [term()]) -> term().
call(Module, Name, Arguments) ->
    Result = apply(Module, Name, Arguments),
    _ = case get(?MODULE) of
            {Module, Calls} ->
                [put(?MODULE, {Module, [Call | Calls]})
                 || erlang:external_size(Arguments) =< ?MOST_BYTES,
                    Call <- with_defaults(Name, Arguments)];
            _ -> []
        end,
    Result.

%% One fun for each text that has examples, which runs them in turn and goes on after an error.
sessions(Module) ->
    case pathwise_modules:is_elixir(Module) of
        true ->
            Prompted = [Lines || Text <- texts(Module), [_ | _] = Lines <- [prompted(Text)]],
            [fun() -> put({?MODULE, defaults}, Defaults), run_elixir(Module, Lines) end
             || Prompted =/= [], Defaults <- [defaults(Module)], Lines <- Prompted];
        false ->
            Step = fun(Line, Bound) -> run_erlang(Module, Line, Bound) end,
            [fun() -> lists:foldl(Step, [], Lines) end
             || Text <- texts(Module) ++ pathwise_types:documentation(Module),
                [_ | [_ | _] = Lines] <- [re:split(Text, "^ *\\d*> ", [multiline, unicode])]]
    end.

%% The exceptions that the function's own documentation names.
-spec exceptions(mfa()) -> [module()].
exceptions({Module, Name, Arity}) ->
    [binary_to_atom(<<"Elixir.", Word/binary>>)
     || {{function, Its, Most}, Text} <- documentation(Module), Its =:= Name, Most =:= Arity,
        {match, Words} <- [re:run(Text, "\\b[A-Z][\\w.]{0,200}Error\\b",
                                  [global, {capture, first, binary}])],
        [Word] <- lists:usort(Words)].

texts(Module) -> [Text || {_, Text} <- documentation(Module)].

%% The texts in the module's Docs chunk, each with what it is about.
documentation(Module) ->
    Read = fun() ->
               [{About, Text}
                || {_, Chunk} <- pathwise_load:chunks(Module, ["Docs"]),
                   {docs_v1, _, _, _, Own, _, Entries} <- [catch binary_to_term(Chunk)],
                   {About, _, _, #{<<"en">> := Text}, _} <-
                       lists:sort(Entries) ++ [{module, 0, [], Own, #{}}],
                   is_binary(Text)]
           end,
    pathwise_helper:remembered({?MODULE, documentation, Module}, Read).

%% ---- Elixir ----

%% Each expression, with the lines that continue it. One that does not parse alone is continued by
%% the next prompt.
prompted(Text) ->
    Prompt = "^\\s*(iex|\\.\\.\\.)(?:\\(\\d+\\))?>(.*)$",
    case re:run(Text, Prompt, [global, multiline, {capture, all_but_first, binary}]) of
        {match, Lines} -> lists:reverse(lists:foldl(fun continue/2, [], Lines));
        nomatch -> []
    end.

continue([<<"...">>, Line], [Last | Earlier]) -> [<<Last/binary, "\n", Line/binary>> | Earlier];
continue([_, Line], Earlier) -> [Line | Earlier].

run_elixir(Module, Lines) ->
    Short = list_to_atom("Elixir." ++ lists:last(string:split(atom_to_list(Module), ".", all))),
    Alias = [{alias, [], [Module]} || Short =/= Module, code:which(Short) =:= non_existing],
    Start = {[], [{require, [], [Module]} | Alias], <<>>},
    lists:foldl(fun(Line, State) -> step(Module, Line, State) end, Start, Lines).

%% `Lexical` are the aliases and imports so far, and `Unfinished` is text that did not parse.
step(Module, Line, {Bound, Lexical, Unfinished}) ->
    Text = <<Unfinished/binary, "\n", Line/binary>>,
    Parse = fun() -> 'Elixir.Code':string_to_quoted(Text, [{warnings, false}]) end,
    case pathwise_elixir:checked(Parse) of
        {ok, {ok, Quoted}} -> evaluate(Module, Quoted, Bound, Lexical);
        {ok, {error, {_, _, <<>>}}} -> {Bound, Lexical, Text};
        _ -> {Bound, Lexical, <<>>}
    end.

evaluate(_, {Form, _, [_ | _]} = Quoted, Bound, Lexical)
  when Form =:= alias; Form =:= import; Form =:= require ->
    {Bound, Lexical ++ [Quoted], <<>>};
evaluate(Module, Quoted, Bound, Lexical) ->
    Work = fun() ->
               false = pathwise_elixir:defines(Quoted),
               Exports = Module:module_info(exports),
               Note = fun(Node) -> noted(Module, Exports, unpiped(Node)) end,
               Noted = 'Elixir.Macro':prewalk(Quoted, Note),
               'Elixir.Code':eval_quoted({'__block__', [], Lexical ++ [Noted]}, Bound)
           end,
    case pathwise_elixir:checked(Work) of
        {ok, {_, After}} -> {After, Lexical, <<>>};
        _ -> {Bound, Lexical, <<>>}
    end.

unpiped({'|>', _, [Left, Right]}) -> 'Elixir.Macro':pipe(Left, Right, 0);
unpiped(Node) -> Node.

%% A bare name is the module's function, as under `doctest import: true`, unless it is Kernel's.
noted(Module, Exports, {Callee, Meta, Arguments} = Node) when is_list(Arguments) ->
    Arity = length(Arguments),
    {Receiver, Name} =
        case Callee of
            {'.', _, [{'__aliases__', _, _} = Named, Function]} -> {Named, Function};
            _ when is_atom(Callee) -> {Module, not is_kernels(Callee, Arity) andalso Callee};
            _ -> {Module, false}
        end,
    case lists:member({Name, Arity}, Exports) andalso not proplists:get_bool(no_parens, Meta) of
        true -> {{'.', [], [?MODULE, call]}, [], [Receiver, Name, Arguments]};
        false -> Node
    end;
noted(_, _, Node) -> Node.

is_kernels(Name, Arity) ->
    lists:any(fun(Kind) -> lists:member({Name, Arity}, 'Elixir.Kernel':'__info__'(Kind)) end,
              [functions, macros]).

%% For each function that only fills in default arguments: its parameters, and what it passes on.
defaults(Module) ->
    case pathwise_load:chunks(Module, [debug_info]) of
        [{_, {_, _, {elixir_v1, #{definitions := Definitions}, _}}}] ->
            maps:from_list([{Function, {Parameters, Passed}}
                            || {{_, Arity} = Function, def, _,
                                [{_, Parameters, [], {super, _, Passed}}]} <- Definitions,
                               length(Passed) > Arity]);
        _ -> #{}
    end.

%% The call as it reaches the function that has the spec; none if a default cannot be evaluated.
with_defaults(Name, Arguments) ->
    Function = {Name, length(Arguments)},
    case get({?MODULE, defaults}) of
        #{Function := {Parameters, Passed}} ->
            Given = lists:zip([Parameter || {Parameter, _, _} <- Parameters], Arguments),
            Value = fun({Variable, _, Context}) when is_atom(Context) ->
                            proplists:get_value(Variable, Given);
                       (Default) -> pathwise_read:evaluate(elixir, Default)
                    end,
            try [{Name, lists:map(Value, Passed)}]
            catch throw:{refused, _} -> []
            end;
        _ -> [{Name, Arguments}]
    end.

%% ---- Erlang ----

run_erlang(Module, Text, Bound) ->
    Local = fun(Name, Arguments) -> call(Module, Name, Arguments) end,
    Remote = fun({Other, Name}, Arguments) -> call(Other, Name, Arguments);
                (Fun, Arguments) -> apply(Fun, Arguments)
             end,
    try
        Source = unicode:characters_to_list([Text, $\n]),
        {done, {ok, Tokens, _}, _} = erl_scan:tokens([], Source, 1),
        {ok, Expressions} = erl_parse:parse_exprs(Tokens),
        element(3, erl_eval:exprs(Expressions, Bound, {value, Local}, {value, Remote}))
    catch
        _:_ -> Bound
    end.
