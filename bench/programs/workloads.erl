%% Concrete work for bench_beam. As an escript, it prints the seconds that one workload takes.
-module(workloads).
-export([main/1, calls/0, sorting/0, maps/0, binaries/0, messages/0]).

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
