# The processes of a start-up take part in schedules, and the replay holds them to one too.
#
# run: pathwise bugs started_races.ex --check race --setup 'Stock.start()' --module Stock
defmodule Stock do
  use GenServer

  def start do
    child = %{id: Stock, start: {GenServer, :start_link, [Stock, 1, [name: Stock]]}}
    Supervisor.start_link([child], strategy: :one_for_one)
  end

  @spec racy_sale() :: term
  def racy_sale do
    sell = fn -> GenServer.call(Stock, :count) > 0 && GenServer.cast(Stock, :take) end
    other = Task.async(fn -> GenServer.call(Stock, :count) && sell.() end)
    sell.()
    Task.await(other)
  end

  @spec fixed_sale() :: term
  def fixed_sale do
    other = Task.async(fn -> GenServer.call(Stock, :sell) end)
    1 = GenServer.call(Stock, :sell) + Task.await(other)
  end

  def init(count), do: {:ok, count}
  def handle_call(:count, _, count), do: {:reply, count, count}
  def handle_call(:sell, _, count), do: {:reply, count, 0}

  def handle_cast(:take, count) do
    if count == 0, do: raise("oversold") # finds: oversold
    {:noreply, count - 1}
  end
end
