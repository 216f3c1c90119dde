%% Reads specs from debug info into the closed form that src/lang/beam/helper/helper.h describes.
%% What has been read is kept in the dictionary of the request's process.
-module(pathwise_types).
-export([spec/1, specified/1, has_debug_info/1]).
-export_type([spec/0]).

-type type() :: atom() | tuple().
-type spec() :: {[{[type()], type()}], tuple()}.

%% A type whose parameters grow as it recurs would never close.
-define(MOST_TYPES, 2000).

-spec has_debug_info(module()) -> boolean().
has_debug_info(Module) -> declarations(Module) =/= none.

%% The functions that have a spec.
-spec specified(module()) -> [{atom(), arity()}].
specified(Module) ->
    case declarations(Module) of
        none -> [];
        Declarations ->
            lists:sort([{Name, Arity} || {spec, Name, Arity} <- maps:keys(Declarations)])
    end.

-spec spec(mfa()) -> spec() | none.
spec({Module, Function, Arity}) ->
    case declaration(Module, {spec, Function, Arity}) of
        none -> none;
        Clauses ->
            put(?MODULE, {#{}, #{}}),
            Read = [clause(Clause, Module) || Clause <- Clauses],
            {_, Table} = erase(?MODULE),
            {Read, list_to_tuple([Type || {_, Type} <- lists:sort(maps:to_list(Table))])}
    end.

declaration(Module, Key) ->
    case declarations(Module) of
        #{Key := Declaration} -> Declaration;
        _ -> none
    end.

declarations(Module) ->
    case get({?MODULE, Module}) of
        undefined ->
            Found = case pathwise_load:forms(Module) of
                        none -> none;
                        Forms -> maps:from_list(lists:flatmap(fun declares/1, Forms))
                    end,
            put({?MODULE, Module}, Found),
            Found;
        Known -> Known
    end.

declares({attribute, _, spec, {{Name, Arity}, Clauses}}) -> [{{spec, Name, Arity}, Clauses}];
declares({attribute, _, spec, {{_, Name, Arity}, Clauses}}) -> [{{spec, Name, Arity}, Clauses}];
declares({attribute, _, record, {Name, Fields}}) -> [{{record, Name}, Fields}];
declares({attribute, _, Kind, {Name, Body, Parameters}})
  when Kind =:= type; Kind =:= opaque; Kind =:= nominal ->
    [{{type, Name, length(Parameters)}, {[Variable || {var, _, Variable} <- Parameters], Body}}];
declares(_) -> [].

clause({type, _, bounded_fun, [Fun, Constraints]}, Module) ->
    Bounds = [{Name, {bound, Type}}
              || {type, _, constraint, [_, [{var, _, Name}, Type]]} <- Constraints],
    signature(Fun, {Module, maps:from_list(Bounds)});
clause(Fun, Module) -> signature(Fun, {Module, #{}}).

signature({type, _, 'fun', [{type, _, product, Arguments}, Result]}, Scope) ->
    {types(Arguments, Scope), type(Result, Scope)}.

%% A reference to the type with this key, which `Read` is called to read the first time.
shared(Key, Read) ->
    case get(?MODULE) of
        {#{Key := Index}, _} -> {ref, Index};
        {Indexes, _} when map_size(Indexes) >= ?MOST_TYPES ->
            pathwise_helper:note(assumption, "a spec's types beyond the first ~b allow any term",
                                 [?MOST_TYPES]),
            any;
        {Indexes, Before} ->
            Index = map_size(Indexes),
            put(?MODULE, {Indexes#{Key => Index}, Before}),
            Type = Read(),
            {After, Table} = get(?MODULE),
            put(?MODULE, {After, Table#{Index => Type}}),
            {ref, Index}
    end.

types(Forms, Scope) -> [type(Form, Scope) || Form <- Forms].

type({ann_type, _, [_, Type]}, Scope) -> type(Type, Scope);
type({paren_type, _, [Type]}, Scope) -> type(Type, Scope);
type({atom, _, Atom}, _) -> {atom, Atom};
type({var, _, Name}, {_, Variables} = Scope) ->
    case Variables of
        #{Name := {bound, Form}} -> shared({Name, Scope}, fun() -> type(Form, Scope) end);
        #{Name := Type} -> Type;
        _ -> any
    end;
type({user_type, _, Name, Arguments}, {Module, _} = Scope) ->
    named(Module, Name, types(Arguments, Scope));
type({remote_type, _, [{atom, _, 'Elixir.String'}, {atom, _, t}, []]}, _) -> {bits, 0, 8, utf8};
type({remote_type, _, [{atom, _, unicode}, {atom, _, unicode_binary}, []]}, _) ->
    {bits, 0, 8, utf8};
type({remote_type, _, [{atom, _, Module}, {atom, _, Name}, Arguments]}, Scope) ->
    named(Module, Name, types(Arguments, Scope));
type({type, _, tuple, any}, _) -> tuple;
type({type, _, map, any}, _) -> builtin(map, []);
type({type, _, map, Fields}, Scope) ->
    {map, [{case Kind of map_field_exact -> required; map_field_assoc -> optional end,
            type(Key, Scope), type(Value, Scope)} || {type, _, Kind, [Key, Value]} <- Fields]};
type({type, _, range, [Low, High]}, _) -> {integer, number(Low), number(High)};
type({type, _, binary, [Base, Unit]}, _) -> {bits, number(Base), number(Unit)};
type({type, _, 'fun', [{type, _, any}, Result]}, Scope) -> {'fun', any, type(Result, Scope)};
type({type, _, 'fun', [_, _]} = Fun, Scope) ->
    {Arguments, Result} = signature(Fun, Scope),
    {'fun', Arguments, Result};
type({type, _, record, [{atom, _, Name} | Changes]}, {Module, _} = Scope) ->
    Changed = [{Field, type(Type, Scope)}
               || {type, _, field_type, [{atom, _, Field}, Type]} <- Changes],
    shared({Module, Name, {record, Changed}}, fun() -> record(Module, Name, Changed) end);
type({type, _, Name, Arguments}, Scope) -> builtin(Name, types(Arguments, Scope));
type(Constant, _) -> {integer, number(Constant), number(Constant)}.

number(Form) -> element(2, erl_eval:expr(Form, [])).

record(Module, Name, Changed) ->
    case declaration(Module, {record, Name}) of
        none -> unknown(Module, Name, 0);
        Fields -> {tuple, [{atom, Name} | [field(Field, Module, Changed) || Field <- Fields]]}
    end.

field({typed_record_field, Field, Type}, Module, Changed) ->
    case lists:keyfind(field_name(Field), 1, Changed) of
        {_, Other} -> Other;
        false -> type(Type, {Module, #{}})
    end;
field(Field, _, Changed) -> proplists:get_value(field_name(Field), Changed, any).

field_name(Field) -> element(3, element(3, Field)).

named(elixir, charlist, []) -> builtin(string, []);
named(elixir, nonempty_charlist, []) -> builtin(nonempty_string, []);
named(elixir, keyword, []) -> named(elixir, keyword, [any]);
named(elixir, keyword, [Value]) -> builtin(list, [{tuple, [atom, Value]}]);
named(elixir, as_boolean, [Type]) -> Type;
named(elixir, struct, []) -> {map, [{required, {atom, '__struct__'}, atom}, {optional, atom, any}]};
named(Module, Name, Arguments) ->
    case declaration(Module, {type, Name, length(Arguments)}) of
        none -> unknown(Module, Name, length(Arguments));
        {Parameters, Body} ->
            Scope = {Module, maps:from_list(lists:zip(Parameters, Arguments))},
            shared({Module, Name, Arguments}, fun() -> type(Body, Scope) end)
    end.

unknown(Module, Name, Arity) ->
    pathwise_helper:note(assumption, "the type ~ts, which could not be read, allows any term",
                         [pathwise_print:function({Module, Name, Arity})]),
    any.

builtin(union, Types) -> {union, Types};
builtin(tuple, Types) -> {tuple, Types};
builtin(Name, []) when Name =:= any; Name =:= term; Name =:= dynamic -> any;
builtin(Name, []) when Name =:= none; Name =:= no_return -> none;
builtin(Name, []) when Name =:= atom; Name =:= module; Name =:= node -> atom;
builtin(Name, [])
  when Name =:= float; Name =:= nil; Name =:= pid; Name =:= port; Name =:= reference ->
    Name;
builtin(Name, []) when Name =:= boolean; Name =:= bool -> {union, [{atom, false}, {atom, true}]};
builtin(Name, []) when Name =:= 'fun'; Name =:= function -> {'fun', any, any};
builtin(Name, []) when Name =:= byte; Name =:= arity -> {integer, 0, 255};
builtin(char, []) -> {integer, 0, 16#10FFFF};
builtin(integer, []) -> {integer, none, none};
builtin(non_neg_integer, []) -> {integer, 0, none};
builtin(pos_integer, []) -> {integer, 1, none};
builtin(neg_integer, []) -> {integer, none, -1};
builtin(number, []) -> {union, [{integer, none, none}, float]};
builtin(timeout, []) -> {union, [{integer, 0, none}, {atom, infinity}]};
builtin(identifier, []) -> {union, [pid, port, reference]};
builtin(mfa, []) -> {tuple, [atom, atom, builtin(arity, [])]};
builtin(map, []) -> {map, [{optional, any, any}]};
builtin(binary, []) -> {bits, 0, 8};
builtin(nonempty_binary, []) -> {bits, 8, 8};
builtin(bitstring, []) -> {bits, 0, 1};
builtin(nonempty_bitstring, []) -> {bits, 1, 1};
builtin(string, []) -> builtin(list, [builtin(char, [])]);
builtin(nonempty_string, []) -> builtin(nonempty_list, [builtin(char, [])]);
builtin(Name, []) when Name =:= list; Name =:= nonempty_list -> builtin(Name, [any]);
builtin(list, [Element]) -> {union, [nil, {list, Element, nil}]};
builtin(nonempty_list, [Element]) -> {list, Element, nil};
builtin(Name, []) when Name =:= maybe_improper_list; Name =:= nonempty_maybe_improper_list ->
    builtin(Name, [any, any]);
builtin(maybe_improper_list, Parts) -> {union, [nil, builtin(nonempty_maybe_improper_list, Parts)]};
builtin(nonempty_maybe_improper_list, [Element, End]) -> {list, Element, {union, [nil, End]}};
builtin(nonempty_improper_list, [Element, End]) -> {list, Element, End};
builtin(iodata, []) -> {union, [{bits, 0, 8}, builtin(iolist, [])]};
builtin(iolist, []) ->
    shared(iolist, fun() ->
                       Element = {union, [builtin(byte, []), builtin(iodata, [])]},
                       builtin(maybe_improper_list, [Element, {bits, 0, 8}])
                   end);
builtin(Name, Arguments) -> unknown(erlang, Name, length(Arguments)).
