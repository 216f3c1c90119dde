%% What the engine asks of the real `re`. A compiled pattern may not be able to leave this VM, so the
%% engine gives its source and options.
-module(pathwise_regex).
-export([run/4, inspect/3, members/4]).

-spec run(term(), binary(), [term()], term()) -> term().
run(Subject, Source, Compiling, Options) -> re:run(Subject, compile(Source, Compiling), Options).

-spec inspect(binary(), [term()], namelist) -> {namelist, [binary()]}.
inspect(Source, Compiling, Item) -> re:inspect(compile(Source, Compiling), Item).

%% The runs of characters from First to Last that a pattern for one character matches. They all take
%% the same number of bytes.
-spec members(binary(), [unicode | ucp], char(), char()) -> [{char(), char()}].
members(Source, Options, First, Last) when First < 16#D800, Last > 16#DFFF ->
    members(Source, Options, First, 16#D7FF) ++ members(Source, Options, 16#E000, Last);
members(Source, Options, First, Last) ->
    Codes = lists:seq(First, Last),
    Text = case lists:member(unicode, Options) of
               true -> unicode:characters_to_binary(Codes);
               false -> list_to_binary(Codes)
           end,
    Width = byte_size(Text) div (Last - First + 1),
    %% With `+`, the first character would be tested in another way.
    Run = compile(<<Source/binary, Source/binary, "*+">>, Options),
    case re:run(Text, Run, [global, report_errors]) of
        nomatch -> [];
        {match, Runs} -> [{First + At div Width, First + (At + Size) div Width - 1}
                          || [{At, Size}] <- Runs]
    end.

compile(Source, Options) ->
    {ok, Pattern} = re:compile(Source, Options),
    Pattern.
