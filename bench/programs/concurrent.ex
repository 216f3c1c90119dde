# Correct uses of Elixir's and OTP's concurrency libraries, in which no schedule may fail.
defmodule Concurrent do
  @spec registry_unique() :: term
  def registry_unique do
    {:ok, _} = Registry.start_link(keys: :unique, name: Names)
    caller = self()
    claim = fn -> send(caller, Registry.register(Names, :key, 1)) && Process.sleep(:infinity) end
    for _ <- 1..2, do: spawn_link(claim)
    results = for _ <- 1..2, do: receive(do: (result -> result))
    [{:error, {:already_registered, owner}}, {:ok, _}] = Enum.sort(results)
    [{^owner, 1}] = Registry.lookup(Names, :key)
  end

  @spec registry_dispatch() :: term
  def registry_dispatch do
    {:ok, _} = Registry.start_link(keys: :duplicate, name: Topics)
    {:ok, _} = Registry.register(Topics, :news, :mine)
    leaver = Task.async(fn -> Registry.register(Topics, :news, :brief) end)
    Registry.dispatch(Topics, :news, &for({pid, _} <- &1, do: send(pid, :news)))
    {:ok, _} = Task.await(leaver)
    receive do: (:news -> :ok)
  end

  @spec registry_via() :: term
  def registry_via do
    {:ok, _} = Registry.start_link(keys: :unique, name: Agents)
    name = {:via, Registry, {Agents, :one}}
    start = fn -> Agent.start(fn -> 0 end, name: name) && Agent.update(name, &(&1 + 1)) end
    other = Task.async(start)
    start.()
    Task.await(other)
    2 = Agent.get(name, & &1)
  end

  @spec task_supervisor(integer) :: term
  def task_supervisor(x) do
    {:ok, supervisor} = Task.Supervisor.start_link()
    tasks = for n <- 1..2, do: Task.Supervisor.async(supervisor, fn -> x + n end)
    true = Task.await_many(tasks) == [x + 1, x + 2]
  end

  @spec task_supervisor_nolink() :: term
  def task_supervisor_nolink do
    {:ok, supervisor} = Task.Supervisor.start_link()
    failing = Task.Supervisor.async_nolink(supervisor, fn -> exit(:shutdown) end)
    slow = Task.Supervisor.async_nolink(supervisor, fn -> :done end)
    {:exit, :shutdown} = Task.yield(failing)
    true = (Task.yield(slow, 10) || Task.shutdown(slow)) in [{:ok, :done}, nil]
    :ok = Supervisor.stop(supervisor)
  end

  @spec async_stream() :: term
  def async_stream do
    [ok: 2, ok: 4, ok: 6] = Enum.to_list(Task.async_stream(1..3, &(2 * &1), max_concurrency: 2))
  end

  @spec agent_clients() :: term
  def agent_clients do
    {:ok, agent} = Agent.start_link(fn -> 0 end)
    Task.await_many(for n <- 1..4, do: Task.async(fn -> Agent.update(agent, &(&1 + n)) end))
    10 = Agent.get(agent, & &1)
  end

  @spec supervisor_restart() :: term
  def supervisor_restart do
    caller = self()
    child = {Agent, fn -> send(caller, {:up, self()}) end}
    {:ok, supervisor} = Supervisor.start_link([child], strategy: :one_for_one)
    receive do: ({:up, first} -> Process.exit(first, :kill))
    %{specs: 1} = Supervisor.count_children(supervisor)
    receive do: ({:up, second} -> {:up, _} = Agent.get(second, & &1))
  end

  @spec ets_cache(integer) :: term
  def ets_cache(key) do
    table = :ets.new(:cache, [:public])

    fetch = fn key ->
      :ets.insert_new(table, {key, make_ref()})
      :ets.lookup_element(table, key, 2)
    end

    [a, b] = Task.await_many(for k <- [key, 7], do: Task.async(fn -> fetch.(k) end))
    true = a == b == (key == 7)
  end

  @spec statem() :: term
  def statem do
    {:ok, door} = :gen_statem.start_link(Concurrent.Door, [], [])
    other = Task.async(fn -> :gen_statem.call(door, :open) end)
    results = [:gen_statem.call(door, :open), Task.await(other)]
    true = :opened in results
  end
end

defmodule Concurrent.Door do
  def callback_mode, do: :state_functions
  def init([]), do: {:ok, :shut, nil}

  def shut({:call, from}, :open, data),
    do: {:next_state, :open, data, [{:reply, from, :opened}, {:state_timeout, 50, :shut}]}

  def open({:call, from}, :open, _), do: {:keep_state_and_data, [{:reply, from, :already}]}
  def open(:state_timeout, :shut, data), do: {:next_state, :shut, data}
end
