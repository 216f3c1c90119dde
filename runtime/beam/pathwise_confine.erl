%% Runs the user's code: in a fresh process, within limits, with its output discarded, and stopped
%% before any effect. Apart from compiling, none of it runs on the helper in any other way.
-module(pathwise_confine).
-export([start/0, run/2, attempt/2, once/2]).
-export_type([outcome/0, limits/0]).

-type outcome() :: {returned, term()} | {error | throw | exit, term(), list()} | {effect, mfa()} |
                   deadlock | computing | time | memory | {unprepared, outcome()} |
                   {diverged, binary()}.

%% `computing` is the outcome after `cpu_seconds` of work. `may_deadlock` ends the run once all its
%% processes have waited for a while; that cannot be told from a long timeout, so it is asked for
%% only when the engine saw no timer. Neither counts until `prepare` has run, in the same process.
-type limits() :: #{seconds := number(), cpu_seconds => number(), may_deadlock => boolean(),
                    may_read => boolean(), keeps_processes => boolean(),
                    prepare => fun(() -> term())}.

-define(HEAP_WORDS, (1 bsl 27)).
%% A collection holds the old heap and a larger new one, so the limit strikes above this size.
-define(LARGE_HEAP_WORDS, (?HEAP_WORDS div 4)).
-define(POLL_MILLISECONDS, 100).
-define(DEADLOCK_POLLS, 4).
%% For code that only words a value. Most of it goes to loading the modules that do so.
-define(BRIEFLY, #{seconds => 4, cpu_seconds => 1}).

-record(run, {process :: pid(), monitor :: reference(), leader :: pid(), limits :: limits(),
              deadline :: number(), cpu_before :: number(), is_large = false :: boolean(),
              masters :: [pid()],
              still = {0, none} :: {non_neg_integer(), term()}}).

%% Starts the group leader of the runs that keep their processes.
-spec start() -> true.
start() -> register(?MODULE, spawn(fun discard/0)).

-spec run(fun(() -> term()), limits()) -> outcome().
run(Work, Limits) -> pathwise_on_load:settled(fun() -> once(Work, Limits) end).

%% The result of code that should be quick and harmless, or else that of `Otherwise`.
-spec attempt(fun(() -> Result), fun(() -> Result)) -> Result.
attempt(Work, Otherwise) ->
    case run(Work, ?BRIEFLY) of
        {returned, Result} -> Result;
        _ -> Otherwise()
    end.

%% `loading` says that an on_load function must run first: see pathwise_on_load:settled/1.
-spec once(fun(() -> term()), limits()) -> outcome() | loading.
once(Work, #{seconds := Seconds} = Limits) ->
    Keeps = maps:get(keeps_processes, Limits, false),
    Leader = case Keeps of true -> whereis(?MODULE); false -> spawn(fun discard/0) end,
    _ = erlang:system_monitor(self(), [{large_heap, ?LARGE_HEAP_WORDS}]),
    pathwise_intercept:watching(
      Leader, maps:get(may_read, Limits, false),
      fun() ->
          Masters = masters(),
          {Process, Monitor} = spawn_work(Work, Leader, Limits),
          Run = #run{process = Process, monitor = Monitor, leader = Leader, limits = Limits,
                     deadline = clock() + Seconds, cpu_before = cpu_clock(), masters = Masters},
          try prepare(Run)
          after
              demonitor(Monitor, [flush]),
              case Keeps of
                  true -> exit(Process, kill);
                  false -> kill_all([Leader, Process], Run, [])
              end
          end
      end).

spawn_work(Work, Leader, Limits) ->
    Parent = self(),
    Body = fun() ->
               group_leader(Leader, self()),
               Outcome = try
                             _ = [begin Prepare(), Parent ! {self(), prepared} end
                                  || #{prepare := Prepare} <- [Limits]],
                             {returned, Work()}
                         catch Class:Reason:Stack -> {Class, Reason, Stack}
                         end,
               Parent ! {self(), Outcome}
           end,
    Limit = #{size => ?HEAP_WORDS, kill => true, error_logger => false},
    spawn_opt(Body, [monitor, {max_heap_size, Limit}]).

prepare(#run{limits = #{prepare := _}} = Run) ->
    case wait(Run#run{limits = #{seconds => 0}}) of
        prepared -> wait(Run#run{cpu_before = cpu_clock()});
        loading -> loading;
        Outcome -> {unprepared, Outcome}
    end;
prepare(Run) -> wait(Run).

wait(#run{process = Process, monitor = Monitor, leader = Leader} = Run) ->
    receive
        {Process, Outcome} -> Outcome;
        {interrupt, Leader, Outcome} -> Outcome;
        {monitor, Process, large_heap, _} when not Run#run.is_large ->
            wait(Run#run{is_large = true});
        {'DOWN', Monitor, _, _, killed} when Run#run.is_large -> memory;
        {'DOWN', Monitor, _, _, Reason} -> {exit, Reason, []}
    after round(max(0, min(?POLL_MILLISECONDS, 1000 * (Run#run.deadline - clock())))) ->
        poll(count_stillness(Run))
    end.

poll(#run{still = {Polls, _}, limits = Limits} = Run) ->
    Used = cpu_clock() - Run#run.cpu_before,
    Reached = [{deadlock, Polls >= ?DEADLOCK_POLLS},
               {computing, Used >= maps:get(cpu_seconds, Limits, infinity)},
               %% Binaries, tables and other processes are outside the limit on the heap.
               {memory, erlang:memory(total) > 4 * ?HEAP_WORDS},
               {time, clock() >= Run#run.deadline}],
    case lists:keyfind(true, 2, Reached) of
        {Outcome, _} -> Outcome;
        false -> wait(Run)
    end.

%% Counts the polls in a row at which every process was waiting and none had run.
count_stillness(#run{limits = #{may_deadlock := true}, still = {Polls, Before}} = Run) ->
    Now = [process_info(Pid, [status, reductions]) || Pid <- members(leaders(Run))],
    Waiting = [State || [{status, waiting}, _] = State <- Now],
    Run#run{still = {case Waiting of Now when Now =:= Before -> Polls + 1; _ -> 0 end, Now}};
count_stillness(Run) -> Run.

clock() -> erlang:monotonic_time(millisecond) / 1000.

cpu_clock() -> element(1, statistics(runtime)) / 1000.

masters() -> lists:append(ets:match(ac_tab, {{application_master, '_'}, '$1'})).

%% The processes of a run inherit its group leader, or that of an application which it has started.
leaders(#run{leader = Leader, masters = Before}) -> [Leader | masters() -- Before].

members(Leaders) ->
    [Pid || Pid <- processes(), {_, Leader} <- [process_info(Pid, group_leader)],
            lists:member(Leader, Leaders)].

%% Names and tables go with their processes. A master that has died may no longer be listed.
kill_all(Pids, Run, Earlier) ->
    [_ | Masters] = Now = leaders(Run),
    %% The controller would stop the VM if it saw a permanent application die.
    Unlink = fun(State) -> lists:foreach(fun erlang:unlink/1, Masters), State end,
    _ = Masters =/= [] andalso sys:replace_state(application_controller, Unlink),
    Leaders = lists:usort(Now ++ Earlier),
    case lists:usort(Pids ++ members(Leaders)) of
        [] -> ok;
        All ->
            Monitors = [monitor(process, Pid) || Pid <- All],
            _ = [exit(Pid, kill) || Pid <- All],
            _ = [receive {'DOWN', Monitor, _, _, _} -> ok end || Monitor <- Monitors],
            kill_all([], Run, Leaders)
    end.

discard() ->
    receive
        {io_request, From, Tag, Request} -> From ! {io_reply, Tag, io_reply(Request)};
        _ -> ok
    end,
    discard().

%% A bad format must still fail, as it would on a terminal.
io_reply({put_chars, Encoding, Module, Function, Arguments}) ->
    io_reply({put_chars, Encoding, catch apply(Module, Function, Arguments)});
io_reply({put_chars, Encoding, Characters}) ->
    case catch unicode:characters_to_binary(Characters, Encoding) of
        Text when is_binary(Text) -> ok;
        _ -> {error, put_chars}
    end;
io_reply(getopts) -> [{binary, true}, {encoding, unicode}];
io_reply({get_geometry, _}) -> {error, enotsup};
io_reply(Request) when element(1, Request) =:= setopts; element(1, Request) =:= requests -> ok;
io_reply(_) -> eof.
