# A client gives up on a slow answer and asks something else. The first answer then arrives, and is
# taken for the second. A reference in each request tells them apart.
#
# run: pathwise bugs late_reply.ex --check race --call 'Prices.racy()' --call 'Prices.fixed()'
defmodule Prices do
  def racy, do: shop(fn -> :price end)
  def fixed, do: shop(&make_ref/0)

  defp shop(new_tag) do
    server = spawn_link(&serve/0)
    ask(server, new_tag.(), :apple)
    price = ask(server, new_tag.(), :melon)
    if price not in [{:ok, 300}, :timeout], do: raise("the wrong price") # finds: the wrong price
  end

  defp ask(server, tag, item) do
    send(server, {self(), tag, item})

    receive do
      {^tag, price} -> {:ok, price}
    after
      100 -> :timeout
    end
  end

  defp serve do
    receive do
      {client, tag, item} -> send(client, {tag, Map.fetch!(%{apple: 40, melon: 300}, item)})
    end

    serve()
  end
end
