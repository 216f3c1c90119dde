defmodule ExCuter.Application do
  @moduledoc false
  use Application

  @impl true
  @spec start(Application.start_type(), term) :: {:ok, pid} | {:error, term}
  def start(_type, _arguments) do
    ExCuter.Bytecode.watch()
    Supervisor.start_link([], strategy: :one_for_one)
  end
end
