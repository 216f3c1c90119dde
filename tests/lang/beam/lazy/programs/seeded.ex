# Functions without specs, whose inputs keep the types of their seeds.
defmodule Point do
  defstruct x: 0, label: "origin", unit: Metre
end

defmodule Store do
  def fetch(_id), do: exit(:not_stubbed)
end

defmodule Seeded do
  def struct_kept(%Point{x: x, label: label, unit: Metre}) when is_integer(x) and is_binary(label), do: :ok
  def flag(flag) when is_boolean(flag), do: :ok

  def mixed([a, b]) when is_binary(a) and b == 3, do: raise("mixed")
  def mixed(list), do: Enum.each(Enum.take(list, 2), fn x when is_integer(x) or is_binary(x) -> x end)

  def settings(%{"retries" => 9}), do: raise("retries")
  def settings(map) when not is_map_key(map, :retries), do: :ok

  def open([{:tag, 2.5}]), do: raise("open")
  def open(_), do: :ok

  def pinned(a, b), do: if(a + b == 100, do: raise("pinned"))
  def lifted(n) when is_integer(n) or not is_list(n) or n != [], do: :ok

  def stubbed(id), do: if(Store.fetch(id) == nil and Store.fetch(id) == 7 and id == 3, do: raise("stubbed"))

  def scramble(n), do: if(n == 41, do: raise("tracked"), else: n)
  def untracked(a, b), do: if(scramble(a) + b == 50, do: raise("untracked"))
end

defmodule Promised do
  @spec small(1..9) :: :ok
  def small(n) when n < 10 and n != 4, do: :ok

  @spec halved(non_neg_integer) :: pos_integer
  def halved(n), do: div(n + 1, 2)

  @spec same([{atom, 1..5}]) :: keyword(integer)
  def same(pairs), do: pairs

  @spec wrapped(%{optional(:id) => integer}) :: {:ok, integer} | :error
  def wrapped(%{id: 13}), do: {:ok, nil}
  def wrapped(map), do: Map.fetch(map, :id)

  @spec overlapping(integer) :: :any
  @spec overlapping(0) :: :zero
  def overlapping(n), do: if(n == 0, do: :zero, else: :any)
end
