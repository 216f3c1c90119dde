%% Built-ins whose cost the interpreter and the VM count differently.
-module(hidden).
-export([reverse/1, match/1, digest/1, index/1]).

-spec reverse(list()) -> list().
reverse(List) -> lists:reverse(List).

-spec match(binary()) -> term().
match(Text) -> re:run(Text, <<"^xy(*COMMIT)(a+)+$">>).

-spec digest(binary()) -> binary().
digest(Text) -> erlang:md5(Text).

%% Quadratic in time, but the VM charges next to nothing for lists:keyfind/3. It does charge for a
%% list of more than 40,000, so this one starts afresh well before.
-spec index(list()) -> list().
index(List) -> index(List, [], 0).

index([], Seen, _) -> Seen;
index(List, _, 5000) -> index(List, [], 0);
index([Key | Rest], Seen, Count) -> index(Rest, [{Key, lists:keyfind(none, 1, Seen)} | Seen], Count + 1).
