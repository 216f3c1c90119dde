%% Turns the user's files into loaded modules, and finds any module's code.
-module(pathwise_load).
-export([files/2, add_paths/1, code_path/0, configure/1, environment/0, install/3, generate/1,
         kind/1, library/1, image/1, chunks/2, forms/1, read/1, name/1]).
-export_type([unit/0]).
-import(pathwise_helper, [refuse/2, text/1]).

%% A module, the source file to show for it, and its code: in memory, or on the code path.
-type unit() :: {module(), binary(), binary() | on_path}.

%% Flags are -I and -D, each joined to its value.
-spec files([binary()], [binary()]) -> [unit()].
files(Files, Flags) ->
    Of = fun(Kind) -> [File || File <- Files, kind(File) =:= Kind] end,
    Compiled = lists:flatmap(fun folder/1, Of(folder)) ++ lists:map(fun beam/1, Of(beam)),
    Units = Compiled ++ [erlang(File, Flags) || File <- Of(erlang)] ++
        pathwise_elixir:compile(Of(elixir)),
    Names = [Module || {Module, _, _} <- Units],
    case Names -- lists:usort(Names) of
        [] -> Units;
        [Twice | _] ->
            [First, Second | _] = [Source || {Module, Source, _} <- Units, Module =:= Twice],
            refuse("~ts: the module ~tw is also defined by ~ts", [Second, Twice, First])
    end.

-spec kind(binary()) -> folder | beam | erlang | elixir.
kind(File) ->
    case {filelib:is_dir(File), string:lowercase(text(filename:extension(File)))} of
        {true, _} -> folder;
        {_, <<".beam">>} -> beam;
        {_, <<".erl">>} -> erlang;
        _ -> elixir
    end.

-spec read(binary()) -> binary().
read(File) ->
    case file:read_file(File) of
        {ok, Bytes} -> Bytes;
        {error, Cause} -> refuse("~ts: cannot read: ~ts", [text(File), file:format_error(Cause)])
    end.

%% A file's name as the compilers and the code server want it.
-spec name(binary()) -> string().
name(File) -> [_ | _] = unicode:characters_to_list(text(File)).

%% ---- Compiled code ----

%% Modules are loaded from the path when they are called, so that a consolidated protocol wins.
folder(Folder) ->
    Beams = filelib:wildcard("*.beam", name(Folder)),
    Beams =/= [] orelse refuse("~ts: no .beam files in this folder", [text(Folder)]),
    Files = [filename:join(Folder, Beam) || Beam <- Beams],
    [erlang:append_element(inspect(File, read(File)), on_path) || File <- Files].

%% The modules beside it are likely to be the ones that it calls.
beam(File) ->
    Image = read(File),
    {Module, Source} = inspect(File, Image),
    _ = code:add_pathz(filename:absname(name(filename:dirname(File)))),
    install(Module, File, Image),
    {Module, Source, Image}.

inspect(File, Image) ->
    try beam_lib:all_chunks(Image) of
        {ok, Module, Chunks} ->
            check_instructions(File, lists:keyfind("Code", 1, Chunks)),
            {Module, source(File, Image)};
        {error, beam_lib, Cause} when element(1, Cause) =:= not_a_beam_file ->
            refuse("~ts: not a .beam file", [text(File)]);
        _ -> damaged(File)
    catch
        error:_ -> damaged(File)
    end.

-spec damaged(binary()) -> no_return().
damaged(File) -> refuse("~ts: the .beam file is truncated or damaged", [text(File)]).

check_instructions(File, {_, Code}) ->
    Highest = binary:decode_unsigned(binary:part(Code, 8, 4)),
    try beam_opcodes:opname(Highest)
    catch
        error:_ ->
            refuse("~ts: it uses instruction ~b, from a newer OTP than the ~s on PATH",
                   [text(File), Highest, erlang:system_info(otp_release)])
    end;
check_instructions(File, _) -> damaged(File).

source(File, Image) ->
    try
        {ok, {_, [{_, Facts}]}} = beam_lib:chunks(Image, [compile_info]),
        {source, Source} = lists:keyfind(source, 1, Facts),
        {ok, Here} = file:get_cwd(),
        case string:prefix(Source, Here ++ "/") of
            nomatch -> text(Source);
            Relative -> text(Relative)
        end
    catch
        error:_ -> text(File)
    end.

%% A module of OTP, Elixir or a dependency, to be counted as the user's.
-spec library(module()) -> unit().
library(Module) ->
    {_, Image, File} = code:get_object_code(Module),
    case filelib:find_source(File) of
        {ok, Source} -> {Module, text(Source), Image};
        _ -> {Module, source(text(File), Image), Image}
    end.

-spec install(module(), binary(), binary()) -> ok.
install(Module, File, Image) ->
    persistent_term:put({?MODULE, Module}, Image),
    true = code:unstick_mod(Module),
    _ = code:purge(Module),
    case code:load_binary(Module, name(File), Image) of
        {module, _} -> ok;
        {error, Cause} ->
            refuse("~ts: Erlang/OTP ~s cannot load it (~w)",
                   [text(File), erlang:system_info(otp_release), Cause])
    end.

%% Compiles and loads a module of our own making.
-spec generate([erl_parse:abstract_form()]) -> unit().
generate(Forms) ->
    {ok, Module, Image} = compile:noenv_forms(Forms, [binary, export_all]),
    install(Module, <<"generated">>, Image),
    {Module, <<>>, Image}.

-spec image(module()) -> binary() | none.
image(Module) ->
    case persistent_term:get({?MODULE, Module}, none) of
        none ->
            case code:get_object_code(Module) of
                {_, Image, _} -> Image;
                error -> none
            end;
        Image -> Image
    end.

%% The chunks of a module's code, or none at all if the module or one of them is missing.
-spec chunks(module(), [atom() | string()]) -> [{atom() | string(), term()}].
chunks(Module, Names) ->
    Image = image(Module),
    case is_binary(Image) andalso (catch beam_lib:chunks(Image, Names)) of
        {ok, {_, Chunks}} -> Chunks;
        _ -> []
    end.

%% A module's attributes at least, or none without debug info.
-spec forms(module()) -> [tuple()] | none.
forms(Module) ->
    case chunks(Module, [debug_info]) of
        [{_, {_, _, {elixir_v1, _, Specs}}}] -> Specs;
        [{_, {_, erl_abstract_code, {Forms, _}}}] when is_list(Forms) -> Forms;
        _ -> installed_forms(Module)
    end.

%% Distributions strip OTP's modules, but often ship their sources.
installed_forms(Module) ->
    try
        File = code:where_is_file(atom_to_list(Module) ++ ".beam"),
        true = lists:prefix(code:root_dir(), File),
        {ok, Source} = filelib:find_source(File),
        {ok, Forms} =
            pathwise_intercept:lifted(fun() -> epp:parse_file(Source, includes(Source), []) end),
        Forms
    catch
        error:_ -> none
    end.

%% ---- Erlang sources ----

erlang(File, Flags) ->
    Options = [binary, debug_info, return_errors, {source, name(File)}],
    case compile:forms(preprocess(File, Flags), Options) of
        {ok, Module, Image} ->
            install(Module, File, Image),
            {Module, text(File), Image};
        {error, [{Where, [{Location, Reporter, Cause} | _]} | _], _} ->
            refuse("~ts:~ts ~ts", [Where, line(Location), Reporter:format_error(Cause)]);
        _ -> refuse("~ts: it does not compile without warnings, as it asks to", [text(File)])
    end.

line({Line, _}) -> line(Line);
line(Line) when is_integer(Line) -> [integer_to_list(Line), $:];
line(_) -> "".

preprocess(File, Flags) ->
    Bytes = read(File),
    {ok, Device} = file:open(File, [read]),
    {ok, _} = file:position(Device, case Bytes of <<16#FEFF/utf8, _/binary>> -> 3; _ -> 0 end),
    Options = [{fd, Device}, {name, name(File)}, {location, {1, 1}},
               {default_encoding, case text(Bytes) of Bytes -> utf8; _ -> latin1 end},
               {includes, [name(Folder) || <<"-I", Folder/binary>> <- Flags] ++
                includes(name(File))},
               {macros, [macro(Macro) || <<"-D", Macro/binary>> <- Flags]}],
    case epp:open(Options) of
        {ok, Preprocessor} ->
            Forms = epp:parse_file(Preprocessor),
            ok = epp:close(Preprocessor),
            Forms;
        {error, Cause} -> refuse("~ts: ~ts", [text(File), epp:format_error(Cause)])
    end.

includes(Source) ->
    Folder = filename:dirname(Source),
    [".", Folder, filename:join([Folder, "..", "include"])].

macro(Text) ->
    case string:split(name(Text), "=") of
        [Name] -> list_to_atom(Name);
        [Name, Value] ->
            try
                {ok, Tokens, _} = erl_scan:string(Value ++ "."),
                {ok, Term} = erl_parse:parse_term(Tokens),
                {list_to_atom(Name), Term}
            catch
                error:_ -> refuse("-D~ts: the value is not an Erlang term", [text(Text)])
            end
    end.

%% ---- The running system ----

%% The first folder ends up first on the path.
-spec add_paths([binary()]) -> ok.
add_paths(Folders) ->
    [refuse("~ts: no such folder of .beam files", [text(Folder)])
     || Folder <- Folders, not filelib:is_dir(Folder)],
    code:add_pathsa([filename:absname(name(Folder)) || Folder <- lists:reverse(Folders)]).

-spec code_path() -> [binary()].
code_path() -> [text(Folder) || Folder <- code:get_path(), Folder =/= pathwise_helper:folder()].

%% The file holds [{Application, [{Key, Value}]}], as an external term or as a sys.config's text.
-spec configure(binary()) -> ok.
configure(File) ->
    Bytes = read(File),
    try
        {ok, [Settings]} = case Bytes of
                               <<131, _/binary>> -> {ok, [binary_to_term(Bytes)]};
                               _ -> file:consult(File)
                           end,
        _ = [application:load(Application) || {Application, _} <- Settings],
        application:set_env([Setting || {Application, _} = Setting <- Settings,
                                        Application =/= kernel], [{persistent, true}])
    catch
        error:_ -> refuse("~ts: not a list of {Application, [{Key, Value}]}", [text(File)])
    end.

-spec environment() -> [{atom(), [{atom(), term()}]}].
environment() ->
    Rows = ets:match(ac_tab, {{env, '$1', '$2'}, '$3'}),
    Loaded = [Application || {Application, _, _} <- application:loaded_applications()],
    [{Application, [{Key, Value} || [Owner, Key, Value] <- Rows, Owner =:= Application]}
     || Application <- lists:usort(Loaded ++ lists:map(fun hd/1, Rows))].
