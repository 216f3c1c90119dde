%% The `open` request: loads the user's code, and reads all that the command line says about it.
%% src/lang/beam/session/session.h describes the reply.
-module(pathwise_open).
-export([open/1, counted/2]).
-import(pathwise_helper, [refuse/2, note/3, suggest/2, text/1]).
-import(pathwise_modules, [is_elixir/1]).

%% Each module that a wildcard matches is loaded.
-define(MOST_MATCHED, 200).

-spec open(#{atom() => [binary()]}) -> tuple().
open(#{files := Files, flags := Flags, calls := Calls, modules := Modules} = Options) ->
    pathwise_intercept:guard(false),
    Project = lists:append([project(File) || File <- maps:get(projects, Options)]),
    Paths = maps:get(code_path, Options) ++ proplists:append_values(paths, Project),
    Given = [{pathwise_load:kind(File), filename:absname(File)}
             || File <- Files ++ proplists:append_values(own, Project)],
    Ebins = [Folder || {folder, Folder} <- Given],
    pathwise_load:add_paths(Paths ++ Ebins),
    lists:foreach(fun pathwise_load:configure/1,
                  proplists:get_all_values(settings, Project) ++ maps:get(settings, Options)),
    %% Or the compiler would drop tests of a stub's result that the real function cannot fail.
    Unoptimised = io_lib:format("~w", [[no_module_opt | compile:env_compiler_options()]]),
    [os:putenv("ERL_COMPILER_OPTIONS", lists:flatten(Unoptimised))
     || maps:get(stubs, Options) =/= []],
    Own = pathwise_load:files(Files ++ proplists:append_values(own, Project), Flags),
    pathwise_intercept:guard(true),
    Names = [Module || {Module, _, _} <- Own],
    [pathwise_elixir:start() || lists:any(fun pathwise_modules:is_elixir/1, Names)],
    {Omitted, Stubbed} = lists:partition(fun(Text) -> names_part(Text, Options) end,
                                         maps:get(stubs, Options)),
    Stubs = [stub(Text, Names) || Text <- Stubbed],
    [check_stub(Function) || {{Module, _, _} = Function, _} <- Stubs, lists:member(Module, Names),
                             Project =:= [], lists:all(fun is_compiled/1, Given)],
    Wants = wants(Options),
    [refuse("--stub ~ts: a cost can be measured with only one value",
            [pathwise_print:function(Function)]) || Wants =:= none, {Function, [_, _ | _]} <- Stubs],
    Entries = entries(Calls, Modules, Names, Wants),
    Tested = lists:usort([element(1, element(2, Entry)) || Entry <- Entries]),
    [pathwise_modules:index(Tested, Names) || Wants =/= none],
    Units = Own ++ [pathwise_load:library(Module) || Module <- Tested -- Names],
    Concrete = lists:usort([Function || Text <- maps:get(concrete, Options),
                                        Function <- concrete(Text, Names, Entries)]),
    Allowed = lists:append([allowed(Text, Names) || Text <- maps:get(allowed, Options)]),
    Missing = pathwise_intercept:declare(Stubs),
    {Plan, StartUp} = pathwise_start:open(lists:min([element(1, Entry) || Entry <- Entries]),
                                          [Module || {Module, _, _} <- Units],
                                          Options#{omitted => Omitted}),
    [note(assumption, "~ts works without the rest of its on_load function: ~ts",
          [pathwise_print:module(Module), Ending])
     || {Module, Ending} <- pathwise_on_load:stopped()],
    persistent_term:put(pathwise_suite, lists:sublist(Given, length(Files))),
    persistent_term:put(pathwise_finding,
                        maps:from_list([{Module, File} || {Module, File, _} <- Units])),
    {[{Folder, lists:member(Folder, Ebins)} || Folder <- pathwise_load:code_path()], Units,
     Missing ++ lists:usort(made() ++ StartUp), Entries,
     [{Function, [portable(Value) || Value <- Values]} || {Function, Values} <- Stubs],
     Concrete, Allowed, pathwise_helper:notes(), toolchain(),
     list_to_integer(erlang:system_info(otp_release)), Plan}.

toolchain() ->
    Elixir = [["Elixir ", 'Elixir.System':version(), ", "] || whereis(elixir_config) =/= undefined],
    text([Elixir, "Erlang/OTP ", erlang:system_info(otp_release)]).

%% What runtime/beam/project.exs has written.
project(File) ->
    [{settings, <<File/binary, ".config">>} | binary_to_term(pathwise_load:read(File))].

if_elixir(Module, Then, Otherwise) ->
    case is_elixir(Module) of
        true -> Then;
        false -> Otherwise
    end.

%% ---- Entries ----

%% How inputs vary, and until when examples may be read; `none` if the inputs are declared.
wants(#{inputs := []}) -> none;
wants(#{inputs := [Strictness], examples := [Milliseconds]}) ->
    {binary_to_atom(Strictness),
     case binary_to_integer(Milliseconds) of
         0 -> never;
         Allowed -> (erlang:monotonic_time(millisecond) + Allowed) / 1000
     end}.

entries([], [], _, none) ->
    refuse("--call is missing: say what to run, as in 'Sort.run(int list[n])'", []);
entries([], [], Own, Wants) ->
    case lists:append([testable(if_elixir(Module, elixir, erlang), Module, Wants)
                       || Module <- Own]) of
        [] -> refuse("nothing to test: no exported function has a spec that can be read, or a "
                     "doctest; name one, with a sample input, in --call", []);
        Entries -> Entries
    end;
entries(Calls, Modules, Own, Wants) ->
    lists:append([called(Text, Own, Wants) || Text <- Calls] ++
                     [whole(Text, Own, Wants) || Text <- Modules]).

whole(Text, Own, Wants) ->
    Module = existing(pathwise_read:module(Text), Own),
    case {testable(pathwise_read:language(Text), Module, Wants),
          pathwise_types:has_debug_info(Module)} of
        {[], false} ->
            refuse("--module ~ts: it has no debug info, so its specs cannot be read; "
                   "compile it with debug_info, or give a seed with --call", [Text]);
        {[], true} ->
            refuse("--module ~ts: no exported function has a spec or a doctest; "
                   "give a seed with --call", [Text]);
        {Entries, _} -> Entries
    end.

testable(Language, Module, Wants) ->
    Known = pathwise_types:specified(Module) ++ maps:keys(examples(Module, Wants)),
    {Tested, Others} = lists:partition(fun(Function) -> lists:member(Function, Known) end,
                                       lists:sort(exports(Module))),
    Lack = case pathwise_types:has_debug_info(Module) of
               true -> "a spec or a doctest";
               false -> "debug info"
           end,
    [note(bound, "not tested, for want of ~s: ~ts",
          [Lack, lists:join(", ", [pathwise_print:function({Module, Name, Arity})
                                   || {Name, Arity} <- Others])]) || Others =/= []],
    [entry(Language, {Module, Name, Arity}, examples, Wants) || {Name, Arity} <- Tested].

examples(Module, {_, Deadline}) when Deadline =/= never ->
    pathwise_doctest:examples(Module, Deadline);
examples(_, _) -> #{}.

called(Text, Own, Wants) ->
    Language = pathwise_read:language(Text),
    case pathwise_read:call(Text) of
        {Module, Name, any} ->
            [entry(Language, {Module, Name, Arity}, none, Wants)
             || Arity <- arities(existing(Module, Own), Name)];
        {_, _, Arity} = Function when is_integer(Arity) ->
            [entry(Language, exported(Function, Own), none, Wants)];
        {Module, Name, Arguments} ->
            Function = exported({Module, Name, length(Arguments)}, Own),
            Seeds = [seed({Language, Module}, Number, Argument, Function)
                     || {Number, Argument} <- lists:enumerate(Arguments)],
            [entry(Language, Function, Seeds, Wants)]
    end.

entry(Language, Function, Seeds, none) ->
    {Language, Function, title(Language, Function, Seeds), none, Seeds, [], []};
entry(Language, {Module, Name, Arity} = Function, Seeds, {Strictness, _} = Wants) ->
    [note(warning, "~ts has no debug info, so its specs were not read",
          [pathwise_print:module(Module)]) || not pathwise_types:has_debug_info(Module)],
    Examples = case is_list(Seeds) of
                   true -> [];
                   false -> maps:get({Name, Arity}, examples(Module, Wants), [])
               end,
    Samples = case Seeds of
                  none -> [[] | Examples];
                  examples -> Examples;
                  _ -> [[Value || {_, Value, _} <- Seeds]]
              end,
    {Language, Function, title(Language, Function, Seeds),
     pathwise_types:inputs(Function, Samples, Strictness), Seeds,
     [[{portable(Language, Value), is_usable(Value)} || Value <- Example]
      || Example <- Examples],
     lists:flatmap(fun with_tags/1, pathwise_doctest:exceptions(Function))}.

%% The interpreter cannot run a fun that the evaluator has made, nor follow a reference.
is_usable(Value) ->
    not lists:any(fun(Part) when is_function(Part) -> erlang:fun_info(Part, type) =:= {type, local};
                     (Part) -> is_reference(Part) orelse is_port(Part)
                  end, pathwise_print:parts(Value)).

title(_, Function, Seeds) when is_atom(Seeds) -> pathwise_print:function(Function);
title(Language, {Module, Name, _}, Seeds) ->
    Written = [{'$pathwise_source', text([[$^ || Role =:= pinned], Text])}
               || {Role, _, Text} <- Seeds],
    pathwise_print:call(Language, Module, Name, Written).

seed(Scope, Number, {Role, Syntax}, Function) ->
    Subject = pathwise_helper:format("argument ~b of ~ts",
                                     [Number, pathwise_print:function(Function)]),
    {Value, Text} = value(Scope, Syntax, Subject),
    {Role, portable(element(1, Scope), Value), Text}.

value(Scope, Syntax, Subject) ->
    {Value, Text, Units} = pathwise_read:value(Scope, Syntax, Subject),
    put(?MODULE, Units ++ made()),
    {Value, Text}.

made() ->
    case get(?MODULE) of
        undefined -> [];
        Units -> Units
    end.

portable(Value) -> pathwise_print:portable(erlang, Value).
portable(Language, Value) -> pathwise_print:portable(Language, Value).

%% ---- Names ----

existing(Module, Own) ->
    case code:ensure_loaded(Module) of
        {module, _} -> Module;
        {error, nofile} ->
            Known = Own ++ [list_to_atom(Name) || {Name, _, _} <- code:all_available()],
            refuse("unknown module ~ts~ts",
                   [pathwise_print:module(Module), other_module(Module, Own, Known)]);
        {error, Cause} ->
            refuse("~ts: Erlang/OTP ~s cannot load it (~w)",
                   [code:which(Module), erlang:system_info(otp_release), Cause])
    end.

other_module(Module, Own, Known) ->
    Short = fun(Name) -> text(string:replace(atom_to_list(Name), "Elixir.", "")) end,
    Among = fun(Names) -> suggest(Short(Module), lists:map(Short, Names)) end,
    Listed = [["; the files define " | lists:join(", ", lists:map(Short, Own))]
              || Own =/= [], length(Own) =< 5],
    Others = [Among(Known) || byte_size(Short(Module)) > 2],
    hd([Hint || Hint <- [Among(Own) | Listed] ++ Others, Hint =/= <<>>] ++ [<<>>]).

exports(Module) ->
    Exports = Module:module_info(exports),
    Generated = [module_info, behaviour_info] ++
        [Name || lists:member({'__protocol__', 1}, Exports), Name <- [impl_for, 'impl_for!']],
    [{Name, Arity} || {Name, Arity} <- Exports, not lists:member(Name, Generated),
                      not lists:prefix("__", atom_to_list(Name)),
                      not lists:prefix("MACRO-", atom_to_list(Name))].

arities(Module, Name) ->
    case lists:sort([Arity || {Other, Arity} <- Module:module_info(exports), Other =:= Name]) of
        [] -> unexported(Module, Name);
        Arities -> Arities
    end.

-spec unexported(module(), atom()) -> no_return().
unexported(Module, Name) ->
    Shown = pathwise_print:module(Module),
    Defined = [atom_to_binary(Other) || {Other, _} <- Module:module_info(functions)],
    Text = atom_to_binary(Name),
    lists:member(Text, Defined) andalso
        refuse("~ts does not export ~ts; only a public function can be tested", [Shown, Text]),
    lists:member(<<"MACRO-", Text/binary>>, Defined) andalso
        refuse("~ts of ~ts is a macro; only a function can be tested", [Text, Shown]),
    refuse("~ts has no function ~ts~ts",
           [Shown, Text, suggest(Text, [atom_to_binary(Other) || {Other, _} <- exports(Module)])]).

exported({Module, Name, Arity} = Function, Own) ->
    Arities = arities(existing(Module, Own), Name),
    lists:member(Arity, Arities) orelse
        refuse("wrong arity: there is no ~ts, only ~ts",
               [pathwise_print:function(Function),
                lists:join(" and ",
                           [pathwise_print:function({Module, Name, Other}) || Other <- Arities])]),
    Function.

%% The functions that --concrete means. A wildcard leaves out those that are under test.
concrete(Text, Own, Entries) ->
    case pathwise_read:wildcard(Text) of
        none ->
            [exported(pathwise_read:function(Text), Own)];
        {Modules, Name, Arity} ->
            Found = [{Module, Its, Count}
                     || Module <- matching_modules(Text, Modules, Own),
                        {Its, Count} <- Module:module_info(exports),
                        not lists:member(Its, [module_info, '__info__']),
                        Name(atom_to_binary(Its)), Arity(integer_to_binary(Count))],
            Found =:= [] andalso refuse("--concrete ~ts: no public function matches", [Text]),
            Found -- [Function || {_, Function, _, _, _} <- Entries]
    end.

matching_modules(_, Module, Own) when is_atom(Module) -> [existing(Module, Own)];
matching_modules(Text, Matches, Own) ->
    Known = lists:usort(Own ++ [list_to_atom(Name) || {Name, _, _} <- code:all_available()]),
    Modules = [Module || Module <- Known, Matches(atom_to_binary(Module))],
    length(Modules) > ?MOST_MATCHED andalso
        refuse("--concrete ~ts: ~w modules match, past the limit of ~w",
               [Text, length(Modules), ?MOST_MATCHED]),
    [existing(Module, Own) || Module <- Modules].

%% The functions that --cost calls:NAME means. They may be private, and by default are the target's.
-spec counted(module(), binary()) -> [mfa()].
counted(Target, Text) ->
    Whole = case binary:match(Text, [<<".">>, <<":">>]) of
                nomatch -> text([pathwise_print:module(Target), if_elixir(Target, $., $:), Text]);
                _ -> Text
            end,
    {Module, Name, Arity} = pathwise_read:call(Whole),
    Defined = (existing(Module, [])):module_info(functions),
    case [{Module, Name, Its}
          || {Other, Its} <- Defined, Other =:= Name, Arity =:= Its orelse Arity =:= any] of
        [] -> refuse("--cost calls:~ts: there is no such function~ts",
                     [Text, suggest(atom_to_binary(Name),
                                    [atom_to_binary(Other) || {Other, _} <- Defined])]);
        Functions -> Functions
    end.

%% ---- Stubs and allowed exceptions ----

%% A --stub with no function and no values names a child or an application of the start-up.
names_part(_, #{started := [], setups := []}) -> false;
names_part(Text, _) -> binary:match(Text, [<<"=">>, <<"/">>]) =:= nomatch.

stub(Text, Own) ->
    Subject = <<"--stub ", Text/binary>>,
    Language = pathwise_read:language(Text),
    case string:split(Text, "=") of
        [Name, Written] ->
            {Module, _, _} = Function = pathwise_read:function(string:trim(Name)),
            Values = value({Language, Module}, pathwise_read:parse(Language, Written, Subject),
                           Subject),
            _ = code:which(Module) =/= non_existing andalso exported(Function, Own),
            case Values of
                {[_ | _] = List, _} when length(List) > 0 -> {Function, List};
                _ -> refuse("~ts: expected a list of the values that it may return", [Subject])
            end;
        _ -> refuse("~ts: expected FUNCTION/ARITY=[VALUE, ...], or with --start or --setup "
                    "the id of a child", [Subject])
    end.

is_compiled({Kind, _}) -> Kind =:= beam orelse Kind =:= folder.

%% Code that came compiled may rely on what a function of its own module returns.
check_stub({Module, _, _} = Function) ->
    Code = element(6, beam_disasm:file(pathwise_load:image(Module))),
    [note(assumption, "~ts returns what the compiler expects of it when its own module calls it; "
                      "compile with no_module_opt to have any other result of the stub tested",
          [pathwise_print:function(Function)])
     || {function, _, _, _, Body} <- Code, Instruction <- Body, tuple_size(Instruction) > 2,
        element(3, Instruction) =:= Function].

%% The structs and tags that an intended exception can have.
allowed(Text, Own) ->
    Name = pathwise_read:module(Text),
    [existing(Name, Own) || is_elixir(Name)],
    with_tags(Name).

with_tags(Name) -> [Name | [Tag || {Tag, Struct} <- tags(), Struct =:= Name]].

tags() ->
    [{badarg, 'Elixir.ArgumentError'}, {badarith, 'Elixir.ArithmeticError'},
     {function_clause, 'Elixir.FunctionClauseError'}, {badmatch, 'Elixir.MatchError'},
     {case_clause, 'Elixir.CaseClauseError'}, {cond_clause, 'Elixir.CondClauseError'},
     {with_clause, 'Elixir.WithClauseError'}, {else_clause, 'Elixir.WithClauseError'},
     {try_clause, 'Elixir.TryClauseError'}, {badkey, 'Elixir.KeyError'},
     {badmap, 'Elixir.BadMapError'}, {badstruct, 'Elixir.BadStructError'},
     {badbool, 'Elixir.BadBooleanError'}, {badfun, 'Elixir.BadFunctionError'},
     {badarity, 'Elixir.BadArityError'}, {undef, 'Elixir.UndefinedFunctionError'},
     {system_limit, 'Elixir.SystemLimitError'}].
