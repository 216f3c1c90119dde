%% run: pathwise bugs loops.erl --module loops --max-inputs 1
-module(loops).
-export([ping/1, deep/1, scan/1, waits/1, ends/0, by_fun/1]).

-spec ping(integer()) -> ok.
ping(7) -> pong({7, lists:seq(1, 20)}); % finds: comes back to itself
ping(_) -> ok.

pong({N, _}) -> ping(N).

-spec deep(integer()) -> integer().
deep(3) -> 1 + deep(3); % finds: comes back to itself
deep(N) -> N.

%% The match context is the same object at every byte.
scan(<<$a, Rest/binary>>) -> scan(Rest);
scan(_) -> ok.

%% None of these repeats itself, though the arguments do.
-spec ends() -> ok.
ends() ->
    scan(binary:copy(<<"a">>, 50000)),
    _ = [{ping(1), ping(1)} || _ <- lists:seq(1, 20000)],
    put(left, 50000),
    count_down(),
    Spinner = spawn(fun() -> ping(7) end),
    timer:sleep(1),
    exit(Spinner, kill),
    spawn(fun() -> ping(7) end),
    ok.

count_down() -> put(left, get(left) - 1) =:= 0 orelse count_down().

-spec waits(boolean()) -> ok.
waits(Spins) ->
    {_, Monitor} = spawn_monitor(fun() -> spin(Spins) end),
    receive {'DOWN', Monitor, _, _, _} -> ok end.

spin(Spins) -> Spins andalso spin(Spins). % finds: comes back to itself

%% No pattern tells the two funs apart.
-spec by_fun(fun((fun(() -> atom())) -> 1..2)) -> ok.
by_fun(Rank) ->
    true = Rank(fun() -> a end) >= Rank(fun() -> b end), % finds: badmatch
    ok.
