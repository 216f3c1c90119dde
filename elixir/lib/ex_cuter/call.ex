defmodule ExCuter.Call do
  @moduledoc false
  # A call as the source text that the engine reads. The struct marks a pinned argument.

  defstruct [:pinned]
  @type t :: %__MODULE__{pinned: term}

  @spec source(module, atom, [String.t()]) :: String.t()
  def source(module, function, arguments),
    do:
      "#{inspect(module)}.#{Macro.inspect_atom(:remote_call, function)}(#{Enum.join(arguments, ", ")})"

  @spec argument(term) :: String.t()
  def argument(%__MODULE__{pinned: value}), do: "^(#{argument(value)})"

  def argument(value) do
    if literal?(value) do
      inspect(value,
        structs: false,
        limit: :infinity,
        printable_limit: :infinity,
        charlists: :as_lists
      )
    else
      ~s[:erlang.binary_to_term(Base.decode64!("#{Base.encode64(:erlang.term_to_binary(value))}"))]
    end
  end

  @spec literal?(term) :: boolean
  defp literal?([head | tail]), do: literal?(head) and literal?(tail)
  defp literal?(value) when is_tuple(value), do: literal?(Tuple.to_list(value))
  defp literal?(value) when is_map(value), do: literal?(Map.to_list(value))

  defp literal?(value),
    do: value == [] or is_atom(value) or is_number(value) or is_bitstring(value)
end
