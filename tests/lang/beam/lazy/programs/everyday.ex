# Everyday code on which a search could lose its way.
defmodule Found do
  def admin(name), do: if(String.downcase(name, :ascii) == "admin", do: raise("admin"))
  def quit(word), do: if(word in ["q1", "q2"] and String.upcase(word) == "Q1", do: raise("quit"))
  def name(word), do: if(word in ["bOB", "bOX"] and String.capitalize(word) == "Bob", do: raise("name"))
  def accent(word), do: if(word == "É" and String.downcase(word) == "é", do: raise("accent"))
  def bare(word), do: if(word in ["\v a\r", " \u00A0a "] and String.trim(word) == "a" and String.trim_leading(word) == "a " and String.trim_trailing(word) == " \u00A0a", do: raise("bare"))
  def price(x), do: if(x in [2.449, 2.46] and Float.round(x, 1) == 2.5, do: raise("price"))
  def width(text), do: if(Integer.parse(text) == {-907, "px"}, do: raise("width"))
  def keys(map), do: for({key, 3} <- map, key == :admin, do: raise("keys"))
  def total(first, last), do: if(Enum.sum(first..last) == 5050 and first == 1, do: raise("total"))

  def line(text), do: if(text =~ ~r/^\d+$/, do: String.to_integer(text))
  def pair(text), do: if(Regex.run(Regex.compile!("^(k)=(\\d)", [:caseless]), text) == ["K=7", "K", "7"], do: raise("pair"))
  def padded(text), do: if(text in ["4", "42", "\r\n2"] and String.pad_leading(text, 4, "0") in ["0042", "0\r\n2"], do: raise("padded"))

  def greet(name) do
    IO.puts("hi " <> name)
    if name == "a very long name", do: raise("greet")
  end

  @spec second(String.t()) :: :ok
  def second(<<_, 0x9F>>), do: raise("second")
  def second(_), do: :ok
end

defmodule Safe do
  def reread(n), do: ^n = String.to_integer(Integer.to_string(n))
  def share(text), do: with({n, ""} when n != 0 <- Integer.parse(text), do: div(10, n))
  def invert(map), do: Map.new(map, fn {key, value} -> {key, -value} end)
  def shrink(a, b), do: if(abs(b) > 1.0, do: a / b)
  def index(w, h), do: if(h > 1.0 and h < 2.5, do: w / (h * h))
  def huge(data), do: if(byte_size(data) > 1_000_000, do: raise("huge"))

  @spec initial(String.t()) :: char | nil
  def initial(<<code::utf8, _::binary>>), do: code
  def initial(""), do: nil

  @spec lead(String.t()) :: :ok
  def lead(<<byte, _::binary>>) when byte in 0x80..0xC1 or byte > 0xF4, do: raise("lead")
  def lead(<<0xED, byte, _::binary>>) when byte > 0x9F, do: raise("surrogate")
  def lead(<<0xE2, _>>), do: raise("cut short")
  def lead(_), do: :ok
end
