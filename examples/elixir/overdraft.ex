# A race that needs one input. Two withdrawals each check the balance and then take their amount.
# That overdraws the account only if either amount fits and both do not, and the limit on one
# withdrawal leaves just one such amount.
#
# run: pathwise bugs overdraft.ex --check race --call 'Account.racy(1)' --call 'Account.fixed(1)'
defmodule Account do
  @balance 1000
  @limit 501

  @spec racy(pos_integer) :: term
  def racy(amount) do
    withdraw_twice(amount, fn account ->
      if Agent.get(account, & &1) >= amount, do: Agent.update(account, &(&1 - amount))
    end)
  end

  @spec fixed(pos_integer) :: term
  def fixed(amount) do
    withdraw_twice(amount, fn account ->
      Agent.update(account, &if(&1 >= amount, do: &1 - amount, else: &1))
    end)
  end

  defp withdraw_twice(amount, _withdraw) when amount > @limit, do: :refused

  defp withdraw_twice(_amount, withdraw) do
    {:ok, account} = Agent.start_link(fn -> @balance end)
    other = Task.async(fn -> withdraw.(account) end)
    withdraw.(account)
    Task.await(other)
    if Agent.get(account, & &1) < 0, do: raise("overdrawn") # finds: overdrawn
  end
end
