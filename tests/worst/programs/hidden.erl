%% Built-ins whose cost the interpreter and the VM count differently.
-module(hidden).
-export([reverse/1, match/1, digest/1, index/1]).

-spec reverse(list()) -> list().
reverse(List) -> lists:reverse(List).

-spec match(binary()) -> term().
match(Text) -> re:run(Text, <<"^xy(*COMMIT)(a+)+$">>).

-spec digest(binary()) -> binary().
digest(Text) -> erlang:md5(Text).

%% Quadratic in time, but the VM charges next to nothing for lists:keyfind/3.
-spec index(list()) -> list().
index(List) -> lists:foldl(fun(Key, Seen) -> [{Key, lists:keyfind(none, 1, Seen)} | Seen] end, [], List).
