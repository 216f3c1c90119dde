defmodule Segments do
  @moduledoc """
  Seeded programs in the bit syntax. For each random list of segments, the module `generated` has a
  function that builds it, and one that tries to match it among two others.
  """

  @shapes 120

  @doc "Compiles and loads the module, and returns its code."
  def compile do
    shapes = List.to_tuple(for _ <- 1..@shapes, do: shape())
    :persistent_term.put(__MODULE__, shapes)
    indexes = 0..(@shapes - 1)

    sources = [
      "-module(generated).",
      "-export([run/1]).",
      "run({Name, Index, Sizes, Data}) -> run(Name, Index, Sizes, Data).",
      Enum.map_join(indexes, ";\n", &dispatch/1) <> "."
      | Enum.flat_map(indexes, &[builder(&1, elem(shapes, &1)), matcher(&1, shapes)])
    ]

    {:ok, :generated, code} = :compile.forms(Enum.map(sources, &parse/1))
    {:module, _} = :code.load_binary(:generated, ~c"generated", code)
    code
  end

  @doc "An argument for `generated:run/1`."
  def request(name) do
    index = :rand.uniform(@shapes) - 1
    sizes = {size(), size()}
    values = for segment <- elem(:persistent_term.get(__MODULE__), index), do: fill(segment)
    build = {:build, index, sizes, List.to_tuple(values)}
    if name == :build, do: build, else: {:match, index, sizes, subject(build)}
  end

  defp subject(build) do
    bits = apply(:generated, :run, [build])
    kept = max(bit_size(bits) - Enum.random([1, 8, 16]), 0)
    flipped = :rand.uniform(max(bit_size(bits), 1)) - 1

    case {:rand.uniform(8), bits} do
      {1, <<front::bits-size(kept), _::bits>>} -> front
      {2, _} -> <<bits::bits, Values.make("byte")>>
      {3, <<a::bits-size(flipped), bit::1, b::bits>>} -> <<a::bits, 1 - bit::1, b::bits>>
      _ -> bits
    end
  rescue
    ArgumentError -> for _ <- 1..:rand.uniform(30), into: "", do: <<Values.make("byte")>>
  end

  defp size, do: Enum.random([0, 1, 2, 2, 3, 4, 8, 8, 16, 16, 32, 64, 67, -1, :a])

  defp fill({_, _, literal}) when literal != nil, do: nil
  defp fill({"integer" <> _, _, _}), do: Values.make("integer")
  defp fill({"float" <> _, _, _}), do: Values.make(Enum.random(~w(float fraction index)))
  defp fill({"utf" <> _, _, _}), do: Values.make("code")
  defp fill({_, "", _}), do: Values.make(Enum.random(~w(bytes bytes bytes bits)))
  defp fill(_), do: Values.make("noise") <> "a longer binary, that has most sizes"

  # ---- Shapes: lists of {type, size, literal or nil} ----

  defp shape do
    ending = Enum.random([nil, nil, "binary", "bits", "binary-unit:3", "binary-unit:16"])
    for(_ <- 1..:rand.uniform(4), do: segment()) ++ if(ending, do: [{ending, "", nil}], else: [])
  end

  defp segment do
    order = Enum.random(~w(big little native))
    unit = Enum.random([1, 1, 1, 8, 3])
    integer = "integer-#{order}-#{Enum.random(~w(signed unsigned))}-unit:#{unit}"
    width = Enum.random(~w(:0 :1 :3 :8 :8 :12 :16 :32 :59 :61 :64 :65 :128 :131 :200 :A :B))

    case :rand.uniform(10) do
      1 -> {"float-#{order}", Enum.random(~w(:16 :16 :32 :64 :A)), nil}
      2 -> {Enum.random(["utf8", "utf8", "utf16-#{order}", "utf32-#{order}"]), "", nil}
      3 -> {"binary-unit:#{Enum.random([1, 8])}", Enum.random(~w(:0 :2 :9 :A :B)), nil}
      4 -> {"utf8", "", Enum.random([~s("ab"), "8364", ~s("a long literal")])}
      5 -> {integer, width, Enum.random(~w(0 1 5))}
      _ -> {integer, width, nil}
    end
  end

  # ---- Source ----

  defp dispatch(index) do
    "run(build, #{index}, {A, B}, X) -> build#{index}(A, B, X);" <>
      "run(match, #{index}, {A, B}, X) -> match#{index}(X, A, B)"
  end

  defp builder(index, shape) do
    "build#{index}(A, B, {#{Enum.join(names(shape), ",")}}) -> #{pattern(shape, names(shape))}."
  end

  defp matcher(index, shapes) do
    clauses =
      for other <- Enum.shuffle([index, :rand.uniform(@shapes) - 1, :rand.uniform(@shapes) - 1]) do
        shape = elem(shapes, other)
        names = for name <- names(shape), do: Enum.random([name, name, name, "_"])
        bound = for {{_, _, nil}, "V" <> _ = name} <- Enum.zip(shape, names), do: name
        "#{pattern(shape, names)} -> {#{other}, [#{Enum.join(bound, ",")}]}; "
      end

    "match#{index}(X, A, B) -> case X of #{clauses} <<Rest/bits>> -> Rest end."
  end

  defp names(shape), do: for(i <- 1..length(shape), do: "V#{i}")

  defp pattern(shape, names) do
    segments =
      for {{type, size, literal}, name} <- Enum.zip(shape, names),
          do: "#{literal || name}#{size}/#{type}"

    "<<#{Enum.join(segments, ", ")}>>"
  end

  defp parse(source) do
    {:ok, tokens, _} = :erl_scan.string(String.to_charlist(source))
    {:ok, form} = :erl_parse.parse_form(tokens)
    form
  end
end
