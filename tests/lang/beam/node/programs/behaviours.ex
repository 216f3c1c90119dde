# Failures that only some input brings out of Elixir's own process libraries.
#
# run: pathwise bugs behaviours.ex --call 'Behaviours.run(0, 0)' --depth 30 --out out
defmodule Worker do
  use GenServer
  def start_link(name), do: GenServer.start_link(__MODULE__, 0, name: name)
  def init(total), do: {:ok, total}
  def handle_call(:total, _, total), do: {:reply, total, total}
  def handle_call({:share, n}, _, total), do: {:reply, div(total, n - 8), total} # finds: ArithmeticError
  def handle_cast({:add, 13}, _), do: exit(:unlucky)
  def handle_cast({:add, n}, total), do: {:noreply, total + n, :hibernate}
end

defmodule Behaviours do
  require Logger

  def run(scenario, x) do
    case scenario do
      1 -> supervised(x)
      2 -> agent(x)
      3 -> stream(x)
      4 -> registry(x)
      5 -> linked(x)
      6 -> race(x)
      7 -> dynamic(x)
      8 -> quiet(x)
      9 -> libraries()
      10 -> slow(x)
      _ -> :ok
    end
  end

  defp supervised(x) do
    {:ok, _} = Supervisor.start_link([{Worker, :worker}], strategy: :one_for_one)
    GenServer.cast(:worker, {:add, 5})
    GenServer.cast(:worker, {:add, x})
    Process.sleep(200)
    if GenServer.call(:worker, :total) != x + 5, do: raise("state lost") # finds: state lost
  end

  defp agent(x) do
    {:ok, agent} = Agent.start_link(fn -> %{} end)
    for key <- [x, 31], do: Agent.update(agent, &Map.update(&1, key, 1, fn n -> n + 1 end))
    if Agent.get(agent, & &1[31]) == 2, do: raise("counted twice") # finds: counted twice
    Agent.stop(agent)
  end

  defp stream(x) do
    sum = 1..4 |> Task.async_stream(&(&1 * x), max_concurrency: 2) |> Enum.reduce(0, &(elem(&1, 1) + &2))
    if sum == 70, do: raise("seventy") # finds: seventy
  end

  defp registry(x) do
    {:ok, _} = Registry.start_link(keys: :unique, name: Rooms)
    {:ok, pid} = Worker.start_link({:via, Registry, {Rooms, 12}})
    [{^pid, nil}] = Registry.lookup(Rooms, 12)
    {:ok, _} = Registry.register(Rooms, x, :mine) # finds: already_registered
    2 = Registry.count(Rooms)
  end

  defp linked(x) do
    {:ok, pid} = Worker.start_link(:linked)
    GenServer.call(pid, {:share, x})
  end

  defp race(x) when x in [0, 100, 400] do
    Process.send_after(self(), :answer, x)

    receive do
      :answer -> :ok
    after
      250 -> raise "too late" # finds: too late
    end
  end

  defp race(_), do: :ok

  defp dynamic(x) do
    {:ok, pool} = DynamicSupervisor.start_link(strategy: :one_for_one, max_children: 2)
    {:ok, tasks} = Task.Supervisor.start_link()
    task = Task.Supervisor.async_nolink(tasks, fn -> if x == 3, do: 3, else: 2 end)

    for _ <- 1..Task.await(task) do
      {:ok, _} = DynamicSupervisor.start_child(pool, {Agent, fn -> x end}) # finds: max_children
    end
  end

  defp quiet(x) do
    IO.puts("discarded")
    IO.warn("discarded", [])
    Logger.metadata(request: 1)
    Logger.error("got #{if x == 6, do: {x}, else: :fine}") # finds: String.Chars
  end

  defp libraries do
    443 = URI.parse("https://example.com").port
    %{"year" => "2024"} = Regex.named_captures(~r/(?<year>\d+)/u, "in 2024")
    ["a", "b"] = String.split("a, b", ~r/,\s*/)
    true = DateTime.utc_now().year >= 2025
    true = Enum.random(1..3) in 1..3
    true = Code.ensure_loaded?(Enum) and not Code.ensure_loaded?(Missing)
    :none = Application.get_env(:shop, :size, :none)
    nil = System.get_env("PATHWISE_UNSET")
    "#PID<" <> _ = inspect(self())
    {:ok, device} = StringIO.open("")
    IO.write(device, "kept")
    {"", "kept"} = StringIO.contents(device)
    {:ok, {:+, _, [1, 2]}} = Code.string_to_quoted("1 + 2")
    raise "libraries" # finds: libraries
  end

  defp slow(x) do
    task = Task.async(fn -> if x == 4, do: Process.sleep(:infinity) end)
    Task.await(task, 100) # finds: time out
    :ok
  end
end
