# Two tasks count a visit each. Reading the counter and then writing it loses one of them.
#
# run: pathwise bugs lost_update.ex --check race --call 'Visits.racy(0)' --call 'Visits.fixed(0)'
defmodule Visits do
  def racy(start) do
    count_twice(start, fn table ->
      visits = :ets.lookup_element(table, :visits, 2)
      :ets.insert(table, {:visits, visits + 1})
    end)
  end

  def fixed(start), do: count_twice(start, &:ets.update_counter(&1, :visits, 1))

  defp count_twice(start, count) do
    table = :ets.new(:counters, [:public])
    :ets.insert(table, {:visits, start})
    Task.await_many(for _ <- 1..2, do: Task.async(fn -> count.(table) end))
    visits = :ets.lookup_element(table, :visits, 2)
    if visits != start + 2, do: raise("a visit was lost") # finds: a visit was lost
  end
end
