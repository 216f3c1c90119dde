%% Each function fails on some text, unless its name starts with safe_.
-module(compiled).
-export([inside/1, characters/1, offset/2, safe_split/1]).

-spec inside(<<_:24>>) -> nomatch.
inside(Text) ->
    {ok, Pattern} = re:compile("^k(?<v>\\d)$", [caseless, multiline]),
    nomatch = re:run(Text, Pattern, [{capture, [v], list}, notbol, {newline, lf}]),
    nomatch = re:run(Text, Pattern).

-spec characters(char()) -> nomatch.
characters(Code) when Code >= 16#D800, Code =< 16#DFFF -> nomatch;
characters(Code) -> nomatch = re:run([Code], [16#20AC], [unicode, {capture, first, list}]).

-spec offset(<<_:24>>, 1..3) -> nomatch.
offset(Text, Offset) -> nomatch = re:run(Text, "(?<=ab)\\Gc", [{offset, Offset}]).

-spec safe_split(<<_:24>>) -> [binary()].
safe_split(Text) -> [_ | _] = re:split(Text, "(,)|;", [{parts, 2}]).
