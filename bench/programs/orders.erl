%% The search on which CutEr was timed: 120 orders of five integers.
-module(orders).
-export([check/5]).

-spec check(integer(), integer(), integer(), integer(), integer()) -> ok.
check(A, B, C, D, E) -> ascending(insert(A, insert(B, insert(C, insert(D, [E]))))).

insert(X, [H | T]) when H < X -> [H | insert(X, T)];
insert(X, Sorted) -> [X | Sorted].

ascending([A, B | T]) when A =< B -> ascending([B | T]);
ascending([_]) -> ok.
