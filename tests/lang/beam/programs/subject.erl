%% For tests of the machine, which know these line numbers.
-module(subject).
-export([twice/1, pick/1, fail/1, delegate/1, grow/1, loop/2, guarded/1, stuck/1, native/1]).

twice(N) ->
    A = helper(N),
    B = lists:seq(1, 100),
    {A, helper(length(B))}.

helper(N) -> N * 2.

pick(1) -> a;
pick(5) -> b;
pick(9) -> c;
pick(_) -> d.

fail(N) when is_integer(N) ->
    try lists:nth(N, []) after put(key, N) end.

delegate(N) -> lists:nth(N, []).

grow(N) -> [N | ?MODULE:grow(N + 1)].

loop(_, 0) -> done;
loop(Fun, N) -> Fun(Fun, N).

guarded(Fun) -> try Fun(1) catch throw:Thrown -> {caught, Thrown} end.

stuck(_) -> receive never -> ok end.

native(_) -> erlang:nif_error(not_loaded).
