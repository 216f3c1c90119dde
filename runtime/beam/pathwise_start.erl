%% The start-up that --start and --setup ask for: reading it, and making it before a real run.
%% step/2 runs in the interpreter too.
-module(pathwise_start).
-export([open/3, omit/1, failure/1, source/1, step/2, runtime/0, specification/1, application_of/1,
         steps/0, unstarted/0, advice/1, silenced/0, omitting/1, start_child/1, applications/0, stop_since/1]).
-export_type([step/0]).
-import(pathwise_helper, [refuse/2, format/2, text/1]).

-type step() :: {application, atom()} | {setup, module()}.
%% As src/lang/beam/start/plan.h describes it.
-type part() :: {child | application, term()}.

%% A gap's text is short.
-define(MOST_ADVISED, 3).

%% ---- Reading the options ----

%% `Modules` are the user's. Gives the plan, and the modules that the interpreter needs for it.
-spec open(pathwise_read:language(), [module()], #{atom() => [binary()]}) ->
          {{[{binary(), step()}], [part()], [{mfa(), term()}]}, [pathwise_load:unit()]}.
open(Language, Modules, #{started := Started, setups := Setups, omitted := Names}) ->
    Applications = [application(Text, Modules) || Text <- Started],
    Needed = with_needed(Applications),
    _ = lists:member(logger, Needed) andalso application:ensure_all_started(logger),
    Units = [pathwise_read:statements(Language, Text, title("--setup", Text)) || Text <- Setups],
    Steps = [{title("--start", atom_to_binary(Name)), {application, Name}} || Name <- Applications]
        ++ [{title("--setup", Text), {setup, Module}}
            || {Text, {Module, _, _}} <- lists:zip(Setups, Units)],
    Unstarted = [Own || Own <- owners(Modules),
                        lists:any(fun has_callback/1, with_needed([Own]) -- Needed)],
    persistent_term:put(?MODULE, #{language => Language, steps => [Step || {_, Step} <- Steps],
                                   setups => Setups, needed => Needed, unstarted => Unstarted,
                                   omitted => []}),
    Omitted = [{Kind, Name} || Name <- [name(Language, Text) || Text <- Names],
                               Kind <- [child | [application || lists:member(Name, Needed)]]],
    Omitted =/= [] andalso omit(Omitted),
    [pathwise_helper:note(assumption, "~ts is not started (--stub)", [Text]) || Text <- Names],
    {{Steps, Omitted, silenced()},
     Units ++ [{Module, <<>>, pathwise_load:image(Module)}
               || Steps =/= [], Module <- [?MODULE, pathwise_boot]]}.

title(Option, Text) -> format("~s ~ts", [Option, hd(string:split(Text, "\n"))]).

application(Text, Modules) ->
    Name = binary_to_atom(string:slice(string:trim(text(Text), leading, ":"), 0, 200)),
    case specification(Name) of
        #{} -> Name;
        {error, {"no such file or directory", File}} ->
            Known = [text(filename:basename(Other, ".app"))
                     || Folder <- code:get_path(), Other <- filelib:wildcard("*.app", Folder)],
            Hint = case {pathwise_helper:suggest(atom_to_binary(Name), Known), owners(Modules)} of
                       {<<>>, []} -> "; without one, start the processes with --setup";
                       {<<>>, [Own | _]} -> ["; your code is in ", atom_to_binary(Own)];
                       {Near, _} -> Near
                   end,
            refuse("--start ~ts: there is no ~ts on the code path~ts", [Text, File, Hint]);
        {error, Cause} -> refuse("--start ~ts: its .app file is not valid: ~0tP", [Text, Cause, 20])
    end.

name(Language, Text) ->
    Its = case Text of
              <<First, _/binary>> when First =:= ${; First =:= $" -> Language;
              _ -> pathwise_read:language(Text)
          end,
    Subject = title("--stub", Text),
    element(1, pathwise_read:value({Its, ?MODULE}, pathwise_read:parse(Its, Text, Subject), Subject)).

%% The applications whose .app files lie beside the modules.
owners(Modules) ->
    Folders = [filename:dirname(File) || Module <- Modules, File <- [code:which(Module)],
                                         is_list(File), filename:extension(File) =:= ".beam"],
    [list_to_atom(filename:rootname(File))
     || Folder <- lists:usort(Folders), File <- filelib:wildcard("*.app", Folder)] -- runtime().

%% This loads them all.
with_needed(Applications) -> with_needed(Applications, []).

with_needed([], Found) -> Found;
with_needed([Application | Rest], Found) ->
    case lists:member(Application, Found) orelse specification(Application) of
        #{applications := Needed} ->
            [application:load(Included)
             || {ok, Its} <- [application:get_key(Application, included_applications)],
                Included <- Its],
            with_needed(Needed ++ Rest, [Application | Found]);
        _ -> with_needed(Rest, Found)
    end.

has_callback(Application) ->
    not lists:member(Application, runtime()) andalso
        application:get_key(Application, mod) =/= {ok, []}.

plan() -> persistent_term:get(?MODULE, #{steps => [], omitted => [], unstarted => []}).

-spec steps() -> [step()].
steps() -> maps:get(steps, plan()).

%% The user's applications that have processes, and that --start does not cover.
-spec unstarted() -> [atom()].
unstarted() -> maps:get(unstarted, plan()).

%% Logs are discarded, so in a start-up these only return what is given here.
-spec silenced() -> [{mfa(), term()}].
silenced() ->
    Logger = [{add_handler, 3}, {add_handlers, 1}, {remove_handler, 1}, {add_primary_filter, 2},
              {remove_primary_filter, 1}, {add_handler_filter, 3}, {remove_handler_filter, 2},
              {set_handler_config, 2}, {set_handler_config, 3}, {update_handler_config, 2},
              {update_handler_config, 3}, {update_formatter_config, 2},
              {update_formatter_config, 3}],
    Reports = [{add_report_handler, 1}, {add_report_handler, 2}, {delete_report_handler, 1},
               {tty, 1}],
    [{{'Elixir.Logger', add_backend, 2}, {ok, none}}, {{'Elixir.Logger', remove_backend, 2}, ok},
     {{'Elixir.Logger', configure_backend, 2}, ok}] ++
        [{{logger, Name, Arity}, ok} || {Name, Arity} <- Logger] ++
        [{{error_logger, Name, Arity}, ok} || {Name, Arity} <- Reports].

%% The start-up as statements of a test.
-spec source(pathwise_read:language()) -> [iodata()].
source(Language) ->
    #{language := Written, setups := Setups} = plan(),
    [[case Language of
          elixir -> "{:ok, _} = Application.ensure_all_started(";
          erlang -> "{ok, _} = application:ensure_all_started("
      end, pathwise_print:value(Language, Application), ")"]
     || {application, Application} <- steps()] ++
        [pathwise_read:block(Language, Text) || Written =:= Language, Text <- Setups].

%% ---- What the interpreter asks ----

%% These count as running from the start.
-spec runtime() -> [atom()].
runtime() -> [kernel, stdlib, compiler, elixir, logger, ex_unit, mix, iex].

-spec specification(atom()) -> map() | {error, term()}.
specification(Application) ->
    case {application:load(Application), application:get_all_key(Application)} of
        {Error, undefined} -> Error;
        {_, {ok, Keys}} ->
            #{applications := Needed} = Facts = maps:from_list(Keys),
            Absent = [Other || Other <- maps:get(optional_applications, Facts, []),
                               code:where_is_file(atom_to_list(Other) ++ ".app") =:= non_existing],
            pathwise_print:portable(erlang, Facts#{applications := Needed -- Absent, modules := []})
    end.

-spec application_of(module()) -> {ok, atom()} | undefined.
application_of(Module) -> application:get_application(Module).

%% The options that may start what a call in these modules has missed. It loads no application,
%% since that would change the settings of real runs.
-spec advice([module()]) -> binary().
advice(Modules) ->
    #{needed := Needed, unstarted := Own} = plan(),
    Others = [Name || Name <- owners(Modules) -- (Own ++ Needed),
                      File <- [code:where_is_file(atom_to_list(Name) ++ ".app")], is_list(File),
                      {ok, Text, _} <- [erl_prim_loader:get_file(File)],
                      re:run(Text, "\\{\\s*mod\\s*,\\s*\\{") =/= nomatch],
    Names = lists:sublist(Own ++ Others, ?MOST_ADVISED),
    text([[["--start ", atom_to_binary(Name), ", or "] || Name <- Names], "--setup"]).

%% Sets the parts that real runs leave out. Gives them back, with the name of the first.
-spec omit([part(), ...]) -> {[part()], binary()}.
omit([{_, First} | _] = Parts) ->
    #{language := Language} = Plan = plan(),
    persistent_term:put(?MODULE, Plan#{omitted := Parts}),
    _ = [begin
             {ok, Keys} = application:get_all_key(Application),
             ok = application:unload(Application),
             Kept = [Pair || {Key, _} = Pair <- Keys, Key =/= mod, Key =/= start_phases],
             ok = application:load({application, Application, Kept})
         end || {application, Application} <- Parts, is_map(specification(Application)),
                has_callback(Application)],
    {Parts, text(pathwise_print:value(Language, First))}.

%% Why a step failed. The class `returned` is that of {error, Reason}.
-spec failure({atom(), term(), list()}) -> binary().
failure({returned, {error, {setup, {returned, Reason}}}, _}) ->
    text(["it returned an error: ", start_failure(Reason)]);
failure({returned, {error, {Application, Reason}}, _}) ->
    Others = [["the application ", atom_to_binary(Application), ": "]
              || not lists:member({application, Application}, steps())],
    text([Others, start_failure(Reason)]);
failure({Class, Reason, Stack}) -> message(Class, Reason, Stack).

start_failure(stopped) -> "it stopped as soon as it had started";
start_failure({"no such file or directory", File}) -> ["there is no ", File, " on the code path"];
start_failure({bad_return, {{Module, _, _}, Value}}) ->
    [pathwise_print:function({Module, start, 2}), " returned ", value(Value)];
start_failure({Reason, {_, start, [normal, _]}}) -> start_failure(Reason);
start_failure({shutdown, {failed_to_start_child, Id, Reason}}) ->
    ["the child ", value(Id), " did not start: ", start_failure(Reason)];
start_failure({'EXIT', Reason}) -> start_failure(Reason);
start_failure({Reason, [{_, _, _, _} | _] = Stack}) -> message(error, Reason, Stack);
start_failure(Reason) -> message(exit, Reason, []).

message(Class, Reason, Stack) ->
    pathwise_finding:message(maps:get(language, plan()), Class, Reason, Stack).

value(Value) -> string:slice(text(pathwise_print:value(maps:get(language, plan()), Value)), 0, 200).

%% ---- Running ----

%% The step's processes may then stay busy for so long before the next step, or the call, begins.
-spec step(step(), non_neg_integer()) -> ok | {error, term()}.
step({setup, Module}, Milliseconds) ->
    case Module:run() of
        {error, Reason} -> {error, {setup, {returned, Reason}}};
        _ -> settle(Milliseconds)
    end;
step({application, Application}, Milliseconds) ->
    Result = application:ensure_all_started(Application),
    settle(Milliseconds),
    case {Result, lists:keymember(Application, 1, application:which_applications())} of
        {{ok, _}, true} -> ok;
        {{ok, _}, false} -> {error, {Application, stopped}};
        {Error, _} -> Error
    end.

%% Waits until the other processes do.
settle(Milliseconds) ->
    receive after 1 -> ok end,
    Busy = [Pid || Pid <- processes(), Pid =/= self(), {_, Status} <- [process_info(Pid, status)],
                   Status =/= waiting],
    case Milliseconds > 0 andalso Busy =/= [] of
        true -> settle(Milliseconds - 1);
        false -> ok
    end.

%% Meanwhile supervisors pass over the children that are omitted.
-spec omitting(fun(() -> Result)) -> Result.
omitting(Work) ->
    Break = fun(IsOn) -> erts_debug:breakpoint({supervisor, do_start_child, '_'}, IsOn) end,
    _ = maps:get(omitted, plan()) =/= [] andalso Break(true),
    try Work()
    after maps:get(omitted, plan()) =/= [] andalso Break(false)
    end.

%% Stands in for supervisor:do_start_child, which takes the record #child{}.
-spec start_child(tuple()) -> tuple().
start_child(Child) ->
    {Id, {Module, Function, Arguments}} = {element(3, Child), element(4, Child)},
    #{omitted := Omitted} = plan(),
    case lists:member({child, Id}, Omitted) orelse lists:member({child, Module}, Omitted) of
        true -> {ok, undefined};
        false -> started(catch apply(Module, Function, Arguments))
    end.

started({ok, Pid} = Result) when is_pid(Pid) -> Result;
started({ok, Pid, _} = Result) when is_pid(Pid) -> Result;
started(ignore) -> {ok, undefined};
started({error, _} = Error) -> Error;
started(Other) -> {error, Other}.

%% Those that have been started, and those that are loaded.
-spec applications() -> {[atom()], [atom()]}.
applications() ->
    Facts = application:info(),
    {[Name || {Name, _} <- proplists:get_value(started, Facts)],
     [Name || {Name, _, _} <- proplists:get_value(loaded, Facts)]}.

%% Once their processes have been killed, so that no callback runs.
-spec stop_since({[atom()], [atom()]}) -> ok.
stop_since({Started, Loaded}) ->
    {StartedNow, LoadedNow} = applications(),
    lists:foreach(fun application:stop/1, StartedNow -- Started),
    lists:foreach(fun application:unload/1, LoadedNow -- Loaded).
