# What test_signal.c finds, and what it must not.

defmodule Signal.Order do
  defstruct [:id, quantity: 1]
  @type t :: %__MODULE__{id: pos_integer, quantity: 0..9}
end

defmodule Signal.Untyped do
  defstruct tags: [], count: 0
end

defmodule Signal.Store do
  def share(count), do: count - 3
end

defmodule Signal.Token do
  @opaque t :: {:token, integer}

  @spec ratio(t) :: integer
  def ratio({:token, number}), do: div(1, number)
end

defmodule Signal.Whole do
  alias Signal.{Order, Untyped}

  @spec cell(term) :: term
  def cell(%Date{} = date), do: :calendar.day_of_the_week(2000, date.month, date.day)
  def cell(%Untyped{} = value), do: length(value.tags) + value.count
  def cell(list) when is_list(list), do: length(list)
  def cell(_), do: ""

  @spec price(map) :: integer
  def price(%Order{} = order), do: div(order.id, order.quantity)
  def price(_), do: 0

  @spec bare(%Order{}) :: integer
  def bare(order), do: order.id + 1

  @spec year(Calendar.date()) :: integer
  def year(%{year: year, calendar: calendar}), do: calendar.months_in_year(year)

  @spec size(Enumerable.t(boolean)) :: integer
  def size(items), do: if(Enum.empty?(items), do: 0, else: 1)

  @spec bytes(iodata) :: integer
  def bytes(data), do: IO.iodata_length(data)

  @spec pattern(Regex.t()) :: boolean
  def pattern(regex), do: true = Regex.match?(regex, "7")

  @spec stored(module, 0..5) :: integer
  def stored(store, count), do: div(1, store.share(count))
end

defmodule Signal.Ranked do
  @spec first(integer) :: integer
  def first(0), do: raise(ArgumentError, "zero")
  def first(number), do: number

  @spec second(integer) :: integer
  def second(0), do: raise(ArgumentError, "zero")
  def second(number) when number > -9, do: number

  @spec field(%{optional(:name) => atom}) :: atom
  def field(options), do: options.name

  @doc "Raises `ArithmeticError` for zero."
  @spec inverse(integer) :: integer
  def inverse(number), do: div(1, number)

  @spec open(term) :: integer
  def open(value), do: byte_size(value)

  @spec text(<<_::8, _::_*8>>) :: integer
  def text(<<_::utf8, _::binary>>), do: 1
  def text(other), do: String.to_integer(other)

  @spec either(binary) :: integer
  def either(text), do: 1 = code(text)
  defp code(<<code::utf8, _::binary>>), do: if(code == 0x20AC, do: 2, else: 1)
  defp code(text), do: if(text == "", do: 1, else: 2)
end

defmodule Signal.Documented do
  @doc """
  Neither the example that raises nor the one with an effect says what the arguments are.

      iex> total = 10
      iex> total
      ...> |> Documented.spread()
      2

      iex> Signal.Documented.spread(:all, 1)

      iex> Signal.Documented.spread(7, 1)
      7
  """
  def spread(total, parts \\ 5), do: div(total, parts)

  @doc """
      iex> File.write!("written-by-a-doctest", "")
      :ok
  """
  def save, do: :ok

  @doc """
      iex> page(%{"page" => "first"})
      "page first"
  """
  def page(%{"page" => page}), do: "page " <> page
  def page(_), do: ""
end
