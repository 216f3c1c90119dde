%% Records in specs and seeds, a macro from the command line, and a result outside its spec.
%%
%% run: pathwise bugs records.erl --module records --call 'records:area(#box{})' --check-specs -DLIMIT=12 --out out
-module(records).
-export([area/1, half/1, safe/1]).

-record(box, {width = 1 :: 1..9, height = 1 :: 1..9}).

-spec area(#box{}) -> pos_integer().
area(#box{width = Width, height = Height}) when Width + Height < ?LIMIT -> Width * Height. % finds: function_clause

-spec half(pos_integer()) -> pos_integer().
half(Number) -> Number div 2. % finds: returns 0

-spec safe(Day) -> calendar:daynum() when Day :: 0..6.
safe(Day) -> Day + 1.
