# As shapes.erl, for the models of Elixir's library.
defmodule Shapes do
  @spec port(<<_::24>>) :: :ok
  def port(text), do: fail_if(Integer.parse(text) == {443, ""})

  @spec price(float()) :: :ok
  def price(amount), do: fail_if(amount > 1 and amount < 100 and Float.round(amount, 1) == 12.5)

  @spec answer(String.t()) :: :ok
  def answer(text), do: fail_if(byte_size(text) < 4 and String.downcase(String.trim(text)) == "no")

  @spec initial(String.t()) :: :ok
  def initial(text), do: fail_if(byte_size(text) < 4 and String.length(text) == 1 and text > "é")

  defp fail_if(true), do: raise("found")
  defp fail_if(false), do: :ok
end
