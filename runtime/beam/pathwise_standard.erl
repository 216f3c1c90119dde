%% What the types of the standard library leave unsaid about their well-formed values.
-module(pathwise_standard).
-export([type/3, map/2]).
-import(pathwise_types, [term/0, builtin/2]).

-define(ISO, {atom, 'Elixir.Calendar.ISO'}).
-define(PATTERNS, [<<"a">>, <<"(?<number>\\d+)|,">>]).

%% The type that stands in for a named one, or `as_declared`.
-spec type(module(), atom(), [pathwise_types:type()]) -> pathwise_types:type().
type('Elixir.Calendar', calendar, []) -> ?ISO;
type('Elixir.Enumerable', t, []) -> type('Elixir.Enumerable', t, [term()]);
type('Elixir.Enumerable', t, [Element]) ->
    Maps = [plain_map() || pathwise_types:resolved(Element) =:= term],
    {union, [builtin(list, [Element]), pathwise_types:named('Elixir.MapSet', t, [Element]) | Maps]};
type('Elixir.MapSet', internal, [Element]) -> type(sets, set, [Element]);
type(sets, set, []) -> type(sets, set, [term()]);
type(sets, set, [Element]) -> {map, [{optional, Element, nil}]};
type(Module, t, []) ->
    case pathwise_modules:exports(Module, '__protocol__', 1) of
        true -> implementations(Module);
        false -> as_declared
    end;
type(_, _, _) -> as_declared.

plain_map() -> {map, [{optional, {atom, '__struct__'}, none}, {optional, term(), term()}]}.

%% A protocol's type t is declared as any term.
implementations(Protocol) ->
    Has = fun(Type) ->
              Name = atom_to_list(Protocol) ++ string:prefix(atom_to_list(Type), "Elixir"),
              pathwise_modules:exports(list_to_atom(Name), '__impl__', 1)
          end,
    Plain = [{'Elixir.Integer', builtin(integer, [])}, {'Elixir.Atom', atom},
             {'Elixir.Float', float}, {'Elixir.BitString', builtin(binary, [])},
             {'Elixir.List', builtin(list, [])}, {'Elixir.Tuple', {tuple, term()}},
             {'Elixir.Map', plain_map()},
             {'Elixir.Function', builtin(function, [])}, {'Elixir.PID', pid},
             {'Elixir.Reference', reference}, {'Elixir.Port', port}],
    Types = [Type || {Name, Type} <- Plain, Has(Name)] ++
        [pathwise_structs:struct(Name) || Name <- pathwise_types:structs(),
                                          pathwise_modules:is_elixir(Name), Has(Name)],
    case Types =:= [] orelse Has('Elixir.Any') of
        true -> as_declared;
        false -> {union, Types}
    end.

%% The type of a map with these fields, which is of that struct or of `none`.
-spec map(module(), [tuple()]) -> pathwise_types:type().
map('Elixir.Regex', _) ->
    Samples = pathwise_types:seeded('Elixir.Regex') ++
        ['Elixir.Regex':'compile!'(Source) || Source <- ?PATTERNS],
    {union, lists:uniq(lists:map(fun exactly/1, Samples))};
map('Elixir.MapSet', Fields) -> {map, narrow(Fields, [{version, range(2, 2)}])};
map(_, Fields) ->
    case lists:member({required, {atom, calendar}, ?ISO}, Fields) of
        true -> moment(Fields);
        false ->
            %% A time of day, as Calendar.time/0 has it, names no calendar.
            case [Key || {required, {atom, Key}, _} <- Fields,
                         lists:member(Key, [hour, minute, second, microsecond])] of
                [_, _, _, _] -> moment(Fields);
                _ -> {map, Fields}
            end
    end.

moment(Fields) ->
    Bounded = narrow(Fields, [{year, range(-9999, 9999)}, {month, range(1, 12)},
                              {hour, range(0, 23)}, {minute, range(0, 59)}, {second, range(0, 59)},
                              {microsecond, {tuple, [range(0, 999999), range(0, 6)]}},
                              {utc_offset, range(-12 * 3600, 14 * 3600)},
                              {std_offset, range(0, 3600)}]),
    Days = [[{day, range(1, 28)}],
            [{day, range(29, 30)}, {month, {union, [range(1, 1), range(3, 12)]}}],
            [{day, range(31, 31)}, {month, one_of([1, 3, 5, 7, 8, 10, 12])}],
            [{day, range(29, 29)}, {month, range(2, 2)}, {year, one_of(lists:seq(2000, 2032, 4))}]],
    case lists:keymember({atom, day}, 2, Fields) of
        true -> {union, [{map, narrow(Bounded, Some)} || Some <- Days]};
        false -> {map, Bounded}
    end.

narrow(Fields, Types) ->
    [case Key of
         {atom, Name} -> {Need, Key, proplists:get_value(Name, Types, Type)};
         _ -> Field
     end || {Need, Key, Type} = Field <- Fields].

range(Low, High) -> {integer, Low, High}.

one_of(Integers) -> {union, [range(Integer, Integer) || Integer <- Integers]}.

exactly(Map) ->
    {exactly, pathwise_print:portable(elixir, Map),
     [{required, {atom, Key}, any} || Key <- maps:keys(Map), is_atom(Key)]}.
