# As shapes.erl, for the models of Elixir's library.
defmodule Shapes do
  # A macro, so that each function fails at a line of its own.
  defmacrop fail_if(condition),
    do: quote(do: if(unquote(condition), do: raise("found"), else: :ok))

  @spec port(<<_::24>>) :: :ok
  def port(text), do: fail_if(Integer.parse(text) == {443, ""})

  @spec price(float()) :: :ok
  def price(amount), do: fail_if(amount > 1 and amount < 100 and Float.round(amount, 1) == 12.5)

  @spec answer(String.t()) :: :ok
  def answer(text),
    do: fail_if(byte_size(text) < 4 and String.downcase(String.trim(text)) == "no")

  @spec initial(String.t()) :: :ok
  def initial(text), do: fail_if(byte_size(text) < 4 and String.length(text) == 1 and text > "é")

  @spec command(String.t()) :: :ok
  def command(line) do
    case line |> String.trim() |> String.downcase() |> String.split(" ") do
      ["set", value] -> fail_if(Integer.parse(value) == {80, ""})
      _ -> :ok
    end
  end

  @spec password(String.t()) :: :ok
  def password(text), do: fail_if(String.length(text) == 8 and String.upcase(text) =~ "X9")
end
