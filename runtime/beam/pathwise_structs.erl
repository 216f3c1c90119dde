%% The types of well-formed maps. Such a map either has no __struct__, or is a struct that exists,
%% with all its fields, each of the type that its module gives it.
-module(pathwise_structs).
-export([map/1, struct/1, own/2, among/2, is_typed/1]).
-import(pathwise_types, [term/0, shared/2]).

-type field() :: {required | optional, pathwise_types:type(), pathwise_types:type()}.

%% Code may ask whether a term is a struct without naming any. This one implements no protocol.
-define(SOME_STRUCT, 'Elixir.RuntimeError').
-define(MOST_ALIASES, 4).

%% The structs that the inputs of the module's functions may hold, which include those of the seeds.
-spec among(module(), [module()]) -> [module()].
among(Module, Seeded) ->
    Found = lists:uniq(pathwise_modules:structs(Module) ++
                           [Name || Name <- Seeded,
                                    pathwise_modules:exports(Name, '__struct__', 0)]),
    case pathwise_modules:is_elixir(Module) of
        true when Found =:= [] -> [?SOME_STRUCT];
        _ -> Found
    end.

%% The well-formed members of a map type.
-spec map([field()]) -> pathwise_types:type().
map(Fields) ->
    Required = [{Key, Type} || {required, {atom, Key}, Type} <- Fields],
    Stated = [Field || {Key, Type} = Field <- Required, Key =/= '__struct__', Type =/= term],
    Structs = fun() ->
                  [struct(Name, Stated)
                   || Name <- pathwise_types:structs(),
                      [Key || {Key, _} <- Required] -- ['__struct__' | keys(Name)] =:= []]
              end,
    case lists:keyfind('__struct__', 1, Required) of
        {_, {atom, Name}} ->
            case pathwise_modules:exports(Name, '__struct__', 0) of
                true -> struct(Name, Stated);
                false -> {map, Fields}
            end;
        {_, _} ->
            case Structs() of
                [] -> {map, Fields};
                Types -> {union, Types}
            end;
        false ->
            Others = case lists:any(fun takes_any_field/1, Fields) of
                         true -> Structs();
                         false -> []
                     end,
            {union, [pathwise_standard:map(none, without_name(Fields)) | Others]}
    end.

takes_any_field({_, Key, Value}) ->
    lists:member(pathwise_types:resolved(Key), [atom, term]) andalso
        pathwise_types:resolved(Value) =:= term.

without_name(Fields) ->
    IsClosed = lists:all(fun({_, {atom, _}, _}) -> true; (_) -> false end, Fields),
    [{optional, {atom, '__struct__'}, none} || not IsClosed, pathwise_types:structs() =/= []] ++
        Fields.

-spec struct(module()) -> pathwise_types:type().
struct(Name) -> struct(Name, []).

%% The fields that are not `Stated` have the types that the struct's module gives them.
struct(Name, Stated) ->
    Variant = fun(Fields) ->
                  whole(Name, [{Key, proplists:get_value(Key, Stated, Type)}
                               || {Key, Type} <- Fields])
              end,
    shared({struct, Name, Stated},
           fun() ->
               case variants(Name) of
                   [] -> Variant([{Key, like(Key, Value)} || {Key, Value} <- defaults(Name)]);
                   Variants ->
                       Union = {union, [Variant(read(Form, Scope)) || {Form, Scope} <- Variants]},
                       pathwise_types:sealed(Name, {t, 0}, Union)
               end
           end).

whole(Name, Fields) ->
    pathwise_standard:map(Name, [{required, {atom, Key}, Type}
                                 || {Key, Type} <- [{'__struct__', {atom, Name}} | Fields]]).

%% As map/1, for a form in the module's own code. One that is the struct's type t is taken as it is.
-spec own({tuple(), module()}, [field()]) -> pathwise_types:type().
own({Form, Module}, Fields) ->
    case lists:keymember(Form, 1, variants(Module)) of
        true -> pathwise_standard:map(Module, Fields);
        false -> map(Fields)
    end.

%% Whether the module's type t says something of its struct's fields.
-spec is_typed(module()) -> boolean().
is_typed(Name) -> variants(Name) =/= [].

%% The forms of the struct that its type t is a union of, each with its scope.
variants(Name) ->
    [Variant || {Form, _} = Variant <- follow({user_type, 0, t, []}, {Name, #{}}, ?MOST_ALIASES),
                {'__struct__', {atom, _, Its}} <- written(Form), Its =:= Name,
                lists:any(fun is_stated/1, written(Form))].

is_stated({Key, _}) when Key =:= '__struct__'; Key =:= '__exception__' -> false;
is_stated({_, {type, _, term, []}}) -> false;
is_stated(_) -> true.

follow({type, _, map, [_ | _]} = Form, Scope, _) -> [{Form, Scope}];
follow({type, _, union, Forms}, Scope, Left) ->
    lists:append([follow(Form, Scope, Left) || Form <- Forms]);
follow({user_type, _, Name, Arguments}, {Module, _} = Scope, Left) when Left > 0 ->
    case pathwise_types:declaration(Module, {type, Name, length(Arguments)}) of
        {Parameters, Body} ->
            Bound = [{bound, Argument, Scope} || Argument <- Arguments],
            follow(Body, {Module, maps:from_list(lists:zip(Parameters, Bound))}, Left - 1);
        none -> []
    end;
follow(_, _, _) -> [].

written({type, _, map, Fields}) -> [{Key, Form} || {type, _, _, [{atom, _, Key}, Form]} <- Fields].

read(Form, Scope) ->
    [{Key, pathwise_types:type(Field, Scope)} || {Key, Field} <- written(Form),
                                                 Key =/= '__struct__'].

keys(Name) ->
    case variants(Name) of
        [{Form, _} | _] -> [Key || {Key, _} <- written(Form)];
        [] -> [Key || {Key, _} <- defaults(Name)]
    end.

defaults(Name) ->
    Ask = fun() -> lists:sort(maps:to_list(maps:remove('__struct__', Name:'__struct__'()))) end,
    pathwise_helper:remembered({?MODULE, Name},
                               fun() -> pathwise_confine:attempt(Ask, fun() -> [] end) end).

%% The type of a field of which only the default is known.
like('__exception__', Default) -> {atom, Default};
like(_, Default) -> like(Default).

like(Default) when is_boolean(Default) -> pathwise_types:builtin(boolean, []);
like(Default) when is_atom(Default), Default =/= nil -> atom;
like(Default) when is_number(Default) -> pathwise_types:builtin(number, []);
like(Default) when is_binary(Default) -> {bits, 0, 8};
like(Default) when is_list(Default) -> pathwise_types:builtin(list, []);
like(#{'__struct__' := _}) -> term();
like(Default) when is_map(Default) -> pathwise_types:builtin(map, []);
like(_) -> term().
