%% Real runs: each in a fresh process, within limits, and leaving nothing behind for the next.
-module(pathwise_replay).
-export([pure/3, inspect_regex/3, regex_sets/3, run/4, measure/3]).
-export_type([outcome/0]).

-type outcome() :: {returned, term()} | {error | throw | exit, term(), list()} | {effect, mfa()} |
                   deadlock | time | memory.

-define(HEAP_WORDS, (1 bsl 27)).
-define(POLL_MILLISECONDS, 100).
-define(PURE_MILLISECONDS, 5000).

-spec pure(module(), atom(), [term()]) -> {ok | error | throw | exit, term()}.
pure(Module, Function, Arguments) ->
    {Pid, Monitor} = start(fun() -> apply(Module, Function, Arguments) end, group_leader()),
    case wait(Pid, Monitor, now_ms() + ?PURE_MILLISECONDS, never) of
        {returned, Value} -> {ok, Value};
        {Class, Reason, _} -> {Class, Reason};
        _ ->
            exit(Pid, kill),
            pathwise_helper:refuse("it needs too much time or memory", [])
    end.

%% A compiled pattern cannot leave this VM, so the engine gives its source.
-spec inspect_regex(iodata(), [term()], namelist) -> {namelist, [binary()]}.
inspect_regex(Source, Options, Item) ->
    {ok, Pattern} = re:compile(Source, Options),
    re:inspect(Pattern, Item).

%% The bytes that each one-character part of an expression matches; none if it is invalid.
-spec regex_sets(binary(), [atom()], [binary()]) -> [binary()] | none.
regex_sets(Source, Options, Parts) ->
    Bytes = lists:seq(0, case lists:member(unicode, Options) of true -> 127; false -> 255 end),
    Compiled = [re:compile(Text, Options) || Text <- [Source | Parts]],
    case lists:keymember(error, 1, Compiled) of
        true -> none;
        false -> [<< <<Byte>> || Byte <- Bytes, re:run(<<Byte>>, Part) =/= nomatch >>
                  || {ok, Part} <- tl(Compiled)]
    end.

%% With `Stuck`, the run ends as a deadlock once all its processes have waited for a while. That
%% cannot be told from a long timeout, so it is asked for only when the engine saw no timer.
-spec run(fun(() -> term()), [{mfa(), term()}], number(), boolean()) -> outcome().
run(Work, Answers, Seconds, Stuck) ->
    enter_folder(),
    Terms = persistent_term:get(),
    Settings = settings(),
    Leader = spawn(fun discard/0),
    pathwise_intercept:guard(),
    Watched = case Stuck of true -> {Leader, 0, none}; false -> never end,
    Outcome = pathwise_intercept:with_stubs(
                Answers,
                fun() ->
                    {Pid, Monitor} = start(Work, Leader),
                    try wait(Pid, Monitor, now_ms() + round(Seconds * 1000), Watched)
                    after kill_all([Leader, Pid], Leader)
                    end
                end),
    restore(Terms, Settings),
    Outcome.

%% The cost is in reductions, or in calls of one function.
-spec measure({module(), atom(), [term()]}, [mfa()], float()) ->
          {returned, non_neg_integer()} | {atom(), binary()}.
measure({Module, Function, Arguments}, Counted, Seconds) ->
    _ = [code:ensure_loaded(Owner) || {Owner, _, _} <- [{Module, Function, 0} | Counted]],
    _ = [erlang:trace_pattern(One, Action, [call_count])
         || One <- Counted, Action <- [true, restart]],
    Work = fun() ->
               {_, Before} = process_info(self(), reductions),
               _ = apply(Module, Function, Arguments),
               element(2, process_info(self(), reductions)) - Before
           end,
    case run(Work, [], Seconds, false) of
        {returned, Reductions} when Counted =:= [] -> {returned, Reductions};
        {returned, _} -> {returned, lists:sum([calls(One) || One <- Counted])};
        {Class, _, _} = Outcome -> {Class, pathwise_finding:observed(erlang, Outcome)};
        {effect, _} = Outcome -> {unsupported, pathwise_finding:observed(erlang, Outcome)};
        Limit -> {Limit, pathwise_finding:observed(erlang, Limit)}
    end.

calls(Function) ->
    case erlang:trace_info(Function, call_count) of
        {call_count, Count} when is_integer(Count) -> Count;
        _ -> 0
    end.

enter_folder() ->
    persistent_term:get(?MODULE, false) orelse
        begin
            Folder = filename:join(pathwise_helper:folder(), "work"),
            ok = filelib:ensure_path(Folder),
            ok = file:set_cwd(Folder),
            persistent_term:put(?MODULE, true) =:= ok
        end.

start(Work, Leader) ->
    Parent = self(),
    Body = fun() ->
               group_leader(Leader, self()),
               Outcome = try {returned, Work()}
                         catch Class:Reason:Stack -> {Class, Reason, Stack}
                         end,
               Parent ! {self(), Outcome}
           end,
    Limit = #{size => ?HEAP_WORDS, kill => true, error_logger => false},
    spawn_opt(Body, [monitor, {max_heap_size, Limit}]).

wait(Pid, Monitor, Deadline, Watched) ->
    receive
        {Pid, Outcome} -> Outcome;
        {effect, _} = Effect -> Effect;
        {'DOWN', Monitor, _, _, Reason} -> {exit, Reason, []}
    after max(0, min(?POLL_MILLISECONDS, Deadline - now_ms())) ->
        case {watch(Watched), now_ms() >= Deadline, is_too_large()} of
            {{_, Still, _}, _, _} when Still >= 4 -> deadlock;
            {_, true, _} -> time;
            {_, _, true} -> memory;
            {Next, _, _} -> wait(Pid, Monitor, Deadline, Next)
        end
    end.

%% Binaries and tables are outside the heap limit, whose kill would also look like the program's.
is_too_large() -> erlang:memory(total) > 4 * ?HEAP_WORDS.

%% Counts the polls in a row at which every process was waiting and none had run.
watch(never) -> never;
watch({Leader, Polls, Before}) ->
    Now = [process_info(Pid, [status, reductions]) || Pid <- members(Leader)],
    Waiting = [State || [{status, waiting}, _] = State <- Now],
    {Leader, case Waiting of Now when Now =:= Before -> Polls + 1; _ -> 0 end, Now}.

now_ms() -> erlang:monotonic_time(millisecond).

%% The processes of a run inherit its group leader.
members(Leader) ->
    [Pid || Pid <- processes(), process_info(Pid, group_leader) =:= {group_leader, Leader}].

%% Names and tables go with their processes.
kill_all([], _) -> ok;
kill_all(Pids, Leader) ->
    Monitors = [monitor(process, Pid) || Pid <- Pids],
    _ = [exit(Pid, kill) || Pid <- Pids],
    _ = [receive {'DOWN', Monitor, _, _, _} -> ok end || Monitor <- Monitors],
    kill_all(members(Leader), Leader).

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

settings() -> [{Application, Key, Value} || {Application, Pairs} <- pathwise_load:environment(),
                                            {Key, Value} <- Pairs].

restore(Terms, Settings) ->
    {TermsNow, SettingsNow} = {persistent_term:get(), settings()},
    _ = [persistent_term:erase(Key) || {Key, _} <- TermsNow -- Terms, not is_system(Key)],
    _ = [persistent_term:put(Key, Value) || {Key, Value} <- Terms -- TermsNow],
    _ = [application:unset_env(Owner, Key) || {Owner, Key, _} <- SettingsNow -- Settings],
    _ = [application:set_env(Owner, Key, Value) || {Owner, Key, Value} <- Settings -- SettingsNow],
    ok.

is_system({Owner, _}) -> Owner =:= pathwise_intercept;
is_system(_) -> false.
