# A fixed coupon can be worth more than the cart. The spec says what a cart may hold.
#
# run: pathwise bugs examples/elixir/checkout.ex --call 'Checkout.total(%Cart{})'
defmodule Cart do
  defstruct prices: [], coupon: nil

  @type t :: %__MODULE__{
          prices: [pos_integer],
          coupon: nil | {:percent, 1..50} | {:fixed, pos_integer}
        }
end

defmodule Checkout do
  @spec total(Cart.t()) :: non_neg_integer
  def total(%Cart{prices: prices, coupon: coupon}) do
    prices |> Enum.sum() |> discount(coupon) |> charge()
  end

  defp discount(sum, nil), do: sum
  defp discount(sum, {:percent, rate}), do: div(sum * (100 - rate), 100)
  defp discount(sum, {:fixed, amount}), do: sum - amount

  defp charge(cents) when cents >= 0, do: cents # finds: FunctionClauseError
end
