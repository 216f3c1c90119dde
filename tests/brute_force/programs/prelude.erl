%% What the programs of erlang.grammar share.
-module(programs).

%% every_input.escript lists its values.
-type shape() :: none | boolean() | -1..1 | [] | {ok, 0..1} | {error, a | b} | {0, 1, 2} | #{key => 0..1} | <<_:2>>.
-record(point, {x = 0, y = 0}).

fold(N, Low, High) -> Low + abs(N - Low) rem (High - Low + 1).
is_zero(N) -> N =:= 0.
differs(A, B) -> A /= B.
is_between(N, Low, High) when N >= Low, N =< High -> true;
is_between(_, _, _) -> false.
sign(N) when N > 0 -> 1;
sign(0) -> 0;
sign(_) -> -1.
natural(N) when N >= 0 -> N.
kind(0) -> 3;
kind(N) when N =:= 1; N =:= 2; N rem 5 =:= 4 -> 0;
kind(-1) -> 1;
kind(N) -> N band 2.
divisor(A, 0) -> A;
divisor(A, B) -> divisor(B, A rem B).
triangle(N) when N =< 0 -> 0;
triangle(N) -> N + triangle(N - 1).
count([], _) -> 0;
count([Same | Rest], Same) -> 1 + count(Rest, Same);
count([_ | Rest], Other) -> count(Rest, Other).
checksum(<<Byte, Rest/binary>>, Sum) -> checksum(Rest, Sum + Byte);
checksum(<<>>, Sum) -> Sum.
weigh({ok, N}) when is_integer(N) -> N;
weigh({error, Why}) -> if Why =:= a -> 2; true -> 3 end;
weigh(#{key := N}) -> N - 1;
weigh(<<N:2>>) -> N;
weigh(N) when is_integer(N) -> N;
weigh(Other) when is_atom(Other) -> 5;
weigh(_) -> 7.

