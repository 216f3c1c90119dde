%% Programs of each shape that a heuristic of src/base/tunables.def is meant for. A function whose
%% name starts with `safe` cannot fail, and any other can.
-module(shapes).
-export([split_fields/1, split_key/1, dict_key/1, set_key/1, table_tuple/1, table_sum/2,
         table_binary/1, table_digits/2, safe_packed/1, packed_checksum/1, safe_low_byte/1,
         safe_low_word/1, fields_or/2, fields_three/3, mask_runs/1, mask_parity/1, bytes_big/1,
         bytes_little/2, safe_digits/1, safe_octal/1, safe_parse/2, parse_pair/2, safe_round_trip/1,
         safe_hex_trip/1, safe_mean/2, safe_scaled/1, safe_celsius/1, safe_tax/1, ratio/2, share/2,
         member/1, member_pair/2, long_frame/1, long_list/1, joined/2, safe_joined/2, atom_name/1,
         atom_existing/1, exponent/1, exponent_list/1, regex_date/1, regex_word/1, print_term/1,
         print_text/1, lower/1, upper/1, printed_byte/1, printed_word/1, long_keyword/1,
         long_pattern/1]).

-define(FAIL_IF(Condition), case Condition of true -> error(found); false -> ok end).
-type word() :: 0..4294967295.

-spec split_fields(binary()) -> ok.
split_fields(Line) ->
    case binary:split(Line, <<",">>, [global]) of
        [<<"ab">>, <<"c">>] -> error(found);
        _ -> ok
    end.

-spec split_key(binary()) -> ok.
split_key(Line) -> ?FAIL_IF(hd(binary:split(Line, [<<"=">>, <<":">>], [global])) =:= <<"key">>).

-spec dict_key(0..1000) -> ok.
dict_key(Key) -> ?FAIL_IF(dict:is_key(Key, dict:from_list([{17, a}, {404, b}]))).

-spec set_key(0..1000) -> ok.
set_key(Key) -> ?FAIL_IF(sets:is_element(Key + 1, sets:from_list([300], [{version, 1}]))).

-define(DAYS, {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}).

-spec table_tuple(1..12) -> ok.
table_tuple(Month) -> ?FAIL_IF(element(Month, ?DAYS) < 30).

-spec table_sum(1..12, 1..12) -> ok.
table_sum(A, B) -> ?FAIL_IF(element(A, ?DAYS) + element(B, ?DAYS) =:= 56).

-spec table_binary(0..15) -> ok.
table_binary(Digit) -> ?FAIL_IF(binary:at(<<"0123456789abcdef">>, Digit) =:= $e).

-spec table_digits(0..9, 0..9) -> ok.
table_digits(A, B) ->
    ?FAIL_IF(binary:at(<<"9876543210">>, A) + binary:at(<<"1357902468">>, B) =:= 114).

-spec safe_packed(<<_:24>>) -> ok.
safe_packed(<<A, B, C>>) -> ?FAIL_IF(((A + B) bxor C) band 1 =/= (A bxor B bxor C) band 1).

-spec packed_checksum(<<_:48>>) -> ok.
packed_checksum(Bytes) ->
    ?FAIL_IF(lists:foldl(fun(Byte, Sum) -> (Sum * 31 + Byte) bxor 90 end, 0, binary_to_list(Bytes))
             band 65535 =:= 4660).

-spec safe_low_byte(integer()) -> ok.
safe_low_byte(N) -> ?FAIL_IF(<<N:8>> =:= <<(N - 1):8>>).

-spec safe_low_word(integer()) -> ok.
safe_low_word(N) -> ?FAIL_IF(<<(N rem 65536):16>> =/= <<N:16>>).

-spec fields_or(integer(), integer()) -> ok.
fields_or(A, B) -> ?FAIL_IF((A bsl 8) bor (B band 255) =:= 4660).

-spec fields_three(integer(), integer(), integer()) -> ok.
fields_three(R, G, B) -> ?FAIL_IF((R bsl 16) bor ((G band 255) bsl 8) bor (B band 255) =:= 1193046).

-spec mask_runs(word()) -> ok.
mask_runs(N) -> ?FAIL_IF(N band 16#55555555 =:= 16#10450141).

-spec mask_parity(0..65535) -> ok.
mask_parity(N) ->
    Pairs = N - ((N bsr 1) band 16#5555),
    ?FAIL_IF((Pairs band 16#3333) + ((Pairs bsr 2) band 16#3333) =:= 16#1234).

-spec bytes_big(word()) -> ok.
bytes_big(N) -> ?FAIL_IF(<<(N * 3):32>> =:= <<1, 2, 3, 3>>).

-spec bytes_little(word(), word()) -> ok.
bytes_little(A, B) -> ?FAIL_IF(<<A:32/little, B:32/little>> =:= <<254, 0, 0, 1, 9, 8, 7, 6>>).

-spec safe_digits(0..99999) -> ok.
safe_digits(N) -> ?FAIL_IF(binary:match(integer_to_binary(N), <<":">>) =/= nomatch).

-spec safe_octal(0..65535) -> ok.
safe_octal(N) -> ?FAIL_IF(length(binary:split(integer_to_binary(N, 8), <<",">>)) > 1).

-spec safe_parse(<<_:24>>, <<_:24>>) -> ok.
safe_parse(A, B) ->
    ?FAIL_IF((catch binary_to_integer(A) * binary_to_integer(B)) =:= 100003).

-spec parse_pair(<<_:32>>, <<_:32>>) -> ok.
parse_pair(A, B) -> ?FAIL_IF((catch binary_to_integer(A) bxor binary_to_integer(B)) =:= 12345).

-spec safe_round_trip(word()) -> ok.
safe_round_trip(N) -> ?FAIL_IF(binary_to_integer(integer_to_binary(N)) =/= N).

-spec safe_hex_trip(0..16777215) -> ok.
safe_hex_trip(N) -> ?FAIL_IF(list_to_integer(integer_to_list(N, 16), 16) > N).

-spec safe_mean(0..100, 0..100) -> ok.
safe_mean(A, B) -> ?FAIL_IF(is_atom(id((A * 1.5 + B * 2.5) * (A + 0.5)))).

-spec safe_scaled(0..1000) -> ok.
safe_scaled(N) -> ?FAIL_IF(is_atom(id(N * 0.25 * N + 1.0))).

id(Value) -> hd(lists:reverse([Value])).

-spec safe_celsius(float()) -> ok.
safe_celsius(Degrees) when Degrees > -273.0, Degrees < 100.0 ->
    ?FAIL_IF(round(Degrees * 1.8 + 32) =:= 213);
safe_celsius(_) -> ok.

-spec safe_tax(0..1000000) -> ok.
safe_tax(Cents) -> ?FAIL_IF(Cents / 100 * 1.19 == 1234.567).

-spec ratio(1..1000, 1..1000) -> ok.
ratio(A, B) -> ?FAIL_IF(A / B == 2.5).

-spec share(0..100, 1..100) -> ok.
share(Part, Whole) -> ?FAIL_IF(Part / Whole > 0.66 andalso Part / Whole < 0.67).

-spec member(integer()) -> ok.
member(N) -> ?FAIL_IF(lists:member(N, lists:seq(10, 14))).

-spec member_pair(atom(), integer()) -> ok.
member_pair(Name, N) ->
    ?FAIL_IF(lists:member(Name, lists:sort([a, b])) andalso lists:member(N, lists:seq(1, 3))).

-spec long_frame(binary()) -> ok.
long_frame(<<Size, Body:Size/binary>>) -> ?FAIL_IF(byte_size(Body) =:= 20);
long_frame(_) -> ok.

-spec long_list(binary()) -> ok.
long_list(Bytes) -> ?FAIL_IF(length(binary_to_list(Bytes)) =:= 20).

-spec joined(binary(), binary()) -> ok.
joined(A, B) -> ?FAIL_IF(<<A/binary, "/", B/binary>> =:= <<"a/bc">>).

-spec safe_joined(binary(), binary()) -> ok.
safe_joined(A, B) -> ?FAIL_IF(byte_size(<<A/binary, "/", B/binary>>) =:= 0).

-spec atom_name(binary()) -> atom().
atom_name(Text) -> binary_to_atom(Text, utf8).

-spec atom_existing(<<_:16>>) -> atom().
atom_existing(Text) -> binary_to_existing_atom(Text, utf8).

-spec exponent(0..999) -> float().
exponent(N) -> binary_to_float(<<"1.0e", (integer_to_binary(N))/binary>>).

-spec exponent_list(100..999) -> float().
exponent_list(N) -> list_to_float("2.5e" ++ integer_to_list(N)).

-spec regex_date(<<_:40>>) -> ok.
regex_date(Text) -> ?FAIL_IF(re:run(Text, <<"^\\d\\d-\\d\\d$">>) =/= nomatch).

-spec regex_word(<<_:24>>) -> ok.
regex_word(Text) -> ?FAIL_IF(re:run(Text, <<"(x|y)+z">>) =/= nomatch).

-spec print_term(integer()) -> ok.
print_term(N) -> io:format("~w~n", [N]), ?FAIL_IF(N =:= 12345).

-spec print_text(<<_:24>>) -> ok.
print_text(Text) -> io:format("~s~n", [Text]), ?FAIL_IF(Text =:= <<"end">>).

-spec lower(<<_:16>>) -> ok.
lower(<<A, B>> = Text) ->
    ?FAIL_IF(A < 128 andalso B < 128 andalso string:lowercase(Text) =:= <<"ok">>).

-spec upper([0..127]) -> ok.
upper([_, _] = Text) -> ?FAIL_IF(string:uppercase(Text) =:= "NO");
upper(_) -> ok.

-spec printed_byte(0..255) -> ok.
printed_byte(N) -> ?FAIL_IF(integer_to_binary(N) =:= <<"200">>).

-spec printed_word(0..65535) -> ok.
printed_word(N) -> ?FAIL_IF(<<"id", (integer_to_binary(N))/binary>> =:= <<"id4242">>).

-spec long_keyword(binary()) -> ok.
long_keyword(Text) -> ?FAIL_IF(string:lowercase(Text) =:= <<"content-type">>).

-spec long_pattern(binary()) -> ok.
long_pattern(Text) -> ?FAIL_IF(re:run(Text, <<"[a-f]{3}-[0-9]{3}-[g-z]{3}">>) =/= nomatch).
