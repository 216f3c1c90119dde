defmodule ExCuter.JSON do
  @moduledoc false
  # Reads the engine's own results. Elixir has no decoder before 1.18, and a library would be a second
  # dependency for every user, with a version to agree on.

  @escapes %{?b => ?\b, ?f => ?\f, ?n => ?\n, ?r => ?\r, ?t => ?\t}

  @spec decode(binary) :: term
  def decode(text), do: text |> skip() |> value() |> elem(0)

  # Separators carry no meaning in a document that is known to be well formed.
  @spec skip(binary) :: binary
  defp skip(<<byte, rest::binary>>) when byte in ~c" \t\r\n,:", do: skip(rest)
  defp skip(text), do: text

  @spec value(binary) :: {term, binary}
  defp value("null" <> rest), do: {nil, rest}
  defp value("true" <> rest), do: {true, rest}
  defp value("false" <> rest), do: {false, rest}
  defp value("\"" <> rest), do: string(rest, "")
  defp value("[" <> rest), do: items(skip(rest), [])

  defp value("{" <> rest) do
    {items, rest} = items(skip(rest), [])
    {items |> Enum.chunk_every(2) |> Map.new(&List.to_tuple/1), rest}
  end

  defp value(text), do: number(text, "")

  @spec items(binary, [term]) :: {[term], binary}
  defp items(<<close, rest::binary>>, items) when close in ~c"]}", do: {Enum.reverse(items), rest}

  defp items(text, items) do
    {item, rest} = value(text)
    items(skip(rest), [item | items])
  end

  @spec number(binary, binary) :: {number, binary}
  defp number(<<byte, rest::binary>>, digits) when byte in ~c"0123456789+-.eE",
    do: number(rest, <<digits::binary, byte>>)

  defp number(rest, digits) do
    case Integer.parse(digits) do
      {integer, ""} -> {integer, rest}
      _ -> {elem(Float.parse(digits), 0), rest}
    end
  end

  # The engine writes UTF-8, and uses \u only for control characters.
  @spec string(binary, binary) :: {binary, binary}
  defp string("\"" <> rest, text), do: {text, rest}

  defp string(<<"\\u", code::binary-4, rest::binary>>, text),
    do: string(rest, <<text::binary, String.to_integer(code, 16)::utf8>>)

  defp string(<<?\\, byte, rest::binary>>, text),
    do: string(rest, <<text::binary, Map.get(@escapes, byte, byte)>>)

  defp string(<<byte, rest::binary>>, text), do: string(rest, <<text::binary, byte>>)
end
