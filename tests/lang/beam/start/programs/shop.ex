defmodule Shop do
  def start do
    children = [
      {Registry, keys: :unique, name: Shop.Names},
      {DynamicSupervisor, name: Shop.Carts, strategy: :one_for_one},
      {Task.Supervisor, name: Shop.Jobs}
    ]

    {:ok, _} = Supervisor.start_link(children, strategy: :one_for_one)
  end

  def open(id), do: {:ok, _} = DynamicSupervisor.start_child(Shop.Carts, cart(id))
  def jobs(n), do: for(m <- [9, n], do: Task.Supervisor.start_child(Shop.Jobs, fn -> work(m) end))
  def handled(n), do: Task.yield(Task.Supervisor.async_nolink(Shop.Jobs, fn -> div(1, n) end))
  def decline(n), do: DynamicSupervisor.start_child(Shop.Carts, declining(n))
  def init(reason), do: {:stop, reason}
  def tell(n), do: GenServer.cast(Shop.Nobody, n)
  def find(id), do: Registry.lookup(Shop.Others, id)
  def tax(n), do: n * Application.get_env(:shop, :tax)
  def page(n), do: n > (:persistent_term.get({Web, Shop}, nil) || raise("no endpoint"))

  defp work(9), do: raise("nine")
  defp work(n), do: div(1, n - 4)

  defp declining(n), do: %{id: :no, start: {GenServer, :start_link, [Shop, {:declined, n}]}}

  defp cart(id) do
    name = {:via, Registry, {Shop.Names, id}}
    %{id: :cart, start: {Agent, :start_link, [fn -> [] end, [name: name]]}}
  end
end
