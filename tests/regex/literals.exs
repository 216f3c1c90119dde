# Writes every literal text of the modules on the code path that use regular expressions, each
# followed by a NUL. Their patterns are among those texts.
defmodule Literals do
  def of_file(path) do
    {:ok, {_, [{:imports, imports}, {_, table}]}} =
      :beam_lib.chunks(path, [:imports, ~c"LitT"], [:allow_missing_chunks])

    terms = terms(table)
    modules = for {module, _, _} <- imports, do: module
    if :re in modules or Regex in modules, do: texts(terms, true), else: texts(terms, false)
  end

  defp terms(:missing_chunk), do: []

  defp terms(<<size::32, packed::binary>>) do
    <<_::32, table::binary>> = if size == 0, do: packed, else: :zlib.uncompress(packed)
    for <<size::32, term::binary-size(size) <- table>>, do: :erlang.binary_to_term(term)
  end

  defp texts(%{__struct__: Regex, source: source}, _), do: texts(source, true)
  defp texts(text, true) when is_binary(text), do: [text]
  defp texts(tuple, all?) when is_tuple(tuple), do: texts(Tuple.to_list(tuple), all?)
  defp texts(map, all?) when is_map(map), do: texts(:maps.values(map), all?)

  defp texts([head | tail] = list, all?) do
    if :io_lib.char_list(list),
      do: texts(List.to_string(list), all?),
      else: texts(head, all?) ++ texts(tail, all?)
  end

  defp texts(_, _), do: []
end

[file] = System.argv()
roots = [:code.lib_dir(), Path.dirname(:code.lib_dir(:elixir))]

texts =
  for root <- roots,
      path <- Path.wildcard("#{root}/*/ebin/*.beam"),
      text <- Literals.of_file(String.to_charlist(path)),
      not String.contains?(text, <<0>>),
      uniq: true,
      do: [text, 0]

File.write!(file, texts)
