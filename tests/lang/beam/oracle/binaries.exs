defmodule BinaryValues do
  @moduledoc "Seeded arguments for the built-ins on binaries and text."

  import Enum, only: [random: 1]
  import Values, only: [make: 1]

  @codes [0, 0x41, 0x7F, 0x80, 0xFF, 0x100, 0x7FF, 0x800, 0xD7FF, 0xD800, 0xDFFF, 0xE000, 0xFFFF]
  @utf8_edges [0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xED, 0xF0, 0xF4, 0xF5]

  def value(:build), do: Segments.request(:build)
  def value(:match), do: Segments.request(:match)

  def value(:code), do: random(@codes ++ [0x10000, 0x1F642, 0x10FFFF, 0x110000, -1])
  def value(:edge_bytes), do: :erlang.list_to_binary(several(4, fn -> random(@utf8_edges) end))
  def value(:damaged), do: make("piece") <> value(:edge_bytes)
  def value(:bitstring), do: <<make("noise")::binary, make("bits")::bits>>
  def value(:any_bits), do: make(random(~w(bytes bits bitstring)))
  def value(:bit_list), do: [make("any_bits"), [make("index"), []] | make("any_bits")]
  def value(:encoding), do: random([:utf8, :unicode, :latin1])
  def value(:wide_encoding), do: random([:utf16, {:utf16, :little}, :utf32])
  def value(:characters), do: characters(2)

  def value(:cut_string) do
    text = make("string")
    {front, back} = :erlang.split_binary(text, random(0..byte_size(text)))
    random([[front, back], [[front], [] | back], [front], [front, ?a], [front, "a", ?b]])
  end

  def value(:haystack), do: Enum.join(several(9, fn -> random(~w(a a b c)) end))
  def value(:needle), do: random(~w(a b c aa ab ba abc aab))
  def value(:needles), do: random([value(:needle), several(3, fn -> value(:needle) end)])
  def value(:haystacks), do: several(3, fn -> "a" <> value(:haystack) <> "b" end)
  def value(:extent), do: {random(-1..5), random(-3..4)}
  def value(:scope), do: [scope: value(:extent)]

  def value(:cuts),
    do: Enum.take_random([:global, :trim, :trim_all | value(:scope)], random(1..3))

  def value(:fraction), do: (:rand.uniform() - 0.5) * :math.pow(2, random(-30..30))
  def value(:power), do: :math.pow(random([2, 10]), random(-300..300))
  def value(:decimal), do: random(-99999..99999) / :math.pow(10, random(-3..9))
  def value(:any_float), do: make(random(~w(float fraction power decimal)))

  def value(:float_style) do
    digits = random([-1, 0, 0, 1, 2, 3, 15, 18, 19, 30, 249, 253, 254])
    Enum.take_random([:short, :compact, decimals: digits, scientific: digits], random(1..2))
  end

  def value(:float_text) do
    parts = [["", "", "-", "+"], ["0", "12", "9007199254740993", ""], [".", ".", ".", ",", ""]]
    endings = ["", "", "e3", "E-7", "e+22", "e-330", "e309", "e", "e-", "x", <<0>>]
    Enum.map_join(parts ++ [["0", "5", "125", "1", ""], endings], &random/1)
  end

  def value(:digits),
    do:
      random(["", "", "-", "+"]) <> Enum.join(several(4, fn -> random(~w(0 1 1 9 a F z @ `)) end))

  def value(:float_chars), do: String.to_charlist(value(:float_text))
  def value(:digit_chars), do: String.to_charlist(make(random(~w(digits numeral))))
  def value(:name), do: random([make("string"), value(:damaged), long_name()])
  def value(:name_chars), do: random([make("chars"), [value(:code)], to_charlist(long_name())])
  def value(:old_name), do: random(["ok", "é", "not an atom on any system", <<255, 1, 254>>])
  def value(:checksum), do: random([0, 1, 0x12345678, 0xFFF0FFF0, 2 ** 32])

  defp long_name, do: String.duplicate(random(["a", "é"]), random(255..256))

  defp characters(0), do: make(random(~w(string string code byte chars damaged)))
  defp characters(depth), do: several(3, fn -> characters(random(0..(depth - 1))) end)

  defp several(most, make), do: for(_ <- 1..random(0..most)//1, do: make.())
end
