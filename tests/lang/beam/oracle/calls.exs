# elixir calls.exs make FOLDER SEED
#   Writes FOLDER/calls: {CodePath, [{Module, Name, Arguments, Outcome}], Release} in the external
#   term format, where an outcome is {ok, Result} or {Class, Reason}.
#   Also writes the module Subjects there.
# elixir calls.exs show FILE
#   Prints a list of {Call, OurOutcome}.

defmodule Calls do
  @valid 8
  @invalid 3

  def main(["make", folder, seed]) do
    [{Subjects, code}] = Code.require_file("subjects.exs", __DIR__)
    File.write!(Path.join(folder, "Elixir.Subjects.beam"), code)
    for file <- ~w(values.exs segments.exs binaries.exs), do: Code.require_file(file, __DIR__)
    :rand.seed(:exsss, String.to_integer(seed))
    File.write!(Path.join(folder, "generated.beam"), apply(Segments, :compile, []))
    text = Enum.map_join(~w(functions.txt binaries.txt), &File.read!(Path.join(__DIR__, &1)))
    lines = String.split(text, "\n", trim: true)
    {calls, _module} = Enum.flat_map_reduce(lines, nil, &read/2)
    path = for entry <- :code.get_path(), do: :unicode.characters_to_binary([entry, 0])
    release = String.to_integer(System.otp_release())
    File.write!(Path.join(folder, "calls"), :erlang.term_to_binary({path, calls, release}))
  end

  def main(["show", file]) do
    for {{module, name, arguments, outcome}, ours} <- :erlang.binary_to_term(File.read!(file)) do
      show = &inspect(&1, limit: :infinity, structs: false, width: :infinity)
      IO.puts("#{inspect(module)}.#{name} #{show.(arguments)}")
      IO.puts("  real: #{show.(outcome)}\n  ours: #{show.(ours)}")
    end
  end

  defp read("#" <> _, module), do: {[], module}
  defp read("[:" <> name, _), do: {[], name |> String.trim("]") |> String.to_atom()}
  defp read("[" <> name, _), do: {[], Module.concat([String.trim(name, "]")])}

  defp read(line, module) do
    [name | words] = String.split(line)

    {times, generators} =
      case Enum.reverse(words) do
        ["*" <> times | rest] -> {String.to_integer(times), Enum.reverse(rest)}
        _ -> {1, words}
      end

    calls =
      for i <- 1..(@valid * times + @invalid) do
        arguments = Enum.map(generators, &apply(Values, :make, [&1]))

        call(
          module,
          String.to_atom(name),
          if(i > @invalid, do: arguments, else: spoil(arguments))
        )
      end

    {calls, module}
  end

  defp spoil(arguments),
    do:
      List.replace_at(arguments, :rand.uniform(length(arguments)) - 1, apply(Values, :wrong, []))

  defp call(module, name, arguments) do
    Code.ensure_loaded!(module)
    true = function_exported?(module, name, length(arguments))
    {module, name, arguments, outcome(module, name, arguments)}
  end

  defp outcome(module, name, arguments) do
    {:ok, apply(module, name, arguments)}
  catch
    class, reason -> {class, reason}
  end
end

Calls.main(System.argv())
