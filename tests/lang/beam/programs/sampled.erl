%% Operations that take a sample. The marks are as in followed.erl.
-module(sampled).
-compile([export_all, nowarn_export_all]).

-define(FAIL_IF(Condition), case Condition of true -> error(found); false -> ok end).

%% These two are named by --concrete.
mix_number(N) -> N * 31 rem 1000.
mix_list(List) -> length(List).

%% fails: sampled:later(42)
-spec later(integer()) -> ok.
later(N) -> put(mixed, ?MODULE:mix_number(N)), ?FAIL_IF(N =:= 42).

%% The second run has the true result, and goes on from there.
%% fails: sampled:both(42, 303)
-spec both(integer(), integer()) -> ok.
both(N, Other) ->
    Mixed = ?MODULE:mix_number(N),
    ?FAIL_IF(N =:= 42 andalso Mixed =:= 302 andalso Other =:= Mixed + 1).

%% Only the sample's result comes to the failure.
-spec stale(integer()) -> ok.
stale(N) -> Mixed = ?MODULE:mix_number(N), ?FAIL_IF(N =:= 42 andalso Mixed =:= 0).

%% fails: sampled:shaped([7])
-spec shaped([integer()]) -> ok.
shaped(List) -> put(mixed, ?MODULE:mix_list(List)), ?FAIL_IF(List =:= [7]).

%% fails: sampled:hashed(<<"key">>)
-spec hashed(binary()) -> ok.
hashed(Key) -> put(hash, erlang:md5(Key)), ?FAIL_IF(Key =:= <<"key">>).

%% fails: sampled:short(-3.14)
-spec short(float()) -> ok.
short(X) -> ?FAIL_IF(float_to_binary(X, [short]) =:= <<"-3.14">>).

%% fails: sampled:cents(1230)
-spec cents(integer()) -> ok.
cents(N) -> ?FAIL_IF(float_to_binary(N / 100, [{decimals, 2}, compact]) =:= <<"12.3">>).

%% A path writes one float with symbolic digits. The second text comes from a sample, so if a class
%% had the wrong layout, this would have a failure that the real VM refutes.
-spec layout(float(), 0..2) -> ok.
layout(X, Style) ->
    Options = element(Style + 1, {[short], [{decimals, 0}], [{decimals, 3}, compact]}),
    First = float_to_binary(X, Options),
    ?FAIL_IF(byte_size(First) =/= byte_size(float_to_binary(X, Options))).
