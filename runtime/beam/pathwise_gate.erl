%% Where patched code comes before each step. A process that a schedule holds reports to its
%% controller, in pathwise_schedule, and goes on when that answers. Any other goes straight on.
%%
%% The node's own servers come here too, so this may call only modules that are loaded already.
-module(pathwise_gate).
-export([call/2, call/3, call/4, call/5, call/6, call/7, timeout/0, sleep/0, run/1, wake/3,
         label/1]).
-export_type([label/0]).

%% What must be the same for a real step to be the one that the schedule expects.
-type label() :: {module(), atom()} | spawn | atomics | timeout | exit.

%% A timer is really started this much later, in milliseconds, so that only the controller fires it.
-define(POSTPONEMENT, (1 bsl 36)).

-spec call(module(), atom()) -> term().
call(Module, Name) -> step(Module, Name, []).

-spec call(term(), module(), atom()) -> term().
call(A, Module, Name) -> step(Module, Name, [A]).

-spec call(term(), term(), module(), atom()) -> term().
call(A, B, Module, Name) -> step(Module, Name, [A, B]).

-spec call(term(), term(), term(), module(), atom()) -> term().
call(A, B, C, Module, Name) -> step(Module, Name, [A, B, C]).

-spec call(term(), term(), term(), term(), module(), atom()) -> term().
call(A, B, C, D, Module, Name) -> step(Module, Name, [A, B, C, D]).

-spec call(term(), term(), term(), term(), term(), module(), atom()) -> term().
call(A, B, C, D, E, Module, Name) -> step(Module, Name, [A, B, C, D, E]).

%% Preloaded modules cannot be patched, so their wrappers stand for the built-ins that they call.
-spec label({module(), atom()}) -> label().
label({Module, Name} = Function) ->
    case {Module, atom_to_list(Name)} of
        {erlang, "spawn_request_abandon"} -> Function;
        {_, "spawn" ++ _} when Module =:= erlang; Module =:= erts_internal -> spawn;
        {erts_internal, "counters_" ++ _} -> atomics;
        {_, _} when Name =:= new; Name =:= info -> Function;
        {_, _} when Module =:= atomics; Module =:= counters -> atomics;
        _ -> Function
    end.

%% The table has a row for each process that is held, and lasts as long as the schedule.
controller() ->
    try ets:lookup(pathwise_schedule, self()) of
        [{_, Controller}] -> Controller;
        [] -> none
    catch
        error:badarg -> none
    end.

ask(Controller, Label) ->
    Controller ! {?MODULE, self(), Label},
    receive {?MODULE, Answer} -> Answer end.

pass(Label) ->
    case controller() of
        none -> free;
        Controller -> ask(Controller, Label)
    end.

step(Module, Name, Arguments) ->
    case controller() of
        none -> apply(Module, Name, Arguments);
        _ when {Module, Name} =:= {erlang, hibernate} -> erlang:hibernate(?MODULE, wake, Arguments);
        %% As in the interpreter, the server of `timer` is one of the run's own processes.
        _ when {Module, Name} =:= {supervisor, start_child} ->
            case Arguments of
                [kernel_sup, #{id := timer_server}] ->
                    gen_server:start({local, timer_server}, timer, [], []);
                _ -> apply(Module, Name, Arguments)
            end;
        Controller ->
            Label = label({Module, Name}),
            perform(Controller, Label, ask(Controller, Label), Module, Name, Arguments)
    end.

perform(Controller, spawn, {go, Child}, Module, Name, Arguments) ->
    apply(Module, Name, held_child(Controller, Child, Arguments));
perform(Controller, _, {go, Step}, erlang, Name, [Time, Destination, Message | Options])
  when Name =:= send_after orelse Name =:= start_timer, is_integer(Time),
       Time >= 0 orelse Options =/= [] ->
    Timer = apply(erlang, Name, [Time + ?POSTPONEMENT, Destination, Message | Options]),
    Sent = case Name of send_after -> Message; start_timer -> {timeout, Timer, Message} end,
    Controller ! {timer, Step, {Timer, Destination, Sent}},
    Timer;
perform(_, _, _, erlang, Name, Arguments) when Name =:= cancel_timer; Name =:= read_timer ->
    case apply(erlang, Name, Arguments) of
        Left when is_integer(Left), Left > ?POSTPONEMENT div 2 -> max(0, Left - ?POSTPONEMENT);
        Result -> Result
    end;
%% These ask one of the node's servers, by steps that the interpreter does not take.
perform(Controller, _, _, Module, Name, Arguments)
  when Module =:= application; Module =:= global; Module =:= elixir_config ->
    catch ets:insert(pathwise_schedule, {self(), none}),
    try apply(Module, Name, Arguments)
    after catch ets:insert(pathwise_schedule, {self(), Controller})
    end;
perform(_, _, _, Module, Name, Arguments) -> apply(Module, Name, Arguments).

held_child(Controller, Child, [Node | Rest])
  when Node =:= node(), is_function(hd(Rest)) orelse is_atom(hd(tl(Rest))) ->
    held_child(Controller, Child, Rest);
held_child(Controller, Child, [Module, Name, Arguments | Rest]) when is_atom(Module) ->
    held_child(Controller, Child, [fun() -> apply(Module, Name, Arguments) end | Rest]);
held_child(Controller, Child, [Work | Rest]) ->
    Born = fun() ->
               catch ets:insert(pathwise_schedule, {self(), Controller}),
               Controller ! {born, Child, self()},
               run(Work)
           end,
    [Born | Rest].

%% Runs all of a process's code, after which its exit is a step.
-spec run(fun(() -> Result)) -> Result.
run(Work) ->
    try Work()
    after pass(exit)
    end.

-spec wake(module(), atom(), [term()]) -> term().
wake(Module, Name, Arguments) -> run(fun() -> apply(Module, Name, Arguments) end).

%% For a receive whose time is up. With [] it starts again instead.
-spec timeout() -> [] | ok.
timeout() ->
    case pass(timeout) of
        again -> [];
        _ -> ok
    end.

%% Likewise for one that takes no message.
-spec sleep() -> ok.
sleep() ->
    case timeout() of
        [] -> sleep();
        ok -> ok
    end.
