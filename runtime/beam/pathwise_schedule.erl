%% Forces a schedule on a real run. A controller holds each process at pathwise_gate before each of
%% its steps, lets one take a step at a time, and waits for all that follows from it. A timeout
%% or a timer takes effect at its own turn, and no sooner. If the call has not ended by the last
%% step, the processes then run freely.
-module(pathwise_schedule).
-export([forced/2, is_race/1]).
-export_type([script/0]).

%% Whether it reverses a race, the modules to patch, the built-ins that are steps, the processes
%% that are there before the call, and the steps. A process is a number, and the caller is 0. A
%% step's last element is the process that it spawns, or else its own number. A timer's step has the
%% number of the one that started it, and the milliseconds that pass before it.
-type script() :: {boolean(), [module()], [mfa()], [{pos_integer(), term()}], [step()]}.
-type step() :: {non_neg_integer(), {module(), atom()} | timeout | exit, non_neg_integer()} |
                {timer, non_neg_integer(), non_neg_integer()}.

%% A process that has not come to its step, with nothing left running, for this long never will.
%% It may be waiting for a module to load. A timeout is waited for as long as it takes.
-define(PATIENCE_MILLISECONDS, 3000).
%% One that computes is not waited for beyond this many of its time slices, until its next step.
-define(SETTLING_SLICES, 100).

%% These are no steps, but the gate must see them.
-define(REPLACED, [{erlang, hibernate, 3}, {supervisor, start_child, 2}]).

-record(state, {pids :: #{non_neg_integer() => pid()},
                numbers :: #{pid() => non_neg_integer()},
                %% The labels of each process's steps that are still to come.
                expected :: #{non_neg_integer() => [pathwise_gate:label()]},
                held = #{} :: #{pid() => pathwise_gate:label()},
                timers = #{} :: #{non_neg_integer() => {reference(), pid() | atom(), term()}}}).

%% Whether a plain run of the call is unlikely to take this schedule.
-spec is_race(script() | none) -> boolean().
is_race(Script) -> Script =/= none andalso element(1, Script).

-spec forced(script(), fun(() -> Result)) -> fun(() -> Result).
forced({_, Modules, Operations, Residents, Script}, Work) ->
    {module, _} = code:ensure_loaded(pathwise_gate),
    IsGated = fun({Module, Name, _} = Function) ->
                  lists:member(Function, ?REPLACED ++ Operations) orelse
                      is_atom(pathwise_gate:label({Module, Name}))
              end,
    %% Reloading a module drops its breakpoints, so the guard against effects is set again after it.
    %% `code` stays as pathwise_defuse has changed it.
    Patch = fun(Module) -> pathwise_patch:module(Module, IsGated) end,
    pathwise_intercept:lifted(fun() -> lists:foreach(Patch, Modules -- [code]) end),
    Steps = [{Who, label(What), Detail} || {Who, What, Detail} <- Script],
    fun() ->
        Caller = self(),
        Controller = spawn(fun() -> control(Caller, Residents, Steps) end),
        receive {Controller, ready} -> ok end,
        try pathwise_gate:run(Work)
        after receive {Controller, done} -> ok end
        end
    end.

label({_, _} = Function) -> pathwise_gate:label(Function);
label(What) -> What.

control(Caller, Residents, Steps) ->
    ?MODULE = ets:new(?MODULE, [named_table, public]),
    Younger = [Pid || Pid <- lists:sort(processes()), Pid > Caller],
    Pids = [{0, Caller} | identify(Residents, Younger)],
    ets:insert(?MODULE, [{Pid, self()} || {_, Pid} <- Pids]),
    Caller ! {self(), ready},
    State = #state{pids = maps:from_list(Pids),
                   numbers = maps:from_list([{Pid, Number} || {Number, Pid} <- Pids]),
                   expected = maps:groups_from_list(fun({Who, _, _}) -> Who end,
                                                    fun({_, Label, _}) -> Label end, Steps)},
    Final = settle(lists:foldl(fun take/2, State, Steps)),
    case lists:reverse(Steps) of
        [{0, exit, _} | _] -> ets:delete(?MODULE, Caller), Caller ! {self(), done}, hold();
        _ -> release(Final)
    end,
    Caller ! {self(), done},
    answer_stragglers().

%% Processes that are alike are told apart by the order in which they were spawned.
identify([], _) -> [];
identify([{Number, Identity} | Others], Pids) ->
    case lists:search(fun(Pid) -> identity(Pid) =:= Identity end, Pids) of
        {value, Pid} -> [{Number, Pid} | identify(Others, lists:delete(Pid, Pids))];
        false -> identify(Others, Pids)
    end.

identity(Pid) ->
    case process_info(Pid, [registered_name, dictionary]) of
        [{_, []}, {_, Dictionary}] -> proplists:get_value('$initial_call', Dictionary, []);
        [{_, Name}, _] -> Name;
        undefined -> undefined
    end.

%% A call that has ended must not be killed on its way out.
-spec hold() -> no_return().
hold() -> receive _ -> hold() end.

release(State) ->
    ets:delete(?MODULE),
    lists:foreach(fun(Pid) -> Pid ! {pathwise_gate, free} end, maps:keys(State#state.held)).

%% A process that looked at the table just before it went still gets its answer.
answer_stragglers() ->
    receive {pathwise_gate, Pid, _} -> Pid ! {pathwise_gate, free} end,
    answer_stragglers().

%% ---- Steps ----

take({timer, Started, Milliseconds}, Before) ->
    State = settle(Before),
    timer:sleep(Milliseconds),
    case State#state.timers of
        #{Started := {Timer, Destination, Message}} ->
            _ = erlang:cancel_timer(Timer) =:= false orelse catch Destination ! Message,
            State;
        _ -> diverge("a timer was not started", [])
    end;
take({Who, Label, Detail}, Before) ->
    #state{pids = #{Who := Pid}, expected = #{Who := [_ | Later]} = Expected} = State =
        await(Who, Label, settle(Before), deadline()),
    answer(Pid, {go, Detail}, State#state{expected = Expected#{Who := Later}}).

answer(Pid, Answer, #state{held = Held} = State) ->
    Pid ! {pathwise_gate, Answer},
    State#state{held = maps:remove(Pid, Held)}.

await(Who, Label, #state{pids = Pids, held = Held} = State, Deadline) ->
    Pid = maps:get(Who, Pids, none),
    case Held of
        #{Pid := Label} -> State;
        _ ->
            is_pid(Pid) andalso not is_process_alive(Pid) andalso
                diverge("process ~b ended before its ~0tp", [Who, Label]),
            IsBusy = is_busy(State),
            Later = case IsBusy orelse Label =:= timeout of true -> deadline(); _ -> Deadline end,
            erlang:monotonic_time(millisecond) > Later andalso
                diverge("process ~b did not come to its ~0tp", [Who, Label]),
            IsBusy orelse timer:sleep(1),
            await(Who, Label, quieten(State, ?SETTLING_SLICES), Later)
    end.

deadline() -> erlang:monotonic_time(millisecond) + ?PATIENCE_MILLISECONDS.

-spec diverge(io:format(), [term()]) -> no_return().
diverge(Format, Arguments) ->
    pathwise_intercept:interrupt({diverged, pathwise_helper:format(Format, Arguments)}),
    exit(normal).

%% ---- What follows from a step ----

%% A receive whose time is up before its turn must still see the messages that come meanwhile.
settle(Before) ->
    State = quieten(Before, ?SETTLING_SLICES),
    Waiting = [Pid || {Pid, timeout} <- maps:to_list(State#state.held),
                      process_info(Pid, message_queue_len) =/= {message_queue_len, 0}],
    quieten(lists:foldl(fun(Pid, So) -> answer(Pid, again, So) end, State, Waiting),
            ?SETTLING_SLICES).

quieten(State, Slices) ->
    erlang:yield(),
    IsBusy = Slices > 0 andalso is_busy(State),
    receive
        {pathwise_gate, Pid, Label} -> quieten(arrive(Pid, Label, State), Slices);
        {born, Number, Pid} ->
            #state{pids = Pids, numbers = Numbers} = State,
            quieten(State#state{pids = Pids#{Number => Pid}, numbers = Numbers#{Pid => Number}},
                    Slices);
        {timer, Started, Timer} ->
            quieten(State#state{timers = maps:put(Started, Timer, State#state.timers)}, Slices)
    after 0 ->
        case IsBusy of true -> quieten(State, Slices - 1); false -> State end
    end.

%% A process that is inside a request to one of the node's servers has a row with no controller.
is_busy(#state{numbers = Numbers, held = Held}) ->
    lists:any(fun(Pid) ->
                  case process_info(Pid, status) of
                      undefined -> false;
                      {_, waiting} -> ets:lookup(?MODULE, Pid) =:= [{Pid, none}];
                      _ -> true
                  end
              end,
              maps:keys(maps:without(maps:keys(Held), Numbers))).

%% The real code takes steps that the interpreter does not, as when a library logs. They are let
%% through. A process that has no step left waits for the end of the schedule.
arrive(Pid, Label, #state{numbers = Numbers, expected = Expected, held = Held} = State) ->
    case maps:get(map_get(Pid, Numbers), Expected, []) of
        [Next | _] when Next =/= Label, Label =/= timeout -> answer(Pid, free, State);
        _ -> State#state{held = Held#{Pid => Label}}
    end.
