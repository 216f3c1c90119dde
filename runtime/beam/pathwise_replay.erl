%% Real runs: each in a fresh process, within limits, and leaving nothing behind for the next.
-module(pathwise_replay).
-export([pure/3, run/3, run/4, keeping_folder/1, measure/3, time/2]).

-define(PURE_SECONDS, 5).
%% More than in the interpreter, where code takes no time to load.
-define(SETTLE_MILLISECONDS, 1000).

-spec pure(module(), atom(), [term()]) -> {ok | error | throw | exit, term()}.
pure(Module, Function, Arguments) ->
    Work = fun() -> apply(Module, Function, Arguments) end,
    case pathwise_confine:run(Work, #{seconds => ?PURE_SECONDS, keeps_processes => true}) of
        {returned, Value} -> {ok, Value};
        {Class, Reason, _} -> {Class, Reason};
        Outcome -> pathwise_helper:refuse("~ts", [pathwise_finding:observed(erlang, Outcome)])
    end.

-spec run(fun(() -> term()), [{mfa(), term()}], pathwise_confine:limits()) ->
          pathwise_confine:outcome().
run(Work, Answers, Limits) -> run(Work, Answers, Limits, pathwise_start:steps()).

%% After these steps of a start-up.
-spec run(fun(() -> term()), [{mfa(), term()}], pathwise_confine:limits(),
          [pathwise_start:step()]) -> pathwise_confine:outcome().
run(Work, Answers, Limits, Steps) ->
    enter_folder(),
    Each = fun() -> [ok = pathwise_start:step(Step, ?SETTLE_MILLISECONDS) || Step <- Steps] end,
    Start = fun() -> pathwise_intercept:with_first_values(pathwise_start:silenced(), Each) end,
    Prepared = case Steps of
                   [] -> Limits;
                   _ -> Limits#{prepare => Start}
               end,
    Confined = fun() -> pathwise_confine:once(Work, Prepared) end,
    Stubbed = fun() -> pathwise_intercept:with_stubs(Answers, Confined) end,
    pathwise_on_load:settled(fun() ->
                                 Before = shared_state(),
                                 try pathwise_start:omitting(Stubbed)
                                 after restore(Before)
                                 end
                             end).

%% The cost is in reductions, or in calls of one function. After a start-up its processes count too.
-spec measure({module(), atom(), [term()]}, [mfa()], float()) ->
          {returned, non_neg_integer()} | {atom(), binary()}.
measure({Module, Function, Arguments}, Counted, Seconds) ->
    _ = [code:ensure_loaded(Owner) || {Owner, _, _} <- [{Module, Function, 0} | Counted]],
    Reductions = case pathwise_start:steps() of
                     [] -> fun() -> element(2, process_info(self(), reductions)) end;
                     _ -> fun() -> element(1, statistics(exact_reductions)) end
                 end,
    Work = fun() ->
               _ = [erlang:trace_pattern(One, Action, [call_count])
                    || One <- Counted, Action <- [true, restart]],
               Before = Reductions(),
               _ = apply(Module, Function, Arguments),
               Reductions() - Before
           end,
    case run(Work, [], #{seconds => Seconds}) of
        {returned, Used} when Counted =:= [] -> {returned, Used};
        {returned, _} -> {returned, lists:sum([calls(One) || One <- Counted])};
        {Class, _, _} = Outcome -> {Class, pathwise_finding:observed(erlang, Outcome)};
        {_, _} = Outcome -> {unsupported, pathwise_finding:observed(erlang, Outcome)};
        Limit -> {Limit, pathwise_finding:observed(erlang, Limit)}
    end.

%% The nanoseconds that the call takes, with any time for which it waits.
-spec time({module(), atom(), [term()]}, float()) -> non_neg_integer() | none.
time({Module, Function, Arguments}, Seconds) ->
    Work = fun() ->
               Before = erlang:monotonic_time(nanosecond),
               _ = apply(Module, Function, Arguments),
               erlang:monotonic_time(nanosecond) - Before
           end,
    case run(Work, [], #{seconds => Seconds}) of
        {returned, Nanoseconds} -> Nanoseconds;
        _ -> none
    end.

calls(Function) ->
    case erlang:trace_info(Function, call_count) of
        {call_count, Count} when is_integer(Count) -> Count;
        _ -> 0
    end.

%% Replays leave the VM in their own working folder. This comes back from there, for a caller that
%% has relative names of files still to read.
-spec keeping_folder(fun(() -> Result)) -> Result.
keeping_folder(Work) ->
    {ok, Folder} = file:get_cwd(),
    Result = Work(),
    ok = case persistent_term:erase(?MODULE) of
             true -> pathwise_intercept:lifted(fun() -> file:set_cwd(Folder) end);
             false -> ok
         end,
    Result.

enter_folder() ->
    persistent_term:get(?MODULE, false) orelse
        begin
            Folder = filename:join(pathwise_helper:folder(), "work"),
            ok = pathwise_intercept:lifted(fun() -> filelib:ensure_path(Folder),
                                                    file:set_cwd(Folder)
                                           end),
            persistent_term:put(?MODULE, true) =:= ok
        end.

settings() -> [{Application, Key, Value} || {Application, Pairs} <- pathwise_load:environment(),
                                            {Key, Value} <- Pairs].

shared_state() ->
    {pathwise_start:applications(), logger:get_primary_config(), persistent_term:get(), settings()}.

restore({Applications, Logging, Terms, Settings}) ->
    pathwise_start:stop_since(Applications),
    _ = logger:get_primary_config() =:= Logging orelse logger:set_primary_config(Logging),
    {TermsNow, SettingsNow} = {persistent_term:get(), settings()},
    _ = [persistent_term:erase(Key) || {Key, _} <- TermsNow -- Terms],
    _ = [persistent_term:put(Key, Value) || {Key, Value} <- Terms -- TermsNow],
    _ = [application:unset_env(Owner, Key) || {Owner, Key, _} <- SettingsNow -- Settings],
    _ = [application:set_env(Owner, Key, Value) || {Owner, Key, Value} <- Settings -- SettingsNow],
    ok.
