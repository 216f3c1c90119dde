defmodule Limits do
  def remove(x), do: if(x == 1, do: File.rm!("victim"))
  def delete(x), do: if(x == 1, do: Enum.each(["victim"], &:file.delete/1))
  def shell(x), do: if(x == 1, do: {System.cmd("rm", ["victim"])})
  def halt(x), do: if(x == 1, do: :erlang.halt())
  def read(x), do: if(x == 1, do: {IO.gets("name? ")})
  def remote(x), do: if(x == 1, do: send({:server, :other@nowhere}, :hello))
  def service(x), do: if(x == 1, do: {:supervisor.which_children(:kernel_sup)})

  def unstarted(x) do
    Application.ensure_all_started(:shop)
    if x == 1, do: GenServer.call(Shop.Cache, :get)
  end

  def unlinked(x), do: spawn(fn -> if x == 1, do: raise(KeyError) end)

  def ticking(x) do
    spawn_link(fn -> Stream.interval(10) |> Stream.run() end)
    if x == 1, do: receive(do: (:never -> :ok))
  end

  def slow do
    task = Task.async(fn -> for _ <- 1..12_000, do: Process.sleep(1) end)
    Task.await(task, :infinity)
  end

  def patient(x) do
    spawn_link(fn -> Stream.interval(1) |> Stream.run() end)
    Process.send_after(self(), :done, 130_000 + x)
    receive(do: (:done -> :ok))
  end
end
