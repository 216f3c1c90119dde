%% The VM hands a call that meets a breakpoint to the module of this name, which is normally the
%% debugger's.
-module(int).
-export([eval/3]).

-spec eval(module(), atom(), [term()]) -> term().
eval(Module, Function, Arguments) -> pathwise_intercept:hit({Module, Function, length(Arguments)}).
