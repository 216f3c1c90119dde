-module(documented).
-doc("1> Width = 4.\n4\n2> documented:cells(Width,\n     2).\n2").
-export([cells/2]).

cells(Width, Size) -> Width div Size.
