%% Scenarios as in signals.erl, and then searches through symbolic keys and counts.
%%
%% run: pathwise bugs tables.erl --call 'tables:run(0)' --call 'tables:collide(1, 2)' --call 'tables:between(0)' --call 'tables:selected(0)' --call 'tables:counted(0)' --call 'tables:wrapped(0)'
-module(tables).
-export([run/1, collide/2, between/1, selected/1, counted/1, wrapped/1]).

run(1) -> sets(), error(sets); % finds: sets
run(2) -> ordered(), error(ordered); % finds: ordered
run(3) -> bags(), error(bags); % finds: bags
run(4) -> updates(), error(updates); % finds: updates
run(5) -> searches(), error(searches); % finds: searches
run(6) -> owners(), error(owners); % finds: owners
run(7) -> atomics(), error(atomics); % finds: atomics
run(_) -> ok.

refused(Fun) -> refused = try Fun() catch error:badarg -> refused end.
sorted(Table) -> lists:sort(ets:tab2list(Table)).

filled(Options, Objects) ->
    Table = ets:new(table, Options),
    true = ets:insert(Table, Objects),
    Table.

sets() ->
    Table = filled([{keypos, 2}], [{a, 1}, {b, 1.0}, {c, 1}, {d, 2}]),
    [{b, 1.0}, {c, 1}, {d, 2}] = sorted(Table),
    false = ets:insert_new(Table, [{e, 3}, {f, 2}]),
    false = ets:member(Table, 3),
    refused(fun() -> ets:insert(Table, [{e, 3}, {short}]) end),
    d = ets:lookup_element(Table, 2, 1),
    refused(fun() -> ets:lookup_element(Table, 3, 1) end),
    refused(fun() -> ets:next(Table, 3) end),
    [{d, 2}] = ets:take(Table, 2),
    2 = ets:foldl(fun({_, Key}, Count) -> ets:delete(Table, Key), Count + 1 end, 0, Table),
    '$end_of_table' = ets:first(Table),
    0 = ets:info(Table, size),
    refused(fun() -> ets:new(table, [sorted]) end).

ordered() ->
    Table = filled([ordered_set], [{3}, {1}, {a}, {1.0}, {2.5}]),
    [{1.0}, {2.5}, {3}, {a}] = ets:tab2list(Table),
    [{3}] = ets:lookup(Table, 3.0),
    [1.0, a, 2.5, 1.0, 3, '$end_of_table'] =
        [ets:first(Table), ets:last(Table), ets:next(Table, 2), ets:prev(Table, 2),
         ets:prev(Table, a), ets:next(Table, a)],
    {[a, 3, 2.5], More} = ets:select_reverse(Table, [{{'$1'}, [], ['$1']}], 3),
    {[1.0], End} = ets:select_reverse(More),
    '$end_of_table' = ets:select_reverse(End),
    true = ets:delete_all_objects(Table),
    [] = ets:tab2list(Table).

bags() ->
    Objects = [{k, 1}, {k, 2}, {k, 1}],
    [Bag, Duplicates] = [ets:new(table, [Type]) || Type <- [bag, duplicate_bag]],
    [ets:insert(Table, Object) || Table <- [Bag, Duplicates], Object <- Objects],
    [1, 2] = ets:lookup_element(Bag, k, 2),
    Objects = ets:lookup(Duplicates, k),
    true = ets:delete_object(Duplicates, {k, 1}),
    [{k, 2}] = ets:lookup(Duplicates, k),
    refused(fun() -> ets:update_counter(Bag, k, 1) end).

updates() ->
    Table = filled([], {k, 1, 10}),
    3 = ets:update_counter(Table, k, 2),
    [0, 99] = ets:update_counter(Table, k, [{2, 5, 7, 0}, {3, -20, 0, 99}]),
    6 = ets:update_counter(Table, new, {2, 1}, {ignored, 5}),
    refused(fun() -> ets:update_counter(Table, absent, 1) end),
    refused(fun() -> ets:update_counter(Table, k, [{2, 1}, {4, 1}]) end),
    refused(fun() -> ets:update_element(Table, k, {1, other}) end),
    true = ets:update_element(Table, k, {3, x}),
    false = ets:update_element(Table, absent, {2, x}),
    [{new, 6}, {k, 0, x}] = sorted(Table).

searches() ->
    Table = filled([ordered_set], [{1, a, a}, {2, [x, y], #{k => 1}}, {3, b, c}]),
    [[a, 1]] = ets:match(Table, {'$9', '$2', '$2'}),
    [[x, [y], 1]] = ets:match(Table, {'_', ['$1' | '$2'], #{k => '$3'}}),
    [{3, b, c}] = ets:match_object(Table, {3, '_', '_'}),
    [{4, {b}, [c], 'EXIT'}] =
        ets:select(Table, [{{'$1', '$2', '$3'}, [{'andalso', {is_atom, '$2'}, {'>', '$1', 1}}],
                            [{{{'+', '$1', 1}, {{'$2'}}, ['$3'], {hd, '$1'}}}]}]),
    [other, {x}, other] = ets:select(Table, [{{'_', '$1', '_'}, [{'==', {length, '$1'}, 2}],
                                              [{const, {x}}]}, {'_', [], [other]}]),
    [refused(fun() -> ets:select(Table, [Clause]) end)
     || Clause <- [{'_', [], ['$1']}, {'_', [{halt}], [a]}, {'_', [], []}, {'_', [], [{a, b}]}]],
    2 = ets:select_count(Table, [{{'$1', '_', '_'}, [{'<', {'*', '$1', 2}, 5}], [true]}]),
    1 = ets:select_replace(Table, [{{1, '$1', '_'}, [], [{{1, '$1', z}}]}]),
    true = ets:match_delete(Table, {'_', '_', c}),
    1 = ets:select_delete(Table, [{{2, '_', '_'}, [], [true]}]),
    [{1, a, z}] = ets:tab2list(Table),
    [2] = ets:match_spec_run([{1}, {2}], ets:match_spec_compile([{{'$1'}, [{'>', '$1', 1}], ['$1']}])).

owners() ->
    Self = self(),
    {Owner, Monitor} = spawn_monitor(fun() ->
        Self ! {ets:new(shared, [named_table, {heir, Self, will}]), ets:new(own, [private])},
        receive stop -> ok end
    end),
    Private = receive {shared, Table} -> Table end,
    [] = ets:lookup(shared, k),
    refused(fun() -> ets:insert(shared, {k}) end),
    refused(fun() -> ets:lookup(Private, k) end),
    refused(fun() -> ets:new(shared, [named_table]) end),
    Owner ! stop,
    receive {'ETS-TRANSFER', shared, Owner, will} -> ok end,
    receive {'DOWN', Monitor, _, _, normal} -> ok end,
    undefined = ets:info(Private),
    renamed = ets:rename(shared, renamed),
    {owner, Self} = lists:keyfind(owner, 1, ets:info(ets:whereis(renamed))),
    true = ets:delete(renamed),
    undefined = ets:whereis(renamed).

atomics() ->
    Unsigned = atomics:new(2, [{signed, false}]),
    16#ffffffffffffffff = atomics:sub_get(Unsigned, 1, 1),
    0 = atomics:compare_exchange(Unsigned, 2, 1, 5),
    ok = atomics:compare_exchange(Unsigned, 2, 0, 5),
    5 = atomics:exchange(Unsigned, 2, 6),
    refused(fun() -> atomics:put(Unsigned, 1, -1) end),
    refused(fun() -> atomics:get(Unsigned, 3) end),
    [begin
         Counters = counters:new(1, Options),
         counters:sub(Counters, 1, 3),
         -3 = counters:get(Counters, 1)
     end || Options <- [[], [write_concurrency]]].

collide(A, B) ->
    1 < ets:info(filled([], [{A + 10}, {B * 3}]), size) orelse error(collide). % finds: collide

between(Key) ->
    ets:next(filled([ordered_set], [{100}, {102}, {Key}]), 100) =:= 102
        orelse error(between). % finds: between

selected(Limit) ->
    Specification = [{{'$1'}, [{'<', '$1', Limit}], [true]}],
    ets:select_count(filled([], [{70}, {71}]), Specification) =/= 1
        orelse error(selected). % finds: selected

counted(Step) ->
    ets:update_counter(filled([], {k, 5}), k, {2, Step, 1000, -7}) =/= -7 orelse Step < 0
        orelse error(counted). % finds: counted

wrapped(Step) when Step >= 0, Step < 1 bsl 63 ->
    Array = atomics:new(1, []),
    atomics:put(Array, 1, 1000),
    atomics:add_get(Array, 1, Step) > 0 orelse error(wrapped); % finds: wrapped
wrapped(_) -> ok.
