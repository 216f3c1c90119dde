%% Describes a failure that the interpreter found, and confirms it. What is replayed is the very
%% text that the user is shown.
-module(pathwise_finding).
-export([describe/1, confirm/2, message/4, observed/2, recall/1]).
-export_type([finding/0]).
-import(pathwise_helper, [format/2, text/1]).

%% `returned` is a result outside the spec. The reason of a hang is whether it is proved.
-type class() :: error | throw | exit | deadlock | hang | returned.
%% The failure is the crash of a process of the start-up; its path has read a setting that is not
%% set; or it has looked for anything else that nothing had made.
-type trait() :: supervised | unset | missed.
-type finding() :: #{language := pathwise_read:language(), module := module(), call := binary(),
                     class := class(), reason := term(), answers := [{mfa(), term()}],
                     traits := [trait()], schedule := pathwise_schedule:script() | none}.

-define(MESSAGE_LENGTH, 400).
%% Some hundreds of millions of reductions: long enough to be a fault in a call with small inputs.
-define(HANG_CPU_SECONDS, 1).
%% How long after the call a supervised process may take to crash, and to log that it has.
-define(CRASH_MILLISECONDS, 2000).
%% As many as a path of the default depth can have chosen.
-define(SHOWN_ANSWERS, 25).
%% The exit of a linked process holds a stack, which Elixir prints a frame to a line.
-define(FRAME_LINE, "^ {4,}(\\(\\w+ [^ )]+\\) |\\S+:\\d+: ).*$").

%% Gives the call, the message, the arguments as an external term, what confirm/2 takes, and the
%% frames.
-spec describe({pathwise_read:language(), {module(), atom(), [term()]}, {class(), term(), list()},
                [{mfa(), term()}], [trait()], pathwise_schedule:script() | none}) ->
          {binary(), binary(), binary(), binary(), [{binary(), binary(), non_neg_integer()}]}.
describe({Language, {Module, Function, Arguments}, {Class, Reason, Stack}, Answers, Traits,
          Schedule}) ->
    Call = pathwise_print:call(Language, Module, Function, Arguments),
    Finding = #{language => Language, module => Module, call => Call, class => Class,
                reason => Reason, answers => Answers, traits => Traits, schedule => Schedule},
    {Call, full_message(Finding, Reason, Stack), term_to_binary(real(Language, Arguments)),
     term_to_binary(Finding), [Frame || Entry <- Stack, {_, _, _} = Frame <- [catch frame(Entry)]]}.

%% A program can raise with any stack that it likes, so this may fail.
frame({Module, Function, Arguments, Place}) when is_list(Arguments) ->
    frame({Module, Function, length(Arguments), Place});
frame({Module, Function, Arity, Place}) ->
    Named = text(proplists:get_value(file, Place, "")),
    Source = maps:get(Module, persistent_term:get(?MODULE, #{}), Named),
    IsOwn = filename:basename(Source) =:= filename:basename(Named),
    {pathwise_print:function({Module, Function, Arity}), if IsOwn -> Source; true -> Named end,
     proplists:get_value(line, Place, 0) band 16#FFFFFFFF}.

-spec recall(binary()) -> finding().
recall(Encoded) -> binary_to_term(Encoded).

%% Makes the funs and other parts that a witness only describes.
real(Language, Value) ->
    case is_plain(Value) of
        true -> Value;
        false ->
            Text = pathwise_print:value(Language, Value),
            pathwise_confine:attempt(fun() -> evaluate(Language, Text) end, fun() -> Value end)
    end.

is_plain(Value) -> masked(Value) =:= Value.

evaluate(Language, Text) ->
    pathwise_read:evaluate(Language, pathwise_read:parse(Language, Text, <<"the call">>)).

%% Gives the message if it is confirmed, and otherwise what the real run did.
-spec confirm(binary(), float()) -> {confirmed | refuted | undecided, binary()}.
confirm(Encoded, Seconds) ->
    #{language := Language, call := Call, class := Class, answers := Answers,
      schedule := Schedule} = Finding = recall(Encoded),
    Start = case Language of elixir -> "fn -> "; erlang -> "fun() -> " end,
    %% Expanding a struct in the text calls the user's code.
    Made = pathwise_confine:run(fun() -> evaluate(Language, text([Start, Call, " end"])) end,
                                #{seconds => Seconds}),
    Real = [{Function, real(Language, Value)} || {Function, Value} <- Answers],
    case Made of
        {returned, Work} ->
            Forced = watched(Finding, forced(Schedule, Work)),
            Deadline = erlang:monotonic_time(millisecond) / 1000 + Seconds,
            Replay = fun(Steps) ->
                         Left = Deadline - erlang:monotonic_time(millisecond) / 1000,
                         pathwise_replay:run(Forced, Real, limits(Class, Left), Steps)
                     end,
            unless_unstarted(Finding, Replay, verdict(Finding, Replay(pathwise_start:steps())));
        _ -> {undecided, format("its input could not be made: ~ts", [observed(Language, Made)])}
    end.

forced(none, Work) -> Work;
forced(Schedule, Work) -> pathwise_schedule:forced(Schedule, Work).

%% The crash of a supervised process ends the run, whatever the caller makes of it.
watched(#{traits := Traits, reason := Reason}, Work) ->
    case lists:member(supervised, Traits) of
        false -> Work;
        true ->
            fun() ->
                Tracer = spawn(fun() -> await_exit(kind(Reason)) end),
                erlang:trace(processes, true, [procs, {tracer, Tracer}]),
                try Work()
                after timer:sleep(?CRASH_MILLISECONDS)
                end
            end
    end.

await_exit(Kind) ->
    receive
        {trace, _, exit, Reason} ->
            _ = kind(Reason) =:= Kind andalso pathwise_intercept:interrupt({exit, Reason, []});
        _ -> ok
    end,
    await_exit(Kind).

%% The engine knows a failure that names what it missed. This finds those that do not. Many settings
%% are optional, so one is blamed only if the call then returns.
unless_unstarted(#{traits := Traits, class := Class} = Finding, Replay, {confirmed, _} = Verdict)
  when Class =/= hang ->
    Unstarted = [Name || Traits -- [supervised] =/= [], Name <- pathwise_start:unstarted()],
    Steps = [{application, Name} || Name <- Unstarted] ++ pathwise_start:steps(),
    Outcome = Unstarted =/= [] andalso pathwise_intercept:parking(fun() -> Replay(Steps) end),
    Counts = is_tuple(Outcome) andalso
        (element(1, Outcome) =:= returned orelse lists:member(missed, Traits)),
    case Counts andalso verdict(Finding, Outcome) of
        {refuted, _} ->
            {undecided, format("it fails so only while an application is not running; give~ts",
                               [[[" --start ", atom_to_binary(Name)] || Name <- Unstarted]])};
        _ -> Verdict
    end;
unless_unstarted(_, _, Verdict) -> Verdict.

limits(hang, Seconds) -> #{seconds => Seconds, cpu_seconds => ?HANG_CPU_SECONDS};
limits(Class, Seconds) -> #{seconds => Seconds, may_deadlock => Class =:= deadlock}.

verdict(#{language := Language, class := Class, reason := Reason} = Finding, Outcome) ->
    Confirmed = fun(Real, Stack) -> {confirmed, full_message(Finding, Real, Stack)} end,
    Refuted = fun() -> {refuted, observed(Language, Outcome)} end,
    case Outcome of
        deadlock -> Confirmed(Reason, []);
        computing when Class =:= hang -> Confirmed({Reason, Outcome}, []);
        memory when Class =:= hang -> Confirmed({Reason, Outcome}, []);
        {returned, Value} ->
            case Class =:= returned andalso masked(Value) =:= masked(Reason) of
                true -> Confirmed(Value, []);
                false -> Refuted()
            end;
        {Its, Raised, Stack} ->
            case Its =:= Class andalso kind(Raised) =:= kind(Reason) of
                true -> Confirmed(Raised, Stack);
                false -> Refuted()
            end;
        _ -> {undecided, observed(Language, Outcome)}
    end.

%% What must be the same in the interpreter and on the real VM: no pid, stack or message need be.
kind(#{'__struct__' := Struct}) -> Struct;
kind(Reason) when tuple_size(Reason) > 0 -> kind(element(1, masked(Reason, {opaque})));
kind(Reason) when is_atom(Reason); is_number(Reason) -> Reason;
kind(Reason) when is_list(Reason); is_bitstring(Reason); is_map(Reason) -> data;
kind(_) -> opaque.

masked(Value) -> pathwise_print:rewrite(fun(Part) -> masked(Part, opaque) end, Value).

masked(Part, Mask) when is_pid(Part); is_port(Part); is_reference(Part); is_function(Part) -> Mask;
masked(Part, Mask)
  when element(1, Part) =:= '$pathwise_fun'; element(1, Part) =:= '$pathwise_source' ->
    Mask;
masked(Part, _) -> Part.

%% ---- Messages ----

-spec observed(pathwise_read:language(), pathwise_confine:outcome()) -> binary().
observed(Language, {returned, Value}) -> format("it returned ~ts", [brief(Language, Value)]);
observed(_, {effect, Function}) ->
    format("it called ~ts, which has an effect", [pathwise_print:function(Function)]);
observed(Language, {Class, Reason, Stack}) ->
    format("it ended with ~w: ~ts", [Class, message(Language, Class, Reason, Stack)]);
observed(_, {unprepared, {error, {badmatch, {error, {_, _}} = Error}, _}}) ->
    format("the start-up failed: ~ts", [pathwise_start:failure({returned, Error, []})]);
observed(Language, {unprepared, Outcome}) ->
    format("in the start-up ~ts", [observed(Language, Outcome)]);
observed(_, {diverged, Why}) -> format("it could not be held to the schedule: ~ts", [Why]);
observed(_, deadlock) -> <<"it waited forever">>;
observed(_, computing) ->
    format("it was still computing after ~b s of CPU time", [?HANG_CPU_SECONDS]);
observed(_, time) -> <<"it ran out of time">>;
observed(_, memory) -> <<"it ran out of memory">>.

full_message(#{language := Language, class := Class, answers := Answers, traits := Traits}, Reason,
             Stack) ->
    Stubbed =
        [[pathwise_print:function(Function), " returns ", pathwise_print:value(Language, Value)]
         || {Function, Value} <- lists:sublist(Answers, ?SHOWN_ANSWERS)],
    text([message(Language, Class, Reason, Stack),
          [", in a supervised process" || lists:member(supervised, Traits)],
          [[", when " | lists:join(", then ", Stubbed)] || Stubbed =/= []],
          [", and so on" || length(Answers) > ?SHOWN_ANSWERS]]).

%% One line of moderate length.
-spec message(pathwise_read:language(), class(), term(), list()) -> binary().
message(_, deadlock, _, _) -> <<"the calling process waits forever">>;
message(_, hang, true, _) -> <<"a call comes back to itself with the same arguments, forever">>;
message(_, hang, false, _) -> <<"the call does not return">>;
message(Language, hang, {IsProved, Outcome}, _) ->
    format("~ts; in a real run ~ts",
           [message(Language, hang, IsProved, []), observed(Language, Outcome)]);
message(Language, returned, Value, _) ->
    format("returns ~ts, which its spec does not allow", [brief(Language, Value)]);
message(elixir, Class, Reason, Stack) ->
    %% This calls the exception's message/1, and the Inspect protocol.
    pathwise_confine:attempt(
      fun() ->
          <<"** ", Banner/binary>> = 'Elixir.Exception':format_banner(Class, Reason, Stack),
          one_line(re:replace(Banner, ?FRAME_LINE, "", [global, multiline]))
      end,
      fun() -> without_protocols(Reason) end);
message(erlang, error, Reason, [{Module, Function, Arguments, _} | _])
  when is_atom(Reason), is_list(Arguments), Module =/= erl_eval ->
    format("~tw in ~ts", [Reason, pathwise_print:function({Module, Function, length(Arguments)})]);
message(erlang, _, Reason, _) -> brief(erlang, pathwise_print:rewrite(fun top_frame/1, Reason)).

top_frame({Reason, [{Module, Function, _, Place} = Top | _]})
  when is_atom(Module), is_atom(Function), is_list(Place) ->
    {Reason, [Top]};
top_frame(Part) -> Part.

brief(elixir, Value) ->
    pathwise_confine:attempt(fun() -> one_line('Elixir.Kernel':inspect(Value)) end,
                             fun() -> without_protocols(Value) end);
brief(erlang, Value) -> one_line(io_lib:format("~0tP", [Value, 20])).

without_protocols(Value) -> one_line(pathwise_print:value(elixir, Value)).

one_line(Text) ->
    Line = text(lists:join(" ", binary:split(text(Text), [<<"\n">>, <<" ">>], [global, trim_all]))),
    case byte_size(Line) > ?MESSAGE_LENGTH of
        true -> text([lists:sublist(unicode:characters_to_list(Line), ?MESSAGE_LENGTH), "..."]);
        false -> Line
    end.
