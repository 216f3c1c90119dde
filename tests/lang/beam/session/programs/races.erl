%% Races on each kind of shared state. No racy function fails under the first schedule, so each
%% finding is confirmed only by forcing its own. The others must not fail under any.
%%
%% run: pathwise bugs races.erl --check race --module races
-module(races).
-compile([export_all, nowarn_export_all]).

-spec racy_poll() -> term().
racy_poll() ->
    Caller = self(),
    spawn(fun() -> Caller ! early end),
    none = receive early -> early after 0 -> none end. % finds: {badmatch,early}

-spec racy_order() -> term().
racy_order() ->
    Caller = self(),
    [spawn(fun() -> Caller ! N end) || N <- [1, 2]],
    1 = receive First -> First end. % finds: {badmatch,2}

-spec racy_cancel() -> term().
racy_cancel() ->
    erlang:cancel_timer(erlang:start_timer(20, self(), late)),
    none = receive {timeout, _, Late} -> Late after 0 -> none end. % finds: {badmatch,late}

-spec racy_sleep(1..3) -> term().
racy_sleep(Time) ->
    Cell = atomics:new(1, []),
    spawn(fun() -> atomics:put(Cell, 1, 7) end),
    timer:sleep(Time),
    7 = atomics:get(Cell, 1). % finds: {badmatch,0}

-spec racy_name() -> term().
racy_name() ->
    spawn(fun() -> register(server, self()), receive _ -> ok end end),
    {_, Monitor} = spawn_opt(fun() -> server ! hello, ok end, [link, monitor]), % finds: badarg
    receive {'DOWN', Monitor, _, _, _} -> ok end.

-spec racy_trap() -> term().
racy_trap() ->
    spawn_link(fun() -> exit(early) end), % finds: early
    process_flag(trap_exit, true).

-spec racy_monitor() -> term().
racy_monitor() ->
    Monitor = monitor(process, spawn(fun() -> ok end)),
    normal = receive {'DOWN', Monitor, _, _, Reason} -> Reason end. % finds: {badmatch,noproc}

-spec racy_owner() -> term().
racy_owner() ->
    Caller = self(),
    spawn(fun() -> Caller ! {table, ets:new(table, [public])}, timer:sleep(1) end),
    receive {table, Table} -> [] = ets:lookup(Table, key) end. % finds: badarg

-spec racy_settings() -> term().
racy_settings() ->
    application:set_env(races, key, old),
    spawn(fun() -> application:set_env(races, key, new), persistent_term:put(races, new) end),
    old = persistent_term:get(races, old). % finds: {badmatch,new}

-spec racy_counters() -> term().
racy_counters() ->
    Counter = counters:new(1, [write_concurrency]),
    spawn(fun() -> erlang:hibernate(?MODULE, count, [Counter]) end) ! wake,
    0 = counters:get(Counter, 1). % finds: {badmatch,1}

%% The child's next step is in a module that the schedule itself never uses.
-spec racy_cleanup() -> term().
racy_cleanup() ->
    {Table, Caller} = {ets:new(table, [public]), self()},
    erpc:cast(node(), fun() ->
                          ets:insert(Table, {key}), Caller ! done, ets:delete_all_objects(Table)
                      end),
    receive done -> false = ets:member(Table, key) end. % finds: {badmatch,true}

count(Counter) -> counters:add(Counter, 1, 1).

%% A timer never overtakes an earlier one, and a long timeout never races.
-spec timers_in_order() -> term().
timers_in_order() ->
    Caller = self(),
    [erlang:send_after(Time, self(), Time) || Time <- [10, 20]],
    spawn(fun() -> Caller ! done end),
    [10, 20] = [receive N when is_integer(N) -> N after 500 -> none end || _ <- [1, 2]],
    done = receive done -> done after 5000 -> none end.
