%% Binaries of unknown length. Each function fails for the call above it, or for none.
-module(texts).
-export([fields/1, joined/2, printed/1, parsed/1, named/1, framed/1, little/1, half/1, summed/1,
         ordered/1, suffixed/1, doubled/1]).

-define(FAIL_IF(Condition), case Condition of true -> error(found); false -> ok end).

%% fails: texts:fields(<<"user,,admin">>)
-spec fields(binary()) -> ok.
fields(Line) ->
    case binary:split(Line, <<",">>, [global]) of
        [<<"user">>, <<>>, <<"admin">>] -> error(fields);
        _ -> ok
    end.

%% fails: texts:joined(<<"usr">>, <<"bin">>)
-spec joined(binary(), binary()) -> ok.
joined(A, B) -> ?FAIL_IF(<<A/binary, "/", B/binary>> =:= <<"usr/bin">>).

%% fails: texts:printed(-404)
-spec printed(integer()) -> ok.
printed(N) -> ?FAIL_IF(<<"id", (integer_to_binary(N))/binary>> =:= <<"id-404">>).

%% fails: texts:parsed(<<"907">>)
-spec parsed(<<_:24>>) -> ok.
parsed(Text) -> ?FAIL_IF((catch binary_to_integer(Text)) =:= 907).

%% fails: texts:named(<<"administrator">>)
-spec named(binary()) -> ok.
named(Text) -> ?FAIL_IF((catch binary_to_atom(Text, utf8)) =:= administrator).

%% fails: texts:framed(<<3, 226, 130, 172>>)
-spec framed(binary()) -> ok.
framed(<<Size, Body:Size/binary>>) -> ?FAIL_IF(Body =:= <<16#20AC/utf8>>);
framed(_) -> ok.

%% fails: texts:little(16777470)
-spec little(0..4294967295) -> ok.
little(N) -> ?FAIL_IF(<<N:32/little>> =:= <<254, 0, 0, 1>>).

%% fails: texts:half(<<194, 1>>)
-spec half(binary()) -> ok.
half(<<X:16/float>>) -> ?FAIL_IF(X == -3.001953125);
half(_) -> ok.

%% fails: texts:summed(3984772369)
-spec summed(0..4294967295) -> ok.
summed(Sum) -> ?FAIL_IF(erlang:crc32(Sum, <<"!">>) =:= erlang:crc32(<<"abcd!">>)).

%% fails: texts:ordered(<<"mango">>)
-spec ordered(binary()) -> ok.
ordered(Text) -> ?FAIL_IF(Text >= <<"mango">> andalso Text < <<"mango", 0>>).

%% fails: texts:suffixed(<<".png">>)
-spec suffixed(binary()) -> ok.
suffixed(Name) -> ?FAIL_IF((catch binary_part(Name, byte_size(Name), -4)) =:= <<".png">>).

-spec doubled(binary()) -> ok.
doubled(Text) -> ?FAIL_IF(byte_size(<<Text/binary, Text/binary>>) rem 2 =:= 1).
