%% The VM hands a call that meets a breakpoint to the module of this name, which is normally the
%% debugger's. pathwise_defuse sends calls of erlang:load_nif/2 here too.
-module(int).
-export([eval/3, load_nif/2]).

-spec eval(module(), atom(), [term()]) -> term().
eval(erlang, prepare_loading, [Module, Image]) -> pathwise_defuse:prepare(Module, Image);
eval(Module, Function, Arguments) -> pathwise_intercept:hit(Module, Function, Arguments).

-spec load_nif(term(), term()) -> term().
load_nif(Path, Information) -> eval(erlang, load_nif, [Path, Information]).
