%% Each function of no arguments must return the same here as on the real VM.
-module(instructions).
-compile([export_all, nowarn_export_all]).
-record(point, {x = 0, y = 0, z = 0, tag}).

%% Hides a value from the compiler.
id(X) -> ?MODULE:same(X).
same(X) -> X.

samples(_) ->
    id([0, 1, -1, 7, 1 bsl 59, (1 bsl 60) - 1, -(1 bsl 60), 1 bsl 64, -(1 bsl 100), 1.0, -2.5, a,
        true, false, [], [1], [a | b], {}, {a}, {a, 1}, #point{}, #{}, #{a => 1}, <<>>, <<1, 2>>,
        <<1:3>>, fun lists:sum/1]).

outcome(Fun) ->
    try Fun() catch Class:Reason -> {Class, Reason} end.

%% Frames below this module's differ, since the oracle has its own.
traced(Fun) ->
    try Fun() catch Class:Reason:Stack -> {Class, Reason, frames(Stack)} end.
frames(Stack) -> [Frame || Frame <- Stack, element(1, Frame) =/= vm_oracle].

operators() ->
    Operators = [fun(A, B) -> A + B end, fun(A, B) -> A - B end, fun(A, B) -> A * B end,
                 fun(A, B) -> A / B end, fun(A, B) -> A div B end, fun(A, B) -> A rem B end,
                 fun(A, B) -> A band B end, fun(A, B) -> A bor B end, fun(A, B) -> A bxor B end,
                 fun(A, B) -> element(A, B) end],
    [outcome(fun() -> F(A, B) end) || F <- Operators, A <- samples(1), B <- samples(2)].

shifts() ->
    [{A bsl B, A bsr B} || A <- samples(1), is_integer(A), B <- id([-64, -1, 0, 1, 59, 60, 62, 63, 64])].

comparisons() ->
    [{if A < B -> y; true -> n end, if A >= B -> y; true -> n end, if A == B -> y; true -> n end,
      if A /= B -> y; true -> n end, if A =:= B -> y; true -> n end, if A =/= B -> y; true -> n end}
     || A <- samples(1), B <- samples(2)].

-define(TEST(Guard), if Guard -> y; true -> n end).
type_tests() ->
    [[?TEST(is_integer(X)), ?TEST(is_float(X)), ?TEST(is_number(X)), ?TEST(is_atom(X)),
      ?TEST(is_pid(X)), ?TEST(is_reference(X)), ?TEST(is_port(X)), ?TEST(is_binary(X)),
      ?TEST(is_bitstring(X)), ?TEST(is_list(X)), ?TEST(is_tuple(X)), ?TEST(is_map(X)),
      ?TEST(is_function(X)), ?TEST(is_function(X, 1)), ?TEST(is_function(X, 2)),
      ?TEST(is_boolean(X)), ?TEST(is_record(X, point))]
     || X <- [self(), make_ref() | samples(1)]].

failing_guards() ->
    [[?TEST(X + 1 > 0), ?TEST(length(X) > 0), ?TEST(hd(X) =:= 1), ?TEST(element(1, X) =:= a),
      ?TEST(map_get(a, X) =:= 1), ?TEST(<<X>> =:= <<7>>), ?TEST(X#{a := 2} =:= #{a => 2}),
      ?TEST(binary_part(X, 0, 1) =:= <<1>>), ?TEST(not X)]
     || X <- samples(1)].

switches() -> [{short(X), long(X)} || X <- samples(1) ++ lists:seq(-3, 40)].
short(0) -> zero;
short(1.0) -> one;
short(-2.5) -> negative;
short(1 bsl 64) -> big;
short(a) -> atom;
short(true) -> truth;
short({}) -> none;
short({_}) -> single;
short({_, _}) -> pair;
short(_) -> other.
long(X) ->
    case X of
        -1 -> a; 2 -> b; 3 -> c; 5 -> d; 7 -> e; 11 -> f; 13 -> g; 17 -> h; 19 -> i; 23 -> j;
        37 -> k; -(1 bsl 100) -> l; _ -> m
    end.

floats() -> [outcome(fun() -> blend(A, B) end) || A <- id([1.5, 1.0e308]), B <- id([0.0, 2.0, 3, a])].
blend(A, B) when is_float(A) -> -(A * A + A / B - A).

records() ->
    P = id(#point{x = 1}),
    [P#point{y = 2, tag = t}, P, P#point.x, outcome(fun() -> (id(a))#point.x end),
     setelement(1, setelement(2, setelement(3, P, c), b), a)].

maps() ->
    M = id(#{a => 1, b => 2, {c} => 3}),
    #{a := A, b := B} = M,
    K = id({c}),
    #{K := C} = M,
    [A, B, C, M#{d => 4, a => 0}, M#{a := 5, K := 6}, case M of #{a := _, z := _} -> y; _ -> n end,
     outcome(fun() -> M#{z := 1} end), outcome(fun() -> (id(x))#{z => 1} end)].

funs() ->
    N = id(3),
    Add = fun(X) -> X + N end,
    Factorial = fun F(0) -> 1; F(X) -> X * F(X - 1) end,
    [Add(4), Factorial(25), (id(fun lists:reverse/1))([1, 2]), apply(id(Add), id([1])),
     apply(id(lists), id(seq), id([1, 3])), (id(lists)):(id(max))([1, 2]),
     apply(id(erlang), apply, id([erlang, '+', [1, 2]])), (erlang:make_fun(id(erlang), abs, 1))(-1),
     Add =:= id(Add), Add =:= id(Factorial), outcome(fun() -> (id(a))(1) end),
     element(2, outcome(fun() -> (id(Add))(1, 2) end)) =:= {badarity, {Add, [1, 2]}},
     outcome(fun() -> (id(1)):f() end), (binary_to_term(term_to_binary(Add)))(1)].

reflection() ->
    N = id(3),
    [[erlang:fun_info(F, Key) || Key <- [module, name, arity, env, type, index, uniq]]
     || F <- [fun(X) -> X + N end, fun lists:sum/1]] ++
        [erlang:function_exported(id(lists), sum, A) || A <- [1, 2, 300]] ++
        [erlang:is_builtin(lists, reverse, A) || A <- id([1, 2])] ++
        [lists:sort(?MODULE:module_info(exports)) |
         [?MODULE:module_info(Key) || Key <- [module, attributes]]].

deep_recursion() -> depth(id(1000000)).
depth(0) -> 0;
depth(N) -> 1 + depth(N - 1).

catches() ->
    [catch id(1), catch throw(id(t)), catch exit(id(e)),
     case catch error(id(r)) of {'EXIT', {R, [Top | _]}} -> {R, Top} end,
     try id(1) of 1 -> one after put(cleaned, 1) end, get(cleaned),
     outcome(fun() -> try throw(id(x)) after put(cleaned, 2) end end), get(cleaned),
     outcome(fun() -> try exit(id(x)) catch throw:_ -> no end end),
     outcome(fun() -> try id(1) of 2 -> no catch _:_ -> no end end), unwind(id(50))].
unwind(0) -> throw(0);
unwind(N) -> try 1 + unwind(N - 1) catch K when K < 20 -> throw(K + 1); K -> {N, K}; _:_ -> N end.

traces() ->
    [traced(F) || F <- [fun() -> {clause(id(1), id(b))} end,
                        fun() -> {a = id(b)} end,
                        fun() -> {case id(b) of a -> a end} end,
                        fun() -> X = id(b), {if X =:= a -> a end} end,
                        fun() -> {element(id(a), {})} end,
                        fun() -> {atom_to_list(id(1))} end,
                        fun() -> atom_to_list(id(1)) end,
                        fun() -> {no_such_module:f(1)} end,
                        fun() -> lists:no_such_function(1) end,
                        fun() -> {lists:nth(id(0), [])} end,
                        fun() -> error(id(r), [1, 2]) end,
                        fun() -> error(id(r), none, [{error_info, #{cause => c}}]) end,
                        fun() -> {recurse(id(20))} end]].
clause(a, _) -> a.
recurse(0) -> exit(bottom);
recurse(N) -> [?MODULE:recurse(N - 1)].

raising_again() ->
    [traced(fun() -> try recurse(id(1)) catch _:R:S -> erlang:raise(id(throw), R, S) end end),
     traced(fun() -> try clause(id(1), 2) catch _:R:S -> erlang:raise(id(bad), R, S) end end) |
     [traced(fun() -> erlang:raise(exit, r, S) end)
      || S <- id([[], [{m, f, 1}], [{m, f, [a], [{line, 1}]}], [a], a, [{m, f, 1, a}]])]].

building() ->
    [outcome(fun() -> <<"ab", A:S, A:16/little, 1.5:32/float, B/binary, A/utf8, A/utf16-little,
                        A/utf32, B:1/binary, 5:3>> end)
     || A <- id([65, 70000, -1, a]), S <- id([0, 3, 70, -1]), B <- id([<<1, 2>>, <<>>, <<1:1>>])] ++
        [<< <<X:4>> || X <- id([1, 2, 3])>>, append(id(<<1>>), 5)].
append(B, 0) -> B;
append(B, N) -> append(<<B/binary, N>>, N - 1).

matching() ->
    [segments(B) || B <- id([<<>>, <<"GET /">>, <<1, 254, 255>>, <<2, 3, "abcd">>, <<3, 1.5/float>>,
                             <<4, 955/utf8, 955/utf16, 955/utf32-little>>, <<5, 6, 7, 8>>, <<6:3>>,
                             <<200, 1:1>>, <<7, 1, 2, 3, 4, 5, 6, 7, 8, 9>>, a])] ++
        [[X || <<X:4>> <= id(<<1, 35>>)], count(id(<<"hello">>), 0)].
segments(<<>>) -> empty;
segments(<<"GET ", Rest/binary>>) -> {Rest, byte_size(Rest)};
segments(<<1, X:16/signed-little>>) -> X;
segments(<<2, N, Part:N/binary, _/binary>>) -> Part;
segments(<<3, F/float>>) -> F;
segments(<<4, A/utf8, _/utf16, C/utf32-little>>) -> {A, C};
segments(<<5, _:8, Two:2/binary>>) -> Two;
segments(<<7, 16#0102030405060708:64, Rest/bits>>) -> bit_size(Rest);
segments(<<X:3>>) -> X;
segments(<<_, Rest/bits>> = Whole) -> {Rest, Whole};
segments(Other) -> Other.
count(<<_, Rest/binary>>, N) -> count(Rest, N + 1);
count(<<>>, N) -> N.

messages() ->
    Self = self(),
    Reference = make_ref(),
    Self ! first,
    spawn(fun() -> Self ! {Reference, depth(10000)} end),
    [receive {Reference, N} -> N end, receive never -> no after 1 -> late end,
     receive Any -> Any after 0 -> none end, outcome(fun() -> receive after id(a) -> ok end end)].

messages_after_a_poll() ->
    self() ! passed_over,
    [receive never -> no after 0 -> none end, receive passed_over -> found after 0 -> lost end].

preemption() ->
    Self = self(),
    Spinner = spawn(fun Spin() -> Spin() end),
    spawn(fun() -> Self ! done end),
    receive done -> exit(Spinner, kill) end.

dying_processes() ->
    [receive {'DOWN', Monitor, _, _, Reason} -> Reason end
     || {_, Monitor} <- [spawn_monitor(F) || F <- [fun() -> ok end, fun() -> exit(why) end,
                                                   fun() -> exit(self(), kill), depth(9999) end]]].

library() ->
    [lists:sort(id([3, 1, 2])), lists:flatten(io_lib:write({1, [1.5]})),
     dict:fetch(2, dict:from_list([{N, N * N} || N <- lists:seq(1, 50)])),
     string:uppercase(id(<<"straße"/utf8>>)), base64:encode(id(<<"pathwise">>))].
