# Each of two branches tells the other about a sale. If both sell at once, each waits for the other
# to answer its call. A cast waits for nothing.
#
# run: pathwise bugs call_cycle.ex --check race --call 'Branch.racy()' --call 'Branch.fixed()'
defmodule Branch do
  use GenServer

  def racy, do: sell_at_both(:call)
  def fixed, do: sell_at_both(:cast)

  defp sell_at_both(how) do
    {:ok, north} = GenServer.start_link(Branch, how)
    {:ok, south} = GenServer.start_link(Branch, how)
    spawn_link(fn -> :ok = GenServer.call(south, {:sell, north}, :infinity) end)
    :ok = GenServer.call(north, {:sell, south}, :infinity) # finds: waits forever
  end

  @impl true
  def init(how), do: {:ok, how}

  @impl true
  def handle_call({:sell, other}, _from, how) do
    case how do
      :call -> :ok = GenServer.call(other, :sold_elsewhere, :infinity)
      :cast -> GenServer.cast(other, :sold_elsewhere)
    end

    {:reply, :ok, how}
  end

  def handle_call(:sold_elsewhere, _from, how), do: {:reply, :ok, how}

  @impl true
  def handle_cast(:sold_elsewhere, how), do: {:noreply, how}
end
