%% Makes the calls that PropEr made, so that pathwise counts their lines as it counts its own.
-module(replay).
-export([all/0]).

all() ->
    {ok, Calls} = application:get_env(replay, calls),
    lists:foreach(fun({Module, Name, Arguments}) -> catch apply(Module, Name, Arguments) end, Calls).
