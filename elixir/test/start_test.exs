defmodule ExCuter.StartTest do
  use ExCuter.Test, async: true, start: :ex_cuter, setup: &__MODULE__.open/0

  def open do
    {:ok, account} = Account.start_link(nil)
    Process.register(account, __MODULE__)
    Account.deposit(account, 30)
  end

  @spec spend(pos_integer) :: :ok
  def spend(sum), do: :ok = Account.withdraw(__MODULE__, sum)

  cuter_test "the search starts from the setup", __MODULE__, :spend, [1] do
    assert get_errors() == [[31]]
  end

  cuter_property "so does a property", [sum: 1 :: 1..30], beyond: 0 do
    assert List.keymember?(Application.started_applications(), :ex_cuter, 0)
    assert Account.withdraw(__MODULE__, sum) == :ok
  end

  test "a closure is no setup" do
    assert_raise ArgumentError, ~r/source text/, fn ->
      ExCuter.run(__MODULE__, :spend, [1], setup: fn -> open() end)
    end
  end
end
