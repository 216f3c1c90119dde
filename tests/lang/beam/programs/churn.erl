%% Loops that need little memory, however long they run. Each makes one kind of garbage, and checks
%% that what it has kept is intact. run(Name, N, X) then divides by X.
-module(churn).
-export([run/3, all/2, hoard/1, add_up/2, count_up/2, keep_input/3, stall/1]).
-export([tuples/1, lists/1, maps/1, numbers/1, binaries/1, buffer/1, prepend/1, funs/1]).
-export([exceptions/1, atoms/1, processes/1, relay/1, backlog/1, calls/1, timers/1, monitors/1]).
-export([references/1, arrays/1, rows/1, tables/1, dictionary/1, sleeper/1, doze/1]).
-export([name_late/1, prepare/1, resume/1, init/1, handle_call/3, handle_cast/2]).

run(Name, N, X) ->
    ok = ?MODULE:Name(N),
    10 div X.

all(N, X) ->
    [ok = ?MODULE:Name(N) || {Name, 1} <- module_info(exports), is_loop(Name)],
    10 div X.

is_loop(Name) -> not lists:member(Name, [module_info, init, doze, hoard, stall, prepare, resume, name_late]).

repeat(0, _, State) -> State;
repeat(N, Step, State) -> repeat(N - 1, Step, Step(N, State)).

%% ---- Values ----

tuples(N) ->
    {1, {2, _}} = repeat(N, fun(I, {A, _}) -> {I, {A, I}} end, {0, 0}),
    ok.

lists(N) ->
    [1, 2, 3 | _] = repeat(N, fun(I, L) -> [I | lists:reverse(tl(lists:reverse(L)))] end, "abcdef"),
    ok.

maps(N) ->
    Map = repeat(N, fun(I, M) -> maps:remove(I + 50, M#{I => {I}}) end, #{}),
    Map = maps:from_list([{I, {I}} || I <- lists:seq(1, 50)]),
    ok.

numbers(N) ->
    {Big, Float} = repeat(N, fun(_, {B, F}) -> {B * 3 div 3 + 1, F + 0.5} end, {1 bsl 300, 0.0}),
    {N, N} = {Big - (1 bsl 300), round(2 * Float)},
    ok.

binaries(N) ->
    Step = fun(I, <<Kept:60/binary, _/binary>>) -> <<I:32, Kept/binary>> end,
    <<1:32, 2:32, 3:32, _/binary>> = repeat(N, Step, <<0:512>>),
    ok.

%% Written at one end, and read at the other.
buffer(N) ->
    Step = fun(I, Bytes) ->
        <<_:64/binary, Rest/binary>> = <<Bytes/binary, I:512>>,
        Rest
    end,
    <<2:512, 1:512>> = repeat(N, Step, <<0:1024>>),
    ok.

%% All of its garbage is made on the way back, where nothing is called.
prepend(N) ->
    Size = 16 * round(math:sqrt(N)),
    Size = byte_size(nest(Size)),
    ok.

nest(0) -> <<>>;
nest(N) -> <<N, (nest(N - 1))/binary>>.

funs(N) ->
    Step = fun(I, Last) ->
        {Sum} = Last(),
        Next = {Sum + I},
        fun() -> Next end
    end,
    {Total} = (repeat(N, Step, fun() -> {0} end))(),
    Total = N * (N + 1) div 2,
    ok.

exceptions(N) ->
    Step = fun(I, _) -> catch error({late, integer_to_binary(I)}) end,
    {'EXIT', {{late, <<"1">>}, [_ | _]}} = repeat(N div 8, Step, none),
    ok.

atoms(N) ->
    churn_1 = repeat(N, fun(I, _) -> list_to_atom("churn_" ++ [$0 + I rem 7]) end, none),
    churn_5 = list_to_existing_atom("churn_" ++ [$0 + 5 rem N]),
    ok.

dictionary(N) ->
    repeat(N, fun(I, _) -> put(I rem 5, [I]) end, none),
    [1] = get(1),
    ok.

%% ---- Processes ----

processes(N) ->
    Step = fun(I, _) ->
        {Pid, Monitor} = spawn_opt(fun() -> exit({done, I}) end, [monitor]),
        receive
            {'DOWN', Monitor, process, Pid, {done, I}} -> Pid
        end
    end,
    false = is_process_alive(repeat(N div 4, Step, none)),
    ok.

%% Each process starts the next, and ends.
relay(N) ->
    pass(N div 4, self()),
    receive
        relayed -> ok
    end.

pass(0, Parent) -> Parent ! relayed;
pass(N, Parent) -> spawn(fun() -> pass(N - 1, Parent) end).

%% A mailbox that is never empty.
backlog(N) ->
    self() ! {item, N + 1},
    Step = fun(I, _) ->
        self() ! {item, I},
        receive
            {item, Before} -> Before = I + 1
        end
    end,
    repeat(N, Step, none),
    receive
        {item, 1} -> ok
    end.

%% An earlier timer and an older monitor stay in front of those that each call ends.
calls(N) ->
    {ok, Server} = gen_server:start_link(?MODULE, [], []),
    Timer = erlang:send_after(4000, Server, late),
    Count = N div 8,
    Count = repeat(Count, fun(_, _) -> gen_server:call(Server, next) end, 0),
    true = is_integer(erlang:cancel_timer(Timer)),
    gen_server:stop(Server).

init([]) -> {ok, #{count => 0}}.
handle_call(next, _, #{count := Count} = State) -> {reply, Count + 1, State#{count := Count + 1}}.
handle_cast(_, State) -> {noreply, State}.

timers(N) ->
    First = erlang:send_after(50000, self(), first),
    Step = fun(I, Last) ->
        true = is_integer(erlang:cancel_timer(Last)),
        erlang:send_after(60000, self(), {tick, I})
    end,
    erlang:cancel_timer(repeat(N div 2, Step, erlang:send_after(60000, self(), tick))),
    true = is_integer(erlang:cancel_timer(First)),
    false = erlang:cancel_timer(First),
    ok.

%% Each monitor ends once a newer one is in front of it.
monitors(N) ->
    Pid = spawn(fun() -> receive stop -> ok end end),
    Step = fun(_, Last) ->
        Next = monitor(process, Pid),
        true = demonitor(Last, [info]),
        Next
    end,
    Monitor = repeat(N div 2, Step, monitor(process, Pid)),
    Pid ! stop,
    receive
        {'DOWN', Monitor, process, Pid, normal} -> ok
    end.

references(N) ->
    Alias = alias(),
    repeat(N div 2, fun(_, Last) -> true = (Next = make_ref()) =/= Last, Next end, none),
    Alias ! still_there,
    receive
        still_there -> ok
    end.

sleeper(N) ->
    Pid = spawn(?MODULE, doze, [0]),
    Step = fun(_, _) ->
        Pid ! {wake, self()},
        receive
            {woken, Times} -> Times
        end
    end,
    Count = N div 2,
    Count = repeat(Count, Step, 0),
    exit(Pid, kill),
    ok.

doze(Times) ->
    receive
        {wake, From} -> From ! {woken, Times + 1}
    end,
    erlang:hibernate(?MODULE, doze, [Times + 1]).

%% ---- Tables ----

arrays(N) ->
    Kept = atomics:new(1, []),
    repeat(N div 4, fun(_, _) -> atomics:add(Kept, 1, 4), atomics:new(8, []) end, none),
    true = atomics:get(Kept, 1) > N - 4,
    ok.

rows(N) ->
    Table = ets:new(rows, []),
    Step = fun(I, _) ->
        ets:insert(Table, [{last, [I]}, {I, {I}}]),
        ets:delete(Table, I + 3)
    end,
    repeat(N div 4, Step, none),
    [{1, {1}}, {2, {2}}, {3, {3}}, {last, [1]}] = lists:sort(ets:tab2list(Table)),
    [{2, {2}}] = ets:lookup(Table, 2),
    ok.

tables(N) ->
    Step = fun(I, Last) ->
        ets:delete(Last),
        Next = ets:new(next, [bag]),
        ets:insert(Next, {key, I}),
        Next
    end,
    [{key, 1}] = ets:lookup(repeat(N div 8, Step, ets:new(first, [])), key),
    ok.

%% ---- Inputs, and memory that is needed ----

%% Each step leaves a solver term behind.
add_up(N, X) -> repeat(N, fun(_, Sum) -> Sum + 1 end, X).

count_up(N, X) -> 10 div (add_up(N, X) - N - 7).

%% The input is only looked at after the garbage, and partly made before it.
keep_input(N, List, Binary) ->
    Kept = #{rest => tl([0 | List]), framed => <<1, Binary/binary, 2>>},
    ok = tuples(N),
    case Kept of
        #{rest := [_, 42], framed := <<1, "ok", 2>>} -> error(found);
        _ -> ok
    end.

%% A deadlock is found after collections too.
stall(X) ->
    ok = calls(100),
    receive
    after case X of 3 -> infinity; _ -> 0 end -> ok
    end.

%% The real VM spreads such high numbers over two fields of a pid.
name_late(N) -> error({repeat(N, fun(_, _) -> spawn(fun() -> ok end) end, none), group_leader()}).

hoard(N) -> repeat(N, fun(I, All) -> [{I, I} | All] end, []).

%% ---- After a start-up ----

prepare(N) ->
    {ok, _} = gen_server:start_link({local, counter}, ?MODULE, [], []),
    kept = ets:new(kept, [named_table]),
    ets:insert(kept, {name, list_to_atom(lists:reverse("denruhc"))}),
    lists(N).

%% The table and the server, which the start-up made, are all that lead to the path's new values.
resume(X) ->
    Name = list_to_existing_atom(lists:reverse("denruhc")),
    [{name, Name}] = ets:take(kept, name),
    ets:insert(kept, {sums, [{X + I} || I <- [1, 2]]}),
    1 = gen_server:call(counter, next),
    ok = binaries(200),
    2 = gen_server:call(counter, next),
    [{sums, [_, {Sum}]}] = ets:lookup(kept, sums),
    10 div (Sum - 9).
