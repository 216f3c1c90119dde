%% The VM hands a call that meets a breakpoint to the module of this name, which is normally the
%% debugger's. pathwise_defuse sends the calls of two built-ins here too.
-module(int).
-export([eval/3, load_nif/2, prepare_loading/2]).

-spec eval(module(), atom(), [term()]) -> term().
eval(erlang, prepare_loading, [Module, Image]) -> prepare_loading(Module, Image);
eval(supervisor, do_start_child, [_, Child | _]) -> pathwise_start:start_child(Child);
eval(Module, Function, Arguments) -> pathwise_intercept:hit(Module, Function, Arguments).

-spec prepare_loading(module(), binary()) -> term().
prepare_loading(Module, Image) -> pathwise_defuse:prepare(Module, Image).

-spec load_nif(term(), term()) -> term().
load_nif(Path, Information) -> eval(erlang, load_nif, [Path, Information]).
