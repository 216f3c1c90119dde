%% Operations that a search follows without narrowing. Each function fails for the call above it,
%% which may end with "..." where any input will do. One without a call fails for no input.
-module(followed).
-compile([export_all, nowarn_export_all]).

-define(FAIL_IF(Condition), case Condition of true -> error(found); false -> ok end).

%% ---- Bitwise operators ----

%% fails: followed:common(...
-spec common(integer(), integer()) -> ok.
common(A, B) -> ?FAIL_IF(A band B =:= (1 bsl 80) + 5 andalso A bxor B =:= 1 bsl 130).

%% fails: followed:member(6, 200)
-spec member(0..99, 0..255) -> ok.
member(Set, Bit) -> ?FAIL_IF(Set bor (1 bsl Bit) =:= (1 bsl 200) + 6).

%% fails: followed:power(2535301200456458802993406410752)
-spec power(0..4000000000000000000000000000000) -> ok.
power(N) -> ?FAIL_IF(N > 1 bsl 100 andalso N band (N - 1) =:= 0).

-spec identity(integer(), integer()) -> ok.
identity(A, B) -> ?FAIL_IF(A bxor B =/= (A bor B) band bnot (A band B)).

%% ---- math ----

%% fails: followed:unit(1000000000000)
-spec unit(pos_integer()) -> atom().
unit(Bytes) -> element(trunc(math:log10(Bytes)) div 3 + 1, {b, kb, mb, gb}).

-spec small_unit(1..999999) -> atom().
small_unit(Bytes) -> element(trunc(math:log10(Bytes) / 3) + 1, {b, kb}).

%% fails: followed:cube(-12)
-spec cube(integer()) -> ok.
cube(N) -> ?FAIL_IF(math:pow(N, 3) == -1728).

%% fails: followed:interest(7, 10)
-spec interest(1..20, 1..20) -> ok.
interest(Rate, Years) -> ?FAIL_IF(trunc(1000 * math:pow(1 + Rate / 100, Years)) =:= 1967).

%% fails: followed:wave(...
-spec wave(float()) -> ok.
wave(X) -> ?FAIL_IF(X > 10 andalso math:sin(X) > 0.9999).

-spec root(float()) -> float().
root(X) -> math:sqrt(1 + math:cos(X)).

%% ---- The names of atoms ----

%% fails: followed:prefixed(fk_)
-spec prefixed(atom()) -> ok.
prefixed(Field) -> ?FAIL_IF(lists:prefix("fk_", atom_to_list(Field))).

%% fails: followed:between(...
-spec between(atom()) -> ok.
between(Name) -> ?FAIL_IF(Name > zebra andalso Name < zf).

%% fails: followed:twins(...
-spec twins(atom(), atom()) -> ok.
twins(A, B) ->
    case {A =/= B, atom_to_binary(A), atom_to_binary(B)} of
        {true, <<"x", _>>, <<"x", _>>} -> error(found);
        _ -> ok
    end.

-spec spelt(atom()) -> ok.
spelt(Name) -> ?FAIL_IF(Name =/= ok andalso atom_to_binary(Name) =:= <<"ok">>).

-spec respelt(atom()) -> ok.
respelt(Name) -> ?FAIL_IF(binary_to_atom(atom_to_binary(Name)) =/= Name).

%% ---- Decoded text ----

%% fails: followed:login(<<"cm9vdDo=">>)
-spec login(<<_:64>>) -> ok.
login(Header) ->
    ?FAIL_IF(binary:match(Header, [<<" ">>, <<"\t">>, <<"\r">>, <<"\n">>]) =:= nomatch andalso
             (catch binary:split(base64:decode(Header), <<":">>)) =:= [<<"root">>, <<>>]).

%% fails: followed:unhex(<<"c0ffee">>)
-spec unhex(<<_:48>>) -> ok.
unhex(Text) -> ?FAIL_IF((catch << <<(digit(Code)):4>> || <<Code>> <= Text >>) =:= <<16#C0FFEE:24>>).

digit($0) -> 0; digit($1) -> 1; digit($2) -> 2; digit($3) -> 3; digit($4) -> 4; digit($5) -> 5;
digit($6) -> 6; digit($7) -> 7; digit($8) -> 8; digit($9) -> 9; digit($a) -> 10; digit($b) -> 11;
digit($c) -> 12; digit($d) -> 13; digit($e) -> 14; digit($f) -> 15.

%% ---- Tests that follow a loop ----

%% fails: followed:counted(1001)
-spec counted(non_neg_integer()) -> ok.
counted(N) -> count_down(N), ?FAIL_IF(N * 7 =:= 7007).

%% fails: followed:climbed(501, 504)
-spec climbed(0..501, integer()) -> ok.
climbed(N, Other) -> count_up(0, N), ?FAIL_IF(N > 500 andalso Other =:= N + 3).

%% A scout comes to the failure, but no input does.
-spec misled(non_neg_integer()) -> ok.
misled(N) -> ?FAIL_IF(count_up(0, N) =/= N).

count_down(0) -> ok;
count_down(N) -> count_down(N - 1).

count_up(Done, N) when Done < N -> count_up(Done + 1, N);
count_up(Done, _) -> Done.

%% ---- Dates ----

%% fails: followed:eve(<<"240229">>)
-spec eve(<<_:48>>) -> ok.
eve(Text) ->
    case [Code - $0 || <<Code>> <= Text, Code >= $0, Code =< $9] of
        [A, B, C, D, E, F] ->
            Year = 2000 + 10 * A + B,
            Days = (catch calendar:date_to_gregorian_days(Year, 10 * C + D, 10 * E + F)),
            ?FAIL_IF(is_integer(Days) andalso
                     calendar:gregorian_days_to_date(Days + 1) =:= {2024, 3, 1});
        _ -> ok
    end.

%% ---- Funs that take funs ----

-type step() :: fun((integer()) -> integer()).

%% fails: followed:called_back(fun(X1) -> begin X1(7), 0 end end)
-spec called_back(fun((step()) -> integer())) -> integer().
called_back(Run) -> Run(fun(N) -> 10 div (N - 7) end).

%% fails: followed:told_apart(...
-spec told_apart(fun((step()) -> integer()), step(), step()) -> ok.
told_apart(Rank, F, G) -> ?FAIL_IF(Rank(F) < Rank(G)).

%% fails: followed:chained(42)
-spec chained(term()) -> term().
chained(F) when is_function(F, 1) -> chained(F(42));
chained(Value) when Value =/= 42 -> Value.
