defmodule Sample do
  @moduledoc false
  def divide(x, y), do: if(y == 0, do: raise("division by zero"), else: x / y)
  def either(x), do: if(x in [42, -42], do: raise(ArgumentError), else: x)
  def safe(x), do: if(x > 0, do: x, else: -x)
  def count(list), do: Enum.reduce(list, 0, fn _, total -> total + 1 end)
  def limited(x), do: if(x == Application.get_env(:ex_cuter, :limit), do: exit(:limit), else: x)
  def read(x), do: if(x == 5, do: File.read!("missing"), else: x)
  def copy(list), do: Enum.reduce(list, [], &(&2 ++ [&1]))
  def sort(list), do: Enum.sort(list)
  def skip("<" <> rest), do: length(:binary.bin_to_list(rest)) + skip(rest)
  def skip(<<_, rest::binary>>), do: skip(rest)
  def skip(""), do: 0

  def racy(x) do
    caller = self()
    for n <- 1..2, do: spawn(fn -> send(caller, n) end)
    receive do: (first -> if(first == 2 and x == 7, do: exit(:overtaken)))
  end

  def mapped(x, fun), do: if(fun.(x) == 10, do: throw(:ten), else: x)
end
