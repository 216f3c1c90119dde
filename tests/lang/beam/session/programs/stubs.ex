# Stubs of a module that is not there and of a local call; a pinned argument; a fun in a seed.
#
# run: pathwise bugs stubs.ex --call 'Shop.greet(^%User{name: "Zoë"}, 1)' --call 'Shop.stock(0)' --call 'Shop.twice(^fn x -> x * 2 end, 0)' --stub 'Repo.get/2=[%User{}, nil]' --stub 'Shop.count/0=[1, 0]' --out out
defmodule User do
  defstruct name: ""
end

defmodule Shop do
  def greet(%User{name: "Zoë"}, id) do
    %User{} = Repo.get(User, id) # finds: when Repo.get/2 returns nil
  end

  def stock(total), do: div(total, count()) # finds: ArithmeticError
  def count, do: File.read!("count") |> String.to_integer()

  def twice(double, x), do: if(double.(double.(x)) == 44, do: raise("four times")) # finds: four times
end
