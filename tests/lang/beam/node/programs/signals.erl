%% Each scenario checks its results by matching, and then fails on purpose. That failure is
%% confirmed only if the real VM passes the same checks.
%%
%% run: pathwise bugs signals.erl --call 'signals:run(0)' --depth 30 --out out
-module(signals).
-export([run/1, woken/1, init/1, callback_mode/0, locked/3, open/3]).

run(1) -> mailbox(), error(mailbox); % finds: mailbox
run(2) -> links(), error(links); % finds: links
run(3) -> monitors(), error(monitors); % finds: monitors
run(4) -> aliases(), error(aliases); % finds: aliases
run(5) -> names(), error(names); % finds: names
run(6) -> timers(), error(timers); % finds: timers
run(7) -> information(), error(information); % finds: information
run(8) -> spawning(), error(spawning); % finds: spawning
run(9) -> machine(), error(machine); % finds: machine
run(10) -> clocks(), error(clocks); % finds: clocks
run(11) -> surroundings(), error(surroundings); % finds: surroundings
run(12) -> output(), error(output); % finds: output
run(_) -> ok.

next() -> receive Message -> Message after 1000 -> silence end.
now_or_none() -> receive Message -> Message after 0 -> none end.
idle() -> receive stop -> ok end.
failure(Fun) -> try Fun() of Value -> {returned, Value} catch error:Reason -> Reason end.

mailbox() ->
    [self() ! N || N <- [1, 2, 3]],
    receive 2 -> ok end,
    late = receive 4 -> early after 1 -> late end,
    [1, 3, none] = [now_or_none(), now_or_none(), now_or_none()],
    [timeout_value = failure(fun() -> receive after T -> ok end end) || T <- [-1, 1.0, never]],
    badarg = failure(fun() -> nobody ! hello end),
    hello = {nobody, node()} ! hello,
    ok = erlang:send(self(), hello, [noconnect]),
    hello = next().

links() ->
    false = process_flag(trap_exit, true),
    Normal = spawn_link(fun() -> ok end),
    {'EXIT', Normal, normal} = next(),
    Thrower = spawn_link(fun() -> throw(ball) end),
    {'EXIT', Thrower, {{nocatch, ball}, [_ | _]}} = next(),
    Chain = spawn_link(fun() -> spawn_link(fun() -> exit(kill) end), idle() end),
    {'EXIT', Chain, kill} = next(),
    Stubborn = spawn_link(fun() -> process_flag(trap_exit, true), idle() end),
    exit(Stubborn, normal),
    true = is_process_alive(Stubborn),
    exit(Stubborn, kill),
    {'EXIT', Stubborn, killed} = next(),
    Suicide = spawn_link(fun() -> exit(self(), normal), idle() end),
    {'EXIT', Suicide, normal} = next(),
    link(Normal),
    {'EXIT', Normal, noproc} = next(),
    Freed = spawn_link(fun idle/0),
    unlink(Freed),
    exit(Freed, shutdown),
    false = is_process_alive(Freed),
    none = now_or_none(),
    true = process_flag(trap_exit, false),
    noproc = failure(fun() -> link(Normal) end).

monitors() ->
    {Pid, First} = spawn_monitor(fun() -> exit(done) end),
    {'DOWN', First, process, Pid, done} = next(),
    false = demonitor(First, [info]),
    Late = monitor(process, Pid, [{tag, gone}]),
    {gone, Late, process, Pid, noproc} = next(),
    Named = monitor(process, nobody),
    {'DOWN', Named, process, {nobody, _}, noproc} = next(),
    true = demonitor(monitor(process, nobody), [flush]),
    Live = spawn(fun idle/0),
    true = demonitor(monitor(process, Live), [info]),
    Kept = monitor(process, Live),
    Live ! stop,
    {'DOWN', Kept, process, Live, normal} = next(),
    none = now_or_none().

aliases() ->
    Alias = alias(),
    Alias ! one,
    one = next(),
    true = unalias(Alias),
    false = unalias(Alias),
    Alias ! two,
    Once = alias([reply]),
    [Once ! N || N <- [3, 4]],
    3 = next(),
    Server = spawn(fun() -> receive From -> From ! reply, From ! again end end),
    Server ! monitor(process, Server, [{alias, reply_demonitor}]),
    reply = next(),
    nothing = receive Extra -> Extra after 20 -> nothing end.

names() ->
    {Pid, Monitor} = spawn_monitor(fun idle/0),
    register(holder, Pid),
    Pid = whereis(holder),
    true = lists:member(holder, registered()),
    badarg = failure(fun() -> register(holder, self()) end),
    badarg = failure(fun() -> register(second, Pid) end),
    badarg = failure(fun() -> register(undefined, self()) end),
    badarg = failure(fun() -> register(code_server, self()) end),
    yes = global:register_name({any, term}, Pid),
    no = global:register_name({any, term}, self()),
    Pid = global:send({any, term}, stop),
    {'DOWN', Monitor, _, _, normal} = next(),
    undefined = whereis(holder),
    badarg = failure(fun() -> unregister(holder) end).

timers() ->
    erlang:send_after(60, self(), second),
    Wrapped = erlang:start_timer(1, self(), first),
    Cancelled = erlang:send_after(5000, self(), never),
    true = erlang:read_timer(Cancelled) > 4000,
    true = erlang:cancel_timer(Cancelled) > 4000,
    false = erlang:cancel_timer(Cancelled),
    [{timeout, Wrapped, first}, second] = [next(), next()],
    ok = erlang:cancel_timer(Wrapped, [{async, true}]),
    {cancel_timer, Wrapped, false} = next(),
    erlang:send_after(erlang:monotonic_time(millisecond) + 2, self(), absolute, [{abs, true}]),
    absolute = next(),
    badarg = failure(fun() -> erlang:send_after(-1, self(), never) end),
    {ok, Ticker} = timer:send_interval(2, tick),
    [tick, tick] = [next(), next()],
    {ok, cancel} = timer:cancel(Ticker),
    Spinner = spawn(fun Spin() -> Spin() end),
    timer:sleep(2),
    exit(Spinner, kill).

information() ->
    Self = self(),
    undefined = put(key, 1),
    1 = put(key, 2),
    [key] = get_keys(2),
    {dictionary, Dictionary} = process_info(Self, dictionary),
    {key, 2} = lists:keyfind(key, 1, Dictionary),
    2 = erase(key),
    undefined = get(key),
    Pid = spawn_link(fun idle/0),
    Pid ! unread,
    timer:sleep(10),
    [{messages, [unread]}, {message_queue_len, 1}, {links, [Self]}, {status, waiting},
     {registered_name, []}, {current_function, {signals, idle, 0}}] =
        process_info(Pid, [messages, message_queue_len, links, status, registered_name,
                           current_function]),
    [] = process_info(Pid, registered_name),
    {trap_exit, false} = lists:keyfind(trap_exit, 1, process_info(Pid)),
    badarg = failure(fun() -> process_info(Pid, colour) end),
    normal = process_flag(priority, low),
    {priority, low} = process_info(Self, priority),
    Pid = list_to_pid(pid_to_list(Pid)),
    badarg = failure(fun() -> list_to_pid("<0.1>") end),
    true = lists:member(Pid, processes()).

woken(Parent) -> Parent ! {woken, next()}.

spawning() ->
    Self = self(),
    {Sleeper, Monitor} =
        spawn_opt(fun() -> catch erlang:hibernate(?MODULE, woken, [Self]), Self ! returned end,
                  [monitor, {fullsweep_after, 0}]),
    timer:sleep(2),
    Sleeper ! hello,
    [{woken, hello}, {'DOWN', Monitor, process, Sleeper, normal}] = [next(), next()],
    Request = spawn_request(fun() -> ok end, [monitor]),
    {spawn_reply, Request, ok, Pid} = next(),
    {'DOWN', Request, process, Pid, normal} = next(),
    badarg = failure(fun() -> spawn_opt(fun idle/0, [sideways]) end),
    spawn_monitor(?MODULE, missing, []),
    {'DOWN', _, _, _, {undef, _}} = next(),
    3 = erpc:call(node(), fun() -> 3 end, 1000),
    Last = lists:foldl(fun(_, Next) -> spawn(fun() -> Next ! next() + 1 end) end, Self,
                       lists:seq(1, 2000)),
    Last ! 0,
    2000 = next().

init(Code) -> {ok, locked, Code}.
callback_mode() -> state_functions.
locked({call, From}, Code, Code) ->
    {next_state, open, Code, [{reply, From, opened}, {state_timeout, 20, lock}]};
locked({call, From}, _, _) -> {keep_state_and_data, [{reply, From, refused}, hibernate]}.
open(state_timeout, lock, Code) -> {next_state, locked, Code};
open({call, _}, _, _) -> {keep_state_and_data, [postpone]}.

machine() ->
    {ok, Lock} = gen_statem:start_link({local, lock}, ?MODULE, 1234, []),
    refused = gen_statem:call(lock, 1),
    opened = gen_statem:call(Lock, 1234),
    refused = gen_statem:call(Lock, 2),
    {locked, 1234} = sys:get_state(Lock),
    ok = gen_statem:stop(Lock),
    {'EXIT', {noproc, _}} = (catch gen_statem:call(lock, 1)).

clocks() ->
    {Microseconds, ok} = timer:tc(fun() -> timer:sleep(20) end),
    true = Microseconds >= 20000 andalso Microseconds < 5000000,
    true = erlang:monotonic_time() < 0,
    true = abs(erlang:system_time(second) - os:system_time(second)) =< 1,
    {{Year, _, _}, _} = calendar:universal_time(),
    true = Year >= 2025,
    badarg = failure(fun() -> erlang:system_time(fortnight) end),
    true = erlang:unique_integer([monotonic]) < erlang:unique_integer([monotonic]),
    true = erlang:unique_integer([positive]) > 0,
    true = make_ref() =/= make_ref(),
    true = lists:member(rand:uniform(3), [1, 2, 3]),
    16 = byte_size(crypto:strong_rand_bytes(16)).

surroundings() ->
    {module, lists} = code:ensure_loaded(lists),
    {error, nofile} = code:ensure_loaded(no_such_module),
    undefined = application:get_env(shop, size),
    ok = application:set_env(shop, size, 3),
    3 = application:get_env(shop, size, 0),
    [{size, 3}] = application:get_all_env(shop),
    ok = application:unset_env(shop, size),
    {ok, notice} = application:get_env(kernel, logger_level),
    {ok, _} = application:ensure_all_started(crypto),
    "fallback" = os:getenv("PATHWISE_UNSET", "fallback"),
    true = os:putenv("PATHWISE_SET", "yes"),
    "yes" = os:getenv("PATHWISE_SET"),
    true = os:unsetenv("PATHWISE_SET"),
    {unix, _} = os:type(),
    ok = persistent_term:put({?MODULE, key}, 1),
    1 = persistent_term:get({?MODULE, key}),
    true = persistent_term:erase({?MODULE, key}),
    badarg = failure(fun() -> persistent_term:get({?MODULE, key}) end),
    <<"abc">> = zlib:gunzip(zlib:gzip("abc")),
    {ok, Pattern} = re:compile("(?<word>b+)", [caseless]),
    {namelist, [<<"word">>]} = re:inspect(Pattern, namelist),
    "a-c" = re:replace("aBbc", Pattern, "-", [{return, list}]),
    {error, _} = re:compile("("),
    ok = logger:error("discarded ~p", [1]),
    ok = error_logger:info_msg("discarded").

output() ->
    ok = io:format("~p ~5.2f ~*s ~ts ~b~~~n", [{a}, 1.0, 3, <<"b">>, [955], 7]),
    ok = io:put_chars(["a", <<"b">>]),
    [badarg = failure(fun() -> io:format(Format, Data) end)
     || {Format, Data} <- [{"~p ~p", [1]}, {"~b", [a]}, {"~f", [1]}, {"~s", [1]}, {"~q", [1]}]].
