%% Stubs, and a guard against effects, for real runs. Both are the debugger's breakpoints, which
%% catch local calls too and leave the user's code as it was compiled.
-module(pathwise_intercept).
-export([declare/1, guard/0, with_stubs/2, hit/1, clear/0]).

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
    pathwise_helper:warn("~ts does not exist; only its stubs do", [pathwise_print:module(Module)]),
    Line = erl_anno:new(1),
    Any = {var, Line, '_'},
    Clause = fun(Arity) -> {clause, Line, lists:duplicate(Arity, Any), [], [{nil, Line}]} end,
    pathwise_load:generate([{attribute, Line, module, Module} |
                            [{function, Line, Name, Arity, [Clause(Arity)]}
                             || {Name, Arity} <- Functions]]).

%% The search never replays a path that has an effect. But a real run may leave the path, and
%% `worst` runs sizes that it has not interpreted.
effects() ->
    Files = [open, read_file, write_file, delete, rename, make_dir, del_dir, make_link,
             make_symlink,
             write_file_info, copy, set_cwd],
    [{file, Name} || Name <- Files] ++ [{prim_file, Name} || Name <- Files -- [read_file]] ++
        [{erlang, open_port}, {init, stop}, {init, restart}, {init, reboot}, {prim_socket, open}].

%% From now on, a call with an effect is reported to this process and never returns.
-spec guard() -> ok.
guard() ->
    _ = [break({Module, Name, '_'}, true)
         || not persistent_term:get({?MODULE, guarded}, false), {Module, Name} <- effects()],
    persistent_term:put({?MODULE, guarded}, true),
    _ = ets:new(?MODULE, [named_table, public]),
    ok.

-spec clear() -> ok.
clear() ->
    _ = [break({Module, Name, '_'}, false)
         || persistent_term:get({?MODULE, guarded}, false), {Module, Name} <- effects()],
    ok.

break(Function, IsOn) -> erts_debug:breakpoint(Function, IsOn).

%% Each stub returns its answers in turn, and then the first value that was declared for it.
-spec with_stubs([{mfa(), term()}], fun(() -> Result)) -> Result.
with_stubs(Answers, Work) ->
    Stubs = persistent_term:get({?MODULE, stubs}, []),
    _ = [begin
             _ = code:ensure_loaded(Module),
             Queue = [Value || {Stubbed, Value} <- Answers, Stubbed =:= Function] ++ [First],
             ets:insert(?MODULE, {Function, 0, list_to_tuple(Queue)}),
             break(Function, true)
         end || {{Module, _, _} = Function, [First | _]} <- Stubs],
    try Work()
    after
        [break(Function, false) || {{Module, Name, _} = Function, _} <- Stubs,
                                   not lists:member({Module, Name}, effects())],
        ets:delete(?MODULE)
    end.

-spec hit(mfa()) -> term().
hit(Function) ->
    case ets:lookup(?MODULE, Function) of
        [{_, _, Queue}] ->
            element(min(ets:update_counter(?MODULE, Function, 1), tuple_size(Queue)), Queue);
        [] ->
            ets:info(?MODULE, owner) ! {effect, Function},
            receive after infinity -> ok end
    end.
