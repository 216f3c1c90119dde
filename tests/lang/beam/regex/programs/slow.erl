%% All the cost of these is inside a regular expression.
-module(slow).
-export([links/1, header/1]).

-spec links(binary()) -> term().
links(Text) -> re:run(Text, <<"<a\\s+href=\"(.*?)\">">>, [global, dotall]).

-spec header(binary()) -> term().
header(<<"Disposition: ", Value/binary>>) -> re:run(Value, <<"^attachment; name=(\\w+ ?)+;">>);
header(_) -> nomatch.
