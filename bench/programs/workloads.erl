%% Concrete work for bench_beam. As an escript, it prints the seconds that one workload takes.
-module(workloads).
-export([main/1, calls/0, sorting/0, maps/0, binaries/0, messages/0]).
-export([loop/0, server/0, workers/0, cache/0, init/1, handle_call/3]).

main([Name]) ->
    {Microseconds, _} = timer:tc(?MODULE, list_to_atom(Name), []),
    io:format("~f~n", [Microseconds / 1.0e6]).

calls() -> fibonacci(34).

fibonacci(N) when N < 2 -> N;
fibonacci(N) -> fibonacci(N - 1) + fibonacci(N - 2).

numbers(Count) -> [N * 7919 rem 100003 || N <- lists:seq(1, Count)].

sorting() -> length(lists:sort(numbers(300000))).

maps() -> map_size(lists:foldl(fun(N, Map) -> Map#{N => N} end, #{}, numbers(100000))).

binaries() -> byte_size(base64:decode(base64:encode(<< <<N:32>> || N <- numbers(300000) >>))).

messages() ->
    Echo = spawn_link(fun echo/0),
    lists:sum([begin Echo ! {self(), N}, receive N -> N end end || N <- numbers(200000)]).

echo() -> receive {From, Message} -> From ! Message, echo() end.

%% ---- Long runs that need little memory ----

-spec repeat(non_neg_integer(), fun((pos_integer(), State) -> State), State) -> State.
repeat(0, _, State) -> State;
repeat(N, Step, State) -> repeat(N - 1, Step, Step(N, State)).

-spec loop() -> {integer(), integer()}.
loop() -> repeat(20000000, fun(N, {A, B}) -> {B, (A + N) rem 1000} end, {0, 0}).

-spec server() -> integer().
server() ->
    {ok, Server} = gen_server:start_link(?MODULE, #{}, []),
    repeat(500000, fun(N, _) -> gen_server:call(Server, {count, N rem 100}) end, 0).

-spec init(map()) -> {ok, map()}.
init(Counts) -> {ok, Counts}.

-spec handle_call({count, integer()}, gen_server:from(), map()) -> {reply, integer(), map()}.
handle_call({count, Key}, _, Counts) ->
    Count = maps:get(Key, Counts, 0) + 1,
    {reply, Count, Counts#{Key => Count}}.

-spec workers() -> term().
workers() ->
    Step = fun(N, _) ->
        {_, Monitor} = spawn_monitor(fun() -> integer_to_binary(N) end),
        receive {'DOWN', Monitor, _, _, Reason} -> Reason end
    end,
    repeat(500000, Step, normal).

-spec cache() -> true.
cache() ->
    Table = ets:new(cache, []),
    Step = fun(N, _) ->
        ets:insert(Table, {N, integer_to_binary(N)}),
        ets:delete(Table, N + 1000)
    end,
    repeat(500000, Step, true).
