defmodule Subjects do
  @moduledoc "Functions that the differential test passes as arguments, or calls."

  def test(x), do: rem(x, 2) == 0
  def truthy({_key, value}), do: is_number(value)
  def double(x), do: x * 2
  def wrap(x), do: [x]
  def twin(x), do: {x, [x]}
  def add(x, y), do: x + y
  def both(x, sum), do: {x * 2, x + sum}
  def until(x, sum), do: if(x < 3, do: {:cont, x + sum}, else: {:halt, sum})
  def pair(key, value), do: key < value
  def same(key, value), do: is_integer(key) and {true, [value]}
  def triple(x, y, z), do: {x, y, z}

  def calculate({module, name, operands}),
    do: apply(module, name, Enum.map(operands, &calculate/1))

  def calculate(number), do: number

  # An offset past the end can kill the caller.
  defp padded(text, options),
    do: if(:lists.keymember(:offset, 1, options), do: "a" <> text, else: text)

  def search(text, source, flags, options),
    do: :re.run(padded(text, options), Atom.to_string(source), flags ++ options)

  def search_compiled(text, source, flags, options) do
    with {:ok, pattern} <- :re.compile(Atom.to_charlist(source), [:unicode | flags]),
         do: :re.run([padded(text, options)], pattern, options)
  end

  def rewrite(text, source, flags) do
    source = Atom.to_string(source)

    {:re.replace(text, source, "<&\\1>", [:global, {:return, :binary} | flags]),
     :re.split(text, source, [{:return, :list} | flags])}
  end

  def use_regex(text, source, modifiers) do
    with {:ok, regex} <- Regex.compile(Atom.to_string(source), Atom.to_string(modifiers)) do
      {Regex.scan(regex, text), Regex.named_captures(regex, text), String.split(text, regex),
       String.replace(text, regex, "<\\0>")}
    end
  end

  def compare_with_itself(x) do
    copy = rebuild(x)
    {x === copy, x == copy, x < copy, [x, 1] < [copy, 2], %{x => 1} == %{copy => 1.0}}
  end

  # Comprehensions over maps and ordered iterators came with OTP 26.
  def iterate(map) do
    if function_exported?(:maps, :iterator, 2) do
      ordered = :maps.to_list(apply(:maps, :iterator, [map, :reversed]))
      {ordered, Enum.sort(drain(apply(:erts_internal, :mc_iterator, [map])))}
    else
      Enum.sort(drain(:maps.iterator(map)))
    end
  end

  def churn(added, removed) do
    map = Enum.reduce(added, %{}, &Map.update(&2, &1, 1, fn count -> count + 1 end))
    left = Enum.reduce(removed, map, &Map.delete(&2, &1))
    {map, left, Enum.sort(left), :maps.fold(fn _, count, sum -> count + sum end, 0, map)}
  end

  defp drain(iterator) do
    case :maps.next(iterator) do
      {key, value, next} -> [{inspect(key), value} | drain(next)]
      :none -> []
    end
  end

  # Every version is kept, and is extended twice, since appending writes in place.
  def append_all([first, [number, _] | last]) do
    Enum.scan([last, <<number::3>>, first, last], first, fn piece, bits ->
      longer = <<bits::bits, piece::bits>>
      <<bits::bits, number::5, longer::bits>>
    end)
  end

  def compare_bits(a, b),
    do: {a === b, a < b, b < a, <<a::bits, b::bits>> <= <<b::bits, a::bits>>}

  def compiled_split(text, needles), do: :binary.split(text, :binary.compile_pattern(needles))

  def slice_ends(text, front, back) do
    middle = binary_part(text, front, byte_size(text) - front - back)
    {middle, middle < text, middle <> "." == text, :binary.split(middle, "b")}
  end

  defp rebuild([head | tail]), do: [rebuild(head) | rebuild(tail)]
  defp rebuild(x) when is_tuple(x), do: x |> Tuple.to_list() |> rebuild() |> List.to_tuple()
  defp rebuild(x) when is_map(x), do: x |> Map.to_list() |> rebuild() |> Map.new()
  defp rebuild(x) when is_number(x), do: -x * -1
  defp rebuild(x), do: x
end
