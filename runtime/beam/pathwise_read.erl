%% Reads what the user typed: calls, names of functions and modules, and values.
-module(pathwise_read).
-export([language/1, module/1, function/1, wildcard/1, call/1, value/3, statements/3, block/2,
         parse/3, evaluate/2]).
-export_type([language/0, argument/0]).
-import(pathwise_helper, [refuse/2, text/1]).

-type language() :: elixir | erlang.
%% A pinned argument keeps its text, to be printed as it was written.
-type argument() :: {seed, term()} | {pinned, term(), binary()}.

%% --timeout ends a seed that takes long, so this only has to be longer.
-define(SEED_SECONDS, 1.0e6).

%% The language that a call or a name is written in.
-spec language(binary()) -> language().
language(Text) ->
    case binary_to_list(string:trim(text(Text))) of
        [First | _] when First =:= $:; First >= $A, First =< $Z -> elixir;
        _ -> erlang
    end.

%% `URI`, `:calendar` or `calendar`.
-spec module(binary()) -> module().
module(Text) ->
    case parse(language(Text), Text, Text) of
        {atom, _, Module} -> Module;
        Quoted -> elixir_module(Quoted, Text)
    end.

elixir_module(Module, _) when is_atom(Module) -> Module;
elixir_module({'__aliases__', _, Parts}, _) -> 'Elixir.Module':concat(Parts);
elixir_module(_, Text) -> refuse("~ts: expected the name of a module", [Text]).

%% `Repo.get/2` or `lists:nth/2`.
-spec function(binary()) -> mfa().
function(Text) ->
    case call(Text) of
        {Module, Function, Arity} when is_integer(Arity) -> {Module, Function, Arity};
        _ -> refuse("~ts: expected a function with its arity, as in Repo.get/2 or lists:nth/2",
                    [Text])
    end.

%% `Util.*`, `Util.encode_*/1`, `MyApp.*.hash`, `cow_*:*/2` or `lists:_/_`: tests of a module's
%% name, unless it is given in full, of a function's name and of an arity.
%% `none` for a single function.
-spec wildcard(binary()) -> {module() | Test, Test, Test} | none
              when Test :: fun((binary()) -> boolean()).
wildcard(Text) ->
    Parts = "^(.+)[.:]([\\w*?!@]+)(?:/([0-9]+|[*_]))?$",
    case re:run(string:trim(text(Text)), Parts, [unicode, ucp, {capture, [1, 2, 3], binary}]) of
        {match, [Module, Name, <<>>]} -> {modules(Module), glob(Name), glob(<<"*">>)};
        {match, [Module, Name, Arity] = All} ->
            case lists:any(fun is_wild/1, All) of
                true -> {modules(Module), glob(Name), glob(Arity)};
                false -> none
            end;
        nomatch -> none
    end.

is_wild(Part) -> Part =:= <<"_">> orelse binary:match(Part, <<"*">>) =/= nomatch.

modules(Part) ->
    case {is_wild(Part), language(Part), Part} of
        {false, _, _} -> module(Part);
        {true, elixir, <<":", Name/binary>>} -> glob(Name);
        {true, elixir, _} -> pathwise_elixir:start(), glob(<<"Elixir.", Part/binary>>);
        {true, erlang, _} -> glob(Part)
    end.

glob(<<"_">>) -> glob(<<"*">>);
glob(Pattern) ->
    Pieces = [["\\Q", Piece, "\\E"] || Piece <- binary:split(Pattern, <<"*">>, [global])],
    {ok, Compiled} = re:compile([$^, lists:join(".*", Pieces), $$]),
    fun(Name) -> re:run(Name, Compiled) =/= nomatch end.

%% A call's arguments are left as syntax; a bare name has its arity, or `any`.
-spec call(binary()) -> {module(), atom(), [{seed | pinned, term()}] | arity() | any}.
call(Text) -> shape(parse(language(Text), Text, Text), Text).

shape({op, _, '/', Name, {integer, _, Arity}}, Text) -> setelement(3, shape(Name, Text), Arity);
shape({remote, _, {atom, _, Module}, {atom, _, Function}}, _) -> {Module, Function, any};
shape({call, _, {remote, _, _, _} = Name, Arguments}, Text) ->
    setelement(3, shape(Name, Text), [erlang_pin(Argument) || Argument <- Arguments]);
shape({'/', _, [Name, Arity]}, Text) when is_integer(Arity) ->
    setelement(3, shape(Name, Text), Arity);
shape({{'.', _, [Module, Function]}, Meta, Arguments}, Text) ->
    {elixir_module(Module, Text), Function,
     case proplists:get_bool(no_parens, Meta) andalso Arguments =:= [] of
         true -> any;
         false -> [elixir_pin(Argument) || Argument <- Arguments]
     end};
shape(_, Text) ->
    refuse("~ts: expected a call with its module, as in Example.divide(10, 5) or lists:nth(1, [a])",
           [Text]).

%% `^` binds tightly, so in `^1..5` it is found at the far left.
elixir_pin({'^', _, [Value]}) -> {pinned, Value};
elixir_pin({Operator, Meta, [Left | Rest]} = Value) when is_atom(Operator) ->
    case 'Elixir.Macro':'operator?'(Operator, 1 + length(Rest)) andalso elixir_pin(Left) of
        {pinned, Bare} -> {pinned, {Operator, Meta, [Bare | Rest]}};
        _ -> {seed, Value}
    end;
elixir_pin(Value) -> {seed, Value}.

%% Erlang has no `^`, so it is parsed as a `catch` on line 0.
erlang_pin({'catch', Place, Value} = Whole) ->
    case erl_anno:line(Place) of
        0 -> {pinned, Value};
        _ -> {seed, Whole}
    end;
erlang_pin(Value) -> {seed, Value}.

%% `Subject` is what an error is said to be in.
-spec parse(language(), binary(), binary()) -> term().
parse(elixir, Text, Subject) ->
    pathwise_elixir:start(),
    case pathwise_elixir:checked(fun() -> 'Elixir.Code':'string_to_quoted!'(Text) end) of
        {ok, Quoted} -> Quoted;
        {error, _, Cause} -> refuse("~ts: does not parse as Elixir: ~ts", [Subject, Cause])
    end;
parse(erlang, Text, Subject) ->
    Source = unicode:characters_to_list([string:trim(Text, trailing, ". \t\r\n"), " ."]),
    Parsed = case erl_scan:string(Source) of
                 {ok, Tokens, _} -> erl_parse:parse_exprs([unpin(Token) || Token <- Tokens]);
                 {error, Error, _} -> {error, Error}
             end,
    case Parsed of
        {ok, [Expression]} -> Expression;
        {ok, _} -> refuse("~ts: expected one expression", [Subject]);
        {error, {_, Reporter, Cause}} ->
            refuse("~ts: does not parse as Erlang: ~ts", [Subject, Reporter:format_error(Cause)])
    end.

unpin({'^', _}) -> {'catch', erl_anno:new(0)};
unpin(Token) -> Token.

%% Evaluates syntax that may use the module's records. Gives its value, its text, and the modules
%% that were made for its funs. It may read files, such as a fixture, and has no other effect.
-spec value({language(), module()}, term(), binary()) -> {term(), binary(), [pathwise_load:unit()]}.
value({Language, Module}, Written, Subject) ->
    Work = fun() ->
               Syntax = expand_records(Language, Module, Written),
               {Lifted, Units} = lift(Language, Syntax, []),
               {evaluate(Language, Lifted), source(Language, Syntax), Units}
           end,
    confined(Language, Work, Subject).

%% Compiles statements, without running them, as the function run/0 of a new module.
-spec statements(language(), binary(), binary()) -> pathwise_load:unit().
statements(Language, Text, Subject) ->
    Syntax = parse(Language, block(Language, Text), Subject),
    Module = list_to_atom("pathwise_setup_" ++ integer_to_list(erlang:phash2(Text, 1 bsl 32))),
    confined(Language, fun() -> statements_module(Language, Module, Syntax) end, Subject).

%% The statements as one expression.
-spec block(language(), binary()) -> binary().
block(elixir, Text) -> text(Text);
block(erlang, Text) -> text(["begin ", string:trim(text(Text), trailing, ". \t\r\n"), "\n    end"]).

statements_module(elixir, Module, Quoted) ->
    Make = fun() -> fun_module(elixir, Module, [], {fn, [], [{'->', [], [[], Quoted]}]}) end,
    case pathwise_elixir:checked(Make) of
        {ok, {_, Unit}} -> Unit;
        {error, _, Cause} -> refuse("~ts", [hd(string:split(Cause, " (expected :pathwise"))])
    end;
statements_module(erlang, Module, Expression) ->
    Forms = [attribute(module, Module), function([], Expression)],
    case erl_lint:module(Forms) of
        {error, [{_, [{_, Reporter, Cause} | _]} | _], _} ->
            refuse("~ts", [Reporter:format_error(Cause)]);
        _ -> pathwise_load:generate(Forms)
    end.

confined(Language, Work, Subject) ->
    case pathwise_confine:run(Work, #{seconds => ?SEED_SECONDS, may_read => true}) of
        {returned, Result} -> Result;
        {throw, {refused, Cause}, _} -> refuse("~ts: ~ts", [Subject, Cause]);
        {Class, Reason, Stack} ->
            refuse("~ts: ~ts", [Subject, pathwise_finding:message(Language, Class, Reason, Stack)]);
        Outcome -> refuse("~ts: ~ts", [Subject, pathwise_finding:observed(Language, Outcome)])
    end.

-spec evaluate(language(), term()) -> term().
evaluate(erlang, Expression) -> element(2, erl_eval:expr(Expression, []));
evaluate(elixir, Quoted) ->
    case pathwise_elixir:checked(fun() -> 'Elixir.Code':eval_quoted(Quoted) end) of
        {ok, {Value, _}} -> Value;
        {error, _, Cause} -> refuse("~ts", [Cause])
    end.

source(elixir, Quoted) -> 'Elixir.Macro':to_string(Quoted);
source(erlang, Expression) ->
    Lines = string:split(text(erl_pp:expr(Expression, [{encoding, utf8}])), "\n", all),
    text(lists:join(" ", [string:trim(Line) || Line <- Lines])).

expand_records(erlang, Module, Expression) ->
    case mentions_record(Expression) of
        false -> Expression;
        true ->
            Known = case pathwise_load:forms(Module) of none -> []; Found -> Found end,
            Forms =
                [attribute(module, seed) | [Form || {attribute, _, record, _} = Form <- Known]] ++
                [function([], Expression)],
            case erl_lint:module(Forms) of
                {error, [{_, [{_, Reporter, Cause} | _]} | _], _}
                  when element(1, Cause) =/= undefined_type ->
                    refuse("~ts", [Reporter:format_error(Cause)]);
                _ ->
                    {function, _, _, _, [{clause, _, _, _, [Body]}]} =
                        lists:last(erl_expand_records:module(Forms, [])),
                    Body
            end
    end;
expand_records(elixir, _, Quoted) -> Quoted.

mentions_record({record, _, _, _}) -> true;
mentions_record(Node) when is_tuple(Node) -> mentions_record(tuple_to_list(Node));
mentions_record(Node) -> is_list(Node) andalso lists:any(fun mentions_record/1, Node).

%% An evaluated fun is only a closure of the evaluator. So each fun literal becomes the function of
%% a new module, whose code the interpreter can run like any other.
lift(Language, Node, Units) when is_list(Node) ->
    lists:mapfoldl(fun(Part, Made) -> lift(Language, Part, Made) end, Units, Node);
lift(Language, Node, Units) when is_tuple(Node) ->
    case is_fun_literal(Node) andalso (catch erlang:fun_info(evaluate(Language, Node))) of
        false ->
            {Parts, Made} = lift(Language, tuple_to_list(Node), Units),
            {list_to_tuple(Parts), Made};
        Facts when is_list(Facts) ->
            case maps:from_list(Facts) of
                #{type := local, arity := Arity} ->
                    {Name, Unit} = name_fun(Language, Node, Arity),
                    {Name, [Unit | Units]};
                _ -> {Node, Units}
            end;
        _ -> {Node, Units}
    end;
lift(_, Leaf, Units) -> {Leaf, Units}.

is_fun_literal({Form, _, Parts}) when Form =:= fn; Form =:= '&' -> is_list(Parts);
is_fun_literal({'fun', _, {_, _}}) -> true;
is_fun_literal({'fun', _, {function, _, _}}) -> true;
is_fun_literal({named_fun, _, _, _}) -> true;
is_fun_literal(_) -> false.

name_fun(Language, Node, Arity) ->
    Source = source(Language, Node),
    Module = list_to_atom("pathwise_seed_" ++ integer_to_list(erlang:phash2(Source, 1 bsl 32))),
    persistent_term:put({pathwise_print, Module}, Source),
    Names = [list_to_atom("A" ++ integer_to_list(Number)) || Number <- lists:seq(1, Arity)],
    fun_module(Language, Module, Names, Node).

fun_module(erlang, Module, Names, Node) ->
    Line = erl_anno:new(1),
    Variables = [{var, Line, Name} || Name <- Names],
    Forms = [attribute(module, Module), function(Variables, {call, Line, Node, Variables})],
    {erl_parse:abstract(erlang:make_fun(Module, run, length(Names))),
     pathwise_load:generate(Forms)};
fun_module(elixir, Module, Names, Node) ->
    Variables = [{Name, [], nil} || Name <- Names],
    Body = {{'.', [], ['Elixir.Kernel', def]}, [],
            [{run, [], Variables}, [{do, {{'.', [], [Node]}, [], Variables}}]]},
    {module, _, Image, _} = 'Elixir.Module':create(Module, Body, [{file, <<"seed">>}]),
    {{{'.', [], [erlang, make_fun]}, [], [Module, run, length(Names)]}, {Module, <<>>, Image}}.

attribute(Name, Value) -> {attribute, erl_anno:new(1), Name, Value}.

function(Variables, Body) ->
    Line = erl_anno:new(1),
    {function, Line, run, length(Variables), [{clause, Line, Variables, [], [Body]}]}.
