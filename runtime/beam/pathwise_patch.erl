%% Reloads a module so that its steps go through pathwise_gate: its sends, its calls of the
%% built-ins that use shared state, and each place where a receive times out. The code is
%% changed as bytecode, since distributions strip the debug info of OTP's modules.
%%
%% A module stays patched. The node's own servers are running its old code, which could not be
%% purged, and the gate lets through every process that no schedule holds.
-module(pathwise_patch).
-export([module/2]).
-import(pathwise_defuse, [add_atom/2, add_row/3, change/3, count/1, splice/4]).

%% The tags of operands, in the compact encoding.
-define(NUMBER, 0).
-define(ATOM, 2).
-define(X, 3).
-define(LABEL, 5).
-define(EXTENDED, 7).
-define(TYPED_REGISTER, 16#57).
%% The header of the code, and where in it the number of labels is.
-define(HEADER_BYTES, 20).
-define(LABELS_AT, 12).
%% The gate's call/2 to call/7 are added to the imports, and then its timeout/0 and sleep/0.
-define(ARITIES, [2, 3, 4, 5, 6, 7]).
-define(TIMEOUT, 6).
-define(SLEEP, 7).

-record(patch, {gated :: #{non_neg_integer() => {pos_integer(), pos_integer()}},
                first_import :: non_neg_integer(), send :: {pos_integer(), pos_integer()},
                %% The label of the instruction, if it has one. And for each label at which a
                %% receive has run out of messages, the one at which it looks at them.
                label = none :: non_neg_integer() | none,
                loops = #{} :: #{non_neg_integer() => non_neg_integer()},
                labels :: non_neg_integer()}).

-spec module(module(), fun((mfa()) -> boolean())) -> ok.
module(Module, IsGated) ->
    Image = pathwise_load:image(Module),
    IsDone = persistent_term:get({?MODULE, Module}, false),
    case IsDone orelse Image =:= none orelse lists:member(Module, erlang:pre_loaded()) of
        true -> ok;
        false ->
            persistent_term:put({?MODULE, Module}, true),
            reload(Module, Image, IsGated)
    end.

reload(Module, Image, IsGated) ->
    {ok, _, Original} = beam_lib:all_chunks(Image),
    {ok, {_, [{_, Imports}, {_, Atoms}]}} = beam_lib:chunks(Image, [indexed_imports, atoms]),
    Numbers = maps:from_list([{Atom, Number} || {Number, Atom} <- Atoms]),
    Gated = [{Index - 1, {map_get(Owner, Numbers), map_get(Name, Numbers)}}
             || {Index, Owner, Name, Arity} <- Imports, IsGated({Owner, Name, Arity})],
    {[Gate, Call, Timeout, Sleep, Erlang, Send], Named} =
        lists:mapfoldl(fun atom/2, {Numbers, Original},
                       [pathwise_gate, call, timeout, sleep, erlang, send]),
    Rows = [<<Gate:32, Call:32, Arity:32>> || Arity <- ?ARITIES] ++
        [<<Gate:32, Name:32, 0:32>> || Name <- [Timeout, Sleep]],
    {_, Table} = lists:keyfind("ImpT", 1, Original),
    {_, Code} = lists:keyfind("Code", 1, Original),
    {Header, Body} = split_binary(Code, ?HEADER_BYTES),
    Patch = #patch{gated = maps:from_list(Gated), first_import = count(Table),
                   send = {Erlang, Send},
                   labels = binary:decode_unsigned(binary:part(Header, ?LABELS_AT, 4))},
    {Instructions, Labels} = rewrite(binary_to_list(Body), Patch, []),
    case iolist_to_binary([splice(Header, ?LABELS_AT, 4, <<Labels:32>>) | Instructions]) of
        Code -> ok;
        Patched ->
            Longer = add_row(Table, length(Rows), iolist_to_binary(Rows)),
            load(Module, change("Code", fun(_) -> Patched end,
                                change("ImpT", fun(_) -> Longer end, element(2, Named))))
    end.

atom(Atom, {Numbers, _} = Known) when is_map_key(Atom, Numbers) -> {map_get(Atom, Numbers), Known};
atom(Atom, {Numbers, Chunks}) ->
    {Number, Longer} = add_atom(atom_to_binary(Atom), Chunks),
    {Number, {Numbers, Longer}}.

load(Module, Chunks) ->
    {ok, Image} = beam_lib:build_module(Chunks),
    true = code:unstick_mod(Module),
    case code:soft_purge(Module) andalso code:load_binary(Module, "patched", Image) of
        {module, _} -> ok;
        _ -> pathwise_helper:refuse("~tw could not be reloaded to force the schedule", [Module])
    end.

%% ---- Instructions ----

%% Gives the number of labels too: a receive that takes any message has no loop, and gets one.
rewrite([Opcode | Bytes] = All, #patch{label = Label, labels = Labels} = Patch, Done) ->
    {Name, Arity} = beam_opcodes:opname(Opcode),
    {Operands, Rest} = operands(Arity, Bytes),
    case Name of
        int_code_end -> {lists:reverse(Done, All), Labels};
        loop_rec when Label =:= none ->
            rewrite(All, Patch#patch{label = Labels, labels = Labels + 1},
                    [instruction(label, [encode(?NUMBER, Labels)]) | Done]);
        _ -> rewrite(Rest, past(Name, Operands, Patch), [replace(Name, Operands, Patch) | Done])
    end.

past(label, [Label], Patch) -> Patch#patch{label = value(Label)};
past(line, _, Patch) -> Patch;
past(loop_rec, [Empty, _], #patch{label = Label, loops = Loops} = Patch) ->
    Patch#patch{label = none, loops = Loops#{value(Empty) => Label}};
past(_, _, Patch) -> Patch#patch{label = none}.

replace(send, [], #patch{send = Send} = Patch) -> gated(call_ext, 2, Send, [], Patch);
replace(Call, [Arity, Import | Frame] = Operands, #patch{gated = Gated} = Patch)
  when Call =:= call_ext; Call =:= call_ext_last; Call =:= call_ext_only ->
    case maps:find(value(Import), Gated) of
        {ok, Function} -> gated(Call, value(Arity), Function, Frame, Patch);
        error -> instruction(Call, Operands)
    end;
%% The VM comes to a wait with the mailbox locked, so the gate is asked only once the time is up. It
%% gives [] for another look at the mailbox. A timeout in an X register is lost by then, but only a
%% receive with no clause has one.
replace(wait_timeout, [Label, Timeout] = Operands, Patch) ->
    [instruction(wait_timeout, Operands), instruction(timeout, []) |
     case is_x_register(Timeout) of
         true -> ask(?SLEEP, Patch);
         false -> ask_timeout(Label, Patch)
     end];
%% With `after 0` there is no wait.
replace(timeout, [], #patch{label = Label, loops = Loops} = Patch) when is_map_key(Label, Loops) ->
    [instruction(timeout, []) | ask_timeout(encode(?LABEL, map_get(Label, Loops)), Patch)];
replace(Name, Operands, _) -> instruction(Name, Operands).

ask_timeout(Loop, Patch) ->
    [ask(?TIMEOUT, Patch), instruction(is_ne_exact, [Loop, encode(?X, 0), encode(?ATOM, 0)])].

ask(Row, #patch{first_import = First}) ->
    instruction(call_ext, [encode(?NUMBER, 0), encode(?NUMBER, First + Row)]).

%% The function's module and name follow its arguments.
gated(Call, Arity, {Module, Name}, Frame, #patch{first_import = First}) ->
    [instruction(move, [encode(?ATOM, Module), encode(?X, Arity)]),
     instruction(move, [encode(?ATOM, Name), encode(?X, Arity + 1)]),
     instruction(Call, [encode(?NUMBER, Arity + 2), encode(?NUMBER, First + Arity) | Frame])].

instruction(Name, Operands) -> [beam_opcodes:opcode(Name, length(Operands)) | Operands].

%% ---- Operands, each as its bytes ----

encode(Tag, Number) -> lists:flatten([beam_asm:encode(Tag, Number)]).

value([Byte]) -> Byte bsr 4;
value([High, Low]) -> High bsr 5 bsl 8 bor Low;
value([_ | Bytes]) -> binary:decode_unsigned(list_to_binary(Bytes)).

is_x_register([?TYPED_REGISTER, Register, _]) -> is_x_register(Register);
is_x_register([Byte | _]) -> Byte band 7 =:= ?X.

operands(Count, Bytes) ->
    lists:mapfoldl(fun(_, Rest) -> operand(Rest) end, Bytes, lists:seq(1, Count)).

operand([Byte | Bytes]) when Byte band 7 =:= ?EXTENDED ->
    {Parts, Rest} = extended(Byte bsr 4, Bytes),
    {[Byte | Parts], Rest};
operand([Byte | Rest]) when Byte band 8 =:= 0 -> {[Byte], Rest};
operand([Byte, Low | Rest]) when Byte band 16 =:= 0 -> {[Byte, Low], Rest};
operand([Byte | _] = Bytes) when Byte bsr 5 < 7 -> lists:split(Byte bsr 5 + 3, Bytes);
operand([Byte | Bytes]) ->
    {Size, After} = operand(Bytes),
    {Number, Rest} = lists:split(value(Size) + 9, After),
    {[Byte, Size | Number], Rest}.

%% A float, a list, a list of pairs, a typed register; and a float register or a literal.
extended(0, Bytes) -> lists:split(8, Bytes);
extended(1, Bytes) -> counted(1, Bytes);
extended(3, Bytes) -> counted(2, Bytes);
extended(5, Bytes) -> operands(2, Bytes);
extended(_, Bytes) -> operands(1, Bytes).

counted(Width, Bytes) ->
    {Count, After} = operand(Bytes),
    {Elements, Rest} = operands(Width * value(Count), After),
    {[Count | Elements], Rest}.
