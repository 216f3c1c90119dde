%% The helper VM's main loop. Requests arrive on descriptor 3 and replies leave on 4, as
%% length-prefixed external terms, so that nothing a program prints can be taken for one.
%%
%% These modules match no integers out of binaries: OTP 29 refuses the code that OTP 25 makes for
%% that, and they would have to be compiled again at each start.
-module(pathwise_helper).
-export([main/1, serve/2, refuse/2, note/3, notes/0, text/1, format/2, folder/0, suggest/2,
         remembered/2]).

-spec main(file:filename()) -> no_return().
main(Folder) ->
    persistent_term:put({?MODULE, folder}, Folder),
    _ = logger:remove_handler(default),
    process_flag(priority, high),
    process_flag(trap_exit, true),
    pathwise_intercept:start(),
    pathwise_confine:start(),
    pathwise_on_load:start(),
    loop(open_port({fd, 3, 4}, [{packet, 4}, binary, eof])).

loop(Port) ->
    receive
        {Port, {data, Request}} ->
            port_command(Port, answer(Port, Request)),
            loop(Port);
        {Port, eof} -> stop();
        {'EXIT', Port, _} -> stop();
        _ -> loop(Port)
    end.

%% Another process does the work, so that this one sees the engine go away.
answer(Port, Request) ->
    %% A permanent application that has stopped in a run takes the controller with it.
    _ = whereis(application_controller) =:= undefined andalso stop(),
    {Worker, Monitor} = spawn_monitor(reply_fun(self(), Request)),
    receive
        {reply, Worker, Reply} -> demonitor(Monitor, [flush]), Reply;
        {'DOWN', Monitor, _, _, Reason} -> term_to_binary(failure(exit, Reason, []));
        {Port, eof} -> stop()
    end.

reply_fun(Parent, Request) ->
    fun() -> Parent ! {reply, self(), term_to_binary(attempt(Request), [{minor_version, 2}])} end.

attempt(Request) ->
    try
        Release = erlang:system_info(otp_release),
        list_to_integer(Release) >= 25 orelse
            refuse("the erl on PATH is Erlang/OTP ~s; pathwise needs 25 or later", [Release]),
        {Name, Argument} = binary_to_term(Request),
        {ok, serve(Name, Argument)}
    catch
        throw:{refused, Message} -> {error, Message};
        Class:Reason:Stack -> failure(Class, Reason, Stack)
    end.

failure(Class, Reason, Stack) ->
    {error, format("the Erlang helper failed: ~0tP", [{Class, Reason, Stack}, 30])}.

-spec stop() -> no_return().
stop() ->
    pathwise_intercept:guard(false),
    _ = file:del_dir_r(folder()),
    erlang:halt(0, [{flush, false}]).

-spec serve(atom(), term()) -> term().
serve(open, Options) -> pathwise_open:open(maps:from_list(Options));
serve(counted, {Module, Name}) -> pathwise_open:counted(Module, Name);
serve(omit, Parts) -> pathwise_start:omit(Parts);
serve(start_failure, Failure) -> pathwise_start:failure(Failure);
serve(code_path, _) -> pathwise_load:code_path();
serve(use_elixir, _) -> pathwise_elixir:start(), pathwise_load:code_path();
serve(environment, _) -> pathwise_print:portable(erlang, pathwise_load:environment());
serve(apply, {Module, Function, Arguments}) -> pathwise_replay:pure(Module, Function, Arguments);
serve(print, {Language, Values}) -> [pathwise_print:value(Language, Value) || Value <- Values];
serve(describe, Failure) -> pathwise_finding:describe(Failure);
serve(confirm, {Witness, Seconds}) -> pathwise_finding:confirm(Witness, Seconds);
serve(measure, {Call, Counted, Seconds}) -> pathwise_replay:measure(Call, Counted, Seconds);
serve(time, {Call, Seconds}) -> pathwise_replay:time(Call, Seconds);
serve(tests, {Witnesses, Folder}) -> pathwise_suite:findings(Witnesses, Folder);
serve(driver, {Call, Folder}) -> pathwise_suite:driver(Call, Folder).

%% Ends the request with a message for the user.
-spec refuse(io:format(), [term()]) -> no_return().
refuse(Format, Arguments) -> throw({refused, format(Format, Arguments)}).

%% Adds to what notes/0 returns during this request. The kinds are those of src/base/ledger.h.
-spec note(warning | bound | assumption, io:format(), [term()]) -> ok.
note(Kind, Format, Arguments) ->
    put({?MODULE, notes}, notes() ++ ([{Kind, format(Format, Arguments)}] -- notes())),
    ok.

-spec notes() -> [{atom(), binary()}].
notes() ->
    case get({?MODULE, notes}) of
        undefined -> [];
        Notes -> Notes
    end.

%% Computes the key's value once in a request.
-spec remembered(term(), fun(() -> Value)) -> Value.
remembered(Key, Compute) ->
    case get(Key) of
        {Value} -> Value;
        undefined ->
            Value = Compute(),
            put(Key, {Value}),
            Value
    end.

-spec format(io:format(), [term()]) -> binary().
format(Format, Arguments) -> text(io_lib:format(Format, Arguments)).

%% UTF-8. Bytes that are not valid in it are taken for Latin-1.
-spec text(unicode:chardata()) -> binary().
text(Data) ->
    case unicode:characters_to_binary(Data) of
        Text when is_binary(Text) -> Text;
        _ -> <<_/binary>> = unicode:characters_to_binary(iolist_to_binary(Data), latin1)
    end.

%% A private folder that is removed when the helper ends.
-spec folder() -> file:filename().
folder() -> persistent_term:get({?MODULE, folder}).

%% "; did you mean X?" for the candidate that the word most likely misspells, or nothing.
-spec suggest(binary(), [binary()]) -> binary().
suggest(Word, Candidates) ->
    Limit = 1 + byte_size(Word) div 3,
    Near = [{distance(string:lowercase(Word), string:lowercase(Candidate)), Candidate}
            || Candidate <- Candidates, abs(byte_size(Candidate) - byte_size(Word)) =< Limit],
    case lists:sort(Near) of
        [{Distance, Best} | _] when Distance =< Limit -> <<"; did you mean ", Best/binary, "?">>;
        _ -> <<>>
    end.

distance(A, B) ->
    Bytes = binary_to_list(B),
    Step = fun(Byte, [First | _] = Row) -> [First + 1 | row(Byte, Bytes, Row, First + 1)] end,
    lists:last(lists:foldl(Step, lists:seq(0, length(Bytes)), binary_to_list(A))).

row(_, [], _, _) -> [];
row(Byte, [Other | Rest], [Diagonal | [Above | _] = Row], Left) ->
    Cost = lists:min([Left + 1, Above + 1, Diagonal + min(1, abs(Byte - Other))]),
    [Cost | row(Byte, Rest, Row, Cost)].
