%% Each `finds:` is the tag of a failure that mutation alone must reach, and then perhaps the call
%% that it must shrink to. Nothing else may fail.
-module(mutants).
-export([long_text/1, long_list/1, record/1, option/1, name/1, header/1, decoded/1, date/1, total/1,
         pattern/1, root/1, callback/1, tree/1, loop/1, count/1, within/8]).

-spec long_text(unicode:unicode_binary()) -> ok.
long_text(Text) ->
    case length(unicode:characters_to_list(Text)) > 20 * 11 of
        true -> error(long_text); % finds: long_text
        false -> ok
    end.

-spec long_list([integer()]) -> ok.
long_list(List) when length(List) =:= 37 -> error(long_list); % finds: long_list
long_list(_) -> ok.

-spec record(term()) -> ok.
record({point, X, _}) when is_integer(X), X > 1000 -> error(record); % finds: record record({point, 1001, 0})
record(_) -> ok.

-spec option(#{binary() => integer()}) -> ok.
option(#{<<"limit">> := 4711}) -> error(option); % finds: option option(#{<<"limit">> => 4711})
option(_) -> ok.

-spec name(atom()) -> ok.
name(Atom) ->
    case atom_to_list(Atom) of
        "fk_" ++ _ -> error(name); % finds: name name(fk_)
        _ -> ok
    end.

-spec header(binary()) -> ok.
header(<<"RIFF", Size:32/little, _/binary>>) when Size =:= 16#01020304 -> error(header); % finds: header
header(_) -> ok.

-spec decoded(binary()) -> ok.
decoded(Text) ->
    case catch base64:decode(Text) of
        <<"hi!">> -> error(decoded); % finds: decoded decoded(<<"aGkh">>)
        _ -> ok
    end.

-spec date(string()) -> ok.
date(Text) ->
    case [catch list_to_integer(Part) || Part <- string:split(Text, "-", all)] of
        [1999, 12] -> error(date); % finds: date
        _ -> ok
    end.

-spec pattern(binary()) -> ok.
pattern(Text) ->
    case re:run(Text, <<"^[A-F]{2}-\\d{3}">>, [{capture, none}]) of
        match -> error(pattern); % finds: pattern
        nomatch -> ok
    end.

-spec total([0..100]) -> ok.
total(Numbers) ->
    case 3 * lists:sum(Numbers) of
        999 -> error(total); % finds: total
        _ -> ok
    end.

-spec root(float()) -> ok.
root(X) when X * X > 1.98, X * X < 2.0, X > 0 -> error(root); % finds: root root(1.41)
root(_) -> ok.

-spec callback(fun((integer()) -> integer())) -> ok.
callback(Fun) ->
    case {Fun(1), Fun(2), Fun(1)} of
        {40, 50, 40} -> error(callback); % finds: callback
        {A, _, A} -> ok
    end.

-type tree() :: leaf | {node, tree(), tree()}.
-spec tree(tree()) -> ok.
tree(Tree) ->
    case height(Tree) of
        6 -> error(tree); % finds: tree
        _ -> ok
    end.

height(leaf) -> 0;
height({node, Left, Right}) -> 1 + max(height(Left), height(Right)).

-spec loop(integer()) -> integer().
loop(N) when N rem 10 =:= 0 -> loop(N div 10); % finds: hang loop(0)
loop(N) -> N.

%% Large numbers make these slow, or are more than the VM allows. Neither is a fault.
-spec count(non_neg_integer()) -> integer().
count(N) when N rem 2 =:= 0 -> length(lists:seq(1, N));
count(N) -> (1 bsl N) band 1.

%% No mutant is outside its spec.
-spec within(-5..5, neg_integer(), unicode:unicode_binary(), <<_:12, _:_*5>>, [a | b, ...], #{id := 1..9, binary() => float()}, fun(() -> 1..3), iodata()) -> ok.
within(Small, Negative, Text, Bits, [_ | _] = Atoms, #{id := Id} = Map, Fun, Data)
  when abs(Small) =< 5, Negative < 0, bit_size(Bits) >= 12, bit_size(Bits) rem 5 =:= 2, Id >= 1, Id =< 9 ->
    Text = unicode:characters_to_binary(Text),
    [] = [Atom || Atom <- Atoms, Atom =/= a, Atom =/= b],
    [id] = [Key || {Key, Value} <- maps:to_list(Map), not (is_binary(Key) andalso is_float(Value))],
    true = lists:member(Fun(), [1, 2, 3]),
    _ = iolist_size(Data),
    ok.
