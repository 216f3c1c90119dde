%% Each function is searched from its spec. The comment above it names the simplest failing call, or
%% says that there is none.
-module(typed).
-export([long/1, improper/1, tree/1, account/1, options/1, counts/1, overlaid/1, sized/1, odd_bits/1,
         ranges/1, clauses/2, bounded/1, atoms/2, chardata/1, twice/1, pure/2, reply/2, wide/1,
         closed/1, anything/1, crowded/1, name/1, slotted/1, mixed/1, far/1, toggled/1, toggle/1]).

-record(account, {owner :: binary(), balance :: -5..5, tags = [] :: [atom()]}).
-type tree(Value) :: leaf | {node, tree(Value), Value, tree(Value)}.

%% fails: typed:long([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
-spec long([integer()]) -> ok.
long(List) when length(List) =< 25 -> ok.

%% fails: typed:improper([0 | stop])
-spec improper(nonempty_improper_list(integer(), stop)) -> ok.
improper([_, _ | _]) -> ok.

%% fails: typed:tree({node, {node, leaf, 7, leaf}, 1, leaf})
-spec tree(tree(1..9)) -> ok.
tree({node, {node, _, 7, _}, _, _}) -> error(seven);
tree(_) -> ok.

%% fails: typed:account({account, <<>>, -5, []})
-spec account(#account{}) -> ok.
account(#account{balance = Balance}) when Balance > -5 -> ok.

%% fails: typed:options(#{host => <<>>})
-spec options(#{host := binary(), port => 1..65535}) -> integer().
options(#{host := _, port := Port}) -> Port.

%% fails: typed:counts(#{0 => 1, 1 => 1})
-spec counts(#{non_neg_integer() => pos_integer()}) -> ok.
counts(Map) when map_size(Map) < 2 -> ok.

%% fails: typed:overlaid(#{c => 4})
-spec overlaid(#{atom() => integer()}) -> ok.
overlaid(Map) ->
    case maps:remove(b, Map#{a => 3}) of
        #{b := _} -> error(impossible);
        #{a := A, c := C} when C =:= A + 1 -> error(next);
        _ -> ok
    end.

%% holds: typed:sized/1
-spec sized(<<_:16, _:_*24>>) -> ok.
sized(Bytes) when byte_size(Bytes) rem 3 =:= 2 -> ok.

%% fails: typed:odd_bits(<<5:3>>)
-spec odd_bits(bitstring()) -> ok.
odd_bits(<<5:3>>) -> error(five);
odd_bits(_) -> ok.

%% holds: typed:ranges/1
-spec ranges(-9..-7 | 3 | 100..200) -> ok.
ranges(N) when N < -6; N =:= 3; N > 99 -> ok.

%% holds: typed:clauses/2
-spec clauses(add, integer()) -> integer(); (size, binary()) -> integer().
clauses(add, N) -> N + 1;
clauses(size, Bytes) -> byte_size(Bytes).

%% fails: typed:bounded([{x, 2}])
-spec bounded(Pairs) -> ok when Pairs :: [{Key, Value}], Key :: x | y, Value :: 2..3.
bounded([{x, _}]) -> error(x);
bounded(_) -> ok.

%% fails: typed:atoms(key, key)
-spec atoms(atom(), atom()) -> ok.
atoms(A, B) ->
    case A =:= B of
        true when B =:= key -> error(same);
        _ -> ok
    end.

%% fails: typed:chardata([[] | <<"ok">>])
-spec chardata(iodata()) -> ok.
chardata([[] | <<"ok">>]) -> error(nested);
chardata(_) -> ok.

%% fails: typed:twice(fun(1) -> 5; (_) -> 6 end)
-spec twice(fun((integer()) -> integer())) -> ok.
twice(F) ->
    case F(1) =:= 5 andalso F(2) =:= 6 of
        true -> error(table);
        false -> ok
    end.

%% holds: typed:pure/2
-spec pure(fun((integer()) -> boolean()), integer()) -> true.
pure(F, N) -> true = F(N) =:= F(N + 1 - 1).

%% fails: typed:reply(self(), make_ref())
-spec reply(pid(), reference()) -> ok.
reply(Pid, Tag) ->
    Pid ! Tag,
    receive Tag -> error(answered) after 0 -> ok end.

%% fails: typed:wide({0, 0, x})
-spec wide(tuple()) -> ok.
wide(Tuple) when element(3, Tuple) =:= x -> error(third);
wide(_) -> ok.

%% holds: typed:closed/1
-spec closed(#{a := 1, b => 2}) -> ok.
closed(Map) when map_size(Map) < 3, not is_map_key(c, Map) -> ok.

%% fails: typed:anything({ok, [#{id => 1.5}]})
-spec anything(term()) -> ok.
anything({ok, [#{id := 1.5}]}) -> error(deep);
anything(_) -> ok.

%% fails: typed:crowded(#{a => 1, b => 1, c => 1, d => 1, e => 1, f => 1, g => 1, h => 1, i => 1, j => 1})
-spec crowded(#{atom() => 1}) -> ok.
crowded(Map) when map_size(Map) < 10 -> ok.

%% fails: typed:name("a.a")
-spec name(string()) -> ok.
name([First, $., _]) when First =/= $. -> error(dotted);
name(_) -> ok.

%% fails: typed:slotted(-70001)
-spec slotted(-100000..100000) -> ok.
slotted(Key) ->
    case dict:find(Key, dict:store(-70001, x, dict:new())) of
        {ok, _} -> error(slotted);
        error -> ok
    end.

%% fails: typed:mixed(3783534528)
-spec mixed(0..16#FFFFFFFF) -> ok.
mixed(X) ->
    A = X bxor ((X bsl 13) band 16#FFFFFFFF),
    B = A bxor (A bsr 17),
    case B bxor ((B bsl 5) band 16#FFFFFFFF) of
        16#CAFEBABE -> error(mixed);
        _ -> ok
    end.

%% fails: typed:far(80)
-spec far(0..100) -> ok.
far(Count) when 3 bsl Count =/= 3 bsl 80 -> ok.

%% Nothing fails, which takes a proof about all integers.
-spec toggled(integer()) -> integer().
toggled(X) -> X = ?MODULE:toggle(X) bxor 77.
toggle(X) -> X bxor 77.
