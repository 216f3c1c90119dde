%% A search of 256 paths that needs 20 supervised servers and a table, for bench_beam.
-module(started).
-export([start/1, resumed/1, afresh/2, init/1, handle_call/3]).

-spec start(non_neg_integer()) -> true.
start(Rows) ->
    {ok, _} = supervisor:start_link(?MODULE, top),
    ets:insert(ets:new(rows, [named_table]), [{N, integer_to_binary(N)} || N <- lists:seq(1, Rows)]).

-spec resumed(0..255) -> [term()].
resumed(Byte) ->
    [gen_server:call({global, 1}, if Byte band (1 bsl Bit) > 0 -> 1; true -> 2 end)
     || Bit <- lists:seq(0, 7)].

-spec afresh(non_neg_integer(), 0..255) -> [term()].
afresh(Rows, Byte) -> start(Rows), resumed(Byte).

-spec init(top | server) -> {ok, term()}.
init(server) -> {ok, none};
init(top) ->
    {ok, {#{}, [#{id => N, start => {gen_server, start_link, [{global, N}, ?MODULE, server, []]}}
                || N <- lists:seq(1, 20)]}}.

-spec handle_call(1..2, gen_server:from(), none) -> {reply, list(), none}.
handle_call(Key, _, State) -> {reply, ets:lookup(rows, Key), State}.
