%% Runs in the interpreter only. It makes the steps of a start-up there, and stands in for the
%% application controller: src/lang/beam/start/parts.c sends the calls of `application` here.
-module(pathwise_boot).
-export([step/1, ensure_all_started/1, ensure_all_started/2, ensure_all_started/3, ensure_started/1,
         ensure_started/2, start/1, start/2, load/1, stop/1, which_applications/0,
         which_applications/1, get_application/0, get_application/1, get_env/1, get_all_env/0,
         get_key/1, master/3, enter/1, owner/1]).

-type result() :: ok | {error, term()}.

%% Of virtual time, which is 40 million reductions.
-define(SETTLE_MILLISECONDS, 200).

-spec step(pathwise_start:step()) -> result().
step(Step) ->
    _ = persistent_term:get(?MODULE, none) =:= none andalso
        persistent_term:put(?MODULE, maps:from_keys(pathwise_start:runtime(), library)),
    pathwise_start:step(Step, ?SETTLE_MILLISECONDS).

%% What each application is: `loaded`, a `library` that is started, or the pid of its master.
states() -> persistent_term:get(?MODULE).

set_state(Application, State) -> persistent_term:put(?MODULE, (states())#{Application => State}).

is_running(Application) ->
    case maps:get(Application, states(), loaded) of
        Master when is_pid(Master) -> is_process_alive(Master);
        State -> State =:= library
    end.

%% ---- Loading and starting ----

-spec load(atom()) -> result().
load(Application) ->
    case {is_map_key(Application, states()), pathwise_start:specification(Application)} of
        {true, _} -> {error, {already_loaded, Application}};
        {_, {error, _} = Error} -> Error;
        {_, #{env := Defaults}} ->
            [application:set_env(Application, Key, Value)
             || {Key, Value} <- Defaults, application:get_env(Application, Key) =:= undefined],
            set_state(Application, loaded)
    end.

-spec ensure_all_started(atom() | [atom()]) -> {ok, [atom()]} | {error, term()}.
ensure_all_started(Applications) ->
    try {ok, lists:reverse(lists:foldl(fun start_all/2, [], lists:flatten([Applications])))}
    catch throw:{error, _} = Error -> Error
    end.

-spec ensure_all_started(atom() | [atom()], term()) -> {ok, [atom()]} | {error, term()}.
ensure_all_started(Applications, _) -> ensure_all_started(Applications).

-spec ensure_all_started(atom() | [atom()], term(), term()) -> {ok, [atom()]} | {error, term()}.
ensure_all_started(Applications, _, _) -> ensure_all_started(Applications).

start_all(Application, Started) ->
    case start(Application) of
        ok -> [Application | Started];
        {error, {already_started, _}} -> Started;
        {error, {not_started, Needed}} -> start_all(Application, start_all(Needed, Started));
        {error, Reason} -> throw({error, {Application, Reason}})
    end.

-spec ensure_started(atom()) -> result().
ensure_started(Application) ->
    case start(Application) of
        {error, {already_started, _}} -> ok;
        Result -> Result
    end.

-spec ensure_started(atom(), term()) -> result().
ensure_started(Application, _) -> ensure_started(Application).

-spec start(atom()) -> result().
start(Application) ->
    case {is_running(Application), load(Application)} of
        {true, _} -> {error, {already_started, Application}};
        {_, {error, {Why, _}} = Error} when Why =/= already_loaded -> Error;
        _ ->
            #{applications := Needed} = Facts = pathwise_start:specification(Application),
            case lists:dropwhile(fun is_running/1, Needed) of
                [First | _] -> {error, {not_started, First}};
                [] -> launch(Application, Facts)
            end
    end.

-spec start(atom(), term()) -> result().
start(Application, _) -> start(Application).

launch(Application, #{mod := []}) -> set_state(Application, library);
launch(Application, Facts) ->
    {Master, Monitor} = spawn_monitor(?MODULE, master, [self(), Application, Facts]),
    receive
        {Master, State} -> demonitor(Monitor, [flush]), set_state(Application, State);
        {'DOWN', Monitor, _, _, Reason} -> {error, Reason}
    end.

-spec master(pid(), atom(), map()) -> term().
master(Starter, Application, #{mod := {Module, Arguments}} = Facts) ->
    process_flag(trap_exit, true),
    %% The link makes a crash of the callback one that the interpreter records.
    link(whereis(application_controller)),
    case ?MODULE:enter(Application) andalso {Module:start(normal, Arguments)} of
        false -> Starter ! {self(), library};
        {{ok, Top}} when is_pid(Top) -> serve(Starter, Top, Facts);
        {{ok, Top, _}} when is_pid(Top) -> serve(Starter, Top, Facts);
        {{error, Reason}} -> exit({Reason, {Module, start, [normal, Arguments]}});
        {Other} -> exit({bad_return, {{Module, start, [normal, Arguments]}, Other}})
    end.

serve(Starter, Top, #{mod := {Module, _}, start_phases := Phases}) ->
    link(Top),
    [ok = Module:start_phase(Phase, normal, Arguments)
     || is_list(Phases), {Phase, Arguments} <- Phases],
    Starter ! {self(), self()},
    receive
        {'EXIT', Top, _} -> ok;
        {?MODULE, stop} -> exit(Top, shutdown), receive {'EXIT', Top, _} -> ok end
    end.

-spec stop(atom()) -> result().
stop(Application) ->
    case maps:get(Application, states(), loaded) of
        loaded -> {error, {not_started, Application}};
        library -> set_state(Application, loaded);
        Master ->
            Monitor = monitor(process, Master),
            Master ! {?MODULE, stop},
            receive {'DOWN', Monitor, _, _, _} -> set_state(Application, loaded) end
    end.

%% ---- Questions ----

-spec which_applications() -> [{atom(), string(), string()}].
which_applications() ->
    [{Application, Description, Version}
     || Application <- maps:keys(states()), is_running(Application),
        #{description := Description, vsn := Version}
            <- [pathwise_start:specification(Application)]].

-spec which_applications(term()) -> [{atom(), string(), string()}].
which_applications(_) -> which_applications().

-spec get_application() -> {ok, atom()} | undefined.
get_application() -> get_application(self()).

-spec get_application(pid() | module()) -> {ok, atom()} | undefined.
get_application(Pid) when is_pid(Pid) -> ?MODULE:owner(Pid);
get_application(Module) -> pathwise_start:application_of(Module).

-spec get_env(atom()) -> {ok, term()} | undefined.
get_env(Key) -> of_own(get_env, [Key], undefined).

-spec get_all_env() -> [{atom(), term()}].
get_all_env() -> of_own(get_all_env, [], []).

-spec get_key(atom()) -> {ok, term()} | undefined.
get_key(Key) -> of_own(get_key, [Key], undefined).

of_own(Function, Arguments, Otherwise) ->
    case get_application() of
        {ok, Application} -> apply(application, Function, [Application | Arguments]);
        undefined -> Otherwise
    end.

%% ---- Built in ----

%% Makes this process the application's master. False if the application is left out.
-spec enter(atom()) -> boolean().
enter(_) -> erlang:nif_error(built_in).

-spec owner(pid()) -> {ok, atom()} | undefined.
owner(_) -> erlang:nif_error(built_in).
