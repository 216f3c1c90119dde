defmodule Account do
  @moduledoc false
  # A frozen account pays a fee for a withdrawal, even if it cannot afford one.
  use GenServer

  def start_link(_), do: GenServer.start_link(__MODULE__, {0, false})
  @spec deposit(pid, pos_integer) :: :ok
  def deposit(account, sum), do: GenServer.cast(account, {:deposit, sum})
  @spec withdraw(pid, pos_integer) :: :ok | :error
  def withdraw(account, sum), do: GenServer.call(account, {:withdraw, sum})
  def freeze(account), do: GenServer.cast(account, :freeze)
  def balance(account), do: GenServer.call(account, :balance)

  def init(state), do: {:ok, state}
  def handle_cast(:freeze, {balance, _}), do: {:noreply, {balance, true}}
  def handle_cast({:deposit, sum}, {balance, frozen}), do: {:noreply, {balance + sum, frozen}}
  def handle_call(:balance, _, {balance, _} = state), do: {:reply, balance, state}

  def handle_call({:withdraw, sum}, _, {balance, frozen}) when sum <= balance,
    do: {:reply, :ok, {balance - sum - if(frozen, do: 25, else: 0), frozen}}

  def handle_call({:withdraw, _}, _, state), do: {:reply, :error, state}
end
