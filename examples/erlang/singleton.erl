%% Two clients each start a server unless it is running. Both can see that the name is free, and the
%% second then fails to register it. Trying to register is the only check that counts.
%%
%% run: pathwise bugs singleton.erl --check race --call 'singleton:racy()' --call 'singleton:fixed()'
-module(singleton).
-export([racy/0, fixed/0]).

racy() -> twice(fun check_then_register/0).
fixed() -> twice(fun try_to_register/0).

check_then_register() ->
    case whereis(cache) of
        undefined -> register(cache, spawn(fun serve/0)); % finds: badarg
        _ -> true
    end.

try_to_register() ->
    Server = spawn(fun serve/0),
    try register(cache, Server)
    catch error:badarg -> exit(Server, kill)
    end.

twice(Start) ->
    {_, Monitor} = spawn_monitor(fun() -> catch Start() end),
    Start(),
    receive {'DOWN', Monitor, _, _, _} -> true = is_pid(whereis(cache)) end.

serve() -> receive stop -> ok end.
