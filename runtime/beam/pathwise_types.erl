%% Reads specs from debug info into the closed form that src/lang/beam/helper/helper.h describes.
%% What has been read is kept in the dictionary of the request's process.
-module(pathwise_types).
-export([inputs/3, specified/1, has_debug_info/1, documentation/1]).
%% For pathwise_structs and pathwise_standard, while inputs/3 is running.
-export([type/2, named/3, builtin/2, term/0, structs/0, seeded/1, shared/2, resolved/1,
         sealed/3, declaration/2]).
-export_type([type/0, inputs/0]).

-type type() :: atom() | tuple().
-type inputs() :: {[{[type()], type()}] | none, tuple(), [type()]}.
-type scope() :: {module(), map()}.

%% A type whose parameters grow as it recurs would never close.
-define(MOST_TYPES, 2000).
%% Where the table has the well-formed terms and maps.
-define(TERMS, 0).
-define(MAPS, 1).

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

%% The texts of an Erlang module's -doc attributes, which only compilers before OTP 27 leave there.
-spec documentation(module()) -> [binary()].
documentation(Module) ->
    case declarations(Module) of
        none -> [];
        Declarations ->
            [pathwise_helper:text(Text)
             || {{doc, _}, Text} <- lists:sort(maps:to_list(Declarations))]
    end.

%% The function's spec, and what else is needed to vary these sample arguments.
-spec inputs(mfa(), [[term()]], well_formed | any_term) -> inputs().
inputs({Module, Function, Arity}, Samples, Strictness) ->
    Parts = pathwise_print:parts(Samples),
    Seeded = lists:uniq([Struct || #{'__struct__' := Name} = Struct <- Parts, is_atom(Name)]),
    put(?MODULE, {#{terms => ?TERMS, maps => ?MAPS}, #{?TERMS => any, ?MAPS => any_map()}}),
    put({?MODULE, subject}, Strictness =:= well_formed andalso {Module, Seeded}),
    put({?MODULE, is_open}, false),
    Clauses = case declaration(Module, {spec, Function, Arity}) of
                  none -> none;
                  Written -> [clause(Clause, Module) || Clause <- Written]
              end,
    Infers = erase({?MODULE, has_like}) =:= true orelse Clauses =:= none,
    _ = [term() || Infers, Samples =:= [] orelse lists:any(fun is_open/1, Parts)],
    Own = [pathwise_structs:struct(Name)
           || Infers, is_well_formed(), Name <- names(Seeded), pathwise_structs:is_typed(Name)],
    _ = get({?MODULE, is_open}) andalso define_terms(),
    {_, Table} = erase(?MODULE),
    {Clauses, list_to_tuple([Type || {_, Type} <- lists:sort(maps:to_list(Table))]), Own}.

%% Whether a part of a seed says nothing of what it may hold or give.
is_open({'$pathwise_source', _, {'fun', _}}) -> true;
is_open(Part) -> Part =:= [] orelse Part =:= #{} orelse is_function(Part).

define_terms() ->
    pathwise_helper:note(assumption, "a term() has proper lists~s (--any-term)",
                         [[", and its structs are whole and among those that the code names"
                           || structs() =/= []]]),
    define(?MAPS, pathwise_structs:map([{optional, term, term}])),
    define(?TERMS, {union, [builtin(integer, []), atom, nil, float, {bits, 0, 1}, {tuple, term},
                            {ref, ?MAPS}, {list, term, nil}, {'fun', any, term}, pid, reference,
                            port]}).

define(Index, Type) ->
    {Indexes, Table} = get(?MODULE),
    put(?MODULE, {Indexes, Table#{Index => Type}}).

is_well_formed() -> get({?MODULE, subject}) =/= false.

%% Reads types that are not those of inputs, and so allow all that they say.
as_written(Read) ->
    Subject = put({?MODULE, subject}, false),
    Result = Read(),
    put({?MODULE, subject}, Subject),
    Result.

%% The type term().
-spec term() -> type().
term() ->
    case is_well_formed() of
        true -> put({?MODULE, is_open}, true), term;
        false -> any
    end.

any_map() -> {map, [{optional, any, any}]}.

%% The structs that a term() may be.
-spec structs() -> [module()].
structs() ->
    {Module, Seeded} = get({?MODULE, subject}),
    pathwise_structs:among(Module, names(Seeded)).

names(Structs) -> lists:uniq([Name || #{'__struct__' := Name} <- Structs]).

%% The structs of that name in the sample arguments.
-spec seeded(module()) -> [map()].
seeded(Name) ->
    {_, Seeded} = get({?MODULE, subject}),
    [Struct || #{'__struct__' := Its} = Struct <- Seeded, Its =:= Name].

-spec declaration(module(), tuple()) -> term().
declaration(Module, Key) ->
    case declarations(Module) of
        #{Key := Declaration} -> Declaration;
        _ -> none
    end.

declarations(Module) ->
    pathwise_helper:remembered({?MODULE, declarations, Module},
                               fun() ->
                                   case pathwise_load:forms(Module) of
                                       none -> none;
                                       Forms -> maps:from_list(lists:flatmap(fun declares/1, Forms))
                                   end
                               end).

declares({attribute, _, spec, {{Name, Arity}, Clauses}}) -> [{{spec, Name, Arity}, Clauses}];
declares({attribute, _, spec, {{_, Name, Arity}, Clauses}}) -> [{{spec, Name, Arity}, Clauses}];
declares({attribute, _, record, {Name, Fields}}) -> [{{record, Name}, Fields}];
declares({attribute, _, Kind, {Name, Body, Parameters}})
  when Kind =:= type; Kind =:= opaque; Kind =:= nominal ->
    [{{type, Name, length(Parameters)}, {[Variable || {var, _, Variable} <- Parameters], Body}} |
     [{{opaque, Name, length(Parameters)}, true} || Kind =:= opaque]];
declares({attribute, Place, Kind, Text})
  when Kind =:= doc orelse Kind =:= moduledoc, is_binary(Text) orelse is_list(Text) ->
    [{{doc, erl_anno:line(Place)}, Text} || is_binary(Text) orelse io_lib:char_list(Text)];
declares(_) -> [].

clause({type, _, bounded_fun, [Fun, Constraints]}, Module) ->
    Bounds = [{Name, {bound, Type}}
              || {type, _, constraint, [_, [{var, _, Name}, Type]]} <- Constraints],
    signature(Fun, {Module, maps:from_list(Bounds)});
clause(Fun, Module) -> signature(Fun, {Module, #{}}).

signature({type, _, 'fun', [{type, _, product, Arguments}, Result]}, Scope) ->
    {types(Arguments, Scope), as_written(fun() -> type(Result, Scope) end)}.

%% A reference to the type with this key, which `Read` is called to read the first time.
-spec shared(term(), fun(() -> type())) -> type().
shared(Name, Read) ->
    Key = {is_well_formed(), Name},
    case get(?MODULE) of
        {#{Key := Index}, _} -> {ref, Index};
        {Indexes, _} when map_size(Indexes) >= ?MOST_TYPES ->
            pathwise_helper:note(assumption, "a spec's types beyond the first ~b allow any term",
                                 [?MOST_TYPES]),
            any;
        {Indexes, Before} ->
            Index = map_size(Indexes),
            put(?MODULE, {Indexes#{Key => Index}, Before}),
            define(Index, Read()),
            {ref, Index}
    end.

%% What a reference stands for, if that has been read.
-spec resolved(type()) -> type().
resolved(Type) -> resolved(Type, ?MOST_TYPES).

resolved({ref, Index} = Type, Steps) when Steps > 0 ->
    resolved(maps:get(Index, element(2, get(?MODULE)), Type), Steps - 1);
resolved(Type, _) -> Type.

%% Marks the definition of a type, if that is opaque.
-spec sealed(module(), {atom(), arity()}, type()) -> type().
sealed(Module, {Name, Arity}, Type) ->
    case declaration(Module, {opaque, Name, Arity}) of
        true -> {opaque, Type};
        none -> Type
    end.

types(Forms, Scope) -> [type(Form, Scope) || Form <- Forms].

-spec type(tuple(), scope()) -> type().
type({ann_type, _, [_, Type]}, Scope) -> type(Type, Scope);
type({paren_type, _, [Type]}, Scope) -> type(Type, Scope);
type({atom, _, Atom}, _) -> {atom, Atom};
type({var, _, Name}, {_, Variables} = Scope) ->
    case Variables of
        #{Name := {bound, Form}} -> shared({Name, Scope}, fun() -> type(Form, Scope) end);
        #{Name := {bound, Form, Outer}} -> type(Form, Outer);
        #{Name := Type} -> Type;
        _ -> term()
    end;
type({user_type, _, Name, Arguments}, {Module, _} = Scope) ->
    named(Module, Name, types(Arguments, Scope));
type({remote_type, _, [{atom, _, Module}, {atom, _, Name}, Arguments]}, Scope) ->
    named(Module, Name, types(Arguments, Scope));
type({type, _, tuple, any}, _) -> {tuple, term()};
type({type, _, map, any}, _) -> builtin(map, []);
type({type, _, map, Written} = Form, {Module, _} = Scope) ->
    Fields = [{case Kind of map_field_exact -> required; map_field_assoc -> optional end,
               type(Key, Scope), type(Value, Scope)} || {type, _, Kind, [Key, Value]} <- Written],
    %% Elixir makes one write `optional(any) => any` before the keys that are named.
    {Named, Others} = lists:partition(fun({_, {atom, _}, _}) -> pathwise_modules:is_elixir(Module);
                                         (_) -> false
                                      end, Fields),
    case is_well_formed() of
        true -> pathwise_structs:own({Form, Module}, Named ++ Others);
        false -> {map, Named ++ Others}
    end;
type({type, _, range, [Low, High]}, _) -> {integer, number(Low), number(High)};
type({type, _, binary, [Base, Unit]}, _) -> {bits, number(Base), number(Unit)};
type({type, _, 'fun', [{type, _, any}, Result]}, Scope) -> {'fun', any, type(Result, Scope)};
type({type, _, 'fun', [{type, _, product, Arguments}, Result]}, Scope) ->
    {'fun', types(Arguments, Scope), type(Result, Scope)};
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
field(Field, _, Changed) -> proplists:get_value(field_name(Field), Changed, term()).

field_name(Field) -> element(3, element(3, Field)).

-spec named(module(), atom(), [type()]) -> type().
named(pathwise, like, [{integer, Position, Position}]) when Position >= 1, Position =< 255 ->
    put({?MODULE, has_like}, true),
    shared({like, Position}, fun() -> {like, Position} end);
named(pathwise, argument, [{atom, Module}, {atom, Name}, {integer, Arity, Arity},
                           {integer, Position, Position}, Otherwise])
  when Position >= 1, Position =< Arity ->
    case declaration(Module, {spec, Name, Arity}) of
        none -> Otherwise;
        Written ->
            shared({argument, Module, Name, Arity, Position},
                   fun() ->
                       {union, [lists:nth(Position, element(1, clause(Clause, Module)))
                                || Clause <- Written]}
                   end)
    end;
named('Elixir.String', t, []) -> {bits, 0, 8, utf8};
named(unicode, unicode_binary, []) -> {bits, 0, 8, utf8};
named(elixir, charlist, []) -> builtin(string, []);
named(elixir, nonempty_charlist, []) -> builtin(nonempty_string, []);
named(elixir, keyword, []) -> named(elixir, keyword, [term()]);
named(elixir, keyword, [Value]) -> builtin(list, [{tuple, [atom, Value]}]);
named(elixir, as_boolean, [Type]) -> Type;
named(elixir, struct, []) ->
    Fields = [{required, {atom, '__struct__'}, atom}, {optional, atom, term()}],
    case is_well_formed() of
        true -> pathwise_structs:map(Fields);
        false -> {map, Fields}
    end;
named(Module, Name, Arguments) ->
    case is_well_formed() andalso pathwise_standard:type(Module, Name, Arguments) of
        Known when Known =/= false, Known =/= as_declared -> Known;
        _ -> declared(Module, Name, Arguments)
    end.

declared(Module, Name, Arguments) ->
    case declaration(Module, {type, Name, length(Arguments)}) of
        none -> unknown(Module, Name, length(Arguments));
        {Parameters, Body} ->
            Scope = {Module, maps:from_list(lists:zip(Parameters, Arguments))},
            shared({Module, Name, Arguments},
                   fun() -> sealed(Module, {Name, length(Arguments)}, type(Body, Scope)) end)
    end.

unknown(Module, Name, Arity) ->
    pathwise_helper:note(assumption, "the type ~ts, which could not be read, allows any term",
                         [pathwise_print:function({Module, Name, Arity})]),
    term().

-spec builtin(atom(), [type()]) -> type().
builtin(union, Types) -> {union, Types};
builtin(tuple, Types) -> {tuple, Types};
builtin(Name, []) when Name =:= any; Name =:= term; Name =:= dynamic -> term();
builtin(Name, []) when Name =:= none; Name =:= no_return -> none;
builtin(Name, []) when Name =:= atom; Name =:= node -> atom;
builtin(module, []) ->
    case get({?MODULE, subject}) of
        {Module, _} -> {module, Module};
        false -> atom
    end;
builtin(Name, [])
  when Name =:= float; Name =:= nil; Name =:= pid; Name =:= port; Name =:= reference ->
    Name;
builtin(Name, []) when Name =:= boolean; Name =:= bool -> {union, [{atom, false}, {atom, true}]};
builtin(Name, []) when Name =:= 'fun'; Name =:= function -> {'fun', any, term()};
builtin(Name, []) when Name =:= byte; Name =:= arity -> {integer, 0, 255};
builtin(char, []) -> {integer, 0, 16#10FFFF};
builtin(integer, []) -> {integer, none, none};
builtin(non_neg_integer, []) -> {integer, 0, none};
builtin(pos_integer, []) -> {integer, 1, none};
builtin(neg_integer, []) -> {integer, none, -1};
builtin(number, []) -> {union, [{integer, none, none}, float]};
builtin(timeout, []) -> {union, [{integer, 0, none}, {atom, infinity}]};
builtin(identifier, []) -> {union, [pid, port, reference]};
builtin(mfa, []) -> {tuple, [builtin(module, []), atom, builtin(arity, [])]};
builtin(map, []) ->
    case term() of
        term -> {ref, ?MAPS};
        any -> any_map()
    end;
builtin(binary, []) -> {bits, 0, 8};
builtin(nonempty_binary, []) -> {bits, 8, 8};
builtin(bitstring, []) -> {bits, 0, 1};
builtin(nonempty_bitstring, []) -> {bits, 1, 1};
builtin(string, []) -> builtin(list, [builtin(char, [])]);
builtin(nonempty_string, []) -> builtin(nonempty_list, [builtin(char, [])]);
builtin(Name, []) when Name =:= list; Name =:= nonempty_list -> builtin(Name, [term()]);
builtin(list, [Element]) -> {union, [nil, {list, Element, nil}]};
builtin(nonempty_list, [Element]) -> {list, Element, nil};
builtin(Name, []) when Name =:= maybe_improper_list; Name =:= nonempty_maybe_improper_list ->
    builtin(Name, [term(), term()]);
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
