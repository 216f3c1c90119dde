%% Stubs, and a guard against effects, for real runs. Both are the debugger's breakpoints, which
%% catch local calls too and leave the user's code as it was compiled.
-module(pathwise_intercept).
-export([start/0, declare/1, guard/1, lifted/1, watching/3, interrupt/1, parking/1,
         with_stubs/2, with_first_values/2, hit/3]).

%% The table holds the answers of the stubs that are on, and the rows `guarded`, `watcher`,
%% `parking` and `first_values`.
-spec start() -> true.
start() -> ets:insert(ets:new(?MODULE, [named_table, public]), {guarded, false}).

%% Records the stubs, and makes the modules that do not exist.
-spec declare([{mfa(), [term(), ...]}]) -> [pathwise_load:unit()].
declare(Stubs) ->
    persistent_term:put({?MODULE, stubs}, Stubs),
    Missing =
        lists:usort([Module || {{Module, _, _}, _} <- Stubs, code:which(Module) =:= non_existing]),
    [invent(Module,
            lists:usort([{Name, Arity} || {{Owner, Name, Arity}, _} <- Stubs, Owner =:= Module]))
     || Module <- Missing].

invent(Module, Functions) ->
    pathwise_helper:note(warning, "~ts does not exist; only its stubs do",
                         [pathwise_print:module(Module)]),
    Line = erl_anno:new(1),
    Any = {var, Line, '_'},
    Clause = fun(Arity) -> {clause, Line, lists:duplicate(Arity, Any), [], [{nil, Line}]} end,
    pathwise_load:generate([{attribute, Line, module, Module} |
                            [{function, Line, Name, Arity, [Clause(Arity)]}
                             || {Name, Arity} <- Functions]]).

%% ---- Effects ----

%% The search never replays a path that has an effect. But a real run may leave the path, `worst`
%% runs sizes that it has not interpreted, and some code runs only on the helper.
effects() ->
    Files = [open, read_file, write_file, delete, rename, make_dir, del_dir, make_link,
             make_symlink, write_file_info, copy, set_cwd],
    [{file, Name} || Name <- Files] ++ [{prim_file, Name} || Name <- Files -- [read_file]] ++
        [{erlang, open_port}, {init, stop}, {init, restart}, {init, reboot}, {prim_socket, open},
         {prim_net, getaddrinfo}, {prim_net, getnameinfo}, {erl_ddll, load},
         {erl_ddll, load_driver}].

%% While the guard is on, a call with an effect never returns, whichever process makes it.
-spec guard(boolean()) -> ok.
guard(IsOn) ->
    _ = code:ensure_loaded(erl_ddll),
    ets:insert(?MODULE, {guarded, IsOn}),
    break_all(effects(), IsOn).

%% For the helper's own effects.
-spec lifted(fun(() -> Result)) -> Result.
lifted(Work) -> lifted(effects(), Work).

lifted(Functions, Work) ->
    break_all(Functions, false),
    try Work()
    after break_all(Functions, ets:lookup_element(?MODULE, guarded, 2))
    end.

break_all(Functions, IsOn) ->
    lists:foreach(fun({Module, Name}) -> break({Module, Name, '_'}, IsOn) end, Functions).

break(Function, IsOn) -> erts_debug:breakpoint(Function, IsOn).

%% Meanwhile this process gets {interrupt, Tag, Why} for each effect, and for each interrupt/1.
-spec watching(term(), boolean(), fun(() -> Result)) -> Result.
watching(Tag, MayRead, Work) ->
    Outer = ets:lookup(?MODULE, watcher),
    ets:insert(?MODULE, {watcher, self(), Tag, MayRead}),
    try Work()
    after
        ets:delete(?MODULE, watcher),
        ets:insert(?MODULE, Outer),
        %% A process may have been killed while the guard was lifted for it to read.
        MayRead andalso guard(ets:lookup_element(?MODULE, guarded, 2)),
        flush(Tag)
    end.

flush(Tag) -> receive {interrupt, Tag, _} -> flush(Tag) after 0 -> ok end.

-spec interrupt(term()) -> ok.
interrupt(Why) ->
    lists:foreach(fun({_, Watcher, Tag, _}) -> Watcher ! {interrupt, Tag, Why} end,
                  ets:lookup(?MODULE, watcher)).

only_reads(file, read_file, _) -> true;
only_reads(file, open, [_, Modes]) when length(Modes) >= 0 ->
    not lists:any(fun(Mode) -> lists:member(Mode, Modes) end, [write, append, exclusive]);
only_reads(_, _, _) -> false.

effect(Module, Name, Arguments) ->
    case {ets:lookup(?MODULE, watcher), only_reads(Module, Name, Arguments)} of
        {[{_, _, _, true}], true} ->
            lifted([{file, Name}, {prim_file, Name}] -- [{prim_file, read_file}],
                   fun() -> apply(Module, Name, Arguments) end);
        _ ->
            _ = park() orelse interrupt({effect, {Module, Name, length(Arguments)}}),
            receive after infinity -> ok end
    end.

%% Meanwhile a supervisor's child that has an effect is stopped alone, as one that chose not to start.
-spec parking(fun(() -> Result)) -> Result.
parking(Work) ->
    ets:insert(?MODULE, {parking, true}),
    try Work()
    after ets:delete(?MODULE, parking)
    end.

park() ->
    case ets:member(?MODULE, parking) andalso {application:get_application(), get('$initial_call')} of
        {{ok, _}, {supervisor, _, _}} -> throw(ignore);
        {{ok, _}, {_, _, _}} -> _ = (catch proc_lib:init_ack(ignore)), true;
        _ -> false
    end.

%% ---- Stubs ----

%% Each stub returns its answers in turn, and then goes round the values that were declared for it:
%% a loop that waits for one of them is no hang.
-spec with_stubs([{mfa(), term()}], fun(() -> Result)) -> Result.
with_stubs(Answers, Work) ->
    Stubs = persistent_term:get({?MODULE, stubs}, []),
    _ = [install(Function, [Value || {Stubbed, Value} <- Answers, Stubbed =:= Function], Values)
         || {Function, Values} <- Stubs],
    try Work()
    after
        ets:delete(?MODULE, first_values),
        [remove(Function) || [Function] <- ets:match(?MODULE, {'$1', '_', '_', '_'}),
                             is_tuple(Function)]
    end.

%% Within with_stubs/2. Meanwhile each stub returns its first value, and keeps its answers, and
%% these functions are stubs too.
-spec with_first_values([{mfa(), term()}], fun(() -> term())) -> true.
with_first_values(Others, Work) ->
    Added = [Other || {Function, _} = Other <- Others, not ets:member(?MODULE, Function)],
    _ = [install(Function, [], [Value]) || {Function, Value} <- Added],
    ets:insert(?MODULE, {first_values, true}),
    _ = Work(),
    _ = [remove(Function) || {Function, _} <- Added],
    ets:delete(?MODULE, first_values).

install({Module, _, _} = Function, Queue, Values) ->
    _ = code:ensure_loaded(Module),
    ets:insert(?MODULE, {Function, 0, list_to_tuple(Queue), list_to_tuple(Values)}),
    break(Function, true).

remove({Module, Name, _} = Function) ->
    _ = lists:member({Module, Name}, effects()) orelse break(Function, false),
    ets:delete(?MODULE, Function).

-spec hit(module(), atom(), [term()]) -> term().
hit(Module, Name, Arguments) ->
    IsStarting = ets:member(?MODULE, first_values),
    case ets:lookup(?MODULE, {Module, Name, length(Arguments)}) of
        [{_, _, _, Values}] when IsStarting -> element(1, Values);
        [{Function, _, Queue, Values}] ->
            case ets:update_counter(?MODULE, Function, 1) of
                Turn when Turn =< tuple_size(Queue) -> element(Turn, Queue);
                Turn -> element(1 + (Turn - tuple_size(Queue) - 1) rem tuple_size(Values), Values)
            end;
        [] -> effect(Module, Name, Arguments)
    end.
