%% Keeps the loading of a module from running its code. The VM would call an on_load function by
%% itself, and no breakpoint stops erlang:load_nif/2, so each image is changed on its way in: the
%% on_load function becomes the export '__on_load__'/0, and load_nif/2 is imported from `int`.
%%
%% This may run inside the code server, so it may call only modules that are loaded already.
-module(pathwise_defuse).
-export([start/2, prepare/2]).
%% For pathwise_patch, which changes images too.
-export([add_atom/2, add_row/3, change/3, count/1, splice/4]).

-type chunks() :: [{string(), binary()}].

%% In the compact encoding of operands, a number takes one to three bytes.
-define(OPERAND, "(.{1,3}?)").
%% The instructions func_info (of this module, with arity 0), label and on_load.
-define(ON_LOAD, "\\x02\\x12" ?OPERAND "\\x00\\x01" ?OPERAND "\\x95").

%% Trusted modules are loaded as they are. `Postponed` is told of each on_load function put off.
-spec start([module()], fun((module()) -> term())) -> ok.
start(Trusted, Postponed) ->
    ok = code:ensure_modules_loaded([beam_lib, binary, maps, re]),
    persistent_term:put(?MODULE, {maps:from_keys(Trusted, true), Postponed}),
    _ = list_to_integer(erlang:system_info(otp_release)) >= 26 andalso redirect_callers(),
    1 = erts_debug:breakpoint({erlang, prepare_loading, 2}, true),
    ok.

%% From OTP 26 the process that wants a module prepares it. A breakpoint goes through that process's
%% error handler, and the one of Elixir's compiler would crash the VM.
redirect_callers() ->
    {_, Image, _} = code:get_object_code(code),
    {ok, Redirected} = beam_lib:build_module(redirect(prepare_loading, Image)),
    {module, code} = erlang:load_module(code, Redirected).

%% Stands in for erlang:prepare_loading/2.
-spec prepare(module(), binary()) -> term().
prepare(Module, Packed) ->
    {Trusted, Postponed} = persistent_term:get(?MODULE),
    Image = unpacked(Packed),
    case erts_internal:prepare_loading(Module, Image) of
        {error, _} = Error -> Error;
        Prepared when is_map_key(Module, Trusted) -> Prepared;
        Prepared ->
            HasOnLoad = erlang:has_prepared_code_on_load(Prepared),
            case {HasOnLoad, binary:match(Image, <<"load_nif">>)} of
                {false, nomatch} -> Prepared;
                {false, _} -> first_harmless(Module, [redirect(load_nif, Image)]);
                {true, _} ->
                    Harmless = first_harmless(Module, without_on_load(redirect(load_nif, Image))),
                    _ = is_tuple(Harmless) orelse Postponed(Module),
                    Harmless
            end
    end.

unpacked(Image) ->
    try zlib:gunzip(Image)
    catch error:_ -> Image
    end.

first_harmless(_, []) -> {error, badfile};
first_harmless(Module, [Chunks | Others]) ->
    {ok, Image} = beam_lib:build_module(Chunks),
    Prepared = erts_internal:prepare_loading(Module, Image),
    case is_tuple(Prepared) orelse erlang:has_prepared_code_on_load(Prepared) of
        true -> first_harmless(Module, Others);
        false -> Prepared
    end.

%% Makes the calls of erlang:Name/2 go to int:Name/2.
-spec redirect(atom(), binary()) -> chunks().
redirect(Name, Image) ->
    {ok, _, Original} = beam_lib:all_chunks(Image),
    {ok, {_, [{_, Imports}]}} = beam_lib:chunks(Image, [indexed_imports]),
    {Int, Chunks} = add_atom(<<"int">>, Original),
    Redirect = fun(Index, Table) -> splice(Table, 4 + 12 * (Index - 1), 4, <<Int:32>>) end,
    Indexes = [Index || {Index, erlang, Its, 2} <- Imports, Its =:= Name],
    change("ImpT", fun(Table) -> lists:foldl(Redirect, Table, Indexes) end, Chunks).

%% Other bytes of the code may look like the instruction, so there is a version for each match.
-spec without_on_load(chunks()) -> [chunks()].
without_on_load(Original) ->
    {Name, Chunks} = add_atom(<<"__on_load__">>, Original),
    {_, Code} = lists:keyfind("Code", 1, Chunks),
    Export = fun(At, Size) ->
                 Label = operand(binary:bin_to_list(Code, At, Size)),
                 fun(Table) -> add_row(Table, 1, <<Name:32, 0:32, Label:32>>) end
             end,
    [change("Code", fun(_) -> splice(Code, At + Size, 1, <<>>) end,
            change("ExpT", Export(At, Size), Chunks))
     || {match, Matches} <- [re:run(Code, ?ON_LOAD, [global, dotall])],
        [_, _, {At, Size}] <- Matches].

operand([Byte]) -> Byte bsr 4;
operand([High, Low]) -> High bsr 5 bsl 8 bor Low;
operand([_, High, Low]) -> High bsl 8 bor Low.

%% From OTP 28 the count is negative, and lengths are in the compact encoding.
-spec add_atom(binary(), chunks()) -> {pos_integer(), chunks()}.
add_atom(Name, Chunks) ->
    {_, Table} = lists:keyfind("AtU8", 1, Chunks),
    {Step, Length} = case binary:first(Table) < 128 of
                         true -> {1, byte_size(Name)};
                         false -> {-1, byte_size(Name) bsl 4}
                     end,
    Longer = add_row(Table, Step, <<Length, Name/binary>>),
    {Step * count(Longer) band 16#FFFFFFFF, change("AtU8", fun(_) -> Longer end, Chunks)}.

-spec count(binary()) -> non_neg_integer().
count(Table) -> binary:decode_unsigned(binary:part(Table, 0, 4)).

-spec add_row(binary(), integer(), binary()) -> binary().
add_row(Table, Step, Row) ->
    splice(<<Table/binary, Row/binary>>, 0, 4, <<(count(Table) + Step):32>>).

-spec splice(binary(), non_neg_integer(), non_neg_integer(), binary()) -> binary().
splice(Bytes, At, Size, New) ->
    iolist_to_binary([binary:part(Bytes, 0, At), New,
                      binary:part(Bytes, At + Size, byte_size(Bytes) - At - Size)]).

-spec change(string(), fun((binary()) -> binary()), chunks()) -> chunks().
change(Name, Change, Chunks) ->
    [{Its, case Its of Name -> Change(Bytes); _ -> Bytes end} || {Its, Bytes} <- Chunks].
