defmodule ExCuter.Property.Supervised do
  @moduledoc false
  # ExUnit's own functions of these names work only in a test's process, and a property's body runs
  # in the engine. There every path starts afresh, so nothing has to be stopped.

  @type child :: Supervisor.child_spec() | module | {module, term}

  @spec start_supervised(child, keyword) :: Supervisor.on_start_child()
  def start_supervised(child, overrides \\ []) do
    {:ok, supervisor} = Supervisor.start_link([], strategy: :one_for_one)
    Supervisor.start_child(supervisor, Supervisor.child_spec(child, overrides))
  end

  @spec start_supervised!(child, keyword) :: pid
  def start_supervised!(child, overrides \\ []) do
    case start_supervised(child, overrides) do
      {:error, reason} -> raise "#{inspect(child)} failed to start: #{inspect(reason)}"
      started -> elem(started, 1)
    end
  end
end
