%% Values beside the bytes that the real VM makes of them.
-module(encodings).
-export([pairs/0]).

pairs() ->
    Values = [0, 255, 256, -1, 1 bsl 31, -(1 bsl 31), (1 bsl 60) - 1, 1 bsl 60, -(1 bsl 64),
              1 bsl 3000, 1.5, -0.0, '', a, 'é', 'λ', list_to_atom(lists:duplicate(255, 955)), [],
              "text", [256], [-1], [a | b], lists:duplicate(70000, 1), {}, {a, {b, [c]}},
              erlang:make_tuple(300, a), #{}, #{1 => a, 2 => #{{3} => []}}, <<>>, <<1, 2>>, <<5:3>>,
              <<1, 2, 3:7>>, fun lists:sum/1, list_to_pid("<0.5.0>"),
              list_to_ref("#Ref<0.0.1.9>"),
              lists:foldl(fun(_, Inner) -> {[Inner]} end, a, lists:seq(1, 100000))],
    [{term_to_binary(Value, [{minor_version, 2}]), term_to_binary(Value, [{minor_version, 1}]),
      term_to_binary(Value, [{minor_version, 0}, compressed])}
     || Value <- Values].
