%% Runs the on_load functions that pathwise_defuse has put off, confined. One that is stopped leaves
%% its module loaded all the same, so that the functions which do not need it can be tested.
-module(pathwise_on_load).
-export([start/0, settled/1, stopped/0, left/1]).

%% Far more than setting up a module takes, and short of a usual --timeout.
-define(SECONDS, 10).

-spec start() -> ok.
start() ->
    _ = ets:new(?MODULE, [named_table, public, ordered_set]),
    %% These are OTP's, and their NIFs only compute.
    pathwise_defuse:start([crypto, asn1rt_nif], fun postpone/1).

postpone(Module) ->
    ets:insert(?MODULE, {Module, pending, []}),
    pathwise_intercept:interrupt(loading).

%% Makes a confined run once no on_load function is pending, and again if the run adds one.
-spec settled(fun(() -> pathwise_confine:outcome() | loading)) -> pathwise_confine:outcome().
settled(Run) ->
    case ets:match(?MODULE, {'$1', pending, '_'}) of
        [[Module] | _] -> run(Module), settled(Run);
        [] ->
            case Run() of
                loading -> settled(Run);
                Outcome -> Outcome
            end
    end.

run(Module) ->
    ets:insert(?MODULE, {Module, ok, []}),
    Before = persistent_term:get(),
    Limits = #{seconds => ?SECONDS, may_read => true, keeps_processes => true},
    Ending = case pathwise_confine:run(fun Module:'__on_load__'/0, Limits) of
                 {returned, ok} -> ok;
                 Outcome -> pathwise_finding:observed(erlang, Outcome)
             end,
    ets:insert(?MODULE, {Module, Ending, persistent_term:get() -- Before}).

%% The loaded modules whose on_load function did not succeed, and what it did.
-spec stopped() -> [{module(), binary()}].
stopped() ->
    _ = settled(fun() -> {returned, ok} end),
    [{Module, Ending} || {Module, Ending, _} <- ets:tab2list(?MODULE), is_binary(Ending)].

%% Whether the module's on_load function succeeded, and the persistent terms that it stored.
-spec left(module()) -> {boolean(), [{term(), term()}]}.
left(Module) ->
    _ = code:ensure_loaded(Module),
    {not lists:keymember(Module, 1, stopped()),
     [pathwise_print:portable(erlang, Term) || {_, _, Terms} <- ets:lookup(?MODULE, Module),
                                               Term <- Terms]}.
