%% Values as Elixir or Erlang source text that evaluates back to them. Nothing is ever cut short.
-module(pathwise_print).
-export([value/2, call/4, function/1, module/1, portable/2, rewrite/2, parts/1]).
-import(pathwise_helper, [text/1]).

%% PCRE's header alone is as long, so shorter code is made up.
-define(LEAST_PATTERN_BYTES, 40).

-spec value(pathwise_read:language(), term()) -> binary().
value(Language, Value) -> text(show(Language, Value)).

-spec call(pathwise_read:language(), module(), atom(), [term()]) -> binary().
call(Language, Module, Function, Arguments) ->
    text([name(Language, Module, Function), $(, all(Language, Arguments), $)]).

%% In the language that the module is likely to be written in.
-spec function(mfa()) -> binary().
function({Module, Function, Arity}) ->
    text([name(language(Module), Module, Function), $/, integer_to_list(Arity)]).

-spec module(module()) -> binary().
module(Module) -> value(language(Module), Module).

language(Module) ->
    case lists:prefix("Elixir.", atom_to_list(Module)) of
        true -> pathwise_elixir:start(), elixir;
        false -> erlang
    end.

name(elixir, Module, Function) -> [show(elixir, Module), $., atom(remote_call, Function)];
name(erlang, Module, Function) -> [show(erlang, Module), $:, show(erlang, Function)].

atom(Position, Atom) -> 'Elixir.Macro':inspect_atom(Position, Atom).

all(Language, Values) -> commas([show(Language, Value) || Value <- Values]).

commas(Parts) -> lists:join(", ", Parts).

show(_, Integer) when is_integer(Integer) -> integer_to_binary(Integer);
show(_, Float) when is_float(Float) -> float_to_binary(Float, [short]);
show(elixir, Atom) when is_atom(Atom) -> atom(literal, Atom);
show(erlang, Atom) when is_atom(Atom) -> io_lib:write_atom(Atom);
show(_, {'$pathwise_source', Text}) -> Text;
show(_, {'$pathwise_source', Text, _}) -> Text;
show(Language, {'$pathwise_fun', Arity, Written, Default}) ->
    Table = [{Arguments, case Result of '$pathwise_default' -> unmarked(Default); _ -> Result end}
             || {Arguments, Result} <- Written],
    Rows = [Row || {_, Result} = Row <- Table, Result =/= unmarked(Default)],
    case lists:any(fun(Row) -> is_ambiguous(Row, Table) end, Rows) of
        true -> numbering(Language, Arity, Table, Default);
        false -> table(Language, Arity, Rows, Default, fun called/1)
    end;
show(Language, {'$pathwise_calls', Calls, Result}) ->
    Made = [[variable(Language, Position), [$. || Language =:= elixir], $(,
             all(Language, Arguments), $)] || {Position, Arguments} <- Calls],
    case Language of
        elixir -> [$(, lists:join("; ", Made ++ [show(elixir, Result)]), $)];
        erlang -> ["begin ", commas(Made ++ [show(erlang, Result)]), " end"]
    end;
show(elixir, {'$pathwise_marked', Number, Value}) ->
    ["elem(", show(elixir, {Value, Number}), ", 0)"];
show(erlang, {'$pathwise_marked', Number, Value}) ->
    ["element(1, ", show(erlang, {Value, Number}), $)];
show(Language, Tuple) when is_tuple(Tuple) -> [${, all(Language, tuple_to_list(Tuple)), $}];
show(Language, List) when is_list(List) -> list(Language, List);
show(Language, Map) when is_map(Map) -> map(Language, Map);
show(Language, Bits) when is_bitstring(Bits) -> bits(Language, Bits);
show(Language, Fun) when is_function(Fun) ->
    function(Language, maps:from_list(erlang:fun_info(Fun)));
show(_, Pid) when is_pid(Pid) -> "self()";
show(_, Reference) when is_reference(Reference) -> "make_ref()";
show(elixir, _) -> "hd(Port.list())";
show(erlang, _) -> "hd(erlang:ports())".

%% ---- Lists and maps ----

list(Language, List) ->
    case {Language, split(List, [])} of
        {elixir, {[_ | _], []}} ->
            case lists:all(fun({Key, _}) -> is_key(Key); (_) -> false end, List) of
                true -> [$[, keywords(List), $]];
                false -> [$[, all(elixir, List), $]]
            end;
        {erlang, {[_, _, _ | _], []}} ->
            case is_text(List) of
                true -> quoted(erlang, List);
                false -> [$[, all(erlang, List), $]]
            end;
        {_, {_, []}} -> [$[, all(Language, List), $]];
        {_, {Cells, End}} -> [$[, all(Language, Cells), " | ", show(Language, End), $]]
    end.

split([Head | Tail], Cells) -> split(Tail, [Head | Cells]);
split(End, Cells) -> {lists:reverse(Cells), End}.

%% Small numbers that happen to be punctuation read better as numbers.
is_text(List) ->
    lists:all(fun(Code) -> is_printable(Code) andalso Code < 127 end, List) andalso
        2 * length([Code || Code <- List, Code >= $A]) >= length(List).

is_key(Key) ->
    is_atom(Key) andalso Key =/= '$pathwise_source' andalso
        not lists:prefix("Elixir.", atom_to_list(Key)).

keywords(Pairs) -> commas([[atom(key, Key), $\s, show(elixir, Value)] || {Key, Value} <- Pairs]).

pairs(Map) -> lists:sort(maps:to_list(Map)).

map(erlang, Map) -> ["#{", arrows(erlang, pairs(Map)), $}];
%% A compiled pattern cannot be written down.
map(elixir, #{'__struct__' := 'Elixir.Regex', source := Source, opts := Options,
              re_pattern := {re_pattern, _, _, _, Code}})
  when is_reference(Code); element(1, Code) =:= '$pathwise_source';
       byte_size(Code) > ?LEAST_PATTERN_BYTES ->
    ["Regex.compile!(", all(elixir, [Source | [Options || Options =/= [], Options =/= <<>>]]), $)];
map(elixir, Map) ->
    case {struct_fields(Map), lists:all(fun is_key/1, maps:keys(Map))} of
        {{Module, Fields}, _} -> [$%, show(elixir, Module), ${, keywords(Fields), $}];
        {none, true} -> ["%{", keywords(pairs(Map)), $}];
        {none, false} -> ["%{", arrows(elixir, pairs(Map)), $}]
    end.

arrows(Language, Pairs) ->
    commas([[show(Language, Key), " => ", show(Language, Value)] || {Key, Value} <- Pairs]).

%% The fewest fields with which a struct literal makes this map, if one can.
struct_fields(#{'__struct__' := Module} = Map) when is_atom(Module) ->
    pathwise_confine:attempt(fun() -> struct_fields(Module, Map) end, fun() -> none end);
struct_fields(_) -> none.

struct_fields(Module, Map) ->
    All = pairs(maps:remove('__struct__', Map)),
    Makes = fun(Fields) -> (catch Module:'__struct__'(Fields)) =:= Map end,
    Defaults = case catch Module:'__struct__'() of #{} = Found -> pairs(Found); _ -> [] end,
    case lists:search(Makes, [All -- Defaults, All]) of
        {value, Fields} -> {Module, Fields};
        false -> none
    end.

%% ---- Bitstrings ----

bits(Language, Bits) ->
    Characters = is_binary(Bits) andalso unicode:characters_to_list(Bits),
    case {Language, is_list(Characters) andalso lists:all(fun is_printable/1, Characters)} of
        {elixir, true} -> quoted(elixir, Characters);
        {erlang, true} when Bits =/= <<>> ->
            ["<<", quoted(erlang, Characters), ["/utf8" || length(Characters) < byte_size(Bits)],
             ">>"];
        _ -> ["<<", commas(segments(Language, Bits)), ">>"]
    end.

segments(_, <<>>) -> [];
segments(Language, <<Byte, Rest/bits>>) -> [integer_to_list(Byte) | segments(Language, Rest)];
segments(Language, Bits) ->
    Size = bit_size(Bits),
    <<Number:Size>> = Bits,
    [[integer_to_list(Number), case Language of elixir -> "::"; erlang -> ":" end,
      integer_to_list(Size)]].

%% Only characters that show, and that survive a terminal and a clipboard.
is_printable(Code) when is_integer(Code) ->
    Ranges = [{$\t, $\n}, {$\r, $\r}, {$\s, $~}, {16#A1, 16#AC}, {16#AE, 16#2FF}, {16#391, 16#482},
              {16#2010, 16#2027}, {16#20A0, 16#20BF}, {16#3041, 16#3096}, {16#4E00, 16#9FFF},
              {16#1F300, 16#1F64F}],
    lists:any(fun({Low, High}) -> Code >= Low andalso Code =< High end, Ranges);
is_printable(_) -> false.

quoted(Language, Characters) -> [$", escape(Language, Characters), $"].

escape(_, []) -> [];
escape(elixir, [$#, ${ | Rest]) -> ["\\#{" | escape(elixir, Rest)];
escape(Language, [Code | Rest]) ->
    [maps:get(Code, #{$" => "\\\"", $\\ => "\\\\", $\n => "\\n", $\r => "\\r", $\t => "\\t"}, Code)
     | escape(Language, Rest)].

%% ---- Funs ----

function(Language, #{type := external, module := Module, name := Name, arity := Arity}) ->
    Start = case Language of elixir -> "&"; erlang -> "fun " end,
    persistent_term:get({?MODULE, Module},
                        [Start, name(Language, Module, Name), $/, integer_to_list(Arity)]);
%% A closure has no source. Any fun of its arity stands in, and the replay shows if that will do.
function(Language, #{arity := Arity}) -> table(Language, Arity, [], ok, fun called/1).

unmarked({'$pathwise_marked', _, Result}) -> Result;
unmarked(Result) -> Result.

%% The positions of the arguments that are called on the way to the result.
called(Result) ->
    case unmarked(Result) of
        {'$pathwise_calls', Calls, _} -> [Position || {Position, _} <- Calls];
        _ -> []
    end.

%% `Named` gives the positions of the arguments that a result needs variables for.
table(Language, 0, [{_, Result} | _], _, Named) -> table(Language, 0, [], Result, Named);
table(Language, Arity, Rows, Default, Named) ->
    Anything = lists:duplicate(Arity, {'$pathwise_source', "_"}),
    Clauses = [row(Language, Arguments, Result, Named(Result))
               || {Arguments, Result} <- Rows ++ [{Anything, Default}]],
    [case Language of elixir -> "fn "; erlang -> "fun" end, lists:join("; ", Clauses), " end"].

%% Whether the row's clause would also take the arguments of a row with another result.
is_ambiguous({Arguments, Result}, Table) ->
    Passes = fun({Own, Other}) -> Own =:= Other orelse difficulty(Own) =:= 2 end,
    difficulty(Arguments) =:= 2 andalso
        lists:any(fun({Others, Its}) ->
                      Its =/= Result andalso lists:all(Passes, lists:zip(Arguments, Others))
                  end, Table).

%% No pattern tells funs, pids or references apart. So this fun numbers its arguments as it first
%% meets them, in the process dictionary, and answers by that number.
numbering(Language, Arity, Table, Default) ->
    Variables = commas([variable(Language, Number) || Number <- lists:seq(1, Arity)]),
    Rows = [{[Number - 1], Result}
            || {Number, {_, Result}} <- lists:enumerate(Table),
               Result =/= unmarked(Default)],
    Key = show(Language, {seen, erlang:phash2(Table)}),
    Answer = table(Language, 1, Rows, Default, fun(_) -> [] end),
    case Language of
        elixir ->
            ["fn ", Variables, " -> seen = Process.get(", Key, ", %{}); n = Map.get(seen, [",
             Variables, "], map_size(seen)); Process.put(", Key, ", Map.put(seen, [", Variables,
             "], n)); (", Answer, ").(n) end"];
        erlang ->
            ["fun(", Variables, ") -> (", Answer, ")((fun(Seen) -> N = maps:get([", Variables,
             "], Seen, map_size(Seen)), put(", Key, ", Seen#{[", Variables,
             "] => N}), N end)(proplists:get_value(", Key, ", get(), #{}))) end"]
    end.

variable(elixir, Number) -> [$x | integer_to_list(Number)];
variable(erlang, Number) -> [$X | integer_to_list(Number)].

row(Language, Arguments, Result, Named) ->
    {Patterns, Guards} = lists:unzip([case lists:member(Number, Named) of
                                          true -> {variable(Language, Number), []};
                                          false -> match(Language, Number, Argument)
                                      end
                                      || {Number, Argument} <- lists:enumerate(Arguments)]),
    clause(Language, Patterns, lists:append(Guards), Result).

%% A map pattern also matches larger maps, so such an argument is compared in a guard.
match(Language, Number, Argument) ->
    Equals = case Language of elixir -> " === "; erlang -> " =:= " end,
    Variable = variable(Language, Number),
    case difficulty(Argument) of
        0 -> {show(Language, Argument), []};
        1 -> {Variable, [[Variable, Equals, show(Language, Argument)]]};
        2 -> {"_", []}
    end.

%% 0 if a pattern can test for the value, 1 if a guard can, and 2 if neither.
difficulty({'$pathwise_fun', _, _, _}) -> 2;
difficulty({'$pathwise_source', _}) -> 2;
difficulty({'$pathwise_source', _, _}) -> 2;
difficulty([Head | Tail]) -> max(difficulty(Head), difficulty(Tail));
difficulty(Tuple) when is_tuple(Tuple) -> difficulty(tuple_to_list(Tuple));
difficulty(Map) when is_map(Map) -> max(1, difficulty(maps:to_list(Map)));
difficulty(Plain) when is_number(Plain); is_atom(Plain); is_bitstring(Plain); Plain =:= [] -> 0;
difficulty(_) -> 2.

clause(elixir, Patterns, Guards, Result) ->
    [commas(Patterns), [[" when " | lists:join(" and ", Guards)] || Guards =/= []],
     [" " || Patterns =/= []], "-> ", show(elixir, Result)];
clause(erlang, Patterns, Guards, Result) ->
    [$(, commas(Patterns), $), [[" when " | commas(Guards)] || Guards =/= []], " -> ",
     show(erlang, Result)].

%% ---- Values for the engine ----

%% The value, with a note in place of each part that means nothing outside this VM.
-spec portable(pathwise_read:language(), term()) -> term().
portable(Language, Value) ->
    Note = fun(Part, Kind) -> {'$pathwise_source', value(Language, Part), Kind} end,
    rewrite(fun(Part) when is_pid(Part) -> Note(Part, pid);
               (Part) when is_port(Part) -> Note(Part, port);
               (Part) when is_reference(Part) -> Note(Part, reference);
               (Part) when is_function(Part) ->
                    case maps:from_list(erlang:fun_info(Part)) of
                        #{type := external} -> Part;
                        #{arity := Arity} -> Note(Part, {'fun', Arity})
                    end;
               (Part) -> Part
            end, Value).

%% Changes every part of a value, from the leaves up.
-spec rewrite(fun((term()) -> term()), term()) -> term().
rewrite(Change, [Head | Tail]) -> [rewrite(Change, Head) | rewrite(Change, Tail)];
rewrite(Change, Tuple) when is_tuple(Tuple) ->
    Change(list_to_tuple(rewrite(Change, tuple_to_list(Tuple))));
rewrite(Change, Map) when is_map(Map) ->
    maps:from_list([{rewrite(Change, Key), rewrite(Change, Value)}
                    || {Key, Value} <- maps:to_list(Map)]);
rewrite(Change, Leaf) -> Change(Leaf).

%% The value and all that it holds. The [] that ends a list is no part.
-spec parts(term()) -> [term()].
parts(Value) -> [Value | lists:flatmap(fun parts/1, held(Value))].

held(List) when is_list(List) ->
    {Cells, End} = split(List, []),
    Cells ++ [End || End =/= []];
held(Tuple) when is_tuple(Tuple) -> tuple_to_list(Tuple);
held(Map) when is_map(Map) -> maps:keys(Map) ++ maps:values(Map);
held(_) -> [].
