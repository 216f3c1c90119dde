defmodule Values do
  @moduledoc """
  Seeded arguments, by the names that functions.txt uses.

  The order of a map's entries is unspecified if it has over 32 keys or, from OTP 26, several atoms
  as keys. Only `any_map` gives such maps.
  """

  @pieces ["a", "b", "ab", "A", " ", ",", "\n", "é", "e\u0301", "ß", "İ", "日本", "🙂", "0", "%"]

  def make(name), do: value(String.to_atom(name))

  @doc "Something that is probably not valid, and is harmless as a size."
  def wrong,
    do: one_of([:oops, nil, -1, 0, 1.5, "x", <<1::3>>, [], [1 | 2], [:a], {}, {1, 2}, %{}])

  defp value(:count), do: between(0, 5)
  defp value(:index), do: between(-6, 6)
  defp value(:byte), do: between(0, 255)
  defp value(:base), do: one_of([2, 8, 10, 16, 36, 1, 37])
  defp value(:shift), do: one_of([between(-9, 9), between(-70, 70), between(-200, 200)])
  defp value(:days), do: between(-100_000, 1_000_000)
  defp value(:year), do: one_of([1900, 2000, 2024, between(-100, 3000)])
  defp value(:iso_year), do: one_of([value(:year), -9999, -400, 0, 9999, 10_000, -10_000])
  defp value(:month), do: one_of([2, between(0, 13)])
  defp value(:day), do: one_of([between(0, 2), between(28, 32)])

  # Near the first or last day of a calendar, or near the end of a February.
  defp value(:iso_days) do
    march = Date.to_gregorian_days(Date.new!(value(:year), 3, 1))
    one_of([value(:days), march, march, -3_652_059, 3_652_424]) + between(-2, 1)
  end

  defp value(:edge), do: one_of([1, -1]) * 2 ** one_of([8, 27, 32, 53, 59, 60, 63, 64, 100])
  defp value(:near_edge), do: value(:edge) + between(-1, 1)
  defp value(:wide), do: between(-(2 ** 70), 2 ** 70)
  defp value(:integer), do: any_of([:index, :index, :byte, :days, :near_edge, :wide])
  defp value(:round_float), do: between(-12, 12) / one_of([1, 2, 4, 10])
  defp value(:odd_float), do: one_of([0.0, -1 * 0.0, 1.0e308, -1.0e300, 5.0e-324, 1.0e20, 709.9])
  defp value(:float), do: any_of([:round_float, :round_float, :odd_float])
  defp value(:number), do: any_of([:integer, :float])
  defp value(:atom), do: one_of([:a, :b, :c, :ok, nil, true, :é, :日本, Date])
  defp value(:boolean), do: one_of([true, false])

  defp value(:piece), do: one_of(@pieces)
  defp value(:string), do: Enum.join(several(:piece, 8))
  defp value(:noise), do: :erlang.list_to_binary(several(:byte, 7))
  defp value(:bytes), do: any_of([:string, :noise])
  defp value(:bits), do: <<value(:days)::size(between(1, 20))>>
  defp value(:chars), do: String.to_charlist(value(:string))
  defp value(:chardata), do: [value(:string), value(:chars) | value(:string)]
  defp value(:text), do: any_of([:string, :chars, :chardata])
  defp value(:iolist), do: [value(:byte), [value(:bytes)] | value(:bytes)]

  defp value(:address),
    do: spell([~w(http: mailto: a), ~w(//h.org //u@[::1]:80 /x)], ~w(/a /.. %41 + ?q=1 &r #f %z))

  defp value(:numeral),
    do: spell([["", "-", "+"], ~w(1 0 42)], ~w(0 7 9 .5 e3 f 12345678901234567890))

  defp value(:date_text),
    do: spell([~w(2024 1900 -0001 99), ~w(-02 -12 -13), ~w(-01 -29 -31)], [""])

  defp value(:line), do: Enum.join(several(:letter, 7))

  defp value(:letter),
    do: one_of(["a", "a", "b", "b", "A", " ", "\n", "1", "]", "é", "É", "\r", "€"])

  # An atom, so that it stays concrete.
  defp value(:regex) do
    source =
      regex(2) <> one_of(["", "", "", "", "(?<n>b)", "(?<n>a)?(?<m>)", "(", "\\1", "a{,2}"])

    source |> String.slice(0, 255) |> String.to_atom()
  end

  defp value(:regex_flags) do
    flags = ~w(caseless dotall multiline unicode ucp extended ungreedy dollar_endonly anchored)a
    newline = {:newline, one_of(~w(cr crlf anycrlf any)a)}
    for flag <- [:unicode, newline | flags], between(0, 5) == 0, do: flag
  end

  defp value(:regex_options) do
    flags = ~w(global global global notbol noteol notempty notempty_atstart report_errors)a

    groups =
      one_of([:all, :all, :first, :none, :all_but_first, :all_names, [2, 0], ["n", :m], []])

    [{:capture, groups, one_of([:index, :binary, :list])}] ++
      for(flag <- [{:offset, 1}, {:match_limit, 9} | flags], between(0, 7) == 0, do: flag)
  end

  defp value(:modifiers), do: String.to_atom(one_of(["", "u", "i", "s", "iu", "mU", "x", "f"]))

  defp value(:external), do: damage(:erlang.term_to_binary(value(:any), value(:external_options)))
  defp value(:encoded), do: damage(one_of([&Base.encode64/1, &Base.encode16/1]).(value(:noise)))
  defp value(:base64_text), do: encode([&Base.encode64/2, &Base.url_encode64/2])
  defp value(:base32_text), do: encode([&Base.encode32/2, &Base.hex_encode32/2])

  defp value(:decoding),
    do: one_of([[], [padding: false], [ignore: :whitespace], [case: :mixed, padding: false]])

  defp value(:key),
    do: one_of([between(0, 3), between(0, 3) / 1, value(:piece), {between(0, 1)}, :a])

  defp value(:any), do: term(2)
  defp value(:tuple), do: List.to_tuple(several(one_of([:key, :atom, :any]), 4))
  defp value(:table), do: List.to_tuple(several(one_of([:byte, :index, :key]), 9))
  defp value(:list), do: several(one_of([:key, :any]), 7)
  defp value(:ints), do: several(one_of([:index, :count, :integer]), 7)
  defp value(:many), do: for(_ <- 1..between(20, 90), do: between(0, 99))
  defp value(:numbers), do: several(:number, 4)
  defp value(:keys), do: several(:key, 7)
  defp value(:atoms), do: several(:atom, 4)
  defp value(:pieces), do: several(:piece, 3)
  defp value(:strings), do: several(:string, 3)
  defp value(:charlists), do: several(:chars, 3)
  defp value(:lists), do: several(:list, 3)
  defp value(:pairs), do: for(key <- value(:keys), do: {key, term(1)})
  defp value(:string_pairs), do: for(key <- value(:strings), do: {key, any_of([:string, :index])})
  defp value(:keyword), do: for(key <- several(:atom, 6), do: {key, term(1)})
  defp value(:map), do: Map.new(value(:pairs))
  defp value(:large_map), do: Map.new(value(:many) ++ value(:atoms), &{&1, value(:key)})
  defp value(:any_map), do: any_of([:map, :map, :large_map])
  defp value(:range), do: Range.new(value(:index), value(:index), one_of([1, 1, 2, -1]))
  defp value(:enumerable), do: any_of([:list, :range, :map])

  defp value(:date), do: Date.add(~D[1600-02-28], between(0, 200_000))
  defp value(:date_tuple), do: {value(:year), between(0, 13), between(26, 32)}
  defp value(:uri), do: URI.parse(value(:address))

  defp value(:direction), do: one_of([:asc, :desc])
  defp value(:side), do: one_of([:leading, :trailing, :both, :all])
  defp value(:endianness), do: one_of([:big, :little])
  defp value(:casing), do: one_of([:ascii, :greek, :turkic])
  defp value(:normal_form), do: one_of([:nfc, :nfd])
  defp value(:printable_or_valid), do: one_of([:printable, :valid])
  defp value(:global), do: one_of([[], [:global]])
  defp value(:split_options), do: one_of([[trim: true], [parts: 2]])
  defp value(:external_options), do: one_of([[], [minor_version: 2], [compressed: 0]])

  defp value(:integer_formula), do: condition(3, :integer, :integer)
  defp value(:byte_formula), do: condition(4, :byte, :integer)
  defp value(:float_formula), do: condition(3, one_of([:index, :round_float, :float]), :float)
  defp value(:math_formula), do: condition(2, one_of([:index, :days, :round_float]), :math)
  defp value(:rounded_formula), do: condition(2, one_of([:days, :round_float]), :rounded)

  defp value(name) when name in [:test, :truthy, :double, :wrap, :twin], do: subject(name, 1)
  defp value(name) when name in [:add, :both, :until, :pair, :same], do: subject(name, 2)
  defp value(:triple), do: subject(:triple, 3)
  defp value(name), do: apply(BinaryValues, :value, [name])

  defp subject(name, arity), do: Function.capture(Subjects, name, arity)

  defp term(0), do: any_of([:key, :number, :atom, :bytes, :bits])

  defp term(depth) do
    parts = for _ <- 1..between(0, 3)//1, do: term(depth - 1)

    case between(0, 7) do
      0 -> parts
      1 -> List.to_tuple(parts)
      2 -> Map.new(parts, &{value(:key), &1})
      3 -> one_of([parts ++ term(0), value(:chars)])
      _ -> term(0)
    end
  end

  # A formula, often compared with its own value or one next to that.
  defp condition(depth, leaf, family) do
    formula = formula(depth, leaf, family)

    try do
      result = Subjects.calculate(formula)
      near = one_of([result, result + 1, result * 1.0, result * (1 + 2.0 ** -52), value(leaf)])
      operands = Enum.shuffle([formula, if(abs(near) < 2 ** 53, do: near, else: result)])
      one_of([formula, {:erlang, one_of([:<, :>=, :==, :"=:="]), operands}])
    rescue
      ArithmeticError -> formula
    end
  end

  defp formula(0, leaf, _family), do: value(leaf)

  defp formula(depth, leaf, :math) do
    below = formula(between(0, depth - 1), leaf, :math)
    rising = ~w(exp log log2 log10 asin atan sinh tanh asinh acosh atanh erf)a

    one_of([
      {:math, one_of([:acos, :erfc, :cosh, :sin | rising]), [below]},
      {:math, one_of([:pow, :pow, :pow, :atan2, :fmod]), Enum.shuffle([below, value(:index) / 2])}
    ])
  end

  defp formula(depth, leaf, :rounded) do
    whole = {:erlang, one_of(~w(round trunc floor ceil)a), [value(leaf)]}
    below = if depth > 1, do: formula(depth - 1, leaf, :rounded), else: whole
    {:erlang, one_of(~w(+ - * div div)a), Enum.shuffle([below, value(:index)])}
  end

  defp formula(depth, leaf, family) do
    below = fn -> formula(between(0, depth - 1), leaf, family) end

    case {family, between(0, 5)} do
      {:integer, 0} -> {:erlang, one_of([:abs, :bnot, :-]), [below.()]}
      {:integer, 1} -> {:erlang, one_of([:bsl, :bsr]), [below.(), between(-3, 20)]}
      {:integer, _} -> {:erlang, one_of(~w(+ - * div rem band bor bxor)a), [below.(), below.()]}
      # Overflow is not sought where it takes a vast integer to become a float again.
      {:float, 0} when leaf == :float -> {:erlang, one_of([:abs, :-]), [below.()]}
      {:float, 0} -> {:erlang, one_of(~w(abs - round trunc floor ceil float)a), [below.()]}
      {:float, 1} -> {:math, one_of([:sqrt, :floor, :ceil]), [below.()]}
      {:float, _} -> {:erlang, one_of([:+, :-, :*, :/]), [below.(), below.()]}
    end
  end

  # The last digit may have bits to spare, and an ending may make the text invalid.
  defp encode(encoders) do
    text = one_of(encoders).(value(:noise), padding: one_of([true, true, false]))
    String.replace(text, "A=", one_of(["A=", "B="])) <> one_of(["", "", "", "", "B", "=", " "])
  end

  defp damage(<<first, _, rest::binary>> = whole),
    do: one_of([whole, whole, whole, <<first, ?~, rest::binary>>, <<first>>])

  defp damage(whole), do: whole

  defp spell(starts, endings),
    do: Enum.map_join(starts ++ List.duplicate(endings, between(0, 3)), &one_of/1)

  defp several(name, most), do: for(_ <- 1..between(0, most)//1, do: value(name))
  defp any_of(names), do: value(one_of(names))
  defp one_of(choices), do: Enum.at(choices, :rand.uniform(length(choices)) - 1)
  defp between(low, high), do: low + :rand.uniform(high - low + 1) - 1

  defp regex(depth), do: Enum.map_join(0..between(0, 2), fn _ -> regex_piece(depth) end)

  defp regex_piece(depth) do
    quantifier =
      one_of(["", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,3}", "{0,2}?", "*+"])

    case between(0, 3 + 2 * depth) do
      0 ->
        one_of(~w[^ $ \\A \\z \\Z \\b \\B | (?i) (?<=a) (?<!\\w) (.)\\g-1])

      n when n < 4 ->
        one_of(~w(a a b . [ab] [^a] []1] \\w \\s \\x61 [[:upper:]] é \\pL \\R)) <> quantifier

      4 ->
        "(" <> one_of(~w(?= ?!)) <> regex(depth - 1) <> ")"

      5 ->
        "(" <> regex(depth - 1) <> "|" <> regex(depth - 1) <> ")" <> quantifier

      _ ->
        "(" <> one_of(["", "", "?:", "?>"]) <> regex(depth - 1) <> ")" <> quantifier
    end
  end
end
