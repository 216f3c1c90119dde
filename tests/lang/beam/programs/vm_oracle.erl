%% Compiles the interpreter's test programs into the current folder, and records what the real VM
%% makes of them.
-module(vm_oracle).
-export([main/1]).

main([Folder, Name | Variants]) ->
    Source = filename:join(Folder, Name),
    Runs = [run(Source, Variant) || Variant <- Variants],
    Path = [list_to_atom(F) || F <- [code:lib_dir(erts) ++ "/ebin" | code:get_path()], F =/= "."],
    Release = list_to_integer(erlang:system_info(otp_release)),
    ok = file:write_file("oracle", term_to_binary({Release, Path, Runs}, [compressed])),
    halt().

%% The options bring out instructions that optimisation, or a newer compiler, would hide.
options("default") -> [];
options("plain") -> [no_ssa_opt, no_copt, no_postopt, no_bsm_opt, no_recv_opt, compressed];
options("old") ->
    case erlang:system_info(otp_release) of
        "25" -> [r23];
        _ -> [no_type_opt, line_coverage]
    end.

run(Source, Variant) ->
    {ok, Module, Code} = compile:file(Source, [binary, report_errors | options(Variant)]),
    ok = file:write_file(Variant ++ ".beam", Code),
    code:purge(Module),
    {module, Module} = code:load_binary(Module, Variant, Code),
    [{Name, call(Module, Name)} || {Name, 0} <- Module:module_info(exports), Name =/= module_info].

call(Module, Name) ->
    {_, Monitor} = spawn_monitor(fun() -> exit({returned, Module:Name()}) end),
    receive
        {'DOWN', Monitor, _, _, Reason} -> {returned, Value} = Reason, Value
    end.
