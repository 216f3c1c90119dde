# Every way for a call to fail. Each seed's replay registers the same name and table.
#
# run: pathwise bugs endings.ex --call 'Endings.run(0)' --call 'Endings.kinds(0)' --allow KeyError
defmodule Endings do
  def run(x) do
    Process.register(self(), :endings)
    :ets.new(:endings, [:named_table])
    IO.puts("noise that must not reach the engine")

    case x do
      1 -> raise "constant" # finds: (RuntimeError) constant
      2 -> throw({:found, x}) # finds: (throw) {:found, 2}
      3 -> exit(:tired) # finds: (exit) :tired
      4 -> Map.fetch!(Map.new(a: x), :b)
      5 -> wait()
      _ -> :ok
    end
  end

  defp wait, do: receive(do: (:never -> :ok)) # finds: waits forever

  # The values in a reason do not make more findings.
  def kinds(x) when x in 1..3, do: raise(ArgumentError, "bad #{Enum.at(~w(a b c d), x)}") # finds: bad b
  def kinds(_), do: :ok
end
