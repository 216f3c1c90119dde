%% The modules and structs that an input may name: those that exist, near the code under test.
-module(pathwise_modules).
-export([index/2, exporters/2, exports/3, structs/1, is_elixir/1]).

%% Each struct is one more path wherever the code asks which struct a term is. So beyond those that
%% a module names itself, only so many are taken from so many of the modules that it leads to.
-define(FURTHER_STRUCTS, 8).
-define(FURTHER_MODULES, 48).
-define(MOST_EXPORTERS, 8).

%% Notes what the tested modules, those that they name, and the user's other modules export.
-spec index([module()], [module()]) -> ok.
index(Tested, Own) ->
    Modules = lists:uniq(Tested ++ lists:flatmap(fun named/1, Tested) ++ Own),
    Pairs = [{Function, Module} || Module <- Modules, Function <- chunk(Module, exports)],
    persistent_term:put(?MODULE,
                        maps:groups_from_list(fun({Function, _}) -> Function end,
                                              fun({_, Module}) -> Module end, Pairs)).

%% The first few of the indexed modules that export the function.
-spec exporters(atom(), arity()) -> [module()].
exporters(Name, Arity) ->
    lists:sublist(maps:get({Name, Arity}, persistent_term:get(?MODULE, #{}), []), ?MOST_EXPORTERS).

%% This loads nothing, so no on_load function runs.
-spec exports(module(), atom(), arity()) -> boolean().
exports(Module, Name, Arity) -> lists:member({Name, Arity}, chunk(Module, exports)).

-spec is_elixir(module()) -> boolean().
is_elixir(Module) -> lists:prefix("Elixir.", atom_to_list(Module)).

%% The structs that the module's code may tell apart, nearest first.
-spec structs(module()) -> [module()].
structs(Module) ->
    remembered({structs, Module},
               fun() ->
                   Near = named(Module),
                   Far = lists:filter(fun is_struct/1, reach(Near, Near, ?FURTHER_MODULES) -- Near),
                   lists:filter(fun is_struct/1, Near) ++ lists:sublist(Far, ?FURTHER_STRUCTS)
               end).

is_struct(Module) -> exports(Module, '__struct__', 0).

%% A breadth-first walk, which does not go on through Elixir's own library.
reach([], Seen, _) -> Seen;
reach(_, Seen, 0) -> Seen;
reach([Module | Waiting], Seen, Left) ->
    case is_standard(Module) of
        true -> reach(Waiting, Seen, Left);
        false ->
            New = named(Module) -- Seen,
            reach(Waiting ++ New, Seen ++ New, Left - 1)
    end.

is_standard(Module) ->
    Folder = remembered({folder, elixir},
                        fun() -> filename:dirname(code:where_is_file("elixir.app")) end),
    filelib:is_regular(filename:join(Folder, atom_to_list(Module) ++ ".beam")).

%% The Elixir modules that the code names. A protocol that is not Elixir's own counts as naming the
%% types that implement it.
named(Module) ->
    Atoms = [Atom || {_, Atom} <- chunk(Module, atoms), is_elixir(Atom)],
    Implemented = [list_to_atom("Elixir." ++ Type)
                   || exports(Module, '__protocol__', 1), not is_standard(Module),
                      Name <- remembered({all, names}, fun available/0),
                      [_ | _] = Type <- [string:prefix(Name, atom_to_list(Module) ++ ".")]],
    [Atom || Atom <- lists:uniq(Atoms ++ Implemented), chunk(Atom, exports) =/= []].

available() -> lists:sort([Name || {Name, _, _} <- code:all_available()]).

%% Empty if there is no such module.
chunk(Module, Name) ->
    Read = fun() -> pathwise_load:chunks(Module, [atoms, exports]) end,
    proplists:get_value(Name, remembered(Module, Read), []).

remembered(Key, Compute) -> pathwise_helper:remembered({?MODULE, Key}, Compute).
