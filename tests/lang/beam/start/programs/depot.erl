%% An application with a stateful server, a table, a persistent term and a child that listens.
-module(depot).
-export([start/2, init/1, start_link/1, handle_call/3, handle_cast/2, handle_continue/2]).
-export([units/1, note/1, fresh/1, sort/1, socket/1, drop/1, halt/1, status/1, limit/1, rate/1,
         early/1, optional/1, folder/1, own/1]).

start(normal, Children) -> supervisor:start_link({local, depot_top}, ?MODULE, {top, Children}).

start_link(Name) -> gen_server:start_link({local, Name}, ?MODULE, Name, []).

init({top, Children}) ->
    {ok, {#{}, [#{id => Name, start => {?MODULE, start_link, [Name]}} || Name <- Children]}};
init(stock) ->
    persistent_term:put({?MODULE, limit}, 3),
    {ok, Price} = application:get_env(price),
    {ok, <<"a", (integer_to_binary(Price))/binary>>, {continue, Price}};
init(listener) -> gen_tcp:listen(0, [{ip, loopback}]);
init(client) -> {ok, gen_server:call(listener, state)};
init(broken) -> {ok, hd(ets:all() -- ets:all())}.

handle_continue(Price, State) ->
    ets:insert(ets:new(prices, [named_table, public]), [{1, Price}, {2, 0}]),
    {noreply, State}.

handle_call(state, _, State) -> {reply, State, State};
handle_call({add, Byte}, _, State) -> {reply, <<State/binary, Byte>>, <<State/binary, Byte>>};
handle_call({sort, List}, _, State) -> {reply, lists:foldl(fun insert/2, [], List), State}.

handle_cast({note, N}, State) -> _ = 1 div (N - 17), {noreply, State}.

insert(X, [Head | Tail]) when X > Head -> [Head | insert(X, Tail)];
insert(X, List) -> [X | List].

units(Id) -> [100 div Price || {_, Price} <- ets:lookup(prices, Id)].
note(N) -> gen_server:cast(stock, {note, N}).
sort(List) -> gen_server:call(stock, {sort, List}).
socket(N) -> N =:= 8 andalso ({ok, _} = gen_server:call(listener, state)).
drop(N) -> N =:= 3 andalso ets:delete(prices), ets:lookup(prices, 1).
halt(N) -> N =:= 4 andalso supervisor:terminate_child(depot_top, stock), sort([]).
limit(N) -> N > persistent_term:get({?MODULE, limit}).
rate(N) -> {ok, Rate} = application:get_env(depot, rate), N * Rate.
folder(_) -> [_ | _] = code:priv_dir(nowhere).

%% Fails if a path sees what another has left.
fresh(N) ->
    Byte = if N < 0 -> $x; N > 9 -> $y; true -> $z end,
    <<"a7", Byte>> = gen_server:call(stock, {add, Byte}),
    true = ets:insert_new(prices, {9, N}),
    undefined = put(seen, N),
    ok = gen_server:stop(stock).

%% The failure says nothing of what was missing.
status(N) ->
    Status = try limit(N) of _ -> 200 catch error:_ -> 500 end,
    true = Status < lists:last(lists:seq(1, 500)).

early(_) -> spawn(fun() -> register(late, self()), receive _ -> ok end end), late ! hello.
optional(N) -> application:get_env(depot, verbose) =:= {ok, true} orelse 1 div N.
own(N) -> N div get(divisor).
