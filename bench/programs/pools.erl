%% Correct uses of poolboy, in which no schedule may fail. This module is also the pool's worker.
-module(pools).
-export([two_clients/0, overflow/0, dead_client/0, dead_worker/0, impatient/0]).
-export([start_link/1, init/1, handle_call/3, handle_cast/2]).

-spec two_clients() -> term().
two_clients() -> share(pool(1, 0), 2).

-spec overflow() -> term().
overflow() -> share(pool(1, 1), 3).

-spec dead_client() -> term().
dead_client() ->
    Pool = pool(1, 0),
    spawn(fun() -> poolboy:checkout(Pool) end),
    use(Pool).

-spec dead_worker() -> term().
dead_worker() ->
    Pool = pool(1, 0),
    Worker = poolboy:checkout(Pool),
    Other = client(Pool),
    exit(Worker, kill),
    await(Other).

%% A checkout that times out must not keep the worker.
-spec impatient() -> term().
impatient() ->
    Pool = pool(1, 0),
    Other = client(Pool),
    catch poolboy:checkin(Pool, poolboy:checkout(Pool, true, 10)),
    await(Other),
    use(Pool).

pool(Size, Overflow) ->
    {ok, Pool} =
        poolboy:start_link([{worker_module, ?MODULE}, {size, Size}, {max_overflow, Overflow}]),
    Pool.

share(Pool, Count) ->
    lists:foreach(fun await/1, [client(Pool) || _ <- lists:seq(1, Count)]),
    {ready, 1, 0, 0} = poolboy:status(Pool).

client(Pool) -> element(2, spawn_monitor(fun() -> use(Pool) end)).

await(Monitor) -> receive {'DOWN', Monitor, _, _, Reason} -> normal = Reason end.

%% The worker crashes if a second client enters before the first has left.
use(Pool) ->
    poolboy:transaction(Pool, fun(Worker) ->
                                  ok = gen_server:call(Worker, enter),
                                  ok = gen_server:call(Worker, leave)
                              end).

start_link(_) -> gen_server:start_link(?MODULE, free, []).
init(State) -> {ok, State}.
handle_call(enter, _, free) -> {reply, ok, taken};
handle_call(leave, _, taken) -> {reply, ok, free}.
handle_cast(_, State) -> {noreply, State}.
